"""Every kind of array and rule, held to scipy.sparse.csgraph."""

import math
from itertools import pairwise, product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage, sparse

import mazewave as mw

DTYPES = ["?", "u1", "i1", "<i2", ">i2", "<u4", ">i8", "f2", "<f4", ">f4", "f8", ">f8", "g"]
RULES = [("four", "block"), *product(["eight", "octile"], ["block", "cut", "squeeze"])]


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def unaligned(array):
    return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = [
    np.ascontiguousarray,
    np.asfortranarray,
    read_only,
    unaligned,
    np.ndarray.tolist,
    lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
]


def graph(costs, moves, corners):
    """The steps between cells, for costs with inf at walls."""
    rows, cols = costs.shape
    padded = np.pad(costs, 1, constant_values=np.inf)
    index = np.arange(costs.size).reshape(rows, cols)
    matrix = sparse.lil_array((costs.size, costs.size))

    def shifted(down, right):
        return padded[1 + down : 1 + down + rows, 1 + right : 1 + right + cols]

    for down, right in product([-1, 0, 1], repeat=2):
        weight = shifted(down, right)
        allowed = np.isfinite(costs + weight) & bool(down or right)
        if down and right:
            sides = np.isfinite([shifted(down, 0), shifted(0, right)]).sum(axis=0)
            allowed &= (sides >= {"block": 2, "cut": 1, "squeeze": 0}[corners]) & (moves != "four")
            weight = weight * (math.sqrt(2) if moves == "octile" else 1)
        matrix[index[allowed], index[allowed] + down * cols + right] = weight[allowed]
    return matrix.tocsr()


@st.composite
def cases(draw):
    """A grid, its graph, and some open cells."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = draw(st.tuples(st.integers(1, 40), st.integers(1, 70)))
    walls = random.random(shape) < draw(st.sampled_from([0, 0.1, 0.3, 0.45]))
    cells = random.integers(0, shape, (3, 2))
    walls[tuple(cells.T)] = False
    moves, corners = draw(st.sampled_from(RULES))

    def spelled(array, dtypes):
        return draw(st.sampled_from(LAYOUTS))(array.astype(draw(st.sampled_from(dtypes))))

    keywords = {"moves": moves, "corners": corners}
    name, mask = draw(st.sampled_from([("walls", walls), ("passable", ~walls)]))
    keywords[name] = spelled(mask, DTYPES)
    costs = np.ones(shape)
    if scale := draw(st.sampled_from([None, None, 1, 0.25])):
        costs = random.integers(1, 10, shape) * scale
        keywords["costs"] = spelled(costs, DTYPES[1:] if scale == 1 else DTYPES[7:])
    return mw.Grid(**keywords), graph(np.where(walls, np.inf, costs), moves, corners), cells


def reference(grid, steps, cells):
    indices = np.ravel_multi_index(cells.T, grid.shape)
    return sparse.csgraph.dijkstra(steps, indices=indices).reshape(-1, *grid.shape)


@settings(max_examples=200)
@given(cases())
def test_fields(case):
    grid, steps, cells = case
    expected = reference(grid, steps, cells)
    np.testing.assert_allclose(grid.distance_fields(cells), expected, rtol=1e-9)
    np.testing.assert_allclose(grid.distance_field(cells), expected.min(axis=0), rtol=1e-9)


@settings(max_examples=200)
@given(cases())
def test_paths(case):
    grid, steps, cells = case
    expected = reference(grid, steps, cells[:1])[0][tuple(cells.T)]
    np.testing.assert_allclose(grid.distances(cells[0], cells), expected, rtol=1e-9)
    for goal, path, length in zip(cells, grid.paths(cells[0], cells), expected, strict=True):
        assert path == grid.path(cells[0], goal)
        assert math.isclose(grid.distance(tuple(cells[0]), tuple(goal)), length)
        assert (path is None) == (length == math.inf)
        if path:
            assert path.cells[[0, -1]].tolist() == [cells[0].tolist(), goal.tolist()]
            walked = [steps[a, b] for a, b in pairwise(path.cells @ [grid.shape[1], 1])]
            assert all(walked) and math.isclose(sum(walked), length)
            assert math.isclose(path.length, length) and len(path) == len(walked) + 1


@given(cases(), st.floats(0, 9))
def test_regions_and_inflation(case, radius):
    grid = case[0]
    labels, _ = ndimage.label(~grid.walls, np.ones((3, 3)) if grid.corners == "squeeze" else None)
    np.testing.assert_array_equal(grid.regions(), labels)
    if grid.walls.any():
        near = ndimage.distance_transform_edt(~grid.walls) <= radius + 1e-12
        np.testing.assert_array_equal(grid.inflate(radius).walls, near)
