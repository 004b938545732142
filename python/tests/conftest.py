import numpy as np
import pytest
from hypothesis import settings

import mazewave as mw

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def grid():
    """S.#G / ..#. / ...."""
    return mw.Grid(walls=[[0, 0, 1, 0], [0, 0, 1, 0], [0, 0, 0, 0]])


@pytest.fixture(scope="session")
def clutter():
    """A large grid, and pairs of its open cells."""
    random = np.random.default_rng(1)
    walls = random.random((400, 500)) < 0.25
    starts, goals = random.choice(np.argwhere(~walls), (2, 500))
    return mw.Grid(walls=walls), starts, goals
