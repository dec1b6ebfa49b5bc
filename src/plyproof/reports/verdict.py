"""The report of a check: what is wrong, on what, and what to do next; or what was shown."""

from collections.abc import Iterator

from plyproof.core.cases import FULL_WINDOW, Counterexample, ViolationKind
from plyproof.core.result import Status
from plyproof.core.text import number, printable, side
from plyproof.reports.causes import likely_cause
from plyproof.reports.marks import marks
from plyproof.reports.program import draw_fault, faults_of, part_rows
from plyproof.reports.record import CheckRecord
from plyproof.reports.scene import edges_of, strategies_of
from plyproof.reports.tree import draw_tree
from plyproof.spec.game import MIN

HEADLINES: dict[ViolationKind, str] = {
    "wrong-value": "returns the wrong value",
    "suboptimal-move": "plays a move that is not optimal",
    "illegal-move": "plays a move that is not legal",
    "missing-move": "gives no move",
    "window-contract": "breaks the window contract",
    "exception": "raises an exception",
    "hang": "never answers",
    "crash": "ends its process",
    "protocol": "breaks the line protocol",
    "oracle-misuse": "asks the oracle where it has no answer",
    "board-changed": "leaves the board changed",
    "wasted-work": "looks at more than alpha-beta does",
    "false-claim": "is false",
    "disagreement": "does not keep an answer",
}
_LONGEST_LINE = 2_000


def report(result: CheckRecord) -> str:
    lines = (printable(line, _LONGEST_LINE) for line in _lines(result))
    return "\n".join([*lines, *repair_lines(result)])


def repair_lines(result: CheckRecord) -> list[str]:
    """The end of a report. Its diff is not indented, so that it can be given to `patch`."""
    if result.repair:
        repair = result.repair
        return ["", f"  {repair.sentence}", f"  {repair.advice}", "", *repair.diff_lines()]
    return [f"  {printable(result.no_repair, _LONGEST_LINE)}"] if result.no_repair else []


def headline(result: CheckRecord) -> str:
    """The result in a few words."""
    if result.level is None:
        return printable(opening(result), 500)
    short = f", but {result.required} is required" if result.exit_status is Status.SHORT else ""
    missing = sum(check.verdict == "error" for check in result.checks)
    others = f"; no verdict in {missing} of {len(result.checks)} checks" if missing else ""
    limit = f" {result.grounds.limit}" if result.grounds and result.grounds.limit else ""
    return result.level + limit + short + _unjudged(result) + others


def opening(result: CheckRecord) -> str:
    """What follows the target in the report's first line."""
    if result.fault:
        return result.fault.headline
    if result.counterexample:
        return HEADLINES[result.counterexample.violation.kind]
    if result.level:
        return next(iter(result.evidence), result.level) + _unjudged(result)
    return " ".join(result.notes)


def remarks(result: CheckRecord) -> list[str]:
    """The further evidence and the notes, without those that the result's own checks give."""
    if result.verdict == "error":
        return []
    given = {note for check in result.checks for note in check.notes}
    notes = [f"note: {n}" if result.parts else n for n in result.notes if n not in given]
    short = f"no fault was found, but {result.required} is required"
    notes += ["To look for an edit that mends it, add --repair."] * result.repairable
    return [*result.evidence[1:], *notes, *[short] * (result.exit_status is Status.SHORT)]


def _unjudged(result: CheckRecord) -> str:
    parts = [part for part, mark in marks(result).items() if not mark] if result.parts else []
    return f"; {' and '.join(parts)} not judged" if parts else ""


def _lines(result: CheckRecord) -> Iterator[str]:
    yield f"{result.exit_status.name:<5} {result.target}  {opening(result)}"
    if result.verdict == "error":
        return
    if result.checks:
        yield from (f"      {line}" for line in remarks(result))
        for check in result.checks:
            lines = [no_verdict(check)] if check.verdict == "error" else _lines(check)
            yield from (f"  {line}".rstrip() for line in ("", *lines))
    elif result.verdict == "fail":
        yield from (f"  {line}".rstrip() for line in _failure(result))
    else:
        contract = [f"contract: {result.contract}"] if result.contract else []
        yield from (f"      {line}" for line in (*part_rows(result), *remarks(result), *contract))


def no_verdict(check: CheckRecord) -> str:
    return f"No verdict on {check.target}: {opening(check)}"


def _failure(result: CheckRecord) -> Iterator[str]:
    for fault in faults_of(result):
        yield from [] if fault == result.fault else ["", f"It also {fault.headline}:"]
        yield from ["", *draw_fault(fault)]
    if found := result.counterexample:
        guess = likely_cause(found)
        cause = result.origin or (guess and f"Likely cause: {guess}")
        yield from ["", *draw_tree(found), "", *circumstances(found)]
        yield from filter(None, [found.violation.detail, cause])
    else:
        yield from ["", *part_rows(result)]
    yield from remarks(result)
    yield from closing(result)


def closing(result: CheckRecord) -> Iterator[str]:
    """What the solver was held to, and how to see a failure again."""
    if result.contract:
        yield f"Contract: {result.contract}"
    if result.replay:
        yield f"Replay: {result.replay}"


def circumstances(found: Counterexample) -> Iterator[str]:
    case, settings = found.case, found.settings
    if case.earlier and settings.keep == "games":
        yield "It had just solved another game with the same states."
    elif case.earlier:
        starts = ", then ".join(game.start for game in case.earlier)
        yield f"Earlier in this game it searched from {starts}; the saved file has the whole game."
    given = [] if case.depth is None else [f"depth {case.depth}"]
    if case.window and case.window != FULL_WINDOW:
        given.append(f"the window ({number(case.window[0])}, {number(case.window[1])})")
    given += [f"{name} = {value}" for name, value in case.arguments if isinstance(value, int)]
    if given:
        yield f"It was given {' and '.join(given)}."
    if case.preferred:
        named = (f"{move} at {at}" for at, move in edges_of(case.game, case.preferred))
        yield f"Of the optimal moves, its oracle preferred {', '.join(named)}."
    for name, edges in strategies_of(case).items():
        if edges:
            yield f"Its `{name}` plays {', '.join(f'{move} at {at}' for at, move in edges)}."
    if settings.view != "max" and case.mover == MIN:
        yield f"Numbers here are from Max's view; the solver's own are from {side(MIN)}'s."
