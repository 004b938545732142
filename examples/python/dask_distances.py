"""Map a batch over a Dask cluster."""

import numpy as np
from distributed import Client

import mazewave as mw


def distances(client: Client, grid: mw.Grid, starts: np.ndarray, goals: np.ndarray) -> np.ndarray:
    """`grid.distances(starts, goals)`, shared among the cluster's workers."""
    [shared] = client.scatter([grid], broadcast=True)  # each worker gets the grid once
    pieces = 4 * sum(client.nthreads().values())
    futures = [
        client.submit(mw.Grid.distances, shared, some_starts, some_goals, threads=1)
        for some_starts, some_goals in zip(
            np.array_split(starts, pieces), np.array_split(goals, pieces), strict=True
        )
    ]
    return np.concatenate(client.gather(futures))
