"""A position that averages its moves: the weights add up to 1, and no die is rolled."""

from itertools import count
from math import isclose

from plyproof.programs.explaining import lines
from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.explaining.source import head, names_in
from plyproof.programs.explaining.traces import follow, trace_of
from plyproof.programs.finding import Place
from plyproof.programs.judging.findings import ROLLS_A_DIE, WRONG_WEIGHTS, Cause, Finding
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.scores import equal
from plyproof.programs.learning.tree import made_up
from plyproof.spec.game import Payoff

_SEEDS = range(8)
_HUGE = 10**6
_DICE = {"random", "randint", "randrange", "choice", "choices"}


class ChanceJudge:
    def __init__(self, study: Study) -> None:
        self._study, self._tree = study, study.tree
        self._sums_to_one = False  # somewhere, so that a smaller sum is no discount

    def judge(self, node: Node) -> Finding | None:
        return self._rolls_a_die(node) or self._wrong_sum(node)

    def _wrong_sum(self, node: Node) -> Finding | None:
        total = (
            abs(self._when_all_score(node, 2 * _HUGE) - self._when_all_score(node, _HUGE)) / _HUGE
        )
        is_one = isclose(total, 1, rel_tol=0.02)  # sixths may be typed as 0.167
        self._sums_to_one |= is_one
        if is_one or not total or (total < 1 and not self._sums_to_one):
            return None
        fact = f"It averages its outcomes with weights that add up to {score_text(total)}, not 1."
        place = lines.sum_after(self._study.source, trace_of(self._tree, node), node.loop)
        cause = Cause(place, "each outcome's score must be weighted by its probability.")
        return Finding(WRONG_WEIGHTS, node, [self._study.words.setting(node), fact], cause)

    def _when_all_score(self, node: Node, score: Payoff) -> Payoff:
        return self._tree.probe(node, self._tree.feeding(lambda _: score)).score or 0

    def _rolls_a_die(self, node: Node) -> Finding | None:
        """Samples of equal weight are a choice. Outcomes with odds are meant to be all of them."""
        tree = self._tree
        first, *rest = (tree.scores.read(tree.search(node, REAL_CALLS, seed=s)) for s in _SEEDS)
        others = [value for value in rest if not equal(value, first)]
        if not others or not self._has_odds(node) or not (place := self._where_it_rolls(node)):
            return None
        fact = f"It returns {score_text(first)} on one run, and {score_text(others[0])} on another."
        cause = Cause(place, "this rolls again, so the score gets the odds of another outcome.")
        return Finding(ROLLS_A_DIE, node, [self._study.words.setting(node), fact], cause)

    def _has_odds(self, node: Node) -> bool:
        tree = self._tree

        def weight(which: int, fed: int) -> Payoff:
            calls = count()
            probe = tree.probe(node, tree.feeding(lambda _: fed * (next(calls) == which)))
            return round(abs(probe.score or 0) / _HUGE, 3)

        weights = {weight(which, fed) for which in range(12) for fed in (_HUGE, -_HUGE)}
        return len(weights - {0, 1}) > 1

    def _where_it_rolls(self, node: Node) -> Place | None:
        """The line in the loop over the outcomes that leads to the die."""
        tree, source = self._tree, self._study.source
        rolls: list[Place] = []

        def on_line(stack: list[Place]) -> None:
            if names_in(head(source.statement(stack[-1]))) & _DICE:
                rolls.append(next(filter(source.loops_around, stack[::-1]), stack[-1]))

        follow(tree.watcher.folder, lambda: tree.probe(node, tree.feeding(made_up)), on_line)
        return next(iter(rolls), None)
