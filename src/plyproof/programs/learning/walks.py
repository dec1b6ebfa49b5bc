"""Plays whole games through the search's own moves, past its depth limit."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from math import inf
from random import Random
from typing import TypeAlias

from plyproof.programs.learning.nodes import STOPS, Crash, Depth, Node, Turn
from plyproof.programs.learning.tree import Tree, made_up
from plyproof.programs.watching.watcher import TooLarge

Choice: TypeAlias = Callable[[Node, list[Node]], Node | None]

_LONGEST_GAME = 130


class Walker:
    def __init__(self, tree: Tree, turns: list[Turn], seed: int) -> None:
        self.tree, self.dice = tree, Random(seed)
        self.crashes: list[Crash] = []
        self.has_limit = False  # on its depth
        self.counters: set[Depth] = set()  # the arguments that go up or down with each ply
        self._turns = turns
        self._tops: dict[Turn, Node] = {}

    def top(self, turn: Turn) -> Node:
        """The turn's own call, with the window that it gives first."""
        if turn not in self._tops:
            tree, node = self.tree, Node(turn.call, turn)
            first = turn.call
            if turn.call.hook.is_root:
                with suppress(*STOPS):
                    children = tree.probe_as(node, turn.call, tree.feeding(made_up)).children
                    first = children[0].call if children else first
            window = tree.window_of(first.arguments)
            turn.first_window = window if window and window[0] < window[1] else (-inf, inf)
            self._tops[turn] = node
        return self._tops[turn]

    def any_move(self, node: Node, children: list[Node]) -> Node:
        return self.dice.choice(children)

    def play(self, start: Node, choose: Choice, calls: int, plies: int = 4) -> list[Node]:
        """One game's positions, each expanded: for so many calls, but at least so many plies."""
        tree, path, node = self.tree, list[Node](), start
        last = tree.watcher.calls + calls
        try:
            while len(path) < _LONGEST_GAME:
                if tree.is_at_limit(node) and not node.is_root:
                    node = tree.deepened(node, 2)
                if not tree.expand(node) and path and self._find_limit(path, node):
                    continue
                path.append(node)
                chosen = (
                    node.children
                    and (len(path) < plies or tree.watcher.calls < last)
                    and choose(node, node.children)
                )
                if not chosen:
                    break
                node = Node(chosen.call, start.turn, node, node.moved or chosen.moved)
        except Crash as crash:
            self.crashes.append(crash)
        except TooLarge:
            pass
        return path

    def find_horizon(self, top: Node) -> None:
        """A search that counts its depth up may stop at another for each turn."""
        tree, turn = self.tree, top.turn
        if not tree.depth or turn.horizon is not None:
            return
        known = {other.horizon for other in self._turns if other.horizon is not None}
        for node in islice(filter(tree.expand, tree.expand(top)), bool(known)):
            for horizon in sorted(known):
                stops, goes_on = (
                    Node(node.call.given({tree.depth.name: depth}), turn)
                    for depth in (horizon, horizon - 2 * tree.depth.step)
                )
                if not tree.expand(stops) and tree.expand(goes_on) and len(known) == 1:
                    turn.horizon = horizon
                    return
        self.play(top, lambda *at: self.any_move(*at) if turn.horizon is None else None, 2_000)

    def depth_is_fixed(self) -> bool:
        """Whether the program searches as deep at every turn, even where the game ends sooner."""
        depths: dict[int, set[object]] = {}
        for turn, top in self._tops.items():
            for call in [child.call for child in top.children or ()][:1]:
                depth = self.tree.depth and call.arguments.get(self.tree.depth.name)
                depths.setdefault(turn.run, set()).add(depth)
        return all(len(seen) == 1 for seen in depths.values())

    def _find_limit(self, path: list[Node], leaf: Node) -> bool:
        """Whether this leaf is one only for its depth, which is then the turn's horizon."""
        tree = self.tree
        # Where two functions take turns, only one of them may look at the depth.
        parent = next(
            (n for n in path[:-3:-1] if n.call.hook.place == leaf.call.hook.place), path[-1]
        )
        if leaf.turn.horizon is not None:
            return False
        known = tree.depth
        for depth in [known] if known else self._counters(path):
            horizon, tree.depth = leaf.call.arguments.get(depth.name), depth
            if isinstance(horizon, int) and self._stops_at(horizon, parent, leaf):
                self.has_limit = True
                for turn in self._turns if depth.step < 0 else [leaf.turn]:
                    turn.horizon = horizon
                tree.solved.clear()
                return True
        tree.depth = known
        return False

    def _stops_at(self, horizon: int, parent: Node, leaf: Node) -> bool:
        tree = self.tree
        assert tree.depth
        with suppress(*STOPS):
            cut = Node(parent.call.given({tree.depth.name: horizon}), parent.turn)
            has_depth = tree.depth.name in parent.call.arguments and not parent.is_root
            return bool(tree.expand(tree.deepened(leaf, 2))) and not (
                has_depth and tree.expand(cut)
            )
        return False

    def _counters(self, path: list[Node]) -> list[Depth]:
        """A heap goes down too, but not by the same for every move."""
        steps = defaultdict[str, set[int]](set)
        if all(len(node.moves) < 2 for node in path):
            return []
        for node in path:
            for name, before in node.call.arguments.items():
                after = [move.call.arguments.get(name) for move in node.moves]
                if type(before) is int and all(type(value) is int for value in after):
                    own = after if not node.is_root else []
                    steps[name] |= {value - before for value in own if value is not None}
                    steps[name] |= {-1, 1} if len(set(after)) > 1 else set()
        found = [Depth(n, max(s, key=abs)) for n, s in steps.items() if s - {0} in ({1}, {-1})]
        if all(node.is_root for node in path):  # a root whose moves are leaves at once
            names = path[-1].moves[0].call.arguments
            found = [Depth(name, -1) for name in names if "depth" in name.lower()]
        self.counters |= set(found)
        return found
