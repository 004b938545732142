"""Other Python packages, each prepared once for a map and then called in its fastest way.

A preparation takes costs, with inf at walls, and whether moves are octile. It returns a function
of a source (for fields) or of a start and a goal (for paths, whose cells it returns).
"""

import math

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from scipy import sparse
from skimage.graph import MCP

# Peers without walls get a cost that no path would pay.
PROHIBITIVE = 1e7


def steps_matrix(costs, octile):
    rows, cols = costs.shape
    padded = np.pad(costs, 1, constant_values=np.inf)
    index = np.arange(costs.size).reshape(rows, cols)

    def shifted(down, right):
        return padded[1 + down : 1 + down + rows, 1 + right : 1 + right + cols]

    parts = []
    ways = [(0, 1), (0, -1), (1, 0), (-1, 0)] + [(1, 1), (1, -1), (-1, 1), (-1, -1)] * octile
    for down, right in ways:
        allowed = np.isfinite(costs + shifted(down, right) + shifted(down, 0) + shifted(0, right))
        weights = shifted(down, right)[allowed] * math.hypot(down, right)
        parts.append((weights, index[allowed], index[allowed] + down * cols + right))
    weights, tails, heads = map(np.concatenate, zip(*parts, strict=True))
    return sparse.csr_array((weights, (tails, heads)), shape=(costs.size, costs.size))


def scipy_field(costs, octile):
    steps, cols = steps_matrix(costs, octile), costs.shape[1]
    return lambda cell: sparse.csgraph.dijkstra(steps, indices=cell[0] * cols + cell[1]).reshape(
        costs.shape
    )


def tcod_field(costs, _octile):
    whole = np.where(np.isfinite(costs), costs, 0).astype(np.int32)

    def field(source):
        distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
        distances[source] = 0
        return tcod.path.dijkstra2d(distances, whole, 1, None, out=distances)

    return field


def skimage_field(costs, _octile):
    search = MCP(costs, fully_connected=False)
    return lambda source: search.find_costs([source])[0] - costs[source]


def dijkstra3d_field(costs, _octile):
    weights = np.asfortranarray(costs, np.float32)
    return lambda source: dijkstra3d.distance_field(weights, source, connectivity=4)


def scipy_path(costs, _octile):
    """Breadth-first, so only for maps without costs."""
    steps, cols = steps_matrix(costs, False), costs.shape[1]

    def path(start, goal):
        _, before = sparse.csgraph.breadth_first_order(steps, start[0] * cols + start[1])
        nodes = [goal[0] * cols + goal[1]]
        while before[nodes[-1]] >= 0:
            nodes.append(before[nodes[-1]])
        return np.column_stack(np.divmod(nodes[::-1], cols))

    return path


def tcod_path(costs, _octile):
    search = tcod.path.AStar(np.where(np.isfinite(costs), costs, 0).astype(np.float32), diagonal=0)
    return lambda start, goal: [start, *search.get_path(*start, *goal)]


def pyastar2d_path(costs, _octile):
    weights = costs.astype(np.float32)
    return lambda start, goal: pyastar2d.astar_path(weights, start, goal, allow_diagonal=False)


def skimage_path(costs, _octile):
    search = MCP(costs, fully_connected=False)

    def path(start, goal):
        search.find_costs([start], [goal])
        return search.traceback(goal)

    return path


def dijkstra3d_path(costs, _octile):
    weights = np.asfortranarray(np.minimum(costs, PROHIBITIVE), np.float32)
    return lambda start, goal: dijkstra3d.dijkstra(weights, start, goal, connectivity=4)


FIELDS = [scipy_field, tcod_field, skimage_field, dijkstra3d_field]
PATHS = [scipy_path, tcod_path, pyastar2d_path, skimage_path, dijkstra3d_path]
