"""Exhausts as many sizes as the budget allows. This runs in the worker process.

Each size and kind of sharing is a stage. Every shard explores the same sample of a stage's
shapes, and so they agree on whether it is affordable. They divide the rest among themselves.
"""

from contextlib import suppress
from time import process_time

from plyproof.checker.exhausted import coverage
from plyproof.checker.exhausted.coverage import (
    FINISHED,
    REST,
    SAMPLE,
    Coverage,
    Entry,
    Exhaustion,
)
from plyproof.checker.exhausted.explorer import Outcome
from plyproof.checker.exhausted.shapes import SHARINGS, shapes
from plyproof.checker.exhausted.used_and_fresh import UsedAndFresh
from plyproof.core.progress import Progress, silent
from plyproof.games.generated.sketch import Sketch
from plyproof.harness.worker.subject import Subject

_SAMPLED = 4  # shapes for each that the last size had; so about a dozen are sampled
_LEAST_GROWTH = 3  # of a stage's work, with one position more
_SHALLOW = 3  # a depth
# For solvers whose work is in compiled code, where it is not counted. It never cuts short the sizes
# that make the level, so it can lower only the bound.
_SECONDS = 20.0


def attempt_exhaustion(
    subject: Subject, shard: tuple[int, int] = (0, 1), progress: Progress = silent
) -> Exhaustion:
    """Shard `(i, n)` takes every n-th shape."""
    record = Coverage(subject.settings, subject.takes)
    if refusal := _only_tested(subject):
        return coverage.conclude(record._replace(refusal=refusal))
    campaign = _Campaign(subject, shard, progress)
    with suppress(_Stop):
        campaign.run()
    refusal = campaign.explorer.objection()
    result = coverage.conclude(record._replace(entries=tuple(campaign.entries), refusal=refusal))
    return result if shard[1] == 1 else result._replace(covered=None)  # only `merge` can tell


def _only_tested(subject: Subject) -> str:
    settings = subject.settings
    if settings.keep != "nothing":
        return "tables that are kept between searches (--keep) are only tested"
    if settings.selective != "none" and subject.takes.depth:
        return "a --selective search is only tested"
    if settings.numbers != "integers" and any(v.kind == "int" for v in subject.takes.variables):
        return f"an `int` beside payoffs that are {settings.numbers} is only tested"
    if settings.types not in ("any", "text"):
        return f"{settings.types} for states and moves are only tested"
    return ""


class _Stop(Exception):
    """The last entry says why."""


class _Campaign:
    def __init__(self, subject: Subject, shard: tuple[int, int], progress: Progress) -> None:
        self.entries: list[Entry] = []
        self._subject, self._settings, self._shard = subject, subject.settings, shard
        self._progress = progress
        self._deadline = process_time() + _SECONDS * coverage.growth(self._settings)
        self.explorer = UsedAndFresh(subject)
        self._shallow = False
        self._unplanned: float = coverage.budget(self._settings)  # the same in every shard
        self._unspent = coverage.ceiling(self._settings)

    def run(self) -> None:
        last = [(0, 0)] * len(coverage.sharings(self._settings))  # shapes and work, a size ago
        for size in range(2, self._settings.exhaust + 1):
            if size == 3 and last and self._subject.takes.depth:
                self._shallow = last[0][1] > 2 * self._shallow_work()
            for sharing, (count, work) in enumerate(last):
                allowance = self._unplanned
                if sharing and size > coverage.LEAST_SIZE:
                    allowance /= 2  # the rest is for larger trees
                done = None
                if _LEAST_GROWTH * work <= allowance:
                    done = self._stage(size, sharing, count // _SAMPLED | 1, allowance)
                if done is None:
                    del last[sharing:]
                    break
                last[sharing] = done

    def _shallow_work(self) -> int:
        """What the games of two positions take without the greater depths."""
        work, deepest = 0, min(_SHALLOW, self._settings.max_depth)
        for shape in shapes(2, "trees", self._settings):
            for path in self.explorer.explore(shape, deepest):
                work += path.work
                if path.obstacle or path.suspect or work > self._unspent:
                    return work
        return work

    def _deepest(self, size: int) -> int:
        """A search that deepens pays for every depth, so it is asked for none past the game."""
        most = self._settings.max_depth
        return min(most, max(size - 1, _SHALLOW)) if self._shallow else most

    def _stage(
        self, size: int, sharing: int, stride: int, allowance: float
    ) -> tuple[int, int] | None:
        """How many shapes there are, and their likely work; None if that is over the allowance."""
        (share, shares), count, sampled = self._shard, 0, 0
        for count, shape in enumerate(shapes(size, SHARINGS[sharing], self._settings), 1):
            if count % stride == (stride + 1) // 2 % stride:
                entry = Entry(size, sharing, SAMPLE, count)
                sampled += self._explore(shape, entry, allowance / stride - sampled)
                if sampled * stride > allowance:
                    self._unplanned -= sampled
                    return None
            self._report(size)
        self._unplanned -= sampled * stride
        for number, shape in enumerate(shapes(size, SHARINGS[sharing], self._settings), 1):
            if number % stride != (stride + 1) // 2 % stride and number % shares == share:
                self._explore(shape, Entry(size, sharing, REST, number), self._unspent)
            self._report(size)
        self.entries.append(Entry(size, sharing, FINISHED, self._deepest(size)))
        return count, sampled * stride

    def _explore(self, shape: Sketch, entry: Entry, allowance: float) -> int:
        """Enters a shape's outcome, and returns its work. Past the allowance, it is unfinished."""
        work, outcome, decided = 0, Outcome(), False
        for outcome in self.explorer.explore(shape, self._deepest(entry.size)):
            work, decided = work + outcome.work, decided or outcome.decided
            is_late = entry.size > coverage.LEAST_SIZE and process_time() > self._deadline
            if is_late and not outcome.suspect:
                outcome = outcome._replace(obstacle="it is too slow for larger games")
            if outcome.suspect or outcome.obstacle or work > min(allowance, self._unspent):
                break
            self._report(entry.size)
        self.entries.append(entry._replace(outcome=outcome._replace(work=work, decided=decided)))
        self._unspent -= work
        if outcome.suspect or outcome.obstacle or self._unspent < 0:
            raise _Stop
        return work

    def _report(self, size: int) -> None:
        self._progress(f"exhausting games of {size} positions")
