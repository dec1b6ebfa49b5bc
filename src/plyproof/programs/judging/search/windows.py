"""Tries each loop of a search on generated scores and windows, which ties and bounds fill.

A failure here is no fault yet, as the game may never give such scores. It says where to look.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from math import inf, isfinite
from typing import Any

from plyproof.programs.judging.search.records import agrees
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.nodes import Node

_TRIALS = 24  # of one loop
_KEPT = 60  # positions of one loop
_VARIED = 3  # moves with scores of their own; more would make the best score always the same


class WindowTrials:
    def __init__(self, study: Study) -> None:
        self._tree, self._dice = study.tree, study.walker.dice
        self.trials = Counter[Hashable]()  # by loop
        self._waiting = defaultdict[Hashable, list[Node]](list)
        self._doubted: list[Hashable] = []

    @property
    def has_doubts(self) -> bool:
        return bool(self._doubted)

    def see(self, game: Iterable[Node]) -> None:
        for node in game if self._tree.window else ():
            if node.children and not node.is_root:
                nodes = self._waiting[node.loop, node.call.flags]
                nodes[:] = [*nodes[-_KEPT:], node]

    def try_one(self) -> bool:
        """Whether there was a loop left to try."""
        loops = (loop for loop in self._waiting if loop not in self._doubted)
        loop = min(loops, key=self.trials.__getitem__, default=None)
        if loop is None or self.trials[loop] >= _TRIALS:
            return False
        self.trials[loop] += 1
        if not self._holds(self._dice.choice(self._waiting[loop])):
            self._doubted.append(loop)
        return True

    def next_suspect(self) -> Node | None:
        """A position of a loop that failed, and each only once."""
        nodes = [node for loop in self._doubted for node in self._waiting[loop]]
        if not nodes:
            return None
        node = min(self._dice.choices(nodes, k=3), key=lambda node: len(node.moves))
        self._waiting[node.loop, node.call.flags].remove(node)
        return node

    def _holds(self, node: Node) -> bool:
        tree, dice = self._tree, self._dice
        own = sorted(filter(isfinite, tree.scores.guesses | tree.scores.endings))
        pool = dice.sample(own, k=min(len(own), 5)) if len(own) > 2 else [-1, 0, 1]
        scores = dice.choices(pool, k=_VARIED)
        low, high = sorted(dice.sample([*pool, -inf, inf], k=2))
        widest = node.turn.first_window
        call = tree.within(node.call, (max(low, widest[0]), min(high, widest[1])))

        def cut_off(place: int, child: Node) -> Any:
            return tree.result_with(child.call.hook, tree.cut_off(child, scores[place % _VARIED]))

        truth = tree.probe(node, tree.feeding(lambda place: scores[place % _VARIED])).score
        return agrees(tree, call.arguments, tree.probe_as(node, call, cut_off).score, truth)
