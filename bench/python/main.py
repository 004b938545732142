"""Times the Python package beside its peers, checks every answer, and prints Markdown tables."""

import argparse
import math
import statistics
import time
import timeit
from collections import deque
from pathlib import Path

import numpy as np

import mazewave as mw
import peers


def best_time(work, budget=0.3):
    """The seconds of the best of several runs, and the last run's answer."""
    best, end = math.inf, time.perf_counter() + budget
    for _ in range(20):
        answer = None  # freeing it is no part of the next run
        began = time.perf_counter()
        answer = work()
        best = min(best, time.perf_counter() - began)
        if time.perf_counter() > end:
            break
    return best, answer


def table(title, rows, mean=False):
    """Prints rows of a name, the best peer's name, its time and ours."""
    print(f"\n{title}\n\n| | best peer | its time | mazewave | × |\n|---|---|--:|--:|--:|")
    ratios = []
    for name, peer, theirs, ours in rows:
        ratios.append(theirs / ours)
        figures = (f"{x:,.0f}" if x >= 100 else f"{x:.3g}" for x in (theirs, ours, ratios[-1]))
        print(f"| {name} | {peer} | {' | '.join(figures)} |", flush=True)
    if mean:
        print(f"| geometric mean | | | | {statistics.geometric_mean(ratios):.3g} |")


def peer_name(prepare):
    return prepare.__name__.rsplit("_", 1)[0]


def race_fields(name, costs, sources, rivals=peers.FIELDS, octile=False):
    grid = mw.Grid(costs=costs, moves="octile" if octile else "four")

    def timed(field):
        return best_time(lambda: deque(map(field, sources), maxlen=1)[0])

    ours, expected = timed(grid.distance_field)
    reached, times = np.isfinite(expected), []
    for prepare in rivals:
        seconds, field = timed(prepare(costs, octile))
        np.testing.assert_allclose(np.squeeze(field)[reached], expected[reached], rtol=1e-4)
        times.append((seconds, peer_name(prepare)))
    scale = 1e9 / len(sources) / np.isfinite(costs).sum()
    return name, min(times)[1], min(times)[0] * scale, ours * scale


def race_paths(name, costs, pairs, rivals=peers.PATHS):
    grid = mw.Grid(costs=costs)
    ours, paths = best_time(lambda: [grid.path(*pair).cells for pair in pairs])

    def lengths(paths):
        return [costs[tuple(np.asarray(cells, int)[1:].T)].sum() for cells in paths]

    times = []
    for prepare in rivals:
        search = prepare(costs, False)
        seconds, theirs = best_time(lambda search=search: [search(*pair) for pair in pairs])
        if np.allclose(lengths(theirs), lengths(paths), rtol=1e-5):
            times.append((seconds, peer_name(prepare)))
        else:
            # A peer may miss the shortest path, and is then out of the race, but never beats ours.
            assert (np.array(lengths(theirs)) >= np.array(lengths(paths)) * (1 - 1e-9)).all()
    return name, min(times)[1], min(times)[0] * 1e6 / len(pairs), ours * 1e6 / len(pairs)


def random_pairs(walls, count):
    """Pairs in the largest region."""
    regions = mw.Grid(walls=walls).regions()
    cells = np.argwhere(regions == np.bincount(regions[regions > 0]).argmax())
    return np.random.default_rng(1).choice(cells, (count, 2))


def as_tuples(pairs):
    return [(tuple(start), tuple(goal)) for start, goal in pairs.tolist()]


def maps(args):
    """Each map's name, costs and pairs."""
    for file in sorted(args.maps.glob("*.map")) if args.maps else []:
        listed = args.pairs and args.pairs / f"{file.stem}.csv"
        if listed and not listed.exists():
            continue
        walls = mw.read(file).grid.walls
        if listed:
            pairs = np.loadtxt(listed, int, delimiter=",", skiprows=1, usecols=range(4))[::10]
        else:
            pairs = random_pairs(walls, 20)
        yield file.stem, np.where(walls, np.inf, 1.0), as_tuples(pairs.reshape(-1, 2, 2))
    for name, side, algorithm in [("random", 2048, "obstacles"), ("maze", 2047, "depth-first")]:
        walls = mw.generate(side, side, algorithm=algorithm, seed=0).grid.walls
        yield f"{name} {side}", np.where(walls, np.inf, 1.0), as_tuples(random_pairs(walls, 3))


def fields(args):
    rows = (race_fields(name, costs, [pairs[0][0]]) for name, costs, pairs in maps(args))
    table("Four-way fields as new float64 arrays, ns an open cell", rows, mean=True)


def paths(args):
    table("Four-way paths with their cells, µs", (race_paths(*map) for map in maps(args)), True)


def costs(_):
    random = np.random.default_rng(1)
    whole = random.integers(1, 10, (1024, 1024)).astype(float)
    fractional = 1 + 8 * random.random(whole.shape)
    clutter = np.where(mw.generate(1024, 1024, "obstacles", seed=0).grid.walls, np.inf, 1)
    source, pairs = [(512, 512)], as_tuples(random.integers(0, 1024, (6, 2, 2)))
    real, octile = [p for p in peers.FIELDS if p != peers.tcod_field], [peers.scipy_field]
    rows = [
        race_fields("costs 1 to 9", whole, source, [peers.dijkstra3d_field]),
        race_fields("fractional costs", fractional, source, real),
        race_fields("octile, open", np.ones_like(whole), source, octile, True),
        race_fields("octile, 25% walls", clutter, [(0, 0)], octile, True),
        race_fields("octile, fractional costs", fractional, source, octile, True),
    ]
    table("Fields on 1024², ns an open cell", rows)
    kinds = {"costs 1 to 9": whole, "fractional costs": fractional}
    table("Paths on 1024², µs", [race_paths(*k, pairs, peers.PATHS[1:]) for k in kinds.items()])


def small(_):
    walls, start, goal = mw.Stack.generate(10_000, 31, 31, seed=1).walls, (0, 1), (30, 29)
    weights = np.where(walls, np.inf, 1)
    searches = [peers.pyastar2d_path(maze, False) for maze in weights]
    theirs, found = best_time(lambda: [search(start, goal) for search in searches])
    ours, paths = best_time(lambda: mw.Stack(walls=walls).paths(start, goal, threads=1))
    assert list(map(len, found)) == list(map(len, paths))
    rows = [("a path", "pyastar2d", theirs * 100, ours * 100)]
    floods = [peers.dijkstra3d_field(maze, False) for maze in weights]
    theirs, found = best_time(lambda: [flood(start) for flood in floods])
    ours, fields = best_time(lambda: mw.Stack(walls=walls).distance_fields(start, threads=1))
    np.testing.assert_array_equal(np.squeeze(found), fields)
    rows.append(("a field", "dijkstra3d", theirs * 100, ours * 100))
    table("10,000 mazes of 31×31 from a bool array, through Stack on one thread, µs a maze", rows)


def calls(_):
    def each(statement, **names):
        return min(timeit.repeat(statement, globals=names, number=20_000)) / 20_000 * 1e9

    empty, rows = each("np.empty(0)", np=np), []
    for side in [64, 2048]:
        walls = np.random.default_rng(1).random((side, side)) < 0.25
        walls[30, 30:34] = False
        grid = mw.Grid(walls=walls)
        assert grid.path((30, 30), (30, 33)).length == 3
        rows.append((f"{side}²", "np.empty(0)", empty, each("g.path((30,30), (30,33))", g=grid)))
    table("A 3-step path beside an empty NumPy call, ns", rows)


def threads(_):
    grid = mw.generate(512, 512, "obstacles", seed=1).grid
    starts, goals = random_pairs(grid.walls, 10_000).swapaxes(0, 1)
    stack = mw.Stack.generate(100_000, 31, 31, seed=1)
    batches = {
        "10,000 distances": lambda n: grid.distances(starts, goals, threads=n),
        "10,000 paths": lambda n: grid.paths(starts, goals, threads=n),
        "300 fields": lambda n: grid.distance_fields(starts[:300], dtype=np.uint16, threads=n),
        "100,000 small mazes": lambda n: stack.distances((0, 1), (30, 29), threads=n),
    }
    rows = []
    for name, batch in batches.items():
        (one, first), (two, second) = (best_time(lambda n=n, b=batch: b(n), 1) for n in (1, 2))
        assert first == second if isinstance(first, list) else np.array_equal(first, second)
        rows.append((name, "one thread", one * 1e3, two * 1e3))
    table("Batches on two threads, ms", rows)


def generate(_):
    from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
    from mazelib.generate.Kruskal import Kruskal
    from mazelib.generate.Wilsons import Wilsons

    rows = []
    rivals = {"depth-first": BacktrackingGenerator, "kruskal": Kruskal, "wilson": Wilsons}
    for name, rival in rivals.items():
        theirs, made = best_time(lambda r=rival: [r(15, 15).generate() for _ in range(10)])
        ours, mazes = best_time(lambda n=name: [mw.generate(31, 31, n, s) for s in range(1000)])
        assert made[0].shape == mazes[0].grid.shape and all(maze.solve() for maze in mazes)
        rows.append((name, "mazelib", theirs * 1e5, ours * 1e3))
    table("Generating a 31×31 maze, µs", rows)


def plain_search(start, successors, is_goal):
    before, queue = {start: None}, deque([start])
    while queue:
        state = queue.popleft()
        if is_goal(state):
            path = [state]
            while path[-1] != start:
                path.append(before[path[-1]])
            return path[::-1]
        for following in successors(state):
            if following not in before:
                before[following] = state
                queue.append(following)


def search(_):
    side, goal = 500, 200_000
    cells = {(r, c): [] for r in range(side) for c in range(side)}
    for (r, c), around in cells.items():
        around += [x for x in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)] if x in cells]
    puzzles = {
        "integers, by a lambda": (1, lambda n: (n + 1, n - 1, 2 * n), lambda n: n == goal + 1),
        "pairs, from a dict": ((0, 0), cells.__getitem__, (side - 1, side - 1).__eq__),
    }
    rows = []
    for name, puzzle in puzzles.items():
        theirs, expected = best_time(lambda puzzle=puzzle: plain_search(*puzzle), 1)
        ours, path = best_time(lambda puzzle=puzzle: mw.search(*puzzle), 1)
        assert len(path) == len(expected)
        rows.append((name, "deque and dict", theirs * 1e3, ours * 1e3))
    table("State search, ms", rows)


JOBS = {
    job.__name__: job for job in [fields, paths, costs, small, calls, threads, generate, search]
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"any of {', '.join(JOBS)}; all by default")
    parser.add_argument("--maps", type=Path, help="a folder of Moving AI maps")
    parser.add_argument("--pairs", type=Path, help="a folder with a CSV of pairs for each map")
    args = parser.parse_args()
    for job in args.jobs or JOBS:
        JOBS[job](args)
