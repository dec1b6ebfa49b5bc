"""Checks on the watched runs what a proof assumes of the rules. This runs in the program's process.

It also holds the skeleton against the search: given the same scores for its moves, each must try
the same moves in the same windows, and return the same.
"""

import sys
from collections import Counter
from collections.abc import Hashable
from math import inf, isnan
from random import Random
from types import FrameType
from typing import Any, NamedTuple

from plyproof.programs.erasing.names import Names
from plyproof.programs.erasing.replay import StubbedCall, StubbedRun, sides_that_match
from plyproof.programs.erasing.skeleton import Skeleton
from plyproof.programs.erasing.solver import Roles, Span
from plyproof.programs.erasing.syntax import Refused
from plyproof.programs.finding import Place
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.tree import MAX_MOVES, Tree
from plyproof.programs.watching.snapshots import Slot, Snapshot
from plyproof.programs.watching.watcher import Arguments, Hook, TooLarge
from plyproof.spec.game import MAX, MIN, Payoff

_FAMILIES, _FEWEST_FAMILIES = 24, 4
_LEAVES = 60
_WINDOWS = 2  # for each position, besides the open one


class Seen(NamedTuple):
    """The positions of the watched runs."""

    leaves: dict[Payoff, list[Node]]  # by score
    inner: list[Node]


def name_of(hook: Hook) -> str:
    return hook.place.name.rpartition(".")[2]


def refusal(node: Node, reason: str) -> Refused:
    return Refused(node.call.hook.place.line, reason, node.call.hook.place.file)


def sort_positions(nodes: list[Node]) -> Seen:
    seen = Seen({}, [])
    for node in nodes:
        if node.children:
            seen.inner.append(node)
        elif node.score is None or isnan(node.score):
            raise refusal(node, "was seen to give a leaf no number")
        else:
            seen.leaves.setdefault(node.score, []).append(node)
    return seen


def _copied_arguments(node: Node) -> set[str]:
    calls = [node.call, *(child.call for child in node.children or ())]
    given = {name: {id(call.arguments.get(name)) for call in calls} for name in calls[0].arguments}
    return {name for name, objects in given.items() if len(objects) == len(calls)}


class PremiseChecker:
    """Each check raises `Refused` if its premise was seen to fail."""

    def __init__(
        self, tree: Tree, names: Names, skeleton: Skeleton, seen: Seen, calls: int
    ) -> None:
        self._tree, self._names, self._skeleton = tree, names, skeleton
        self._seen, self._calls, self._dice = seen, calls, Random(0)
        # No other call sees a plain attribute of an object that each move gets a copy of.
        self._copies = set.intersection(*map(_copied_arguments, seen.inner))

    def check_leaves(self) -> None:
        """A position with no moves is a leaf, with a score of its own. Were it to fall through
        the loop, it would return a starting value, so the extreme scores come first."""
        scores = sorted(
            self._seen.leaves, key=lambda s: (s not in self._skeleton.constants, -abs(s))
        )
        share = max(1, _LEAVES // len(scores))
        for nodes in (self._seen.leaves[score] for score in scores[:_LEAVES]):
            for node in self._dice.sample(nodes, min(share, len(nodes))):
                if loops := self._lines_of(node) & self._skeleton.loops:
                    file, line = min(loops)
                    raise Refused(line, "was seen to have no move where it finds no leaf", file)
                if self._run(node, (-inf, inf), [0], seed=1).result != node.score:
                    raise refusal(node, "was seen to give one leaf two scores")

    def check_moves(self, roles: Roles, span: Span) -> None:
        watcher, turns = self._tree.watcher, Counter[tuple[int, int]]()
        last = watcher.calls + self._calls
        high = [node for node in self._seen.inner if any(c.children for c in node.children or ())]
        high = high or self._seen.inner
        parents = self._dice.sample(high, min(_FAMILIES, len(high)))
        for place, parent in enumerate(parents):
            if watcher.calls > last and place >= _FEWEST_FAMILIES:
                break
            inner = [child for child in parent.children or () if child.children]
            inner = inner or list(filter(self._tree.expand, (parent.children or [])[:1]))
            above = self._sides(parent, roles, span)
            below = self._sides(self._dice.choice(inner), roles, span) if inner else set()
            if len(above) == len(below) == 1:
                turns[min(above), min(below)] += 1
        for side in (MAX, MIN) if roles.first else ():
            if not turns or turns[side, side] > turns[side, -side]:
                raise self._skeleton.refusal(1, "was not seen to pass the turn", bool(turns))

    def _sides(self, node: Node, roles: Roles, span: Span) -> set[int]:
        """Those for which the skeleton does just what the search does at this position."""
        horizon = self._skeleton.horizon
        low, high = max(span.low, -100), min(span.high, 100)
        low, high = (low, high) if low < high else span
        middle = [low + (high - low) * share / 17 for share in (7, 5, 9, 3, 11)]
        if self._skeleton.adds:
            middle = list(map(round, middle))
        infinite = {horizon: inf, -horizon: -inf}
        ends = [infinite.get(end, end) for end in span if abs(end) != horizon - 1]
        opened = self._run(node, (-inf, inf), middle)
        moves = [visit.position for visit in opened.visits]
        again = self._run(node, (-inf, inf), middle[:1], seed=1)
        if {visit.position for visit in again.visits} != set(moves):
            raise refusal(node, "was seen to give one position two sets of moves")
        runs = [opened]
        for _ in range(_WINDOWS):
            alpha, beta = sorted(self._dice.sample([-inf, *set(middle), inf], 2))
            runs.append(self._run(node, (alpha, beta), middle + ends))
        sides = sides_that_match(self._skeleton, roles, name_of(node.call.hook), moves, runs)
        if not sides:
            raise refusal(node, "was seen to do what it would not with its rules erased")
        return sides

    def _run(
        self, node: Node, window: tuple[Payoff, Payoff], pool: list[Payoff], seed: int = 0
    ) -> StubbedRun:
        """With a score from the pool for each move. It must leave the position as it was."""
        tree, visits, fed = self._tree, list[StubbedCall](), dict[Hashable, Payoff]()
        call = tree.within(node.call, window)

        def answer(hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
            if len(visits) > MAX_MOVES:
                raise TooLarge
            child = tree.watcher.hold(hook, args, keywords, node.turn.scope)
            position = tuple(self._position(child.snapshot).items())
            score = fed.setdefault(position, self._dice.choice(pool))
            result = tree.result_with(hook, score)
            visits.append(
                StubbedCall(name_of(hook), position, tree.window_of(child.arguments), score)
            )
            return result

        call.snapshot.restore()
        before = self._position(call.now())
        result = tree.scores.read(tree.run(node, call, answer, seed))
        after = self._position(call.now())
        for slot in (slot for slot in before | after if before.get(slot) != after.get(slot)):
            is_mark = len(slot) == 2 and isinstance(after.get(slot), int | float | str | None)
            if not (is_mark and slot[0] in self._copies):
                raise refusal(node, f"was seen to leave `{slot[-1]}` changed")
        return StubbedRun(window, visits, result)

    def _position(self, snapshot: Snapshot) -> dict[Slot, Hashable]:
        window = [(name,) for name in self._tree.window or ()]
        return {
            slot: value
            for slot, value in snapshot.values.items()
            if slot not in window and not (len(slot) > 1 and self._names.is_unread(slot[-1]))
        }

    def _lines_of(self, node: Node) -> set[Place]:
        lines, folder = set[Place](), self._tree.watcher.folder
        names = {function.name.rpartition(".")[2] for function in self._tree.watcher.search.cycle}

        def trace(frame: FrameType, event: str, _: object) -> Any:
            lines.add(Place(frame.f_code.co_filename.removeprefix(folder), frame.f_lineno))
            return trace if frame.f_code.co_name in names else None

        outer = sys.gettrace()
        sys.settrace(trace)
        try:
            self._run(node, (-inf, inf), [0])
        finally:
            sys.settrace(outer)
        return lines
