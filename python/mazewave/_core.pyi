from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from os import PathLike
from typing import (
    Any,
    ClassVar,
    Literal,
    SupportsIndex,
    TypeAlias,
    TypedDict,
    TypeVar,
    final,
    overload,
)

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import Unpack

__all__ = [
    "Grid",
    "Maze",
    "Path",
    "Picture",
    "Stack",
    "TooManyStates",
    "__version__",
    "_restore",
    "_run",
    "generate",
    "parse",
    "read",
    "search",
]

_Pair: TypeAlias = tuple[int, int]
_Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
_Cells: TypeAlias = _Cell | Iterable[_Cell] | NDArray[np.bool_]
_File: TypeAlias = str | PathLike[str]
_Moves: TypeAlias = Literal["four", "eight", "octile"]
_Corners: TypeAlias = Literal["block", "cut", "squeeze"]
_Algorithm: TypeAlias = Literal["depth-first", "kruskal", "wilson", "eller", "obstacles"]
_State = TypeVar("_State", bound=Hashable)

class _Rules(TypedDict, total=False):
    break_walls: int | None
    turn_cost: float | None
    fewest_turns: bool
    via: _Cells | None
    keys: dict[_Pair, str] | None
    doors: dict[_Pair, str] | None
    max_states: int | None

class _Options(TypedDict, total=False):
    moves: _Moves
    corners: _Corners
    format: str | None
    wall_chars: str
    open_chars: str
    start_char: str | None
    goal_char: str | None
    invert: bool
    threshold: int | None
    margin: Literal["open", "closed"] | None
    unknown: Literal["wall", "open"] | None
    metres: bool
    costs: bool
    keys: bool
    max_cells: int

__version__: str

class TooManyStates(RuntimeError): ...

@final
class Path:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    @property
    def length(self) -> float: ...
    @property
    def cells(self) -> NDArray[np.intp]: ...
    @property
    def directions(self) -> str: ...
    @property
    def start(self) -> _Pair: ...
    @property
    def goal(self) -> _Pair: ...
    @property
    def reached(self) -> bool: ...
    def __len__(self) -> int: ...
    def __bool__(self) -> bool: ...
    def __iter__(self) -> Iterator[_Pair]: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> _Pair: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[_Pair]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def _repr_png_(self) -> bytes | None: ...

@final
class Picture:
    def save(self, file: _File) -> None: ...
    def _repr_png_(self) -> bytes: ...

@final
class Grid:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        *,
        walls: ArrayLike | None = None,
        passable: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        moves: _Moves = "four",
        corners: _Corners = "block",
    ) -> Grid: ...
    @property
    def shape(self) -> _Pair: ...
    @property
    def walls(self) -> NDArray[np.bool_]: ...
    @property
    def costs(self) -> NDArray[np.float64]: ...
    @property
    def moves(self) -> _Moves: ...
    @property
    def corners(self) -> _Corners: ...
    def path(
        self,
        start: _Cells,
        goal: _Cells,
        *,
        limit: float | None = None,
        closest: bool = False,
        **rules: Unpack[_Rules],
    ) -> Path | None: ...
    def distance(
        self, start: _Cells, goal: _Cells, *, limit: float | None = None, **rules: Unpack[_Rules]
    ) -> float: ...
    def distance_field(
        self,
        sources: _Cells,
        limit: float | None = None,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
    ) -> NDArray[Any]: ...
    def flow_field(self, sources: _Cells, limit: float | None = None) -> NDArray[np.int8]: ...
    def regions(self) -> NDArray[np.uint32]: ...
    def connected(self, a: _Cell, b: _Cell) -> bool: ...
    def inflate(self, radius: float) -> Grid: ...
    def set_wall(self, cell: _Cell, wall: bool = True) -> None: ...
    def set_cost(self, cell: _Cell, cost: float) -> None: ...
    def prepare(self) -> None: ...
    def distances(
        self,
        starts: _Cells,
        goals: _Cells,
        *,
        limit: float | None = None,
        threads: int | None = None,
        **rules: Unpack[_Rules],
    ) -> NDArray[np.float64]: ...
    def paths(
        self,
        starts: _Cells,
        goals: _Cells,
        *,
        limit: float | None = None,
        closest: bool = False,
        threads: int | None = None,
        **rules: Unpack[_Rules],
    ) -> list[Path | None]: ...
    def distance_fields(
        self,
        sources: _Cells,
        limit: float | None = None,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        *,
        threads: int | None = None,
    ) -> NDArray[Any]: ...
    def draw(self, overlay: Path | ArrayLike | None = None) -> Picture: ...
    def save(self, file: _File, overlay: Path | ArrayLike | None = None) -> None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def _repr_png_(self) -> bytes: ...

@final
class Stack:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        *,
        walls: ArrayLike | None = None,
        passable: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        moves: _Moves = "four",
        corners: _Corners = "block",
    ) -> Stack: ...
    @staticmethod
    def generate(
        count: int,
        rows: int,
        cols: int,
        algorithm: _Algorithm = "depth-first",
        seed: int | None = None,
        *,
        loops: float = 0.0,
        density: float | None = None,
    ) -> Stack: ...
    @property
    def shape(self) -> tuple[int, int, int]: ...
    @property
    def walls(self) -> NDArray[np.bool_]: ...
    def distances(
        self,
        starts: _Cells,
        goals: _Cells,
        *,
        limit: float | None = None,
        threads: int | None = None,
        **rules: Unpack[_Rules],
    ) -> NDArray[np.float64]: ...
    def paths(
        self,
        starts: _Cells,
        goals: _Cells,
        *,
        limit: float | None = None,
        closest: bool = False,
        threads: int | None = None,
        **rules: Unpack[_Rules],
    ) -> list[Path | None]: ...
    def distance_fields(
        self,
        sources: _Cells,
        limit: float | None = None,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        *,
        threads: int | None = None,
    ) -> NDArray[Any]: ...
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Grid: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Maze:
    @property
    def grid(self) -> Grid: ...
    @property
    def starts(self) -> list[_Pair]: ...
    @property
    def goals(self) -> list[_Pair]: ...
    @property
    def info(self) -> str: ...
    def solve(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        *,
        limit: float | None = None,
        closest: bool = False,
        radius: float | None = None,
        break_walls: int | None = None,
        turn_cost: float | None = None,
        fewest_turns: bool = False,
        via: ArrayLike | None = None,
        max_states: int | None = None,
    ) -> Path | None: ...
    def locate(self, point: Sequence[float]) -> _Pair: ...
    def points(self, path: Path) -> NDArray[np.float64]: ...
    def draw(self, overlay: Path | ArrayLike | None = None) -> Picture: ...
    def save(self, file: _File, overlay: Path | ArrayLike | None = None) -> None: ...
    def _repr_png_(self) -> bytes: ...

def read(file: _File, **options: Unpack[_Options]) -> Maze: ...
def parse(text: str, **options: Unpack[_Options]) -> Maze: ...
def generate(
    rows: int,
    cols: int,
    algorithm: _Algorithm = "depth-first",
    seed: int | None = None,
    *,
    loops: float = 0.0,
    density: float | None = None,
) -> Maze: ...
def search(
    start: _State,
    successors: Callable[[_State], Iterable[_State]],
    is_goal: Callable[[_State], object],
    *,
    max_states: int = 20000000,
) -> list[_State] | None: ...
def _run(arguments: Sequence[str]) -> int: ...
def _restore(version: int, kind: str, state: object) -> object: ...
