"""Runs the program's code at a position: with made-up scores, solved in full, or for real."""

import random
from collections.abc import Callable, Container, Hashable
from copy import copy
from math import inf, sin
from typing import Any

from plyproof.programs.driving import OutOfSteps
from plyproof.programs.finding import Function
from plyproof.programs.learning.nodes import Crash, Depth, Node, Probe
from plyproof.programs.learning.scores import Scores
from plyproof.programs.watching.snapshots import Slot
from plyproof.programs.watching.watcher import Answer, Arguments, Call, Hook, TooLarge, Watcher
from plyproof.spec.contracts import clamp
from plyproof.spec.game import Payoff

MAX_MOVES = 2_000
MAX_PLIES = 400


def made_up(place: int) -> float:
    """Distinct scores that lie between any win and loss. Neither extreme comes first."""
    return 0.3 + sin(place * 2.4) / 9


class Tree:
    def __init__(self, watcher: Watcher) -> None:
        self.watcher, self.scores = watcher, Scores()
        self.samples: dict[Function, Any] = {}  # a real result of each function
        self.window: tuple[str, str] | None = None  # the names of alpha and beta
        self.bounds: set[Slot] = set()  # all that depends on the scores of earlier moves
        self.depth: Depth | None = None
        self.solved: dict[Hashable, Node] = {}
        self.positions = 0
        self.is_negamax = False
        self.may_go_on: Callable[[], bool] = lambda: True
        self._allowed = 0

    def key(self, call: Call) -> Hashable:
        """Equal for two calls that must return the same."""
        return self.position(call), self.depth_of(call)

    def position(self, call: Call, ignoring: Container[Slot] = ()) -> Hashable:
        skipped, depth = self.watcher.skipped, self.depth and (self.depth.name,)
        values = call.snapshot.values.items()
        kept = [
            v
            for s, v in values
            if not (s in self.bounds or s == depth or s[-1] in skipped or s in ignoring)
        ]
        return call.hook.place, *kept

    def depth_of(self, call: Call) -> int | None:
        depth = call.arguments.get(self.depth.name) if self.depth else None
        return depth if isinstance(depth, int) else None

    def plies_left(self, node: Node) -> int | None:
        depth, horizon = self.depth_of(node.call), node.turn.horizon
        if self.depth is None or depth is None or horizon is None:
            return None
        return (horizon - depth) * self.depth.step

    def is_at_limit(self, node: Node) -> bool:
        return (left := self.plies_left(node)) is not None and left <= 0

    def deepened(self, node: Node, plies: int) -> Node:
        """The same position, to be searched that much further."""
        if not plies or self.depth is None or self.depth_of(node.call) is None:
            return node
        name, step = self.depth
        call = node.call.given({name: node.call.arguments[name] - step * plies})
        return Node(call, node.turn, node.parent, moved=True)

    def with_plies(self, node: Node, plies: int) -> Node:
        """To be searched that far, or a ply further, as depth changes by two at a time."""
        left = self.plies_left(node)
        return node if left is None else self.deepened(node, plies - left + (plies - left) % 2)

    def opened(self, call: Call) -> Call:
        return self.within(call, (-inf, inf))

    def within(self, call: Call, window: tuple[Payoff, Payoff]) -> Call:
        if self.window_of(call.arguments) is None:
            return call
        return call.given(dict(zip(self.window or (), window, strict=True)))

    def window_of(self, arguments: Arguments) -> tuple[Payoff, Payoff] | None:
        alpha, beta = (self.scores.read(arguments.get(name)) for name in self.window or ("", ""))
        return None if alpha is None or beta is None else (alpha, beta)

    def probe(self, node: Node, feed: Callable[[int, Node], Any], seed: int = 0) -> Probe:
        """Runs it with the window open. `feed` gives the result of each move that it tries."""
        return self.probe_as(node, self.opened(node.call), feed, seed)

    def probe_as(
        self, node: Node, call: Call, feed: Callable[[int, Node], Any], seed: int = 0
    ) -> Probe:
        places: dict[Hashable, int] = {}
        children: list[Node] = []
        fed: list[Any] = []
        calls = iter(range(MAX_MOVES))

        def answer(hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
            if next(calls, None) is None or not self.may_go_on():
                raise TooLarge
            child = self._child(node, hook, args, keywords, children)
            place = places.setdefault(self.position(child.call), len(places))
            result = feed(place, child)
            children[place : place + 1] = [child]  # a move that is searched again counts once
            fed[place : place + 1] = [self.scores.read(result) or 0]
            return result

        result = self.run(node, call, answer, seed)
        node.loop = children[0].site if children else node.loop
        return Probe(result, self.scores.read(result), children, fed)

    def feeding(self, score_of: Callable[[int], Payoff]) -> Callable[[int, Node], Any]:
        return lambda place, child: self.result_with(child.call.hook, score_of(place))

    def cut_off(self, child: Node, score: Payoff) -> Payoff:
        """The least that a right search may say of this score, in the window it was given."""
        given = {slot[0]: v for slot, v in child.call.snapshot.values.items() if len(slot) == 1}
        low, high = self.window_of(given) or (-inf, inf)
        return clamp(score, low, high) if low < high else score

    def result_with(self, hook: Hook, score: Payoff) -> Any:
        sample = self.samples.get(hook.place, next(iter(self.samples.values()), 0))
        return self.scores.write(sample, score)

    def expand(self, node: Node) -> list[Node]:
        """Its moves. A search may stop at the first that looks like a win, so others are fed."""
        if node.children is None:
            best = self.probe(node, self.feeding(made_up))
            for feed in (lambda place: -made_up(place), lambda _: 0):
                if len(best.children) == 1:
                    other = self.probe(node, self.feeding(feed))
                    best = other if len(other.children) > 1 else best
            node.children, node.kind = best.children, best.kind()
            self.positions += 1
            if not best.children:
                node.result, node.score, node.size = best.result, best.score, 1
        return node.children

    def solve(self, node: Node, limit: int) -> Node:
        """The position with its score: by its own code, but with no pruning, no table, and
        everything put back after each move. Raises `TooLarge` past `limit` new positions."""
        self._allowed = limit
        return self._solve(node, 0)

    def _solve(self, node: Node, ply: int) -> Node:
        key = self.key(node.call), node.cap
        if known := self.solved.get(key):
            return known
        self._allowed -= 1
        if self._allowed < 0 or ply > MAX_PLIES:
            raise TooLarge
        children: dict[int, Node] = {}

        def feed(place: int, child: Node) -> Any:
            chance = random.getstate()
            solved = children[place] = self._solve(child, ply + 1)
            random.setstate(chance)
            child.call.snapshot.restore()
            self.watcher.empty_tables(child.call.snapshot)
            return copy(solved.result)  # its caller may change it

        node.result, node.score, *_ = self.probe(node, feed)
        node.children = list(children.values())
        node.size = 1 + sum(child.size for child in node.children)
        node.height = max((child.height + 1 for child in node.children), default=0)
        if not children and node.score is not None:
            (self.scores.guesses if self.is_at_limit(node) else self.scores.endings).add(node.score)
        self.positions += 1
        self.solved[key] = node
        return node

    def search(self, node: Node, limit: int, *, seed: int = 0, fresh: bool = True) -> Any:
        """What the program's search really returns here."""
        return self.run(node, self.natural(node), self.for_real(node, limit), seed, fresh)

    def natural(self, node: Node) -> Call:
        """The call with the widest window that the program itself gives."""
        return self.within(node.call, node.turn.first_window) if node.parent else node.call

    def for_real(self, node: Node, limit: int, answer: Answer | None = None) -> Answer:
        """Lets calls through, or on to `answer`, once those that `node` makes are capped."""
        watcher, nesting = self.watcher, 0
        last = watcher.calls + limit

        def through(hook: Hook, args: tuple[Any, ...], keywords: Arguments) -> Any:
            nonlocal nesting
            if watcher.calls > last or nesting > MAX_PLIES or not self.may_go_on():
                raise TooLarge
            if node.cap is not None and not nesting:
                arguments = hook.bind(args, keywords)
                args, keywords = hook.unbind(arguments | self._capped(node, arguments))
            nesting += 1
            try:
                return answer(hook, args, keywords) if answer else hook.function(*args, **keywords)
            finally:
                nesting -= 1

        return through

    def run(self, node: Node, call: Call, answer: Answer, seed: int = 0, fresh: bool = True) -> Any:
        self.watcher.calls += 1
        if not self.may_go_on():
            raise TooLarge
        try:
            return self.watcher.run(call, answer, seed=seed, fresh=fresh)
        except (Exception, OutOfSteps) as error:
            raise Crash(node, error) from None

    def _child(
        self, node: Node, hook: Hook, args: tuple[Any, ...], keywords: Arguments, elder: list[Node]
    ) -> Node:
        call = self.watcher.hold(hook, args, keywords, node.turn.scope)
        changes = self._capped(node, call.arguments)
        moved = node.moved or bool(changes)
        for name, *within in self.bounds if elder else ():
            # A bound that is not one of a pair is as open as it gets for the first move.
            if not within and name in call.arguments and name in elder[0].call.arguments:
                changes[name] = elder[0].call.arguments[name]
        return Node(call.given(changes), node.turn, node, moved)

    def _capped(self, node: Node, arguments: Arguments) -> Arguments:
        """Depth changes by an even number, since some searches tell the side from it."""
        horizon = node.turn.horizon
        if (
            node.cap is None
            or horizon is None
            or not self.depth
            or type(arguments.get(self.depth.name)) is not int
        ):
            return {}
        name, step = self.depth
        excess = (horizon - arguments[name]) * step - node.cap
        return {name: arguments[name] + step * (excess + excess % 2)} if excess > 0 else {}
