"""How much work a check may do. It is counted, so that a run repeats on any machine."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from types import FrameType
from typing import Any

from plyproof.programs.learning.boards import some_moves
from plyproof.programs.learning.nodes import STOPS, Node
from plyproof.programs.learning.tree import Tree, made_up

_LINES = 80_000_000  # of Python; about three seconds
_NUMPY = 2  # times as slow a line, as programs use it a cell at a time
_TO_FINISH = 0.08
_GUARD_SECONDS = 18
_KEPT_LINES = 40_000_000  # that went into taking the snapshots which are held at one time
_CONSTANT = 150  # characters


class Budget:
    def __init__(self, tree: Tree, scale: float) -> None:
        self._tree, self._lines = tree, _LINES * scale
        self._guard = time.process_time() + _GUARD_SECONDS * max(scale, 1)
        self._call, self._hold = 1_000.0, 500.0  # lines for a call, and for a snapshot
        self._last, self._spent = (tree.watcher.calls, tree.watcher.held), 0.0
        self.ran_out_of_time = False
        self._asked, self._half = 0, inf
        self._limit, self._to_confirm = inf, 1.0
        tree.may_go_on = lambda: self.spent() < self._limit and not self.is_overdue()

    def measure(self, game: list[Node]) -> bool:
        """On a few positions of one game, if it has any."""
        tree, watcher = self._tree, self._tree.watcher
        nodes = [node for node in game if node.children != [] and not node.is_root]
        nodes = nodes[:: 1 + len(nodes) // 3]
        if not nodes:
            return False
        self.spent()
        calls = watcher.calls
        lines = sum(self._lines_in(lambda n=node: tree.search(n, 12)) for node in nodes)  # type: ignore[misc]
        numpy = any(
            type(box).__name__ == "ndarray" for box in nodes[0].call.snapshot.boxes.values()
        )
        self._call = 60 + lines / max(watcher.calls - calls, 1) * (_NUMPY if numpy else 1)
        self._measure_hold(nodes[len(nodes) // 2])
        return True

    def skip_constants(self, families: list[Node]) -> None:
        """Large data that no move changes, such as a table of weights, needs no snapshots."""
        tree = self._tree
        nodes = [*families, *(move for node in families for move in some_moves(node))]
        for slot, value in nodes[-1].call.snapshot.values.items():
            same = (
                v for n in nodes for s, v in n.call.snapshot.values.items() if s[-1] == slot[-1]
            )
            if (
                len(slot) > 1
                and len(nodes) > 12
                and len(repr(value)) > _CONSTANT
                and all(v == value for v in same)
            ):
                tree.watcher.skipped.add(slot[-1])
        self.measure(families)

    def _measure_hold(self, node: Node) -> None:
        """What it takes to make one move, and to take a snapshot after it."""
        tree, held = self._tree, self._tree.watcher.held
        lines = self._lines_in(lambda: tree.probe(node, tree.feeding(made_up)))
        memory = 2.5 * len(repr(node.call.now().values))  # so the budget bounds that too
        self._hold = max(200 + lines / max(tree.watcher.held - held, 3), min(memory, 50_000))

    def spent(self) -> float:
        """As a share of the whole."""
        watcher = self._tree.watcher
        (calls, held), self._last = self._last, (watcher.calls, watcher.held)
        answered = watcher.held - held  # and not run
        self._spent += (watcher.calls - calls - answered) * self._call + answered * self._hold
        return self._spent / self._lines

    def work(self) -> float:
        """What was spent, as a share of what a check may do by default."""
        return self.spent() * self._lines / _LINES

    def allow(self, share: float) -> float:
        """Where that much more work ends. What is under way then may take a little longer."""
        end = self.spent() + share
        self._limit, self._half = end + _TO_FINISH, end - share / 2
        return end

    @contextmanager
    def confirming(self) -> Iterator[None]:
        """A likely fault is worth more work, though not without end."""
        limit, start = self._limit, self.spent()
        self._limit = max(limit, start + self._to_confirm)
        try:
            yield
        finally:
            self._to_confirm = max(self._to_confirm - (self.spent() - start), 0)
            self._limit = limit + self.spent() - start

    def is_half_spent(self) -> bool:
        return self.spent() > self._half

    def calls(self, share: float) -> int:
        return max(30, int(share * self._lines / (self._call + self._hold)))

    def is_overdue(self) -> bool:
        """For a program whose time goes into what is not counted."""
        self._asked += 1
        if self._asked % 16 == 0:
            self.ran_out_of_time = time.process_time() > self._guard
        return self.ran_out_of_time

    def forget_if_full(self) -> None:
        if len(self._tree.solved) * self._hold > _KEPT_LINES:
            self._tree.solved.clear()

    def _lines_in(self, work: Callable[[], object]) -> int:
        """Those that copy and freeze data count for more, as each does more."""
        lines, folder = 0, self._tree.watcher.folder

        def count(frame: FrameType, event: str, _: object) -> Any:
            nonlocal lines
            weight = 1 if frame.f_code.co_filename.startswith(folder) else 3
            lines += 2 * weight if event == "call" else weight
            return count

        sys.settrace(count)
        try:
            with suppress(*STOPS):
                work()
        finally:
            sys.settrace(None)
        return lines
