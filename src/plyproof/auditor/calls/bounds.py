"""The bounds that a search has established, and whether each return follows from them.

Every number here is from the view of the player who moves at the call that it belongs to. Bounds
are worked out from the calls, never taken from what the engine claims. More evidence can only
narrow them, so searches of different depths that disagree never make a return look unjustified.

This runs for each of millions of calls, so it compares where `min` and `max` would read better.
"""

from collections import Counter
from collections.abc import Iterator
from math import inf

from msgspec import Struct

from plyproof.auditor.calls.log import BadLine, Event, Header, Key
from plyproof.auditor.calls.warnings import Warnings
from plyproof.spec.game import MAX

MAX_NESTING = 100_000
_MAX_LEAVES = 100_000  # whose scores are kept at a time


class EarlierCall(Struct, gc=False):
    """The latest search of a position at one depth, and the bounds from all of those."""

    line: int
    depth: float
    alpha: float
    beta: float
    value: float
    low: float
    high: float
    other: "EarlierCall | None"  # at another depth


class LoggedCall(Struct, gc=False):
    line: int
    entry: Event
    position: int
    moved: bool  # or else it is outermost, or searches its caller's position again
    side: int
    sign: int  # turns the log's scores into the mover's, and back
    ply: int
    depth: float
    alpha: float
    beta: float
    moves: int | None
    guess: str | None
    children: dict[Key | None, "LoggedCall"]  # for each move, its best bound from above
    low: float = -inf
    high: float = inf
    value: float = 0
    ceiling: float = inf  # the most that the move into this call can be worth to its maker
    after_null: float = -inf  # what a null move has shown
    earlier: EarlierCall | None = None
    shallow: "LoggedCall | None" = None  # the latest call below it that had too little depth
    reduced: "LoggedCall | None" = None  # the reduced call below it that shows the most
    after_reduced: float = -inf  # what that call shows
    depth_below: float | None = None  # what its moves were searched to, which shows an extension

    def earlier_searches(self) -> Iterator[EarlierCall]:
        search = self.earlier
        while search:
            yield search
            search = search.other


class KnownBounds:
    """Takes the events of one log in order. `calls` are the open ones, the outermost first."""

    def __init__(self, header: Header, assumed: Counter[str], warnings: Warnings) -> None:
        self.calls: list[LoggedCall] = []
        self._header, self._assumed, self._warnings = header, assumed, warnings
        self._is_max_view = header.view == "max"
        self._has_range = bool(header.range or header.mate)
        self._leaves: dict[int, tuple[float, int]] = {}  # the latest exact scores, with their lines
        self._searches: dict[int, EarlierCall] = {}
        self._mate = header.mate[0] if header.mate else inf
        self._mates_from_root = header.mate is not None and header.mate_from == "root"
        self._mates_from_node = header.mate is not None and header.mate_from == "node"

    def enter(self, event: Event, line: int) -> None:
        calls = self.calls
        side: int = event.side or 0
        position = hash(str(event.enter)) + side  # memory must not grow with keys' length
        sign, ply, moved = 1, 0, False
        if calls:
            parent = calls[-1]
            if position != parent.position or event.null:
                side, ply, moved = side or -parent.side, parent.ply + 1, True
            else:
                side, ply = side or parent.side, parent.ply
            if len(calls) >= MAX_NESTING:
                raise BadLine(f"calls nest over {MAX_NESTING:,} deep: is every exit logged?")
        side = side or MAX
        alpha = -inf if event.alpha is None else event.alpha
        beta = inf if event.beta is None else event.beta
        if self._is_max_view:
            if event.side is None:
                raise BadLine('with the view "max", each call needs a "side": 1 or -1')
            if side != MAX:
                sign, alpha, beta = -1, -beta, -alpha
        depth = inf if event.depth is None else event.depth
        ply = ply if event.ply is None else event.ply
        calls.append(
            LoggedCall(
                line,
                event,
                position,
                moved,
                side,
                sign,
                ply,
                depth,
                alpha,
                beta,
                event.moves,
                event.assume,
                {},
            )
        )

    def judge(self, event: Event, value: float) -> bool:
        """Whether the innermost call may return `value`. `close` must follow."""
        call = self.calls[-1]
        call.value = value = call.sign * value
        if event.assume is not None:
            call.guess = event.assume
        if event.moves is not None:
            call.moves = event.moves
        if event.leaf or call.entry.leaf or call.moves == 0 or call.depth <= 0:
            if call.children:
                self._assumed["quiescence"] += 1
                _trust(call)
            else:
                call.low = call.high = value
                if call.moves == 0 or call.depth > 0:
                    call.depth = inf  # the game is over, however deep one looks
                elif call.alpha < value < call.beta and not (event.leaf or call.entry.leaf):
                    self._compare_leaf(call)
            return True
        searched = len(call.children)
        if call.moves is not None and searched > call.moves:
            return False
        if earlier := self._searches.get(call.position):
            self._recall(call, earlier)
        if searched == call.moves or (call.moves is None and searched and value < call.beta):
            self._bound_by_moves(call)
        if self._has_range:
            self._bound_by_range(call)
        if call.reduced and call.after_reduced > call.low:
            if lacks_low(call) and call.after_reduced > call.alpha and call.guess is None:
                self._warnings.no_second_search(call.line, call.depth, call.reduced.entry)
            call.low = call.after_reduced
        if call.after_null >= call.beta and value >= call.beta and call.low < value:
            call.guess = call.guess or "null move"
        if call.guess is not None:
            self._assumed[call.guess] += 1
            _trust(call)
        if call.low >= value and (call.high <= value or value >= call.beta):  # the usual case
            return True
        return call.alpha >= call.beta or not (lacks_low(call) or lacks_high(call))

    def close(self, justified: bool) -> None:
        """Ends the innermost call. An unjustified return is believed, so as to count only once."""
        call = self.calls.pop()
        if not justified:
            call.low, call.high = -inf, inf
            _trust(call)
        below = call.depth_below
        depth = call.depth if below is None or below < call.depth else below + 1
        if depth > 0 and call.moves != 0:
            self._remember(call, depth)
        if call.children:  # or the whole tree would stay in memory
            call.children.clear()
            call.shallow = call.reduced = None
        if call.moved:
            self._credit(self.calls[-1], call)

    def at_ply(self, score: float, ply: int) -> float:
        """A score as it is remembered, turned into the one that it has at this ply."""
        return self._slower(score, ply) if self._mates_from_root else score

    def _slower(self, score: float, plies: int) -> float:
        if abs(score) < self._mate:
            return score
        return score - plies if score > 0 else score + plies

    def _compare_leaf(self, call: LoggedCall) -> None:
        if abs(call.value) >= self._mate:
            return
        if len(self._leaves) >= _MAX_LEAVES:
            self._leaves.clear()
        value, line = self._leaves.setdefault(call.position, (call.value, call.line))
        if value != call.value:
            scores = {line: call.sign * value, call.line: call.sign * call.value}
            self._warnings.two_scores(call.entry.enter, scores)

    def _recall(self, call: LoggedCall, search: EarlierCall | None) -> None:
        call.earlier = search
        while search:  # a forced mate holds at any depth
            if search.depth >= call.depth or search.low >= self._mate:
                call.low = max(call.low, self.at_ply(search.low, call.ply))
            if search.depth >= call.depth or search.high <= -self._mate:
                call.high = min(call.high, self.at_ply(search.high, call.ply))
            search = search.other

    def _bound_by_moves(self, call: LoggedCall) -> None:
        if call.moves is None:
            self._assumed["no move was left out"] += 1
        high = -inf
        for child in call.children.values():
            if child.ceiling > high:
                high = child.ceiling
        if high < call.high:
            call.high = high

    def _bound_by_range(self, call: LoggedCall) -> None:
        if self._header.range:
            least, most = self._header.range
            call.low = max(call.low, least if call.sign > 0 else -most)
            call.high = min(call.high, most if call.sign > 0 else -least)
        if self._header.mate:  # at worst it is mated already; at best it mates in one
            call.low = max(call.low, self.at_ply(-self._header.mate[1], call.ply))
            call.high = min(call.high, self.at_ply(self._header.mate[1] - 1, call.ply))

    def _remember(self, call: LoggedCall, depth: float) -> None:
        low, high, value = call.low, call.high, call.value
        if self._mates_from_root:
            low, high = self._slower(low, -call.ply), self._slower(high, -call.ply)
            value = self._slower(value, -call.ply)
        new = EarlierCall(call.line, depth, call.alpha, call.beta, value, low, high, None)
        if (first := self._searches.setdefault(call.position, new)) is new:
            return
        search: EarlierCall | None = first
        while search is not None and search.depth != depth:
            search = search.other
        if search is None:
            self._searches[call.position], new.other = new, first
            return
        search.low, search.high = max(search.low, low), min(search.high, high)
        if call.children:
            search.line, search.value = call.line, value
            search.alpha, search.beta = call.alpha, call.beta

    def _credit(self, parent: LoggedCall, child: LoggedCall) -> None:
        entry, low, high = child.entry, child.low, child.high
        if child.side != parent.side:
            low, high = -high, -low
        if self._mates_from_node:
            low, high = self._slower(low, 1), self._slower(high, 1)
        if entry.null:
            parent.after_null = max(parent.after_null, low)
            return
        if (given := entry.depth) is not None:
            before, reduces = parent.depth_below, self._header.reductions
            if before is None or (given > before if reduces else given < before):
                parent.depth_below = given
            is_short = child.depth < parent.depth - 1
            if is_short and reduces:
                self._assumed["reduced depth"] += 1
                if low > parent.after_reduced:
                    parent.reduced, parent.after_reduced = child, low
                low = low if parent.depth <= 0 else -inf
            elif is_short:
                low, high, parent.shallow = -inf, inf, child
        if low > parent.low:
            parent.low = low
        child.ceiling = high
        move = entry.enter if entry.move is None else entry.move
        children = parent.children
        if move not in children or high <= children[move].ceiling:
            children[move] = child


def has_extra_moves(call: LoggedCall) -> bool:
    """Whether its calls had more keys than it has moves."""
    return call.moves is not None and len(call.children) > call.moves


def lacks_low(call: LoggedCall) -> bool:
    """Whether the return claims a lower bound that is not established."""
    return call.value > call.alpha and call.low < call.value and call.low < call.beta


def lacks_high(call: LoggedCall) -> bool:
    """Whether the return claims an upper bound that is not established."""
    return call.value < call.beta and call.high > call.value and call.high > call.alpha


def _trust(call: LoggedCall) -> None:
    if call.value > call.alpha:
        call.low = max(call.low, call.value)
    if call.value < call.beta:
        call.high = min(call.high, call.value)
