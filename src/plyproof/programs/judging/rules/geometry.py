"""Lines on a board: their directions, and the false ones that wrap round an edge."""

from collections.abc import Iterable
from typing import TypeAlias

from plyproof.games.grid import Cells
from plyproof.games.lines import Lines

Line: TypeAlias = tuple[int, ...]

_STEPS = {(0, 1): "row", (1, 0): "column", (1, 1): "falling diagonal", (1, -1): "rising diagonal"}


class Geometry:
    def __init__(self, game: Lines) -> None:
        self.game = game
        squares, k = range(game.rows * game.columns if game.lines else 0), game.k
        round_a_torus = (self._round(square, *step) for square in squares for step in _STEPS)
        strides = (1, game.columns - 1, game.columns + 1)  # of a board that is one flat list
        end_to_end = (tuple(squares[s::stride][:k]) for s in squares for stride in strides)
        self._on_a_torus = self._false(round_a_torus)
        self.wrapped = self._false([*self._on_a_torus, *end_to_end])
        self._through = [[line for line in game.lines if s in line] for s in squares]
        self._wrapped_through = [[line for line in self.wrapped if s in line] for s in squares]

    def completed(self, cells: Cells, square: int) -> list[Line]:
        return _owned(self._through[square], cells, cells[square])

    def wraps(self, cells: Cells, square: int) -> list[Line]:
        return _owned(self._wrapped_through[square], cells, cells[square])

    def wraps_sideways(self, cells: Cells, square: int) -> bool:
        """As it would on a cylinder, and so on a torus too."""
        rows = [
            [s // self.game.columns for s in line]
            for line in self.wraps(cells, square)
            if line in self._on_a_torus
        ]
        return any(max(row) - min(row) in (0, len(row) - 1) for row in rows)

    def longest_run(self, cells: Cells, square: int, player: int) -> int:
        """Through this square, if it were the player's."""

        def reach(down: int, right: int) -> int:
            ray = self.game.ray(square, down, right)[1:]
            return next((i for i, other in enumerate(ray) if cells[other] != player), len(ray))

        return max(1 + reach(down, right) + reach(-down, -right) for down, right in _STEPS)

    def longest(self, cells: Cells) -> int:
        runs = (self.longest_run(cells, s, owner) for s, owner in enumerate(cells) if owner)
        return max(runs, default=0)

    def can_grow(self, cells: Cells) -> bool:
        """Whether a stone of either side could make a line longer than any that stands."""
        squares, longest = self.game.open_squares(cells), self.longest(cells)
        return any(self.longest_run(cells, s, side) > longest for s in squares for side in (1, -1))

    def distance(self, square: int, line: Line) -> int:
        """In a king's steps."""
        row, column = divmod(square, self.game.columns)
        others = (divmod(other, self.game.columns) for other in line)
        return min(max(abs(row - r), abs(column - c)) for r, c in others)

    def direction(self, line: Line) -> str:
        (row, column), (next_row, next_column) = (divmod(s, self.game.columns) for s in line[:2])
        return _STEPS[next_row - row, next_column - column]

    def touches_edge(self, line: Line) -> bool:
        rows, columns = self.game.rows, self.game.columns
        return any(s // columns in (0, rows - 1) or s % columns in (0, columns - 1) for s in line)

    def is_shut_in(self, cells: Cells, line: Line) -> bool:
        """Whether the square beyond each end is taken, or off the board."""
        down, right = next(step for step, name in _STEPS.items() if name == self.direction(line))
        rays = self.game.ray(line[-1], down, right), self.game.ray(line[0], -down, -right)
        return all(cells[square] for ray in rays for square in ray[1:2])

    def has_block(self, cells: Cells, player: int) -> bool:
        """Two by two, which some house rules count as a win."""
        width = self.game.columns
        corners = (s for s in range(len(cells) - width) if (s + 1) % width)
        return any({cells[s + d] for d in (0, 1, width, width + 1)} == {player} for s in corners)

    def _round(self, square: int, down: int, right: int) -> Line:
        rows, columns = self.game.rows, self.game.columns
        row, column = divmod(square, columns)
        steps = range(self.game.k)
        return tuple(
            (row + i * down) % rows * columns + (column + i * right) % columns for i in steps
        )

    def _false(self, lines: Iterable[Line]) -> list[Line]:
        """Each once, without the true ones."""
        true = set(map(frozenset, self.game.lines))
        distinct = {frozenset(line): line for line in lines if len(set(line)) == self.game.k}
        return [line for squares, line in distinct.items() if squares not in true]


def _owned(lines: list[Line], cells: Cells, player: int) -> list[Line]:
    likely = (line for line in lines if cells[line[0]] == player == cells[line[-1]])
    return [line for line in likely if all(cells[square] == player for square in line)]
