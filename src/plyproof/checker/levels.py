"""Tests a solver, climbs to the strongest level that it can, and says why it stopped."""

from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import Any

from plyproof.checker.exhausted.coverage import LEAST_SIZE, Exhaustion, merge
from plyproof.checker.exhausted.task import ExhaustionTask
from plyproof.checker.proved.task import ProofTask
from plyproof.checker.tested.batches import BatchTester
from plyproof.checker.tested.examiner import Examiner, Suspect
from plyproof.checker.tested.first_calls import try_first_calls
from plyproof.checker.tested.probes import probe
from plyproof.checker.tested.run import WORK_AHEAD_AFTER, Tested, find_fault
from plyproof.core.cases import Counterexample
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.settings import Level, Settings
from plyproof.core.targets import Target
from plyproof.core.text import count
from plyproof.games.generated.stream import provenance, stream
from plyproof.harness.runners.python import PythonRunner
from plyproof.reports.contract import contract
from plyproof.reports.result import CheckResult

_SHARDS = 16


def examine(
    examiner: Examiner, suspect: Suspect | None, executor: Executor | None, progress: Progress
) -> Counterexample | CheckResult:
    """A failure that is shrunk and confirmed, or else a pass at the highest level reached."""
    with Ladder(examiner, executor) as ladder:
        tested = find_fault(examiner, suspect, progress, ladder.work_ahead)
        if isinstance(tested, Counterexample):
            return tested
        return ladder.climb(_passed(examiner, tested), tested.isolated, progress)


def passes(examiner: Examiner, positions: int, progress: Progress) -> bool:
    """Whether it is proved, or else passes all the tests and every game of so many positions.

    This is quicker than `examine`: it shrinks nothing, and a proof ends the tests.
    """
    examiner.runner.stop()
    size = min(examiner.settings.exhaust, max(positions, LEAST_SIZE))
    examiner, suspect = probe(examiner.under(exhaust=size))
    if suspect:
        return False
    tester = BatchTester(examiner, stream(examiner.settings), examiner.settings.games)
    with Ladder(examiner, None) as ladder:
        suspect = tester.run(lambda tested: tested >= WORK_AHEAD_AFTER and ladder.work_ahead())
        if suspect or not tester.tested:
            return False
        if (first := try_first_calls(examiner, progress)).found or first.suspect:
            return False
        return ladder.work_ahead() or not ladder.has_small_fault(progress)


class Ladder(ExitStack):
    """The levels above `tested`, for one solver. Each attempt has a fresh process."""

    def __init__(self, examiner: Examiner, executor: Executor | None) -> None:
        super().__init__()
        self._examiner, self._executor, runner = examiner, executor, examiner.runner
        self._settings = examiner.settings
        self._target = runner.target if isinstance(runner, PythonRunner) else None
        self._started: dict[Level, ExhaustionTask | ProofTask] = {}

    def work_ahead(self) -> bool:
        """Lets the prover work while the tests go on, and exhaustion once it has given up.

        Says whether there is a proof yet.
        """
        if self._target is None or self._settings.up_to == "tested":
            return False
        if self._settings.up_to == "proved":
            proof = self._start("proved", self._target)
            if not proof.has_news():
                return False
            if proof.result().proved:
                return True
        if not self._executor:
            self._start("exhausted", self._target)
        return False

    def has_small_fault(self, progress: Progress) -> bool:
        """Whether exhaustion finds one."""
        if self._target is None or self._settings.up_to == "tested":
            return False
        return self._exhaust(self._target, progress).suspect is not None

    def climb(
        self, result: CheckResult, isolated: bool, progress: Progress
    ) -> Counterexample | CheckResult:
        """The result at the level that was reached, or a counterexample that testing missed."""
        if self._settings.up_to == "tested":
            return result
        if self._target is None:
            return _noting(result, "not exhausted or proved: those levels need a solver in Python")
        if isolated:
            return _noting(result, "not exhausted or proved: its answers depend on earlier calls")
        self._examiner.runner.stop()
        if self._settings.up_to == "proved":
            progress("proving")
            proof = self._start("proved", self._target)
            if not (proof.has_news() or self._executor):
                self._start("exhausted", self._target)  # on the core that the tests have left
            attempt = proof.result()
            if grounds := attempt.grounds:
                result = replace(result, grounds=grounds, notes=(*result.notes, *grounds.notes()))
                return _raised(result, "proved", grounds.claim(self._settings.success))
            result = _noting(result, f"not proved: {attempt.reason}")
        progress("trying every small game")
        outcome = self._exhaust(self._target, progress)
        if outcome.suspect:
            progress("confirming a failure in a fresh process")
            reason = "not exhausted: it acts differently on symbolic payoffs and on plain numbers"
            return self._examiner.confirm(outcome.suspect) or _noting(result, reason)
        if outcome.covered is None:
            return _noting(result, f"not exhausted: {outcome.reason}")
        if outcome.reason:
            result = _noting(result, f"not exhausted further: {outcome.reason}")
        return _raised(result, "exhausted", outcome.covered)

    def _start(self, level: Level, target: Target) -> Any:
        """Starts the attempt at a level, unless it is under way."""
        if level not in self._started:
            start: Any = ProofTask if level == "proved" else ExhaustionTask
            self._started[level] = self.enter_context(closing(start(target, self._settings)))
        return self._started[level]

    def _exhaust(self, target: Target, progress: Progress) -> Exhaustion:
        if not self._executor:
            return merge([self._start("exhausted", target).result(progress)])
        shards = [(index, _SHARDS) for index in range(_SHARDS)]
        return merge(self._executor.map(partial(_shard, target, self._settings), shards))


def _shard(target: Target, settings: Settings, shard: tuple[int, int]) -> Exhaustion:
    with closing(ExhaustionTask(target, settings, shard)) as task:
        return task.result()


def _passed(examiner: Examiner, tested: Tested) -> CheckResult:
    settings, games = examiner.settings, count(tested.games, "generated game")
    if tested.unmet or not tested.games:
        which = "met its premises" if settings.claim else f"{settings.against} answered"
        if not tested.games:
            tried = count(tested.unmet, "generated game")
            raise UsageError(f"nothing was shown: of {tried}, there is none that {which}")
        games += f" that {which}, of {tested.games + tested.unmet:,}"
    return CheckResult(
        target=examiner.runner.label,
        verdict="pass",
        level="tested",
        required=settings.require,
        contract=contract(examiner.takes, settings),
        evidence=(f"tested: no fault on {games} {provenance(settings)}",),
        notes=tested.notes,
        games=tested.games,
        returns=settings.returns,
    )


def _raised(result: CheckResult, level: Level, claim: str) -> CheckResult:
    return replace(result, level=level, evidence=(f"{level}: {claim}", *result.evidence))


def _noting(result: CheckResult, note: str) -> CheckResult:
    return replace(result, notes=(*result.notes, note))
