import json
import subprocess
import sys

import numpy as np
import pytest

import mazewave as mw

PNG = b"\x89PNG"
DRAWN = """\
+--+--+
      |
+--+  +
|      
+--+--+"""


def test_a_maze_has_a_grid_and_ends():
    maze = mw.parse("S.#G\n..#.\n....")
    assert (maze.starts, maze.goals, maze.solve().length) == ([(0, 0)], [(0, 3)], 7)
    assert repr(maze) == "Maze(shape=(3, 4), starts=[(0, 0)], goals=[(0, 3)])"
    assert str(maze) == "S.#G\n..#.\n...." and "regions" in maze.info
    assert maze.solve(goal=(2, 0)).directions == "DD"
    maze.grid.set_wall((2, 2))
    assert maze.solve() is None


def test_options_are_the_commands():
    assert mw.parse("1 1\n0 1", invert=True, moves="eight", corners="cut").solve().length == 1
    assert mw.parse("1 5\n2.5 1", costs=True).solve().length == 3.5
    assert mw.parse("a.S.A.G", keys=True).solve().length == 8
    with pytest.raises(TypeError, match="colour"):
        mw.parse("S.G", colour=True)


def test_drawn_walls_count_rooms():
    maze = mw.parse(DRAWN)
    path = maze.solve()
    assert (path.length, list(path)) == (2, [(0, 0), (0, 1), (1, 1)])
    assert (maze.starts, maze.locate((0, 0))) == ([(0, 0)], (1, 1))


def test_a_robot_map_speaks_metres(tmp_path):
    (tmp_path / "room.pgm").write_bytes(b"P5 4 2 255\n" + b"\xff" * 8)
    (tmp_path / "room.yaml").write_text(
        "image: room.pgm\nresolution: 0.5\norigin: [-1, 0, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    maze = mw.read(tmp_path / "room.yaml", metres=True)
    path = maze.solve((-0.9, 0.1), (0.2, 0.1))
    assert (path.length, path.start) == (1, (1, 0))
    assert maze.points(path).tolist() == [[-0.75, 0.25], [-0.25, 0.25], [0.25, 0.25]]


def test_bad_files_are_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent.txt"):
        mw.read(tmp_path / "absent.txt")
    with pytest.raises(ValueError, match="line 2, column 2"):
        mw.parse("S..\n.?.\n..G")
    with pytest.raises(ValueError, match="no clear"):
        mw.parse("###\n#.#\n###").solve()


@pytest.mark.parametrize("algorithm", ["depth-first", "kruskal", "wilson", "eller", "obstacles"])
def test_a_seed_fixes_the_maze(algorithm):
    maze = mw.generate(21, 31, algorithm=algorithm, seed=1)
    stack = mw.Stack.generate(50, 21, 31, algorithm, seed=1)
    assert stack[0] == maze.grid != stack[1]
    assert np.isfinite(stack.distances(maze.starts, maze.goals)).all()
    assert mw.generate(21, 31, algorithm).grid != mw.generate(21, 31, algorithm).grid


def test_pictures_show_and_save(tmp_path):
    maze = mw.generate(21, 31, seed=1)
    path, field = maze.solve(), maze.grid.distance_field(maze.starts, dtype=np.uint16)
    shown = [maze, maze.grid, path, maze.grid.draw(path), maze.draw(field)]
    assert all(thing._repr_png_().startswith(PNG) for thing in shown)
    assert path._repr_png_() != maze._repr_png_()

    maze.save(tmp_path / "path.json", path)
    assert json.loads((tmp_path / "path.json").read_text())["cells"] == path.cells.tolist()
    maze.grid.save(tmp_path / "field.npy", field)
    assert (np.load(tmp_path / "field.npy") == maze.grid.distance_field(maze.starts)).all()
    maze.save(tmp_path / "maze.txt")
    assert mw.read(tmp_path / "maze.txt").solve() == path
    with pytest.raises(ValueError, match="docx"):
        maze.save(tmp_path / "maze.docx")
    with pytest.raises(IndexError):
        mw.Grid(walls=[[0]]).draw(path)


def test_the_command_is_in_the_package():
    command = [sys.executable, "-m", "mazewave", "solve", "--print", "length"]
    done = subprocess.run(command, input="S#G", text=True, capture_output=True, check=False)
    assert (done.returncode, done.stdout) == (1, "no path\n")


def test_messages_name_keywords_rather_than_options():
    with pytest.raises(ValueError, match=r"start=\(row, col\) and goal="):
        mw.parse("...").solve()
    with pytest.raises(ValueError, match="wall_chars=, open_chars="):
        mw.parse("S?G")
