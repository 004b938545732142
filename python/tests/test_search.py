import itertools

import pytest

import mazewave as mw


def test_any_hashable_state():
    assert mw.search(1, lambda n: (n * 2, n + 1), lambda n: n == 12) == [1, 2, 3, 6, 12]
    assert mw.search("", lambda word: (word + c for c in "ab"), "ba".__eq__) == ["", "b", "ba"]
    assert mw.search(frozenset(), lambda bag: [bag | {1}], lambda _: False) is None
    assert mw.search(None, lambda _: [], lambda _: True) == [None]


def test_hanoi():
    def moves(pegs):
        for disc, peg in enumerate(pegs):
            if peg not in pegs[:disc]:
                for other in {0, 1, 2} - {peg, *pegs[:disc]}:
                    yield (*pegs[:disc], other, *pegs[disc + 1 :])

    assert len(mw.search((0,) * 7, moves, lambda pegs: set(pegs) == {2})) == 2**7


def test_an_exception_comes_through_unchanged():
    error = KeyError("mine")

    def fail(*_):
        raise error

    class Touchy:
        __eq__ = fail

        def __hash__(self):
            return 1

    for puzzle in [
        (0, fail, lambda _: False),
        (0, lambda n: map(fail, [n]), lambda _: False),
        (0, lambda n: [n + 1], fail),
        (Touchy(), lambda _: [Touchy()], lambda _: False),
    ]:
        with pytest.raises(KeyError) as raised:
            mw.search(*puzzle)
        assert raised.value is error
    with pytest.raises(TypeError, match="unhashable"):
        mw.search(0, lambda n: [[n]], lambda _: False)


def test_a_spent_budget_is_its_own_error(grid):
    with pytest.raises(mw.TooManyStates, match="1000"):
        mw.search(0, itertools.count, lambda _: False, max_states=1000)
    with pytest.raises(mw.TooManyStates):
        grid.path((0, 0), (0, 3), turn_cost=1, max_states=2)


def test_maze_rules(grid):
    ends = (0, 0), (0, 3)
    assert grid.path(*ends, break_walls=1).directions == "RRR"
    assert grid.distance(*ends, turn_cost=1000) == 2007
    assert grid.path(*ends, fewest_turns=True).directions == "DDRRRUU"
    assert grid.distances(*ends, via=[(2, 0), (0, 1)]).tolist() == [11]
    assert grid.path(*ends, keys={(2, 3): "a"}, doors={(2, 2): "A"}) is None
    assert grid.distance((0, 0), [], keys={(2, 0): "a", (0, 1): "b"}) == 4
    with pytest.raises(ValueError, match="closest"):
        grid.path(*ends, closest=True, fewest_turns=True)
    with pytest.raises(TypeError, match="turncost"):
        grid.path(*ends, turncost=1)
