"""One real search that goes wrong, recorded call by call, and run again with a cause removed."""

import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import Any

from plyproof.programs.explaining.traces import Trace, follow
from plyproof.programs.learning.nodes import STOPS, Crash, Node
from plyproof.programs.learning.scores import equal
from plyproof.programs.learning.tree import Tree
from plyproof.programs.watching.snapshots import Slot, changed
from plyproof.programs.watching.watcher import Answer, Arguments, Hook, TooLarge
from plyproof.spec.contracts import clamp
from plyproof.spec.game import Payoff

_LIMIT = 30_000


@dataclass(eq=False)
class RecordedCall:
    node: Node
    number: int  # in the order of the calls
    calls: list["RecordedCall"] = field(default_factory=list)
    score: Payoff | None = None
    left_changed: list[Slot] = field(default_factory=list)

    def side_of_window(self, tree: Tree) -> int:
        """1 or -1 if its score is only a bound, from below or from above; and else 0."""
        low, high = tree.window_of(self.node.call.arguments) or (-inf, inf)
        return 0 if self.score is None else (self.score >= high) - (self.score <= low)


def agrees(tree: Tree, arguments: Arguments, score: Payoff | None, truth: Payoff | None) -> bool:
    """Knuth and Moore's contract. An empty window owes nothing."""
    window = tree.window_of(arguments)
    if window is None or score is None or truth is None:
        return equal(score, truth)
    return window[0] >= window[1] or equal(clamp(score, *window), clamp(truth, *window))


class RecordedSearch:
    """`warm` puts in the tables what an earlier turn left there."""

    def __init__(
        self,
        tree: Tree,
        node: Node,
        is_right: Callable[[Any], bool],
        warm: Callable[[], object] | None,
        calls: int = _LIMIT,
    ) -> None:
        self._calls = calls
        self._tree, self._node, self._is_right, self.warm = tree, node, is_right, warm
        self.top = RecordedCall(Node(tree.natural(node), node.turn, node.parent, cap=node.cap), 0)
        self.records: list[RecordedCall] = []  # in the order in which they returned
        self._record()
        self._counters = {slot for record in self.records for slot in record.left_changed}

    def position(self, node: Node) -> Hashable:
        """Without what the search leaves changed, such as its count of calls."""
        return self._tree.position(node.call, self._counters)

    def key(self, node: Node) -> Hashable:
        return self.position(node), self._tree.depth_of(node.call)

    def solved(self, record: RecordedCall) -> Node:
        return self._tree.solve(record.node, _LIMIT)

    def is_wrong(self, record: RecordedCall) -> bool:
        truth = self.solved(record).score
        return not agrees(self._tree, record.node.call.arguments, record.score, truth)

    def culprit(self) -> RecordedCall:
        """The deepest call that is wrong while its own calls are right."""
        record = self.top
        while wrong := next(filter(self.is_wrong, record.calls), None):
            record = wrong
        return record

    def is_mended_by(self, *, restoring: bool = False, emptying: bool = False) -> bool:
        """Putting everything back after each call, or emptying the tables around each."""
        watcher, scope = self._tree.watcher, self._node.turn.scope

        def answer(hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
            snapshot = watcher.hold(hook, args, keywords, scope).snapshot
            if emptying:
                watcher.empty_tables(snapshot)
            result = hook.function(*args, **keywords)
            if restoring:
                snapshot.restore()
            if emptying:
                watcher.empty_tables(snapshot)
            return result

        with suppress(*STOPS):
            return self._is_right(self._run(answer, warmed=self._warm_up(not emptying)))
        return False

    def trace(self, record: RecordedCall) -> Trace:
        """The lines that this very call ran, without those of its own calls of the search."""
        traces: list[Trace] = []
        numbers, folder = count(1), self._tree.watcher.folder

        def answer(hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
            if next(numbers) == record.number:
                traces.append(follow(folder, lambda: hook.function(*args, **keywords)))
                raise TooLarge
            tracer = sys.gettrace()
            sys.settrace(None)
            try:
                return hook.function(*args, **keywords)
            finally:
                sys.settrace(tracer)

        warmed = self._warm_up()
        if record is self.top:
            return follow(folder, lambda: self._run(answer, warmed))
        with suppress(*STOPS):
            self._run(answer, warmed)
        if not traces:  # its calls do not come in the same order twice
            raise TooLarge
        return traces[0]

    def _warm_up(self, wanted: bool = True) -> bool:
        if self.warm and wanted:
            self.warm()
        return bool(self.warm and wanted)

    def _run(self, answer: Answer, warmed: bool) -> Any:
        tree, node = self._tree, self._node
        through = tree.for_real(node, self._calls, answer)
        return tree.run(node, tree.natural(node), through, fresh=not warmed)

    def _record(self) -> None:
        tree, turn, stack, numbers = self._tree, self._node.turn, [self.top], count(1)

        def answer(hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
            call = tree.watcher.hold(hook, args, keywords, turn.scope)
            record = RecordedCall(Node(call, turn, stack[-1].node), next(numbers))
            stack[-1].calls.append(record)
            stack.append(record)
            result = hook.function(*args, **keywords)
            record.score = tree.scores.read(result)
            record.left_changed = list(changed(call.snapshot, call.now()))
            self.records.append(stack.pop())
            return result

        with suppress(Crash, *[TooLarge] * (self._calls < _LIMIT)):  # a part will do for a sample
            self.top.score = tree.scores.read(self._run(answer, self._warm_up()))
