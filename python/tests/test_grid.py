import math

import numpy as np
import pytest

import mazewave as mw


def test_a_path_describes_itself(grid):
    path = grid.path((0, 1), (0, 3))
    assert (path.length, len(path), path.directions, path.reached) == (6, 7, "DDRRUU", True)
    assert list(path) == [tuple(cell) for cell in path.cells.tolist()]
    assert repr(path) == "Path(start=(0, 1), goal=(0, 3), length=6)"
    assert repr(grid) == "Grid(shape=(3, 4), open=10, moves='four')"


def test_no_path_is_an_answer(grid):
    assert grid.path((0, 0), (0, 2)) is None
    assert grid.distance((0, 0), (0, 3), limit=6) == math.inf
    assert len(grid.path((0, 0), (0, 0))) == 1
    near = grid.path((0, 0), (0, 2), closest=True)
    assert (near.goal, near.reached) == ((0, 1), False)


def test_cells_can_be_spelled_many_ways(grid):
    mask = np.zeros(grid.shape, bool)
    mask[0, 3] = mask[2, 3] = True
    pairs = [(0, 3), (2, 3)]
    for goals in [pairs, tuple(pairs), set(pairs), iter(pairs), np.array(pairs, ">u2"), mask]:
        assert grid.distance([0, 0], goals) == 5


def test_the_input_is_copied_and_results_are_fresh():
    walls = np.zeros((2, 2), bool)
    grid = mw.Grid(walls=walls)
    first = grid.distance_field((0, 0))
    walls[:] = True
    assert grid.distance_field((1, 1)).tolist() == [[2, 1], [1, 0]]
    assert first.tolist() == [[0, 1], [1, 2]]


@pytest.mark.parametrize("dtype", ["u1", "u2", "u4", "u8", "f4", "f8"])
def test_fields_mark_the_unreachable(grid, dtype):
    none = np.inf if dtype[0] == "f" else np.iinfo(dtype).max
    out = np.zeros(grid.shape, dtype)
    assert grid.distance_field((0, 0), limit=6, out=out) is out
    assert out[0].tolist() == [0, 1, none, none]
    assert grid.distance_field((0, 0), dtype=dtype).dtype == dtype


def test_edits_show_at_once():
    grid = mw.Grid(walls=[[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    lengths = [grid.distance((0, 0), (0, 2))]
    for edit, value in [(grid.set_wall, True), (grid.set_wall, False), (grid.set_cost, 2.5)]:
        edit((0, 1), value)
        lengths.append(grid.distance((0, 0), (0, 2)))
    assert lengths == [2, 6, 2, 3.5]
    assert grid.costs[:2, 1].tolist() == [2.5, math.inf]


def test_flow_leads_to_the_source(grid):
    flow = grid.flow_field((0, 3))
    assert (flow.dtype, flow.shape) == (np.int8, (3, 4, 2))
    assert flow[:, 2:].tolist() == [[[0, 0], [0, 0]], [[0, 0], [-1, 0]], [[0, 1], [-1, 0]]]
    assert grid.connected((0, 0), (0, 3)) and not grid.connected((0, 0), (0, 2))


def frozen():
    out = np.zeros((3, 4))
    out.flags.writeable = False
    return out


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (TypeError, "walls=", lambda _: mw.Grid()),
        (TypeError, "not both", lambda _: mw.Grid(walls=[[0]], passable=[[1]])),
        (TypeError, "<U1", lambda _: mw.Grid(walls=[["#"]])),
        (ValueError, r"\(3,\)", lambda _: mw.Grid(walls=[0, 0, 0])),
        (ValueError, r"\(0, 3\)", lambda _: mw.Grid(walls=np.zeros((0, 3)))),
        (ValueError, r"NaN at \(0, 1\)", lambda _: mw.Grid(walls=[[0, np.nan]])),
        (ValueError, r"\(0, 1\) costs 0", lambda _: mw.Grid(costs=[[1, 0]])),
        (ValueError, r"maze 1: .*costs -1", lambda _: mw.Stack(costs=[[[1]], [[-1]]])),
        (ValueError, r"\(1, 2\)", lambda _: mw.Grid(walls=[[0]], costs=[[1, 1]])),
        (ValueError, "hex", lambda _: mw.Grid(walls=[[0]], moves="hex")),
        (ValueError, "cut", lambda _: mw.Grid(walls=[[0]], corners="cut")),
        (IndexError, r"swap.*\(2, 3\)", lambda g: g.path((0, 0), (3, 2))),
        (IndexError, r"\(-1, 0\)", lambda g: g.path((-1, 0), (0, 0))),
        (IndexError, r"query 1.*\(9, 9\)", lambda g: g.distances((0, 0), [(0, 0), (9, 9)])),
        (TypeError, "float64", lambda g: g.path((0.5, 0), (0, 0))),
        (ValueError, r"\(3,\)", lambda g: g.path((0, 0, 0), (0, 0))),
        (ValueError, "one goal", lambda g: g.path((0, 0), [])),
        (ValueError, "-1", lambda g: g.path((0, 0), (0, 1), limit=-1)),
        (ValueError, "2 starts but 3", lambda g: g.paths([(0, 0)] * 2, [(0, 0)] * 3)),
        (ValueError, "threads", lambda g: g.paths((0, 0), (0, 0), threads=0)),
        (ValueError, r"\(0, 2\) is a wall", lambda g: g.distance_field((0, 2))),
        (TypeError, "int32", lambda g: g.distance_field((0, 0), dtype=np.int32)),
        (TypeError, "list", lambda g: g.distance_field((0, 0), out=[])),
        (ValueError, r"\(4, 3\)", lambda g: g.distance_field((0, 0), out=np.zeros((4, 3)))),
        (ValueError, "contiguous", lambda g: g.distance_field((0, 0), out=np.zeros((4, 3)).T)),
        (ValueError, "read-only", lambda g: g.distance_field((0, 0), out=frozen())),
        (ValueError, "whole", lambda _: mw.Grid(costs=[[0.5]]).distance_field((0, 0), None, "u4")),
        (
            OverflowError,
            "255",
            lambda _: mw.Grid(costs=[[1, 255]]).distance_field((0, 0), 255, "B"),
        ),
    ],
)
def test_mistakes_are_named(grid, error, words, call):
    with pytest.raises(error, match=words):
        call(grid)


def test_a_result_too_large_for_memory():
    grid = mw.Grid(walls=np.zeros((8192, 8192), bool))
    with pytest.raises(MemoryError):
        grid.distance_fields(np.zeros((2_000_000, 2), int))


def test_a_path_is_a_sequence_of_cells():
    path = mw.Grid(walls=[[0, 0, 0]]).path((0, 0), (0, 2))
    assert (path[1], path[-1], path[1:]) == ((0, 1), (0, 2), [(0, 1), (0, 2)])
    assert np.array_equal(np.array(path), path.cells)
    with pytest.raises(IndexError):
        path[3]


def test_a_mask_is_never_dropped():
    with pytest.raises(ValueError, match="costs has masked cells"):
        mw.Grid(costs=np.ma.masked_equal([[1, 9]], 9))
    assert mw.Grid(costs=np.ma.masked_equal([[1, 2]], 9)).distance((0, 0), (0, 1)) == 2
