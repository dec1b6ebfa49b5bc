"""Nim, and any game of taking from heaps. Taking the last may win or lose, but for both alike."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress

from plyproof.programs.explaining import lines
from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.explaining.traces import trace_of
from plyproof.programs.judging.findings import NO_WINNER, Cause, Finding
from plyproof.programs.judging.rules.known import KnownRules
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.nodes import NEGAMAX, STOPS, Kind, Node
from plyproof.programs.learning.steps import kind_of
from plyproof.programs.watching.snapshots import Fields, Slot


class NimRules(KnownRules):
    def __init__(self, study: Study, slots: list[Slot]) -> None:
        super().__init__(study)
        self._slots = slots
        self._ends = defaultdict[Hashable, dict[int, Node]](dict)  # by heaps, and by last mover

    @property
    def name(self) -> str:
        return "a game of heaps, such as Nim" if self.endings else ""

    def see_moves(self, node: Node) -> None:
        tree = self.tree
        for end in (move for move in node.moves if 0 in _heaps(move, self._slots)):
            with suppress(*STOPS):
                if tree.expand(end) or end.score is None or end.turn.guessed:
                    continue
                is_end = self.has_depth_left(end, node.moves) or not any(_heaps(end, self._slots))
                if is_end and not tree.is_at_limit(end) and (kind := self._kind(node)):
                    self.endings += 1
                    # Under negamax only the number of plies from one start tells who moved.
                    start, mover = (end.turn, end.ply % 2) if kind == NEGAMAX else (None, kind.pick)
                    self._ends[start, _heaps(end, self._slots), _settings(end)].setdefault(
                        mover, end
                    )

    def finding(self) -> Finding | None:
        pairs = (ends.values() for ends in self._ends.values() if len(ends) == 2)
        for one, other in pairs if self._alternates() else ():
            score, other_score = one.score or 0, other.score or 0
            is_negamax = one.parent and self._kind(one.parent) == NEGAMAX
            is_unfair = score * other_score < 0 if is_negamax else score == other_score
            if is_unfair and (score or not any(_heaps(one, self._slots))):
                place = lines.where_it_scored(self.study.source, trace_of(self.tree, one), score)
                fact = f"It scores {score_text(score)} for one player, whoever made the last move."
                cause = Cause(place, "this score does not depend on who has won.")
                return Finding(NO_WINNER, one, ["The game is over.", fact], cause)
        return None

    def _kind(self, node: Node) -> Kind | None:
        """A position with one move is of the other kind than the one above it."""
        if kind := kind_of(self.tree, node):
            return kind
        above = self._kind(node.parent) if node.parent and not node.parent.is_root else None
        return above and (above if above == NEGAMAX else Kind(-above.pick, -above.direction))

    def _alternates(self) -> bool:
        kinds = [(node.parent.kind, node.kind) for node in self.study.families() if node.parent]
        return all(above.pick != below.direction for above, below in kinds if above and below)


def recognise_nim(study: Study) -> NimRules | None:
    """All that differs between a position's moves is numbers, and each move lowers one of them."""
    families = [node for node in study.families() if not node.is_root]
    varying = (
        slot
        for node in families
        for slot in node.moves[0].call.snapshot.values
        if len({move.call.snapshot.values.get(slot) for move in node.moves}) > 1
    )
    slots = [slot for slot in dict.fromkeys(varying) if slot not in study.tree.bounds]
    for node in families:
        before = _heaps(node, slots)
        for after in (_heaps(move, slots) for move in node.moves):
            steps = [b - a for a, b in zip(before, after, strict=False) if a != b]
            if len(before) != len(after) or len(steps) != 1 or steps[0] > 0:
                return None
    return NimRules(study, slots) if len(families) > 2 else None


def _settings(node: Node) -> Hashable:
    """What the last move left alone, such as whether this game is played to lose."""
    same = node.call.snapshot.values.items() & (node.parent or node).call.snapshot.values.items()
    return frozenset(item for item in same if not isinstance(item[1], float | tuple))


def _heaps(node: Node, slots: list[Slot]) -> tuple[int, ...]:
    """None at all, unless every one is a whole number."""
    items: list[object] = []
    for value in map(node.call.snapshot.values.get, slots):
        if isinstance(value, Fields):
            value = tuple(size for _, size in value)
        items += value if isinstance(value, tuple) else [value]
    heaps = tuple(item for item in items if type(item) is int)
    return heaps if len(heaps) == len(items) else ()
