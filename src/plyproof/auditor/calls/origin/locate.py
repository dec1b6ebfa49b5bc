"""Points a failure at the call and the source line that first went wrong.

Nothing says what a solver's inner functions mean, so it is run on a few more games, and the
convention that leaves the fewest lines with unjustified returns is taken. A call is named only if,
under every such convention, it is the first whose result is both unjustified and truly wrong.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import takewhile
from math import inf
from types import CodeType
from typing import NamedTuple

from plyproof.auditor.calls.bounds import KnownBounds, LoggedCall
from plyproof.auditor.calls.gaps import bounds_in_words, gap_in, limits_in_words
from plyproof.auditor.calls.log import FORMAT, Event, Header
from plyproof.auditor.calls.origin.conventions import (
    SearchConvention,
    WatchedCase,
    conventions,
    keep_searches,
)
from plyproof.auditor.calls.origin.visits import Visit, watch
from plyproof.auditor.calls.warnings import Warnings
from plyproof.core.cases import Case, turned
from plyproof.core.sources import shorten
from plyproof.core.text import number, printable, side
from plyproof.core.truth import Truth
from plyproof.games.generated.stream import sized
from plyproof.harness.worker.subject import Subject
from plyproof.spec.contracts import clamp, fishburn, knuth_moore
from plyproof.spec.game import MAX

_MORE_GAMES = 12
_THEIR_SIZE = range(8, 150)
_MAX_WAYS = 200


class Location(NamedTuple):
    """`sentence` names the file and the line too. Its numbers are from Max's view."""

    sentence: str
    file: str
    line: int


def locate(subject: Subject, case: Case) -> Location | None:
    """Where the solver first goes wrong on a case that it fails, or None if that is not clear."""
    settings = subject.settings
    if settings.distance != "none" or settings.plies_per_depth != 1 or subject.takes.oracle:
        return None
    if settings.chance != "none" or (case.earlier and settings.keep == "games"):
        return None
    try:
        return _locate(subject, case)
    except RecursionError:  # a game too deep to walk
        return None


def _locate(subject: Subject, case: Case) -> Location | None:
    visits = watch(subject, case, subject.settings.timeout)
    if not visits:
        return None
    runs = [WatchedCase(case, visits), *_more_runs(subject)]
    searches = keep_searches(runs)
    if not 0 < len(searches) <= 3 or not all(map(_follows_moves, runs)):
        return None
    ways = conventions(subject, runs, searches)
    if not 0 < len(ways) <= _MAX_WAYS:
        return None

    def cost(way: Mapping[CodeType, SearchConvention], most_lines: float) -> tuple[float, bool]:
        misfits, lines = Counter[CodeType](), set()
        for visit in (fault for run in runs for fault in _Replay(subject, run, way).faults()):
            misfits[visit.code] += 1
            lines.add((visit.code, visit.returned_at))
            if len(lines) > most_lines:
                return inf, False
        # A function that is mostly at fault is more likely misread. A driver has too few calls.
        if any(2 * misfits[code] > len(searches[code]) > 2 * len(runs) for code in misfits):
            return inf, False
        return len(lines), any(convention.spare_plies for convention in way.values())

    costs: list[tuple[float, bool]] = []
    for way in ways:
        costs.append(cost(way, min(costs, default=(inf,))[0]))
    best = [way for way, own in zip(ways, costs, strict=True) if own == min(costs) and own[0] < inf]
    found = [_Replay(subject, runs[0], way).first_wrong() for way in best]
    places = {location and (location.file, location.line) for location in found}
    return found[0] if len(places) == 1 else None


def _more_runs(subject: Subject) -> Iterator[WatchedCase]:
    for sketch in sized(subject.settings, _THEIR_SIZE, _MORE_GAMES):
        case = sketch.case(subject.takes, subject.settings)._replace(earlier=())
        if visits := watch(subject, case, subject.settings.timeout / _MORE_GAMES):
            yield WatchedCase(case, visits)


def _follows_moves(run: WatchedCase) -> bool:
    positions = run.case.game.positions
    return all(
        inner.position in (visit.position, *positions[visit.position].moves.values())
        for visit in run.walk()
        for inner in visit.inner
    )


class _Replay:
    """Feeds a run to `KnownBounds`, as the log that the solver would have written."""

    def __init__(
        self, subject: Subject, run: WatchedCase, way: Mapping[CodeType, SearchConvention]
    ) -> None:
        self._run, self._way, self._game = run, way, run.case.game
        self._settings = subject.settings
        self._known = KnownBounds(Header(FORMAT, "max"), Counter(), Warnings())
        self._entered: list[Visit] = []  # a visit's index serves as its line in the log

    def faults(self) -> Iterator[Visit]:
        """The unjustified returns. To stop at the best payoff that there can be is justified."""
        self._known = KnownBounds(
            Header(FORMAT, "max", self._settings.payoffs), Counter(), Warnings()
        )
        return (visit for visit, justified in self._returns(self._run.visits) if not justified)

    def first_wrong(self) -> Location | None:
        truth = Truth(self._run.case, self._settings)
        truth.exact &= truth.plies is not None and not self._run.case.earlier
        loose: set[CodeType] = set()  # right for the window, but no true bound, as callers may hope
        for visit, justified in self._returns(self._run.visits):
            call, plies = self._known.calls[-1], self._way[visit.code].plies(visit)
            result, window = call.sign * call.value, turned((call.alpha, call.beta), call.sign)
            values = truth.accepted(visit.position, plies and max(plies, 0))
            nearest = clamp(result, min(values), max(values))
            if window[0] >= window[1] or fishburn(result, nearest, *window):
                continue
            if knuth_moore(result, nearest, *window):
                loose.add(visit.code)
            elif loose <= {visit.code}:
                return self._blame(visit, justified, bounds_in_words(min(values), max(values), MAX))
            else:
                return None
        return None

    def _returns(self, visits: list[Visit]) -> Iterator[tuple[Visit, bool]]:
        """Each call as it returns, still open, and whether it is justified."""
        for visit in visits:
            convention, known = self._way[visit.code], self._known
            mover, score, moves = self._game.positions[visit.position]
            sign, plies = convention.sign(visit, self._run.case), convention.plies(visit)
            alpha, beta = turned(convention.window(visit), sign)
            entry = Event(visit.position, side=1 if mover == MAX else -1, depth=plies)
            entry.alpha, entry.beta, entry.moves = alpha, beta, len(set(moves.values()))
            known.enter(entry, len(self._entered))
            self._entered.append(visit)
            yield from self._returns(visit.inner)
            result = sign * (visit.score or 0)
            justified = known.judge(Event(), result)
            if not moves or (plies is not None and plies <= 0):  # a log's leaves go unchecked
                justified = alpha >= beta or knuth_moore(result, score, alpha, beta)
                if justified:  # its result may be clamped to the window
                    known.calls[-1].low = known.calls[-1].high = mover * score
            yield visit, justified
            known.close(justified)

    def _misled(self, call: LoggedCall) -> str | None:
        return self._entered[call.line].names_other_side(call.side)

    def _blame(self, visit: Visit, justified: bool, truly: str) -> Location | None:
        call = self._known.calls[-1]
        file, line = visit.code.co_filename, visit.returned_at
        deeper = [child for child in call.children.values() if inf > child.depth >= call.depth]
        misled = [self._entered[c.line] for c in takewhile(self._misled, self._known.calls[::-1])]
        if misled:
            if self._game.to_move(self._game.start) != MAX and self._way[visit.code].view != "max":
                return None  # it may call the first player the maximiser
            file, line = misled[-1].called_at
            reason = f"It was called {self._misled(call)}, but {side(call.side)} is to move."
        elif call.moves == 0 or call.depth <= 0:
            reason = "The game is over there." if call.moves == 0 else "No depth is left there."
        elif deeper and justified:
            file, line = self._entered[deeper[0].line].called_at
            reason = f"It searched a move with depth {number(deeper[0].depth)}, which is too deep."
        elif justified:
            return None
        else:
            gap = gap_in(self._known, lambda _: "")
            reason = gap.reason
            if gap.child:
                file, line = self._entered[gap.child.line].called_at
        sentence = (
            f"First wrong at {shorten(file)}:{line}, in {visit.code.co_name} at position "
            f"{visit.position}, with {limits_in_words(call, call.sign)}. For Max, it returned "
            f"{number(call.sign * call.value)}, but the position has {truly}. {reason}"
        )
        return Location(printable(sentence, 1_000), shorten(file), line)
