"""In a game of chance, the two players choose against each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable

from plyproof.programs.learning.nodes import Kind, Node
from plyproof.programs.learning.tree import Tree
from plyproof.programs.watching.snapshots import Slot

_HUGE = 10**9
_ENOUGH = 4  # changes of turn
_TURN = re.compile(r"(?i)player|turn|side|colou?r|mover|to_?move|maximi[sz]|is_?max")


class Choosers:
    """Only a variable that names the mover tells two players from one who plays against chance."""

    def __init__(self, tree: Tree) -> None:
        self._tree, self._has_chance = tree, False
        self._movers = defaultdict[Slot, set[Hashable]](set)
        self._changes = Counter[tuple[Slot, bool]]()  # by whether both choose for one side

    def one_for_both(self, inner: list[Node]) -> Node | None:
        """A position of this game, once every change of turn has kept the side that gains."""
        above, pick, culprit = None, 0, None
        for node in inner:
            kind, sign = self._weigh(node)
            if not kind:
                pick *= sign
                continue
            turns: list[Slot] = self._turns_between(above, node) if above and pick else []
            for slot in turns:
                self._changes[slot, pick == kind.direction] += 1
                is_always = self._changes[slot, True] >= _ENOUGH and not self._changes[slot, False]
                if is_always and len(self._movers[slot]) == 2 and self._has_chance:
                    culprit = above
            above, pick = node, kind.pick
        return culprit

    def _turns_between(self, above: Node, node: Node) -> list[Slot]:
        before, depth = above.call.snapshot.values, self._tree.depth
        changed = {
            slot: {before[slot], value}
            for slot, value in node.call.snapshot.values.items()
            if _TURN.search(slot[-1]) and before.get(slot, value) != value
            if not (depth and slot == (depth.name,))
        }
        for slot, movers in changed.items():
            self._movers[slot] |= movers
        return [*changed]

    def _weigh(self, node: Node) -> tuple[Kind | None, int]:
        """How it chooses; or else the sign with which it hands a score up, if it does.

        An average follows its first move's score alike both ways. A choice follows it further
        the way that it likes.
        """
        if node.kind:
            return node.kind, 0
        up, down = self._slope(node, _HUGE), self._slope(node, -_HUGE)
        pick, slope = (1, up) if abs(up) > abs(down) else (-1, down)
        if not 0 < abs(slope) <= 1:
            return None, 0
        self._has_chance |= len(node.moves) > 1  # or its kind would be known
        sign = 1 if slope > 0 else -1
        return (None, pick * sign) if up == -down else (Kind(pick, sign), 0)

    def _slope(self, node: Node, first: int) -> float:
        probe = self._tree.probe(node, self._tree.feeding(lambda place: 0 if place else first))
        return round((probe.score or 0) / _HUGE, 3)
