"""The endings of a game of k in a row that were met, with the program's scores for them."""

from collections import Counter
from math import isfinite
from typing import NamedTuple

from plyproof.games.grid import Cells
from plyproof.programs.judging.rules.geometry import Geometry, Line
from plyproof.programs.learning.nodes import Node
from plyproof.spec.game import Payoff

_ALIKE, _MOST = 3, 1_500  # that are kept


class Ending(NamedTuple):
    """A position where the game is over, or where the program says so."""

    node: Node
    cells: Cells
    square: int  # of the last move
    mover: int  # who made it
    pick: int  # 1 if that player wants high scores
    lines: list[Line]  # that it completed

    @property
    def score(self) -> Payoff:
        return self.node.score or 0

    @property
    def side(self) -> tuple[int, int]:
        return self.mover, self.pick

    @property
    def is_plain(self) -> bool:
        """Whether one line, and nothing else, ends the game."""
        return len(self.lines) == 1 and not all(self.cells)

    def gain(self, level: Payoff) -> Payoff:
        """Above 0 if it is scored as good for the last mover."""
        return self.pick * (self.score - level)


class Endings:
    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.wins: list[Ending] = []  # at which it stops
        self.missed: list[Ending] = []  # wins at which it plays on
        self.draws: list[Ending] = []
        self.early: list[Ending] = []  # where it stops, though the game is not over
        self.plays_on_round_the_edge = False
        self._by_lines, self._by_kind = Counter[object](), Counter[object]()

    def wants(self, won: list[Line], mover: int) -> bool:
        return not won or self._by_lines[mover, *won] < _ALIKE

    def add(self, ending: Ending) -> None:
        node, is_full = ending.node, all(ending.cells)
        if node.score is None and not node.children:
            return
        stop = self.wins if ending.lines else self.draws if is_full else self.early
        kept, score = (self.missed, None) if node.children else (stop, ending.score)
        kind = node.turn.built and node.turn, ending.side, is_full, score, *ending.lines
        self._by_lines[ending.mover, *ending.lines] += 1
        self._by_kind[kind] += 1
        if self._by_kind[kind] <= _ALIKE * (1 if kept is self.wins else 8) and len(kept) < _MOST:
            kept.append(ending)

    def ignore_lines(self) -> bool:
        """Whether a line makes no difference to the score. Draws alone cannot show that."""
        return len(self.wins) > 3 and len({end.score for end in (*self.wins, *self.draws)}) == 1

    def are_of_this_game(self) -> bool:
        """It stops at a good share of the lines, or else it never stops at all."""
        lines = len(self.geometry.game.lines)
        stopped = {win.lines[0] for win in self.wins if win.is_plain}
        met = stopped | {win.lines[0] for win in self.missed if win.is_plain}
        if lines == 8 and len(met) > 1 and not self.missed:
            # A program that calls a draw too soon meets few lines.
            return len(met) > 4 or len({ending.score for ending in self.early}) < 2
        if len(met) < min(6 if lines < 100 else 2, lines):
            return False
        return len(stopped) >= (0.6 if lines <= 8 else 0.3) * len(met) or not (
            stopped or self.early
        )

    def are_steady(self) -> bool:
        """Whether wins have scores of their own, and are not left to the evaluation."""
        return len({abs(win.score) for win in self.wins}) <= min(12, 1 + len(self.wins) // 3)

    def fits(self, level: Payoff) -> float:
        """The share of wins that are scored better than this, for the winner."""
        return sum(win.gain(level) > 0 for win in self.wins) / max(len(self.wins), 1)

    def level(self) -> Payoff:
        """The score of a level game: 0, unless a draw's or a midpoint fits the wins better."""
        wins = [win.score for win in self.wins if isfinite(win.score)]
        draws = {draw.score for draw in self.draws if isfinite(draw.score)}
        others = list(draws) if len(draws) == 1 else []
        if wins and not others and self.are_steady() and (min(wins) >= 0 or max(wins) <= 0):
            others = [(min(wins) + max(wins)) / 2]
        return max([0, *others], key=self.fits)
