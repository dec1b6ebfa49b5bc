"""In a game of unknown rules, holds the search to the variable that says whose turn it is."""

import re
from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from functools import reduce
from itertools import pairwise
from statistics import correlation

from plyproof.programs.explaining import lines
from plyproof.programs.explaining.drawing import score_text
from plyproof.programs.explaining.traces import trace_of
from plyproof.programs.judging.findings import EXTRA_TURN, UNSIGNED_LEAF, Cause, Finding
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.nodes import NEGAMAX, STOPS, Node
from plyproof.programs.learning.steps import at_a_glance, kind_of
from plyproof.programs.watching.snapshots import Slot
from plyproof.spec.game import Payoff

_NAMES = re.compile("turn|player|side|colou?r|mover|white|black|who|max", re.IGNORECASE)
_LEAVES = 12


class MoverJudge:
    def __init__(self, study: Study) -> None:
        self._study, self._tree = study, study.tree
        self.finding: Finding | None = None
        self._turns: dict[Slot, set[Hashable]] = {}
        with suppress(*STOPS):
            self._find_turns()
        self._unsigned: dict[Node, None] = {}  # leaves that score the same for either side
        self._differing = 0  # leaves that do not
        self._has_both_sides = False
        self._extra_turns: list[Node] = []  # on which the other side is made to choose
        self._knows_extra_turns = False

    def see_game(self, game: list[Node]) -> None:
        """When a player moves again, the same side must choose again."""
        for parent, node in pairwise(game) if not self._knows_extra_turns else ():
            if parent.is_root or not node.children:
                continue
            again = [s for s in self._turns if _value(parent, s) == _value(node, s)]
            above, below = (kind_of(self._tree, n) if again else None for n in (parent, node))
            if above and below:
                self._knows_extra_turns |= above.pick == below.direction
                if any(self._sets_the_moves(node, slot) for slot in again):
                    self._extra_turns.append(node)
        if len(self._extra_turns) >= 5 and not self._knows_extra_turns and not self.finding:
            node = self._extra_turns[0]
            story = [
                "The player who has just moved is to move again.",
                "The search chooses that move for the other side's good.",
            ]
            cause = Cause(
                node.site, "this call is for the other side, though the turn has not passed."
            )
            self.finding = Finding(EXTRA_TURN, node, story, cause)

    def see_tree(self, top: Node) -> None:
        """Negamax needs each leaf's score to be for the side that is to move there."""
        is_settled = self.finding or len(self._unsigned) + 4 * self._differing > 10 * _LEAVES
        if is_settled or not self._turns or top.is_root or top.turn.guessed:
            return
        leaves = [node for node in top.below() if not node.children and node.score]
        leaves = [leaf for leaf in leaves if leaf not in self._unsigned]
        if not leaves or kind_of(self._tree, top) != NEGAMAX:
            return
        some = list({self._side(leaf): leaf for leaf in leaves}.values())
        unsigned = [leaf for leaf in dict.fromkeys([*some, *leaves[:3]]) if self._is_unsigned(leaf)]
        self._unsigned |= dict.fromkeys(unsigned)
        self._has_both_sides |= len(set(map(self._side, unsigned))) > 1
        signs = {(leaf.score or 0) > 0 for leaf in self._unsigned}
        is_sure = len(signs) == 2 and len(self._unsigned) >= _LEAVES + 8 * self._differing
        if is_sure and (self._has_both_sides or self._deepens_by_one()) and self._keeps_its_sign():
            self.finding = self._unsigned_leaf(next(iter(self._unsigned)))

    def _is_unsigned(self, leaf: Node) -> bool:
        """A win may rightly be looked for on one side only, so it says nothing if that fails."""
        other = self._flipped(leaf, list(self._turns))
        if self._tree.expand(other):
            return False
        self._differing += other.score != leaf.score
        return other.score == leaf.score

    def _keeps_its_sign(self) -> bool:
        """Whether a leaf scores much as the position before it would. The mover may also be kept
        in a variable that was not found, and then each ply turns the score round."""
        tree, pairs = self._tree, list[tuple[Payoff, Payoff]]()
        for leaf in filter(tree.is_at_limit, self._unsigned):
            if leaf.parent and not leaf.parent.is_root:
                scores = at_a_glance(tree, leaf.parent) or 0, leaf.score or 0
                pairs += [scores] * (not any(map(tree.scores.verdict, scores)))
        befores, afters = ([pair[place] for pair in pairs] for place in (0, 1))
        is_varied = len(pairs) >= _LEAVES and min(len(set(befores)), len(set(afters))) > 2
        return is_varied and correlation(befores, afters) > 0.5

    def _deepens_by_one(self) -> bool:
        """Whether it searches one position to an odd and an even depth, with all else alike."""
        tree, parities = self._tree, defaultdict[Hashable, set[int]](set)
        for turn in (turn for turn in self._study.turns if not turn.built):
            if not turn.call.hook.is_root and (left := tree.plies_left(Node(turn.call, turn))):
                parities[tree.position(turn.call)].add(left % 2)
        return sum(len(seen) > 1 for seen in parities.values()) > 2

    def _side(self, node: Node) -> Hashable:
        return tuple(_value(node, slot) for slot in self._turns)

    def _unsigned_leaf(self, leaf: Node) -> Finding:
        story = [
            f"This leaf scores {score_text(leaf.score)} whichever side is to move.",
            "Each ply negates the score, so it counts for one player here and for the other "
            "a ply later, and it has leaves at both.",
        ]
        trace = trace_of(self._tree, leaf)
        place = lines.last_line(self._study.source, trace)
        cause = Cause(place, "a negamax leaf must be scored for the side that is to move.")
        return Finding(UNSIGNED_LEAF, leaf, story, cause)

    def _find_turns(self) -> None:
        """Variables with two values, that most moves change, and that decide the moves."""
        plies = [
            (parent, node)
            for game in self._study.games
            for parent, node in pairwise(game)
            if node.children and not parent.is_root
        ]
        found = {}
        for slot, value in plies[0][1].call.snapshot.values.items() if plies else ():
            values = {_value(node, slot) for ply in plies for node in ply}
            changes = sum(_value(parent, slot) != _value(node, slot) for parent, node in plies)
            is_flag = isinstance(value, int | str) and len(values) == 2 and None not in values
            if is_flag and changes >= len(plies) / 2 and _NAMES.search(slot[-1]):
                found[slot] = values
        self._turns = {s: v for s, v in found.items() if self._can_set(plies[0][1], s)}
        if not any(self._sets_the_moves(node, s) for _, node in plies[:4] for s in self._turns):
            self._turns = {}

    def _can_set(self, node: Node, slot: Slot) -> bool:
        try:
            value = reduce(getattr, slot[1:], node.call.arguments[slot[0]])
        except (KeyError, AttributeError):
            return False
        owner = reduce(getattr, slot[1:-1], node.call.arguments[slot[0]])
        return isinstance(value, int | str) and (len(slot) == 1 or hasattr(owner, "__dict__"))

    def _sets_the_moves(self, node: Node, slot: Slot) -> bool:
        board = self._study.board
        if not board:
            return False
        one, other = (self._tree.expand(n) for n in (node, self._flipped(node, [slot])))
        ours, theirs = ({board.cells(move.call) for move in moves} for moves in (one, other))
        return bool(ours and theirs) and ours.isdisjoint(theirs)

    def _flipped(self, node: Node, slots: list[Slot]) -> Node:
        """The same position, with the other side to move."""
        call = node.call
        call.snapshot.restore()
        for slot in slots:
            [other, *_] = self._turns[slot] - {_value(node, slot)}
            if len(slot) == 1:
                call = call.given({slot[0]: other})
            elif slot[0] in call.arguments:
                vars(reduce(getattr, slot[1:-1], call.arguments[slot[0]]))[slot[-1]] = other
        return Node(call._replace(snapshot=call.now()), node.turn, node.parent, moved=True)


def _value(node: Node, slot: Slot) -> Hashable:
    return node.call.snapshot.values.get(slot)
