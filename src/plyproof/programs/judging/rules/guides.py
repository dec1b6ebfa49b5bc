"""Ways to play a game of k in a row, each towards a kind of ending."""

from collections.abc import Callable
from random import Random

from plyproof.games.grid import Cells
from plyproof.programs.judging.rules.geometry import Geometry, Line
from plyproof.programs.judging.rules.stones import Stones
from plyproof.programs.learning.boards import differences
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.walks import Choice

_LONGEST = 6  # of the lines that are raced for
_SMALL = 64  # squares


class Guides:
    def __init__(self, stones: Stones, geometry: Geometry, dice: Random) -> None:
        self._stones, self._game, self._dice = stones, geometry.game, dice
        self._run, self._longest = geometry.longest_run, geometry.longest
        self._distance = geometry.distance

    def race(self) -> Choice:
        """Both sides make their lines as long as they can."""
        return self._by(lambda *move: self._run(*move) + 1.2 * self._dice.random())

    def to_a_draw(self) -> Choice:
        def merit(cells: Cells, square: int, player: int) -> float:
            run = self._run(cells, square, player)
            return 3 * self._dice.random() - run - 9 * (run >= self._game.k)

        return self._by(merit)

    def to_a_line(self, line: Line) -> Choice:
        """One player builds it, and the other builds elsewhere, or fills in below it."""
        game, builder = self._game, self._dice.choice((1, -1))
        is_large = not game.gravity and len(game.start[0]) > _SMALL

        def merit(cells: Cells, square: int, player: int) -> float:
            if square in line:
                return 100 if player == builder else -100
            if is_large:
                # It may try only squares beside a stone, so both sides lead the way.
                wanted = tuple(s for s in line if not cells[s]) or line
                distance = max(self._distance(square, wanted), 1 + (player != builder))
                return (
                    self._dice.random()
                    - distance
                    - 50 * (self._run(cells, square, player) >= game.k)
                )
            is_below = any(square > s and (square - s) % game.columns == 0 for s in line)
            run = self._run(cells, square, player)
            builds = -50 if run >= game.k else run * (player != builder)
            return 10 * (game.gravity and is_below) + builds + self._dice.random()

        return self._by(merit, lambda cells: is_large and any(cells[s] == -builder for s in line))

    def _by(
        self,
        merit: Callable[[Cells, int, int], float],
        is_spoilt: Callable[[Cells], bool] = lambda _: False,
    ) -> Choice:
        """Plays the move of most merit, until someone has won, or the aim is spoilt."""
        cells = self._stones.cells

        def choose(node: Node, moves: list[Node]) -> Node | None:
            def worth(move: Node) -> float:
                changed = differences(before, cells(move))
                return merit(before, changed[0], cells(move)[changed[0]]) if changed else -999

            if not (before := cells(node)):
                return self._dice.choice(moves)
            game = self._game
            is_over = game.winner(before) if game.lines else self._longest(before) > _LONGEST
            return None if is_over or is_spoilt(before) else max(moves, key=worth)

        return choose
