"""Chooses the turns at which the move is judged: all at a small depth, and then deeper."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice, pairwise, product
from math import inf

from plyproof.programs.explaining.callers import is_one_of_many
from plyproof.programs.judging.move.judge import MoveJudge
from plyproof.programs.judging.move.wins import WAITING_PLIES, puts_off_a_win
from plyproof.programs.judging.search.judge import SearchJudge
from plyproof.programs.judging.study import REAL_CALLS, Study
from plyproof.programs.learning.nodes import Node
from plyproof.programs.learning.roots import turns_along

_LIMITS = (150, 1_200, 5_000)  # of new positions in one tree
_FEW_TURNS, _MORE_GAMES = 30, 20


class MoveRounds:
    def __init__(
        self, study: Study, move: MoveJudge, search: SearchJudge, see: Callable[[Node], None]
    ) -> None:
        self._study, self._move, self._search, self._see = study, move, search, see
        self._earlier: dict[Node, Node] = {}  # the turn before, in the same game
        self._judged: dict[Node, float] = {}  # to what depth
        self._pending: Iterator[tuple[int, Node]] | None = None

    def next(self) -> bool:
        self._pending = self._pending or product(_LIMITS, self._tops())
        limit, top = next(self._pending, (0, None))
        if top is None or self._move.finding:
            return False
        self._move.tried += 1
        if cap := self._cap_for(top, limit):
            self._judge(top, cap, limit)
        return True

    def _tops(self) -> list[Node]:
        """The program's own turns, and the like at the ends of games that are played on."""
        study, walker = self._study, self._study.walker
        own = [walker.top(turn) for turn in study.turns]
        # A root's own calls choose moves for the opponent, which nobody plays.
        own = [t for t in own if t.is_root or not is_one_of_many(study.source, t.site)]
        for before, top in pairwise(own):
            if before.turn.run == top.turn.run and before.call.hook is top.call.hook:
                self._earlier[top] = before
        late: list[Node] = []
        few = len(own) < _FEW_TURNS
        for top in islice(cycle(own[::-1]), _MORE_GAMES if few else 2):
            if not (late and study.budget.is_half_spent()):
                game = walker.play(top, walker.any_move, study.budget.calls(0.02 if few else 0.04))
                late += turns_along(study.tree, game, study.board)
        walker.dice.shuffle(own)
        last = late[-1:-3:-1]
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
        if study.wants_quick_wins and limit == _LIMITS[0] and puts_off_a_win(study.tree, top):
            return WAITING_PLIES
        caps = [cap for cap in range(2, 9) if width ** (cap + 0.5) <= limit]
        cap = max(caps, default=1 if width <= limit else 0)
        return cap if cap > done else 0

    def _judge(self, top: Node, cap: int, limit: int) -> None:
        study, tree = self._study, self._study.tree
        limit = min(limit, max(_LIMITS[0], study.budget.calls(0.1)))
        if study.wants_quick_wins and cap == WAITING_PLIES:
            limit = _LIMITS[-1]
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
        if solved.size < 200:
            self._see(solved)
