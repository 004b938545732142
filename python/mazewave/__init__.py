"""Exact shortest paths in mazes and grid maps.

>>> import mazewave as mw
>>> grid = mw.Grid(walls=[[0, 1, 0], [0, 0, 0]])
>>> grid.path((0, 0), (0, 2)).directions
'DRRU'
"""

from mazewave._core import (
    Grid,
    Maze,
    Path,
    Picture,
    Stack,
    TooManyStates,
    __version__,
    generate,
    parse,
    read,
    search,
)

__all__ = [
    "Grid",
    "Maze",
    "Path",
    "Picture",
    "Stack",
    "TooManyStates",
    "__version__",
    "generate",
    "parse",
    "read",
    "search",
]
