"""Which move a call names, by what it returns or by what it plays."""

from collections.abc import Callable, Hashable
from copy import copy
from itertools import combinations
from typing import Any, TypeAlias

from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.scores import as_score, parts_of
from plyproof.programs.learning.tree import Tree
from plyproof.programs.watching.snapshots import Freezer
from plyproof.spec.game import Payoff

Reply: TypeAlias = dict[tuple[Hashable, ...], Hashable]  # the result's parts, then the data after

_RESULT = "<result>"


class Answers:
    """Of one solved call. Each of its moves is named by making it the clear best."""

    def __init__(self, tree: Tree, top: Node) -> None:
        self._tree, self.top = tree, top
        self.moves = [move for move in top.moves if move.score is not None]
        self.scores = [move.score or 0 for move in self.moves]
        self.pick = 0  # as in `Kind`
        self._places = {tree.position(move.call): place for place, move in enumerate(self.moves)}
        self._few = sorted({0, len(self.moves) // 2, len(self.moves) - 1})
        self._names: dict[tuple[int, int], Reply] = {}
        self._parts: list[tuple[Hashable, ...]] = []  # of a reply, in which the move may be

    def learn(self, pick: int | None) -> bool:
        """Whether its answer follows the scores, for that `pick` if it is known."""
        for sign in [pick] if pick else [1, -1] if len(self.moves) > 2 else self._of_two():
            self.pick = sign
            names = list(map(self.name, self._few))
            varying = self._varying(names, list(names[0]))
            if len({tuple(map(name.get, varying)) for name in names}) == len(names) > 1:
                again = self.given(self._making_best(0), seed=1)
                if any(
                    again.get(part) != names[0].get(part) for part in varying if part[0] == _RESULT
                ):
                    continue
                in_result = any(part[0] == _RESULT for part in varying)
                self._parts = [part for part in names[0] if (part[0] == _RESULT) == in_result]
                return True
        return False

    def reply(self, result: Any) -> Reply:
        """To be asked at once after the run."""
        if isinstance(result, list) and len(result) == 1:
            [result] = result
        parts = (parts_of(result) if as_score(result) is None else {}) or {None: result}
        if self.top.kind and not self.top.is_root:  # so its result holds a score
            parts.pop(self._tree.scores.key if len(parts) > 1 else None, None)
        own = {(_RESULT, key): self._frozen(part) for key, part in parts.items()}
        return dict([*own.items(), *self.top.call.now().values.items()])

    def name(self, place: int) -> Reply:
        if (place, self.pick) not in self._names:
            self._names[place, self.pick] = self.given(self._making_best(place))
        return self._names[place, self.pick]

    def is_name_of(self, reply: Reply, place: int) -> bool:
        """A quick test, by the parts that tell this move from a few others."""
        name = self.name(place)
        parts = self._varying([name, *map(self.name, self._few)], self._parts)
        return bool(parts) and all(reply.get(part) == name.get(part) for part in parts)

    def named(self, reply: Reply) -> list[int]:
        """The moves that a reply could stand for."""
        names = list(map(self.name, range(len(self.moves))))
        parts = self._varying(names, self._parts)
        wanted = list(map(reply.get, parts))
        return [place for place, name in enumerate(names) if list(map(name.get, parts)) == wanted]

    def has_own_name(self, place: int) -> bool:
        """It may only tie with a win that is scored with no call, and so get that one's name."""
        score = self._making_best(place)
        return place in self.named(self.given(lambda p: score(p) + self.pick * (p == place)))

    def ties_with_a_bound(self) -> bool:
        """Whether it leaves its first and best move for one that was cut off."""
        worst, best = self._tree.scores.extremes()[:: self.pick]
        middle = (worst + best) / 2  # which is no win, at which it might stop

        def score_of(place: int) -> Payoff:
            return worst if place else middle

        replies = (self.given(score_of, seed, cut_off=True) for seed in range(2))
        return bool(self._tree.window) and not all(self.is_name_of(r, 0) for r in replies)

    def names_by_itself(self) -> bool:
        """Whether it still tells its moves apart when all return the same but for the score."""
        first, last = (
            self.given(self._making_best(p), like=self.moves[0]) for p in (0, self._few[-1])
        )
        return first != last

    def given(
        self,
        score_of: Callable[[int], Payoff],
        seed: int = 0,
        like: Node | None = None,
        cut_off: bool = False,
    ) -> Reply:
        """Its reply when its moves have these scores, and otherwise return what `like` does."""
        tree = self._tree

        def feed(_: int, child: Node) -> Any:
            place = self._places.get(tree.position(child.call))
            if place is None:
                return tree.result_with(child.call.hook, sum(tree.scores.extremes()) / 2)
            score = tree.cut_off(child, score_of(place)) if cut_off else score_of(place)
            return copy(tree.scores.write((like or self.moves[place]).result, score))

        return self.reply(tree.probe(self.top, feed, seed).result)

    def rest_of(self, node: Node) -> tuple[Hashable, ...]:
        """All that a solved position returns but its score."""
        return tuple(map(self._frozen, self._tree.scores.rest(node.result).values()))

    def places_in_loop(self, parts: list[Hashable], numbers: bool = True) -> list[int]:
        """The moves at which a variable of its loop, or a pair of them, is among these parts."""
        wanted = [tuple(parts), *parts]
        rows = (row for row in self._loop_values() if numbers or not isinstance(row[0], int))
        return [
            place
            for row in rows
            for place, value in enumerate(row)
            if value in wanted or (not numbers and isinstance(value, tuple) and value[0] in wanted)
        ]

    def _of_two(self) -> list[int]:
        """With two moves either pick explains its answers, unless its loop shows which is which.
        A bare number will not do for that, as it could be anything."""
        answer = returned(self.given(lambda place: self._tree.scores.extremes()[place == 0]))
        places = set(self.places_in_loop(answer, numbers=False))
        return [1] if places == {0} else [-1] if places == {1} else []

    def _loop_values(self) -> list[list[Hashable]]:
        """Each variable, or pair of them, that has a value of its own for each move."""
        tree, calls = self._tree, list[dict[str, Hashable]]()

        def feed(place: int, child: Node) -> Any:
            variables = tree.watcher.caller().f_locals.items()
            plain = ((n, v) for n, v in variables if isinstance(v, int | str | tuple) and v != ())
            calls[place:] = [{name: self._frozen(value) for name, value in plain}]
            return tree.result_with(child.call.hook, 0.25)

        tree.probe(self.top, feed)
        rows = [[call.get(name) for call in calls] for name in (calls[0] if calls else ())]
        rows += [list(zip(*pair, strict=True)) for pair in combinations(rows[:], 2)]
        return [row for row in rows if len(set(row)) == len(self.moves) == len(calls)]

    def _making_best(self, place: int) -> Callable[[int], Payoff]:
        worst, best = self._tree.scores.extremes()[:: self.pick]
        return lambda other: best if other == place else worst

    def _varying(self, names: list[Reply], parts: list[Any]) -> list[tuple[Hashable, ...]]:
        return [part for part in parts if len({name.get(part) for name in names}) > 1]

    def _frozen(self, thing: object) -> Hashable:
        return Freezer(self.top.call.scope.is_own).freeze(thing)


def returned(reply: Reply) -> list[Hashable]:
    return [value for part, value in reply.items() if part[0] == _RESULT]
