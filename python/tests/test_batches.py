import multiprocessing
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mazewave as mw


def test_threads_do_not_change_answers(clutter):
    grid, starts, goals = clutter
    singly = [grid.path(start, goal) for start, goal in zip(starts, goals, strict=True)]
    for threads in [None, 1, 3]:
        assert grid.paths(starts, goals, threads=threads) == singly
    assert grid.distances([], []).shape == (0,)


def test_a_stack_asks_each_maze():
    walls = np.random.default_rng(2).random((300, 9, 40)) < 0.3
    walls[:, 0, 0] = False
    stack, grids = mw.Stack(walls=walls), [mw.Grid(walls=maze) for maze in walls]
    assert (list(stack), stack[-1], stack.shape) == (grids, grids[-1], walls.shape)
    assert stack.paths((0, 0), (8, 9)) == [grid.path((0, 0), (8, 9)) for grid in grids]
    fields = stack.distance_fields((0, 0))
    np.testing.assert_array_equal(fields, [grid.distance_field((0, 0)) for grid in grids])
    np.testing.assert_array_equal(stack.distances((0, 0), [(8, 9)] * 300), fields[:, 8, 9])
    np.testing.assert_array_equal(stack.walls, walls)


def test_threads_share_a_grid_while_it_is_edited(clutter):
    original, starts, goals = clutter
    grid = mw.Grid(walls=original.walls)
    before = grid.distances(starts, goals)
    grid.set_wall(starts[0], True)
    after = grid.distances(starts, goals)
    with ThreadPoolExecutor(4) as pool:
        batches = [pool.submit(grid.distances, starts, goals) for _ in range(8)]
        while not batches[-1].done():
            grid.set_wall(starts[0], False)
            grid.set_wall(starts[0], True)
    for batch in batches:
        assert any(np.array_equal(batch.result(), whole) for whole in (before, after))


def test_ctrl_c_stops_a_batch(clutter):
    """The timer's thread can only run if the batch, which would take minutes, releases the GIL."""
    grid, starts, goals = clutter
    starts, goals = np.tile(starts, (10_000, 1)), np.tile(goals, (10_000, 1))
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        grid.distances(starts, goals)


def distances_on_two_threads(grid, starts, goals):
    return grid.distances(starts, goals, threads=2)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_worker_can_run_batches(clutter):
    expected = distances_on_two_threads(*clutter)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        forked = pool.apply_async(distances_on_two_threads, clutter).get(timeout=60)
    np.testing.assert_array_equal(forked, expected)


def test_preparing_keeps_lengths_until_an_edit(clutter):
    original, starts, goals = clutter
    grid = mw.Grid(walls=original.walls, moves="octile")
    expected = grid.distances(starts, goals)
    grid.prepare()
    np.testing.assert_allclose(grid.distances(starts, goals), expected, rtol=1e-9)
    far = np.isfinite(expected).argmax()
    middle = grid.path(starts[far], goals[far]).cells[5]
    grid.set_wall(middle)
    assert tuple(middle) not in list(grid.path(starts[far], goals[far]) or [])
