"""The edits that are still to be tried. One that uncovers another fault may get a second."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, islice

from plyproof.checker.repair.candidates import Blame, Candidate, Suspects
from plyproof.checker.repair.source import Change
from plyproof.programs.finding import Program

LIKELY = 2.75  # the highest cost of an edit that is tried unasked, or is one of several
_MAX_LEADS, _AFTER_A_LEAD = 6, 8  # edits that are followed up, and the edits that follow each
_FURTHER = 0.25  # added to the cost, for each edit after the first


class Agenda:
    """Gives each edited text once, the cheapest first."""

    def __init__(
        self, program: Program, suspects: Suspects, keep_rules: bool, highest_cost: float
    ) -> None:
        self._program, self._keep_rules, self._highest_cost = program, keep_rules, highest_cost
        self._pending: list[tuple[float, int, Candidate]] = []
        self._order, self._leads = count(), count()
        # For each edit, the lines of the original whose faults it is meant to mend.
        self._aims = defaultdict[tuple[Change, ...], set[object]](lambda: {suspects.blame.place})
        for candidate in suspects.edited(keep_rules, highest_cost):
            self._add(candidate)

    def __iter__(self) -> Iterator[Candidate]:
        seen = set()
        while self._pending:
            candidate = heappop(self._pending)[-1]
            source, text = candidate.source, candidate.text
            if hash(text) not in seen and text != source.text and source.is_python(text):
                seen.add(hash(text))
                yield candidate

    def follow_up(self, first: Candidate, blame: Blame) -> None:
        """After that edit the check blames this. A crash is more likely the edit's own doing."""
        if first.cost > 2 * LIKELY or blame.kind in ("exception", "hang") or not blame.place:
            return
        file, line = blame.place
        old_line = first.original_line(line) if file == first.source.path else None
        aims = self._aims[first.changes]
        if not old_line or (file, old_line) in aims or next(self._leads) >= _MAX_LEADS:
            return
        edits = Suspects(self._program, blame, after=first).edited(self._keep_rules, LIKELY)
        likely = (edit for edit in edits if edit.source.path == file)
        for second in islice(filter(None, map(first.before_it, likely)), _AFTER_A_LEAD):
            cost, both = first.cost + second.cost + _FURTHER, first.changes + second.changes
            self._add(second._replace(cost=cost))  # so that no needless edit is offered with it
            self._add(second._replace(cost=cost, changes=both))
            self._aims[both] = aims | {(file, old_line)}

    def _add(self, candidate: Candidate) -> None:
        if candidate.cost <= self._highest_cost:
            heappush(self._pending, (candidate.cost, next(self._order), candidate))
