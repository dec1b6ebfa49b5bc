"""The truth about a surveyed game, and how one answer measures up to it."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from graphlib import CycleError, TopologicalSorter
from math import inf, isclose

from plyproof.auditor.game.source import promised
from plyproof.auditor.game.survey import Survey, solve_all
from plyproof.core.cases import FULL_WINDOW, Answer, Case, Violation
from plyproof.core.errors import UsageError
from plyproof.core.judge import best_moves, judge, not_a_move
from plyproof.core.settings import Settings
from plyproof.core.text import count, number, side
from plyproof.core.truth import tolerance
from plyproof.games.naming import line_to
from plyproof.spec.explicit import ExplicitGame, Move, Position
from plyproof.spec.game import Payoff
from plyproof.spec.minimax import outcome, quick_win_rank

_HUGE = 1e18


class SolvedSurvey:
    """For an engine that knows only wins, draws and losses, payoffs are cut down to 1, 0 and -1.

    `heights` and `sizes` give a position's longest play and its nodes when unfolded into a tree.
    They are infinite where play can repeat. An engine with `own_scores` never sees the payoffs, so
    where a game is only won, drawn or lost, a score of any size may say so.
    """

    def __init__(self, survey: Survey, settings: Settings, own_scores: bool) -> None:
        self._own_scores = own_scores
        self.routes, self.whole, self._settings = survey.routes, survey.late is None, settings
        self.positions = dict(survey.game.positions)
        if survey.game.probabilities and settings.three_outcomes:
            raise UsageError(
                "a game with chance is judged by its payoffs: drop --distance and --win-draw-loss"
            )
        if settings.three_outcomes:
            for name, (player, score, moves) in self.positions.items():
                self.positions[name] = Position(player, 0 if moves else outcome(score), moves)
        self.game = replace(survey.game, positions=self.positions)
        self.tolerance = tolerance(self.game)
        self.unfinished = [n for n in survey.late or self.positions if self.positions[n].moves]
        self._analysis = solve_all(self.game)
        self.label = self._analysis.label
        self.payoffs = {score for _, score, moves in self.positions.values() if not moves}
        self.has_outcomes = len(set(map(abs, self.payoffs)) - {0}) <= 1  # just won, drawn or lost
        self.has_outcomes &= not self.game.probabilities
        self.heights, self.sizes = _measure(self.game)
        self._best_moves = cache(self._find_best_moves)
        self.repeats = inf in self.heights.values()

    def line(self, name: str) -> tuple[str, ...]:
        return line_to(name, self.routes)

    def horizon(self, name: str) -> int:
        """The plies that a search needs from here: to every end, or else to every forced one."""
        return self.label(name).plies + 1 if self.heights[name] == inf else int(self.heights[name])

    def nearness(self, name: str) -> tuple[float, ...]:
        """Sorts positions from the end of the game to its start."""
        return self.heights[name], self.sizes[name], self.label(name).plies or inf, int(name)

    def words(self, value: Payoff) -> str:
        if not self.has_outcomes:
            return number(value)
        return f"a win for {side(outcome(value))}" if value else "a draw"

    def worth(self, name: str, move: Move) -> str:
        value, plies = self.label(self.game.play(name, move))
        if not self.has_outcomes:
            return f"{'an expected' if self.game.probabilities else 'a'} payoff of {number(value)}"
        when = f" in {count(plies + 1, 'ply')}" if plies else " at once"
        return self.words(value) + (when if value else "")

    def judge(self, name: str, answer: Answer, exact: bool) -> Violation | None:
        """A value is judged only if it should be `exact`, and not a guess at a depth limit."""
        if answer.violation:
            return answer.violation
        form = answer.form or "move"
        violation = self._judge_move(name, answer.move) if "move" in form else None
        if not violation and "value" in form and (exact or answer.value is None):
            violation = self._judge_value(name, answer.value)
        return violation and Violation(
            violation.kind, f"It returned {answer.text}. {violation.detail}"
        )

    def is_exact(self, name: str, score: Payoff | None) -> bool:
        value = promised(self.label(name).value, self._settings)
        if self.tolerance and score is not None:  # as in `check`, a worked-out fraction is exact
            is_exact = isinstance(score, Fraction) and score not in self.payoffs
            return abs(score - value) <= (0 if is_exact else self.tolerance)
        return score is not None and (score == value or _rounds_to(score, value))

    def skips_win(self, name: str, move: Move | None) -> bool:
        """Whether a legal move is played in place of one that wins at once."""
        (player, _, moves), (value, plies) = self.positions[name], self.label(name)
        if move is None or move not in moves or not self.has_outcomes:
            return False
        return player * value > 0 and plies == 1 and self.label(moves[move]) != (value, 0)

    def _judge_move(self, name: str, move: Move | None) -> Violation | None:
        if move is None or move not in self.positions[name].moves:
            return not_a_move(move, "here")
        if move in self._best_moves(name):
            return None
        best = self._analysis.best_move(name)
        lead = "It passes up an immediate win: move" if self.skips_win(name, move) else "Move"
        return Violation(
            "suboptimal-move",
            f"{lead} {move} leads to {self.worth(name, move)}, "
            f"but {best} leads to {self.worth(name, best)}.",
        )

    def _find_best_moves(self, name: str) -> list[Move]:
        """By the judge of `check`."""
        player, _, moves = self.positions[name]
        timed = self._settings.distance == "quick-wins"
        labels = {move: self.label(child) for move, child in moves.items()}
        worths = {m: [quick_win_rank(*end) if timed else end.value] for m, end in labels.items()}
        return best_moves(player, worths, FULL_WINDOW, self.tolerance)

    def _judge_value(self, name: str, score: Payoff | None) -> Violation | None:
        """By the judge of `check`, on a game that goes straight to the position's value."""
        if self.is_exact(name, score):
            return None
        player, value = self.positions[name].player, self.label(name).value
        due, distance = promised(value, self._settings), self._settings.distance
        if self._own_scores and self.has_outcomes and score is not None:
            draw = promised(0, self._settings)
            due, score, distance = due - draw, score - draw, "outcome"
        ends = {"start": Position(player, 0, {0: "end"}), "end": Position(-player, due, {})}
        case, answer = Case(ExplicitGame(ends, "start")), Answer(score, form="value")
        if judge(case, answer, Settings(distance=distance)) is None:
            return None
        words = self.words(value) if distance != "none" else number(due)
        return Violation("wrong-value", f"The value is {words}.")


def _rounds_to(score: Payoff, value: Payoff) -> bool:
    """An engine that works in floats cannot hold a payoff such as 1/3."""
    return (
        isinstance(score, float)
        and not isinstance(value, int)
        and isclose(score, value, rel_tol=1e-12)
    )


def _measure(game: ExplicitGame) -> tuple[dict[str, float], dict[str, float]]:
    heights, sizes = dict.fromkeys(game.positions, inf), dict.fromkeys(game.positions, inf)
    graph = TopologicalSorter({name: p.moves.values() for name, p in game.positions.items()})
    with suppress(CycleError):  # it still hands out every position that no cycle blocks
        graph.prepare()
    while ready := graph.get_ready():
        for name in ready:
            children = game.positions[name].moves.values()
            heights[name] = max([heights[child] + 1 for child in children], default=0)
            sizes[name] = min(1 + sum([sizes[child] for child in children]), _HUGE)
        graph.done(*ready)
    return heights, sizes
