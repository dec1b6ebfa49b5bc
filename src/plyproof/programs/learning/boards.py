"""Finds the board among a position's data, and reads it square by square."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, compress, count
from math import isqrt
from operator import ne
from statistics import mode
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from plyproof.programs.learning.nodes import Node, Turn
from plyproof.programs.watching.snapshots import ChessPosition, Fields, Slot, Snapshot
from plyproof.programs.watching.watcher import Call

Squares: TypeAlias = tuple[Hashable, ...]

_COORDINATES = re.compile("^_*(x|y|r|c|i|j|row|col|column|pos|position|rect|index|id)$", re.I)


class _Sparse(list[tuple[Hashable, ...]]):
    """The rows of a dict from coordinates to cells, as far as it has any."""


class BoardLayout(NamedTuple):
    """Which of the program's cells stands on each square, row by row as it is drawn."""

    columns: int
    order: tuple[int, ...]

    @property
    def rows(self) -> int:
        return len(self.order) // self.columns

    def transposed(self) -> "BoardLayout":
        columns = (self.order[first :: self.columns] for first in range(self.columns))
        return BoardLayout(self.rows, tuple(cell for column in columns for cell in column))

    def upside_down(self) -> "BoardLayout":
        return self.part(range(self.rows)[::-1], range(self.columns))

    def readings(self) -> Iterator["BoardLayout"]:
        """Each way in which it could stand, if discs fall to its last row."""
        size = len(self.order)
        widths = [self.columns, *(width for width in range(4, size // 3) if size % width == 0)]
        for shape in (
            BoardLayout(width, self.order) for width in dict.fromkeys(widths) if width < size
        ):
            for turned in (shape, shape.transposed()):
                yield from (turned, turned.upside_down())

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> "BoardLayout":
        return BoardLayout(
            len(columns), tuple(self.order[r * self.columns + c] for r in rows for c in columns)
        )

    def name(self, square: int) -> str:
        row, column = divmod(square, self.columns)
        return f"{chr(ord('a') + column % 26)}{row + 1}"


class Board:
    """`families` are positions that have been expanded."""

    def __init__(self, slot: Slot, families: list[Node]) -> None:
        self.slot = slot  # it ends in an index if the board is one item of a state
        values = [_parts(c.call).get(slot) for n in families for c in some_moves(n)]
        grids = [rows for value in values if (rows := _rows(value))]
        self._height = max(map(len, grids))
        self._is_sparse = any(isinstance(rows, _Sparse) for rows in grids)
        self._width = max(len(row) for rows in grids for row in rows)
        if self._height == 7 and len({len(row) for rows in grids for row in rows}) > 1:
            self._width = max(self._width, 6)  # columns of discs, not yet full
        self.is_ragged = any(len(row) < self._width for rows in grids for row in rows)
        self._fields: set[Hashable] = set()
        self._cells = WeakKeyDictionary[Snapshot, Squares | None]()
        has_dummy = len({rows[0][:1] and rows[0][0] for rows in grids}) == 1
        self.layout = _layout(self._height, self._width, has_dummy)
        self._fields = self._changing_fields(families)
        self._cells.clear()

    def cells(self, call: Call) -> Squares | None:
        """In the program's own order."""
        if call.snapshot not in self._cells:
            self._cells[call.snapshot] = self._read(call)
        return self._cells[call.snapshot]

    def squares(self, call: Call) -> Squares | None:
        cells = self.cells(call)
        return cells and tuple(map(cells.__getitem__, self.layout.order))

    def _read(self, call: Call) -> Squares | None:
        """A root may have the board under another name."""
        values = call.snapshot.values
        values = values if self.slot in values else _parts(call)
        for rows in map(_rows, [values[self.slot]] if self.slot in values else values.values()):
            if self._is_sparse and isinstance(rows, _Sparse):
                rows = [*rows, *[()] * (self._height - len(rows))]
            if not rows or len(rows) != self._height or max(map(len, rows)) > self._width:
                continue
            if min(map(len, rows)) < self._width:
                if self.slot not in values and not self._is_sparse:
                    continue
                rows = [(*row, *[None] * (self._width - len(row))) for row in rows]
            cells = chain.from_iterable(rows)
            return tuple(map(self._plain, cells) if self._fields else cells)
        return None

    def _plain(self, cell: Hashable) -> Hashable:
        if not isinstance(cell, Fields):
            return cell
        kept = tuple(value for name, value in _flat(cell) if name in self._fields)
        return kept[0] if len(kept) == 1 else kept

    def _changing_fields(self, families: list[Node]) -> set[Hashable]:
        """Of cells that are objects: those that a move changes, or else all but coordinates."""
        changing, others = set[Hashable](), set[Hashable]()
        for before, after in changes(self, families):
            if isinstance(before, Fields) and isinstance(after, Fields):
                changing |= {name for name, _ in set(_flat(after)) - set(_flat(before))}
            elif isinstance(after, Fields):
                others |= {n for n, _ in _flat(after) if n and not _COORDINATES.match(str(n))}
        return others or changing


def find_board(families: list[Node]) -> Board | None:
    """The grid or row that tells a position's moves apart most often."""
    merit = Counter[Slot]()
    sizes = defaultdict[Slot, set[tuple[Turn, int]]](set)  # at each turn, as a menu may choose it
    for node in families:
        before, *children = (_parts(n.call) for n in (node, *some_moves(node)))
        for slot, value in children[0].items() if children else ():
            if rows := _rows(value):
                distinct = len({values.get(slot) for values in children})
                moved = before.get(slot, value) != value
                merit[slot] += 4 * (distinct == len(children) > 1) + moved
                size = sum(map(len, rows)) if len(rows) == 1 else len(rows)
                sizes[slot].add((node.turn, 0 if isinstance(rows, _Sparse) else size))
    steady = [slot for slot in merit if merit[slot] and len(sizes[slot]) == len(dict(sizes[slot]))]
    if not steady:
        return None
    most = max(merit[slot] for slot in steady)

    def of_one_size(slot: Slot) -> list[Node]:
        by_turn = dict(sizes[slot])
        usual = mode(by_turn[node.turn] for node in families if node.turn in by_turn)
        return [node for node in families if by_turn.get(node.turn, usual) == usual]

    boards = [Board(slot, of_one_size(slot)) for slot in steady if merit[slot] >= 0.9 * most]
    return max(boards, key=lambda board: len(board.layout.order))


def changes(board: Board, families: Iterable[Node]) -> Iterable[tuple[Hashable, Hashable]]:
    """What stood on a square before a move, and after."""
    for node in families:
        before = None if node.is_root else board.cells(node.call)
        for after in (board.cells(child.call) for child in some_moves(node)):
            if before and after:
                yield from (
                    (before[square], after[square]) for square in differences(before, after)
                )


def some_moves(node: Node) -> list[Node]:
    """Enough to learn from, where there are hundreds."""
    return node.moves[:: 1 + len(node.moves) // 16]


def differences(one: Squares, other: Squares) -> list[int]:
    return list(compress(count(), map(ne, one, other)))


def _parts(call: Call) -> dict[Slot, Hashable]:
    """Each slot, and the items of a state such as `(player, board)` or `{"board": ...}`."""
    parts = dict(call.snapshot.values)
    for slot, value in call.snapshot.values.items():
        if isinstance(value, tuple) and len(value) < 9:
            items = dict(value if isinstance(value, Fields) else enumerate(value))
            if len({len(v) if isinstance(v, tuple | str) else 0 for v in items.values()}) > 1:
                parts |= {(*slot, f"[{key}]"): item for key, item in items.items()}
    return parts


def _rows(value: Any) -> Sequence[Sequence[Hashable]] | None:
    if isinstance(value, ChessPosition):
        ranks = value.partition(" ")[0].split("/")
        return [re.sub(r"\d", lambda run: "." * int(run[0]), rank) for rank in ranks]
    if isinstance(value, Fields):
        cells: dict[Any, Hashable] = dict(value)
        if cells and all(map(_is_coordinate, cells)):
            height, width = (1 + max(axis) for axis in zip(*cells, strict=True))
            return _Sparse(tuple(cells.get((r, c)) for c in range(width)) for r in range(height))
        in_order = all(type(key) is int for key in cells)
        value = tuple(cells[key] for key in (sorted(cells) if in_order else cells))
    if not isinstance(value, tuple | str) or len(value) < 2:
        return None
    if all(type(row) is tuple for row in value):
        return value if any(value) else None
    is_text = all(type(row) is str and len(row) == len(value[0]) > 2 for row in value)
    return value if is_text and len(value) <= 26 and len(value) != 9 else [value]


def _flat(cell: Fields) -> Iterator[tuple[Hashable, Hashable]]:
    """With the fields of its fields, as a button has its text among its options."""
    for name, value in cell:
        yield from value if isinstance(value, Fields) else [(name, value)]


def _is_coordinate(key: object) -> bool:
    return type(key) is tuple and len(key) == 2 and all(type(n) is int and 0 <= n < 26 for n in key)


def _layout(height: int, width: int, has_dummy: bool) -> BoardLayout:
    cells = tuple(range(height * width))
    if height > 1:
        return BoardLayout(width, cells)
    if width == 10 and has_dummy:  # so that squares count from 1
        return BoardLayout(3, cells[1:])
    side = isqrt(width)
    return BoardLayout(side if side * side == width > 4 else 7 if width == 42 else width, cells)
