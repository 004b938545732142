import runpy
from pathlib import Path

import numpy as np
from distributed import Client, LocalCluster

RECIPE = Path(__file__).parents[2] / "examples/python/dask_distances.py"


def test_the_recipe_on_two_worker_processes(clutter):
    grid, starts, goals = clutter
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        protocol="tcp",
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )
    with cluster, Client(cluster) as client:
        lengths = runpy.run_path(str(RECIPE))["distances"](client, grid, starts, goals)
        assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    np.testing.assert_array_equal(lengths, grid.distances(starts, goals))
