"""`plyproof.trace`."""

from collections import Counter
from pathlib import Path

from plyproof.auditor.calls.bounds import KnownBounds
from plyproof.auditor.calls.gaps import claim_in_words, gap_in, limits_in_words
from plyproof.auditor.calls.log import FORMAT, BadLine, Event, Header, read
from plyproof.auditor.calls.result import TraceResult, Unjustified
from plyproof.auditor.calls.warnings import Warnings
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress, silent
from plyproof.core.text import count, number


def trace(file: str | Path, *, progress: Progress = silent) -> TraceResult:
    """Checks that each return in a search log follows from the calls below it or before it.

    A log that is malformed or cut short raises `UsageError`, unless an unjustified return comes
    before the damage: then that is reported, with the damage as a note.
    """
    review, notes = _Review(), []
    try:
        review.read(Path(file), progress)
    except UsageError as error:
        if review.first is None:
            raise
        notes.append(f"checked only up to {error}")
    if review.aborted:
        notes.append(f"aborted, and so not judged: {count(review.aborted, 'call')}")
    notes += review.warnings.notes()
    return TraceResult(
        target=str(file),
        calls=review.calls,
        unjustified=review.unjustified,
        first=review.first,
        assumed=dict(review.assumed.most_common()),
        notes=tuple(notes),
    )


class _Review:
    def __init__(self) -> None:
        self.calls = self.unjustified = self.aborted = self._line = 0
        self.first: Unjustified | None = None
        self.assumed, self.warnings = Counter[str](), Warnings()
        self._known = KnownBounds(Header(FORMAT, "mover"), self.assumed, self.warnings)

    def read(self, path: Path, progress: Progress) -> None:
        try:
            for self._line, record in read(path):
                if isinstance(record, Header):
                    self._expect_end()
                    self._known = KnownBounds(record, self.assumed, self.warnings)
                else:
                    self._take(record)
                    progress(count(self.calls, "call"))
            self._expect_end()
        except BadLine as error:
            raise UsageError(f"{path}:{self._line}: {error}") from None
        if not self.calls:
            raise UsageError(f"{path} holds no finished call")

    def _take(self, events: list[Event]) -> None:
        known, first = self._known, self._line
        for self._line, event in enumerate(events, first):
            value = event.exit
            if value is None and event.enter is not None:
                known.enter(event, self._line)
            elif value is None or event.enter is not None or event.abort or not known.calls:
                self._take_other(event)
            else:
                self.calls += 1
                if not (justified := known.judge(event, value)):
                    self.unjustified += 1
                    self.first = self.first or _describe(known, value, self._line)
                known.close(justified)

    def _take_other(self, event: Event) -> None:
        """An event that is no entry and no return."""
        calls = self._known.calls
        if event.enter is not None:
            raise BadLine('"enter" and "exit" need a line each')
        if event.exit is None and event.assume is None and not event.abort:
            raise BadLine('expected "enter", "exit", "assume" or "abort", and not null')
        if not calls:
            raise BadLine('no call is open: each "exit" needs its own "enter"')
        if event.assume is not None:
            calls[-1].guess = event.assume
        if event.abort:
            self.aborted += 1
            calls.pop()

    def _expect_end(self) -> None:
        if calls := self._known.calls:
            raise BadLine(
                f"the log is cut short, with {count(len(calls), 'call')} still open (the last from "
                f"line {calls[-1].line}). Flush the log, and write an exit at every return"
            )


def _describe(known: KnownBounds, value: float, line: int) -> Unjustified:
    call, gap = known.calls[-1], gap_in(known, " (line {})".format)
    return Unjustified(
        line=line,
        path=tuple((step.line, step.entry.move, step.entry.enter) for step in known.calls),
        depth=call.entry.depth,
        window=(call.entry.alpha, call.entry.beta),
        value=value,
        leaned_on=gap.earlier.line if gap.earlier else None,
        explanation=(
            f"The last of these calls had {limits_in_words(call, call.sign)}.",
            f"It returned {number(value)}, which claims {claim_in_words(call)}.",
            gap.reason,
        ),
    )
