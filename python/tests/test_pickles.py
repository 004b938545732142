import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import mazewave as mw

FIXTURES = Path(__file__).parent / "fixtures"


def samples(folder):
    """One of everything. Stored pickles are compared with these, so only ever add to them."""
    walls = np.arange(3 * 70).reshape(3, 70) % 11 == 5
    drawn = mw.parse("+--+--+\n  S   |\n+--+  +\n|   G |\n+--+--+")
    pixels = np.where(walls, 0, 250).astype(np.uint8)
    (folder / "grey.pgm").write_bytes(b"P5 70 3 255\n" + pixels.tobytes())
    (folder / "map.yaml").write_text(
        "image: grey.pgm\nresolution: 0.5\norigin: [-1, 2, 0.25]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    octile = mw.Grid(walls=walls, moves="octile", corners="cut")
    return {
        "walls": mw.Grid(walls=walls),
        "octile": octile,
        **{f"costs {x}": mw.Grid(walls=walls, costs=1 + ~walls * x) for x in (8, 999, 0.5, 0.1)},
        "stack": mw.Stack(costs=[[[1, 1]], [[2, np.inf]]], moves="eight"),
        "path": octile.path((0, 0), (2, 69)),
        "short path": mw.Grid(walls=[[0] * 50 + [1]]).path((0, 0), (0, 50), closest=True),
        "letters": mw.parse("A.X\n..B"),
        "matrix": mw.parse("[[0, 1], [0, 0]]"),
        "keys": mw.parse("a.S.A.G", keys=True),
        "drawn": drawn,
        "drawn path": drawn.solve(),
        "picture": mw.read(folder / "grey.pgm"),
        "robot map": mw.read(folder / "map.yaml", metres=True),
    }


def essence(thing):
    if not isinstance(thing, mw.Maze):
        return thing
    path = thing.solve() if thing.starts and thing.goals else None
    cell = np.argwhere(~thing.grid.walls)[0]
    points = thing.points(thing.grid.path(cell, cell)).tolist()
    return thing.grid, thing.starts, thing.goals, str(thing), path, points, thing._repr_png_()


def test_everything_survives_a_round_trip(tmp_path):
    for name, thing in samples(tmp_path).items():
        assert essence(pickle.loads(pickle.dumps(thing))) == essence(thing), name


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.pickle")), ids=lambda file: file.stem)
def test_stored_pickles_still_open(fixture, tmp_path):
    fresh = samples(tmp_path)
    # A stored length keeps every bit, though a fresh search may round the same sum otherwise.
    lengths = {"path": 73.97056274847712, "short path": 49, "drawn path": 2}
    for name, thing in pickle.loads(fixture.read_bytes()).items():
        if isinstance(thing, mw.Path):
            assert (thing.start, thing.goal) == (fresh[name].start, fresh[name].goal), name
            assert (thing.length, thing.reached) == (lengths[name], fresh[name].reached), name
            assert thing.length == pytest.approx(fresh[name].length, rel=1e-12), name
        else:
            assert essence(thing) == essence(fresh[name]), name


def test_pickles_are_compact():
    maze = mw.generate(801, 801, seed=1)
    assert len(pickle.dumps(maze)) < 801 * 801 / 8 * 1.02
    assert len(pickle.dumps(maze.solve())) < len(maze.solve())
    assert len(pickle.dumps(mw.Grid(costs=np.full((100, 100), 9.0)))) < 12_000


def test_a_copy_is_separate(grid):
    other = copy.copy(grid)
    other.set_wall((0, 0))
    assert other != grid and not grid.walls[0, 0]


def test_a_newer_format_is_refused(grid):
    restore, (version, kind, state) = grid.__reduce__()
    with pytest.raises(ValueError, match="upgrade"):
        restore(version + 1, kind, state)
