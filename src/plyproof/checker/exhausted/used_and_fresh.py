"""Accounts for what a solver keeps from one call to the next."""

from collections.abc import Iterator

from plyproof.checker.exhausted.coverage import LEAST_SIZE
from plyproof.checker.exhausted.explorer import Explorer, Outcome
from plyproof.checker.exhausted.guards.leftovers import Holdings, changes, holdings
from plyproof.checker.exhausted.guards.snapshot import ReachableState
from plyproof.checker.exhausted.guards.watchdog import Watchdog
from plyproof.checker.exhausted.shapes import shapes
from plyproof.checker.exhausted.symbolic.paths import KEEPS_STATE
from plyproof.core.sources import is_users, shorten
from plyproof.games.generated.sketch import Sketch
from plyproof.games.generated.stream import sized
from plyproof.harness.isolation.limits import time_limit
from plyproof.harness.worker.subject import Subject

_WARM_UPS, _THEIR_SIZE = 3, range(10, 40)


class UsedAndFresh:
    """Explores a solver as it is after other games; and also as it was before its first call, if
    a call leaves anything changed. The solver must not have run in this process yet."""

    def __init__(self, subject: Subject) -> None:
        self._subject, self._watchdog = subject, Watchdog(bool(subject.settings.adapter))
        self._snapshot = ReachableState(subject.code)
        self._at_first = holdings(self._snapshot.namespaces, subject.code)
        self._used = Explorer(subject, self._watchdog)
        self._warm_up()
        self._at_rest = self._after_one_case()
        self._fresh = None
        if self._snapshot.has_changed(apart_from=self._watchdog.tallies()):
            self._fresh = Explorer(subject, self._watchdog, self._snapshot.restore)

    def explore(self, shape: Sketch, deepest: int) -> Iterator[Outcome]:
        """As `Explorer.explore`. The sizes that make the level are charged little for that."""
        if self._fresh:
            is_small = len(shape.nodes) <= LEAST_SIZE
            with self._snapshot.borrowed():
                for outcome in self._fresh.explore(shape, deepest):
                    yield outcome._replace(work=outcome.work // 8) if is_small else outcome
        yield from self._used.explore(shape, deepest)

    def objection(self) -> str:
        """Why all that was explored may say nothing of another call. Ask it last."""
        tallies, known = self._watchdog.tallies(), self._snapshot.namespaces
        changed = changes(self._at_rest, self._after_one_case())
        unexplored = not self._fresh and self._snapshot.has_changed(apart_from=tallies)
        self._snapshot.restore()
        changed |= changes(self._at_first, holdings(known, self._subject.code))
        if changed - tallies:
            return f"{KEEPS_STATE}, in `{min(changed - tallies)}`"
        for file, names in self._watchdog.namespaces.items():
            if is_users(file) and not any(names is other for other in known.values()):
                return f"what {shorten(file)} held before the first call is not known"
        return KEEPS_STATE if unexplored else ""

    def _warm_up(self) -> None:
        """It may have things to load, and tables that only a larger game fills."""
        subject, settings = self._subject, self._subject.settings
        for sketch in (
            next(shapes(2, "trees", settings)),
            *sized(settings, _THEIR_SIZE, _WARM_UPS),
        ):
            with time_limit(settings.timeout):
                subject.ask(sketch.case(subject.takes, settings), max_calls=20_000)

    def _after_one_case(self) -> Holdings:
        """What it holds just after one fixed case, which may overwrite what it likes."""
        subject = self._subject
        first = next(shapes(2, "trees", subject.settings))
        self._used.replay(first.case(subject.takes, subject.settings))
        return holdings(self._watchdog.namespaces | self._snapshot.namespaces, subject.code)
