"""How much work a check may do. It is counted, so that a run repeats on any machine."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from statistics import fmean
from types import FrameType
from typing import Any, NamedTuple

from plyproof.programs.learning.boards import some_moves
from plyproof.programs.learning.nodes import STOPS, Node
from plyproof.programs.learning.tree import Tree, made_up
from plyproof.programs.watching.watcher import Hook, TooLarge

_LINES = 80_000_000  # of Python; about three seconds
_NUMPY = 2  # times as slow a line, as programs use it a cell at a time
_HOLD = 500  # lines that go with each snapshot
_WIDTH = 4  # moves of a position, for estimates
_TO_FINISH = 0.08
_GUARD_SECONDS = 18
_KEPT_LINES = 40_000_000  # that went into taking the snapshots which are held at one time
_CONSTANT = 150  # characters


class _Costs(NamedTuple):
    """In lines."""

    leaf: float = 1_000
    parent: float = 1_000  # up to its first move
    move: float = 0
    hold: float = 500  # a snapshot


class Budget:
    def __init__(self, tree: Tree, scale: float) -> None:
        self._tree, self._lines = tree, _LINES * scale
        self._guard = time.process_time() + _GUARD_SECONDS * max(scale, 1)
        self._costs = _Costs()
        self._spent: float = 0
        self._last = tree.watcher.calls, tree.watcher.parents, tree.watcher.held
        self.ran_out_of_time = False
        self._asked, self._half = 0, inf
        self._limit, self._to_confirm = inf, 1.0
        tree.may_go_on = lambda: self.spent() < self._limit and not self.is_overdue()

    def measure(self, game: list[Node]) -> None:
        """On a few positions of one game, if it has any."""
        nodes = [node for node in game if node.children != [] and not node.is_root]
        self.spent()
        if samples := list(map(self._costs_at, nodes[:: 1 + len(nodes) // 3])):
            self._costs = _Costs(*map(fmean, zip(*samples, strict=True)))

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

    def spent(self) -> float:
        """As a share of the whole."""
        watcher, costs = self._tree.watcher, self._costs
        last, self._last = self._last, (watcher.calls, watcher.parents, watcher.held)
        calls, parents, held = (
            watcher.calls - last[0],
            watcher.parents - last[1],
            watcher.held - last[2],
        )
        leaves = calls - parents - held  # a call that is held is seldom run
        self._spent += leaves * costs.leaf + parents * costs.parent
        self._spent += calls * costs.move + held * costs.hold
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
        """About how many positions can be solved with that much."""
        leaf, parent, move, hold = self._costs
        return max(30, int(share * self._lines / (leaf + parent / _WIDTH + 2 * move + hold)))

    def is_overdue(self) -> bool:
        """For a program whose time goes into what is not counted."""
        self._asked += 1
        if self._asked % 16 == 0:
            self.ran_out_of_time = time.process_time() > self._guard
        return self.ran_out_of_time

    def forget_if_full(self) -> None:
        if len(self._tree.solved) * self._costs.hold > _KEPT_LINES:
            self._tree.solved.clear()

    def _costs_at(self, node: Node) -> _Costs:
        tree, watcher = self._tree, self._tree.watcher
        calls = watcher.calls
        if tree.depth and tree.plies_left(node) is not None:
            at_limit = Node(node.call.given({tree.depth.name: node.turn.horizon}), node.turn)
            leaf = self._until_move(at_limit, 0)
        else:
            leaf = self._lines_in(lambda: tree.search(node, 6)) / (watcher.calls - calls)
        parent, calls = self._until_move(node, 0), watcher.calls
        move = max(self._until_move(node, _WIDTH) - parent, 0) / max(watcher.calls - calls - 2, 1)
        kinds = (type(box).__name__ for box in node.call.snapshot.boxes.values())
        slow = _NUMPY if "ndarray" in kinds else 1
        memory = 2.5 * len(repr(node.call.now().values))  # so the budget bounds that too
        hold = max(_HOLD + self._lines_in(node.call.now), min(memory, 50_000))
        return _Costs(leaf * slow, parent * slow, move * slow, hold)

    def _until_move(self, node: Node, place: int) -> float:
        """The lines that its own code runs before it makes that call."""
        tree, places = self._tree, iter(range(place))

        def answer(hook: Hook, *_: object) -> Any:
            if (earlier := next(places, None)) is None:
                raise TooLarge
            return tree.result_with(hook, made_up(earlier))

        return self._lines_in(lambda: tree.run(node, tree.opened(node.call), answer))

    def _lines_in(self, work: Callable[[], object]) -> int:
        """Those that take and restore snapshots count for more, as each does more."""
        lines = 0

        def count(frame: FrameType, event: str, _: object) -> Any:
            nonlocal lines
            weight = 3 if frame.f_globals.get("__name__", "").startswith("plyproof.") else 1
            lines += 2 * weight if event == "call" else weight
            return count

        sys.settrace(count)
        try:
            with suppress(*STOPS):
                work()
        finally:
            sys.settrace(None)
        return lines
