"""What was explored, and the claim that follows from it."""

from collections.abc import Iterable
from typing import NamedTuple

from plyproof.checker.exhausted.cases import INTEGERS
from plyproof.checker.exhausted.explorer import Outcome
from plyproof.checker.exhausted.shapes import SHARINGS, Sharing
from plyproof.core.cases import Case, Takes
from plyproof.core.domain import takes_windows
from plyproof.core.settings import Settings

LEAST_SIZE = 4  # a smaller bound is not worth the name
SAMPLE, REST, FINISHED = range(3)  # the phases of a stage

_DEFAULT_SIZE = Settings().exhaust
_DEFAULT_WORK = 2_000_000
_GROWTH = 7  # of the budget, with each position more
_OVERRUN = 1.25  # how far a stage may take the work past the budget, if its sample misled
_SPENT = "larger games would take more than the budget, which grows with --exhaust"


class Entry(NamedTuple):
    """One shape's outcome, or the end of a stage. Entries sort in the order of one shard's work."""

    size: int
    sharing: int  # an index of SHARINGS
    phase: int
    number: int  # of the shape; at the end, the greatest depth that was asked for
    outcome: Outcome = Outcome()


class Coverage(NamedTuple):
    settings: Settings
    takes: Takes
    entries: tuple[Entry, ...] = ()
    refusal: str = ""  # why nothing at all may be claimed


class Exhaustion(NamedTuple):
    covered: str | None  # the claim in words; None if the level is not reached
    reason: str  # why not, or why it stopped short
    suspect: Case | None = None  # failed on plain numbers, but not yet in a fresh process
    coverage: Coverage | None = None  # for `merge`


def growth(settings: Settings) -> int:
    return int(_GROWTH ** max(settings.exhaust - _DEFAULT_SIZE, 0))


def budget(settings: Settings) -> int:
    """The work that is planned for."""
    return _DEFAULT_WORK * growth(settings)


def ceiling(settings: Settings) -> float:
    """The work past which nothing counts."""
    return _OVERRUN * budget(settings)


def sharings(settings: Settings) -> tuple[Sharing, ...]:
    return SHARINGS[:1] if settings.transpositions == "none" else SHARINGS


def merge(parts: Iterable[Exhaustion]) -> Exhaustion:
    """What a single shard would have found."""
    records = []
    for part in parts:
        if part.coverage is None:  # a shard was lost
            return part
        records.append(part.coverage)
    entries = {entry[:4]: entry for coverage in records for entry in coverage.entries}
    refusal = max(coverage.refusal for coverage in records)
    in_order = tuple(entries[key] for key in sorted(entries))
    return conclude(records[0]._replace(entries=in_order, refusal=refusal))


def conclude(coverage: Coverage) -> Exhaustion:
    settings, bounds = coverage.settings, dict.fromkeys(sharings(coverage.settings), 1)
    spent, limit, obstacle, by_name = 0, ceiling(settings), "", False
    shallow, least_decided = False, settings.exhaust + 1
    for size, sharing, phase, number, outcome in coverage.entries:
        spent += outcome.work
        if spent > limit or (obstacle := outcome.obstacle):
            break
        if outcome.suspect:
            return Exhaustion(None, "it failed on a small game", outcome.suspect, coverage)
        by_name |= outcome.by_name
        least_decided = min(least_decided, size) if outcome.decided else least_decided
        if phase == FINISHED:
            bounds[SHARINGS[sharing]] = size
            shallow |= number < settings.max_depth
    if coverage.refusal or bounds["trees"] < LEAST_SIZE:
        small = f"only games of under {LEAST_SIZE} positions fit within --exhaust and its budget"
        return Exhaustion(None, obstacle or coverage.refusal or small, None, coverage)
    if least_decided > bounds["trees"]:
        none = f"no game of up to {bounds['trees']} positions meets its premises"
        return Exhaustion(None, none, None, coverage)
    reason = obstacle or (_SPENT if bounds["trees"] < settings.exhaust else "")
    claim = f"{settings.success} on {_games(bounds)}, for all {_inputs(coverage, shallow)}"
    if settings.chance == "any":
        claim += ", with equal probabilities and one set of unequal ones"
    if by_name:
        claim += ", with moves named a, b, ... or 0, 1, ... (it looks at their names)"
    if not settings.adapter:
        claim += ", and strings for states" if by_name else ", with strings for states and moves"
    return Exhaustion(claim, reason, None, coverage)


def _games(bounds: dict[Sharing, int]) -> str:
    trees, inner, every = (bounds.get(sharing, 0) for sharing in SHARINGS)
    wordings = (
        (trees > inner, f"every tree of up to {trees}"),
        (inner > every, f"every game of up to {inner} that shares no leaf"),
        (every > 1, f"every game of up to {every}"),
    )
    parts = [words for adds_something, words in wordings if adds_something]
    parts[0] = parts[0].replace(f"up to {trees}", f"up to {trees} positions")
    return _listed(parts, ", and ") + (
        " (with at most one move between two positions)" if inner > 1 else ""
    )


def _inputs(coverage: Coverage, shallow: bool) -> str:
    settings, takes = coverage.settings, coverage.takes
    inputs = ["payoffs"]
    if (takes.depth or settings.claim) and settings.distance == "none":
        inputs.append("evaluations")
    if takes.window and takes_windows(settings):
        inputs.append("windows")
    if takes.oracle:
        inputs.append("perfect oracles")
    for name, kind in takes.variables:
        inputs.append(f"values of {name}" + f" within ±{INTEGERS:,}" * (kind == "int"))
    if takes.depth:
        inputs.append(f"depths up to {'the length of the game' if shallow else settings.max_depth}")
    return _listed(inputs)


def _listed(parts: list[str], last: str = " and ") -> str:
    return last.join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
