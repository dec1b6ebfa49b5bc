"""Chooses the turns at which the move is judged: all at a small depth, and then deeper."""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from itertools import cycle, islice, pairwise, product
from math import inf

from plyproof.programs.explaining.callers import is_one_of_many
from plyproof.programs.judging.move.judge import MoveJudge
from plyproof.programs.judging.move.losses import lost_position
from plyproof.programs.judging.move.wins import WAITING_PLIES, puts_off_a_win
from plyproof.programs.judging.search.judge import SearchJudge
from plyproof.programs.judging.search.records import RecordedSearch
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.roots import turn_at, turns_along

_LIMITS = (150, 1_200, 5_000)  # of new positions in one tree
_REPLIES = 2  # plies after its move, which hold a reply whether its depth is odd or even
_FEW_TURNS, _MORE_GAMES = 30, 20
_LATE = 8  # turns, since with no depth limit only the late ones can be solved


class MoveRounds:
    def __init__(
        self, study: Study, move: MoveJudge, search: SearchJudge, see: Callable[[Node], None]
    ) -> None:
        self._study, self._move, self._search, self._see = study, move, search, see
        self._earlier: dict[Node, Node] = {}  # the turn before, in the same game
        self._judged: dict[Node, float] = {}  # to what depth
        self._later: dict[Hashable, Node] = {}  # turns of other games, when its own ran out
        self._pending: Iterator[tuple[int, Node]] | None = None

    def next(self) -> bool:
        self._pending = self._pending or product(_LIMITS, self._tops())
        limit, top = next(self._pending, (0, None))
        if top is None or self._move.finding:
            return False
        self._move.tried += 1
        cap = self._cap_for(top, limit)
        if self._study.wants_quick_wins and cap == WAITING_PLIES:
            with self._study.budget.confirming():
                self._judge(top, cap, _LIMITS[-1])
        elif cap:
            # The cap is from an estimate, and a tree that is given up half solved shows nothing.
            self._judge(top, cap, min(3 * limit, max(_LIMITS[0], self._study.budget.calls(0.15))))
        return True

    def deep(self, at_a_tie: bool = False) -> bool:
        """At a turn with few moves, and so deep that some are cut off, whatever that costs."""
        study, own = self._study, self._own
        fresh = [
            top for top in (*own, *self._later.values()) if self._judged.get(top, 0) < _REPLIES
        ]
        if not own or self._move.finding or not (fresh or at_a_tie):
            return False
        if not fresh:
            walker = study.walker
            game = walker.play(
                walker.dice.choice(own), walker.any_move, study.budget.calls(0.04), 8
            )
            for top in turns_along(study.tree, game, study.board):
                self._later.setdefault(study.tree.key(top.call), top)
            return True
        self._move.tried += 1
        some = [*study.walker.dice.choices(fresh, k=3), *(top for top in fresh if top.children)]
        top = min(some, key=lambda top: (len(study.tree.expand(top)) < 3, len(top.moves)))
        self._judged[top] = _REPLIES
        study.walker.find_horizon(top)
        if len(top.moves) > 1 and (not at_a_tie or self._ties_falsely(top)):
            self._judge(top, _REPLIES, study.budget.calls(1.5 if at_a_tie else 0.3))
        return True

    def _ties_falsely(self, top: Node) -> bool:
        """A quick test, by real searches alone: a bound equals the score of an earlier move."""
        tree, node = self._study.tree, Node(top.call, top.turn, None, top.moved, _REPLIES)
        calls = RecordedSearch(tree, node, lambda _: False, None, REAL_CALLS).top.calls
        scores = [call.score or 0 for call in calls]
        ends = [end(scores) for end in (min, max) if scores and scores.count(end(scores)) > 1]
        last = {call.score: call for call in calls if call.score in ends}.values()
        return any(tree.scores.read(tree.search(c.node, REAL_CALLS)) != c.score for c in last)

    def lost(self) -> bool:
        """At a turn where every move loses, if it is likely to name none there."""
        study = self._study
        if self._move.finding or not self._move.may_give_up():
            return False
        self._move.tried += 1
        top = study.walker.dice.choice(self._own)
        if (node := lost_position(study, top)) and (
            turn := turn_at(study.tree, top, node, study.board)
        ):
            self._judge(turn, _REPLIES, _LIMITS[1])
        return True

    @cached_property
    def _own(self) -> list[Node]:
        """The program's turns. A root's own calls choose moves that nobody plays."""
        tops = map(self._study.walker.top, self._study.turns)
        return [t for t in tops if t.is_root or not is_one_of_many(self._study.source, t.site)]

    def _tops(self) -> list[Node]:
        """The program's own turns, and the like at the ends of games that are played on."""
        study, walker, own = self._study, self._study.walker, self._own[:]
        for before, top in pairwise(own):
            if before.turn.run == top.turn.run and before.call.hook is top.call.hook:
                self._earlier[top] = before
        late: list[Node] = []
        few = len(own) < _FEW_TURNS
        for top in islice(cycle(own[::-1]), _MORE_GAMES if few else 2):
            if len(late) < (1 if walker.has_limit else _LATE) or not study.budget.is_half_spent():
                calls, plies = (
                    study.budget.calls(0.02 if few else 0.04),
                    4 if walker.has_limit else 12,
                )
                game = walker.play(top, walker.any_move, calls, plies)
                late += turns_along(study.tree, game, study.board)
        walker.dice.shuffle(own)
        last = (
            late[-1:-3:-1] if walker.has_limit else sorted(late, key=lambda t: len(t.moves))[:_LATE]
        )
        return list({study.tree.key(top.call): top for top in (*last, *own, *late)}.values())

    def _cap_for(self, top: Node, limit: int) -> int:
        """How deep its moves can be searched within the limit, if that is deeper than before."""
        study, done = self._study, self._judged.get(top, 0)
        study.walker.find_horizon(top)
        width = len(study.tree.expand(top)) if done < inf else 0
        if width < 2:
            return 0
        if not study.walker.has_limit:
            # Each free square makes the tree several times larger.
            return 0 if study.words.marks and width > limit.bit_length() - 3 else 1
        if study.wants_quick_wins and limit == _LIMITS[0]:
            if puts_off_a_win(study.tree, top):
                return WAITING_PLIES
            if self._move.turns:
                return 0  # the other turns get that quick test first
        caps = [cap for cap in range(2, 9) if width ** (cap + 0.5) <= limit]
        cap = max(caps, default=1 if width <= limit else 0)
        return cap if cap > done else 0

    def _judge(self, top: Node, cap: int, limit: int) -> None:
        study, tree = self._study, self._study.tree
        solved = tree.solve(Node(top.call, top.turn, None, top.moved, cap), limit)
        is_whole = not any(move.moved for move in solved.children or ())
        self._judged[top] = inf if is_whole else cap
        self._move.judge(solved)
        if (earlier := self._earlier.get(top)) and study.tables_last and not self._search.finding:
            before = tree.solve(Node(earlier.call, earlier.turn, cap=cap), limit)
            # After a deeper search, a sound table rightly knows more.
            lefts = [tree.plies_left(node) or 0 for node in (before, solved)]
            if not study.walker.has_limit or (
                before.height <= solved.height and lefts[0] <= lefts[1]
            ):
                self._move.judge(solved, lambda: tree.search(before, 4 * REAL_CALLS))
        if solved.size < 200 and not self._move.may_take_a_bound:  # which needs the work more
            self._see(solved)
