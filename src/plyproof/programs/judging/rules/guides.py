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


class Guides:
    def __init__(self, stones: Stones, geometry: Geometry, dice: Random) -> None:
        self._stones, self._game, self._dice = stones, geometry.game, dice
        self._run, self._longest = geometry.longest_run, geometry.longest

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

        def merit(cells: Cells, square: int, player: int) -> float:
            if square in line:
                return 100 if player == builder else -100
            is_below = any(square > s and (square - s) % game.columns == 0 for s in line)
            run = self._run(cells, square, player)
            builds = -50 if run >= game.k else run * (player != builder)
            return 10 * (game.gravity and is_below) + builds + self._dice.random()

        return self._by(merit)

    def _by(self, merit: Callable[[Cells, int, int], float]) -> Choice:
        """Plays the move of most merit, until someone has won."""
        cells = self._stones.cells

        def choose(node: Node, moves: list[Node]) -> Node | None:
            def worth(move: Node) -> float:
                changed = differences(before, cells(move))
                return merit(before, changed[0], cells(move)[changed[0]]) if changed else -999

            if not (before := cells(node)):
                return self._dice.choice(moves)
            game = self._game
            is_over = game.winner(before) if game.lines else self._longest(before) > _LONGEST
            return None if is_over else max(moves, key=worth)

        return choose
