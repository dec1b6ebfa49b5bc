"""The sides take turns, and each chooses for itself."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from plyproof.core.parts import Part
from plyproof.games.lines import Lines
from plyproof.programs.explaining import lines
from plyproof.programs.explaining.traces import trace_of
from plyproof.programs.finding import Place
from plyproof.programs.judging.findings import (
    FOR_OPPONENT,
    MOVES_TWICE,
    SAME_CHOICE,
    Cause,
    Finding,
    Flaw,
)
from plyproof.programs.judging.rules.stones import Stones
from plyproof.programs.judging.search.choosers import Choosers
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.steps import kind_of
from plyproof.programs.learning.tree import made_up

_ENOUGH = 40  # plies, to say how a game of unknown rules goes
_ONE_SIDE = re.compile(r"(?i)\b(min|max)i?_?(val|play|node|move|turn)")
_TIMES = 3  # that a fault must be seen


class SideJudge:
    """`stones` tell whose move it is, if the game is a known one of that kind."""

    def __init__(self, study: Study, stones: Stones | None, is_known: bool) -> None:
        self._study, self._tree, self._stones, self._is_known = study, study.tree, stones, is_known
        self.finding: Finding | None = None
        self._plies = Counter[bool]()  # by whether the same side chooses again
        self._flag_changes = 0
        self._calls, self._wrong = Counter[Place](), Counter[tuple[Place, Flaw]]()
        self._wrong_roots: list[int] = []  # the mover at each, if that is known
        self._right_roots = 0
        self._choosers = Choosers(study.tree)

    def alternates(self) -> bool:
        return self._plies[False] >= _ENOUGH and not self._plies[True]

    def see(self, game: list[Node]) -> None:
        inner = [node for node in game if node.children and not node.is_root]
        self._calls.update(node.site for node in inner)
        for parent, node in pairwise(inner) if self._stones else ():
            if self._stones and self._stones.moves_twice(parent, node):
                self._moves_twice(node, "search", parent)
        above, pick = None, 0  # the last position to choose, and what it wants of the next
        for node in inner:
            if kind := kind_of(self._tree, node):
                if above and pick:
                    self._compare(above, node, same_side=pick == kind.direction)
                above, pick = node, kind.pick
            else:
                pick *= self._sign_through(node)
        if not (self.finding or self._stones) and (above := self._choosers.one_for_both(inner)):
            self._same_choice(above, above.moves[0])
        if game and game[0].children and not game[0].parent:
            self._see_first_move(game[0])

    def see_turns(self) -> None:
        """The side that its search moves for must not be the one that is a stone ahead."""
        stones, walker = self._stones, self._study.walker
        if not stones or not isinstance(stones.game, Lines):
            return
        tops = [walker.top(turn) for turn in self._study.turns if not turn.built]
        uneven = [top for top in tops if not top.is_root and sum(stones.cells(top)) != 0][:8]
        is_late = any(stones.count_at(top.turn) > 4 for top in uneven)
        leads = {top: sum(stones.cells(top)) for top in uneven}
        again = (self._tree.expand(top) and stones.plays_again(top, leads[top]) for top in uneven)
        if len(uneven) > 4 and is_late and all(again):
            self._moves_twice(uneven[0], "move", times=1)

    def root_agrees(self, top: Node, pick: int) -> bool:
        """Whether a root plays against the side that moves next, as far as can be told."""
        stones, moves = self._stones, [move for move in top.moves if move.children][:4]
        mover = stones.side_to_move(top) if stones else 0
        if not top.is_root or not (mover or self.alternates()):
            return True
        if self._wrong_roots and not moves:  # a shallow solving hides the side that replies
            moves = self._tree.expand(Node(top.call, top.turn, moved=top.moved))[:4]
            moves = [move for move in moves if self._tree.expand(move)]
        if stones and mover:
            for move in (move for move in moves if stones.plays_again(move, mover)):
                if not top.turn.built:
                    self._moves_twice(
                        replace(move, call=move.call._replace(site=top.loop)), "move", times=1
                    )
                return False
            moves = [move for move in moves if stones.mover(move) == -mover]
        kinds = [kind for move in moves if (kind := kind_of(self._tree, move))]
        if not kinds or any(kind.direction != pick for kind in kinds):
            self._right_roots += bool(kinds)
            return True
        self._wrong_roots.append(mover)
        if not (self.finding or self._study.is_played_to_lose) and self._root_is_wrong(top):
            place = lines.choice_after(self._study.source, trace_of(self._tree, top), top.loop)
            most = "highest" if pick > 0 else "lowest"
            fact = f"It chooses the move with the {most} score, and so does the side that replies."
            cause = Cause(place, "it chooses for the same side as the call below.")
            self.finding = Finding(FOR_OPPONENT, top, [self._study.words.setting(top), fact], cause)
        return False

    def _root_is_wrong(self, top: Node) -> bool:
        """A call that was put together may be for a side that the root never plays."""
        if top.turn.built:
            for_both = set(self._wrong_roots) >= {1, -1}
            return for_both and not (top.turn.guessed or self._right_roots)
        has_few_turns = bool(self._stones) and len(self._study.turns) < _TIMES
        return len(self._wrong_roots) >= _TIMES or has_few_turns

    def _see_first_move(self, first: Node) -> None:
        """Where the loop over the first moves is no function, its calls come one after another."""
        stones, turn = self._stones, first.turn
        if stones and turn.before and not turn.built:
            mover = stones.last_mover(first, [Node(turn.before, turn)])
            if stones.plays_again(first, mover):
                self._moves_twice(first, "move")

    def _compare(self, above: Node, node: Node, same_side: bool) -> None:
        if node.parent is above:
            self._plies[same_side] += 1
            before = above.call.arguments
            flags = (item for item in node.call.arguments.items() if _is_a_flag(item[1]))
            self._flag_changes += any(flag != before.get(name, flag) for name, flag in flags)
        if self._stones:
            one, other = self._stones.mover(above), self._stones.mover(node)
            is_wrong = bool(one and other) and (one == other) != same_side
        else:
            one_sided = self._plies[True] >= _ENOUGH and not self._plies[False]
            has_sides = self._is_known or _ONE_SIDE.search(node.call.hook.place.name)
            is_wrong = one_sided and bool(has_sides or self._flag_changes == self._plies[True])
        if is_wrong and self._is_certain(node, SAME_CHOICE, _TIMES):
            self._same_choice(above, node)

    def _same_choice(self, above: Node, node: Node) -> None:
        cause = Cause(node.site, "the score comes back for the wrong side.")
        if node.parent is above:
            place = lines.choice_after(self._study.source, trace_of(self._tree, above), node.site)
            cause = Cause(place, "both players' moves are chosen for the good of one of them.")
        fact = "Further down, one side chooses for the other, so the score is not the value."
        self.finding = Finding(SAME_CHOICE, above, [self._study.words.setting(above), fact], cause)

    def _moves_twice(
        self, node: Node, part: Part, parent: Node | None = None, times: int = _TIMES
    ) -> None:
        if not self._stones or not self._is_certain(node, MOVES_TWICE, times):
            return
        mark = self._stones.symbol(self._stones.mover(node))
        story = [f"{mark} has just moved.", f"The search then lets {mark} move again."]
        cause = Cause(node.site, "this call is for the side that has just moved.")
        if parent and node.loop != node.site:
            # The call did go to the other branch, so one of the two plays the wrong mark.
            kind = kind_of(self._tree, parent)
            culprit = parent if kind and kind.direction < 0 else node
            trace = trace_of(self._tree, culprit)
            place = lines.move_before(self._study.source, trace, culprit.loop)
            cause = Cause(place, f"this makes a move for {mark}, on the other side's turn.")
        self.finding = Finding(MOVES_TWICE.within(part), node, story, cause)

    def _is_certain(self, node: Node, flaw: Flaw, times: int) -> bool:
        """Counts it. After a call that was put together, the first plies may be out of step."""
        self._wrong[node.site, flaw] += 1
        least = max(times, self._calls[node.site] / 2 * node.turn.built)
        return self._wrong[node.site, flaw] >= least and not (self.finding or node.turn.guessed)

    def _sign_through(self, node: Node) -> int:
        """How a position with one move hands its score up; 0 if it has more, or changes it."""
        if len(node.moves) > 1:
            return 0
        score = self._tree.probe(node, self._tree.feeding(made_up)).score
        return 1 if score == made_up(0) else -1 if score == -made_up(0) else 0


def _is_a_flag(argument: object) -> bool:
    return isinstance(argument, bool) or (isinstance(argument, str) and len(argument) < 9)
