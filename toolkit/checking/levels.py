"""After testing, climbs to the strongest level that it can, and says why it stopped."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from plyproof.checking.examiner import Examiner
from plyproof.checking.hunt import Progress
from plyproof.checking.result import CheckResult
from plyproof.core.cases import Counterexample
from plyproof.core.settings import Level, Settings
from plyproof.errors import UsageError
from plyproof.running.python_runner import PythonRunner, WorkerLost
from plyproof.running.subject import Subject
from plyproof.running.targets import Target

if TYPE_CHECKING:
    from plyproof.exhausting.attempt import Exhaustion

_SHARDS = 16
_SILENCE = 120.0  # seconds; both attempts have budgets of their own, so this is for a hang


class Ladder:
    """The levels above `tested`, for one solver. Each attempt has a fresh process."""

    def __init__(self, examiner: Examiner) -> None:
        self._examiner, runner = examiner, examiner.runner
        self._prover = PythonRunner(runner.target) if isinstance(runner, PythonRunner) else None
        self._proof: Iterator[str | None] | None = None

    def start_proof(self) -> None:
        """Lets the prover work while the tests go on."""
        settings = self._examiner.settings
        if self._prover and self._proof is None and settings.up_to == "proved":
            try:
                self._proof = self._prover.stream(
                    _try_to_prove, settings=settings, seconds=_SILENCE
                )
            except UsageError as error:
                self._proof = iter([f"it could not be loaded a second time. {error}"])

    def climb(
        self, result: CheckResult, executor: Executor | None, progress: Progress
    ) -> Counterexample | CheckResult:
        """The result at the level that was reached, or a counterexample that testing missed."""
        examiner, settings = self._examiner, self._examiner.settings
        if settings.up_to == "tested":
            return result
        if self._prover is None:
            return _noting(result, "not exhausted or proved: those levels need a solver in Python")
        if examiner.isolated:
            return _noting(result, "not exhausted or proved: its answers depend on earlier calls")
        examiner.runner.stop()
        if settings.up_to == "proved":
            progress("proving")
            if (obstacle := self._obstacle_to_proof()) is None:
                return _raised(result, "proved", "right on every finite game of the domain")
            result = _noting(result, f"not proved: {obstacle}")
        outcome = _exhaust(self._prover.target, settings, executor, progress)
        if outcome.suspect:
            progress("confirming a failure in a fresh process")
            reason = "not exhausted: it acts differently on symbolic payoffs and on plain numbers"
            return examiner.confirm(outcome.suspect) or _noting(result, reason)
        if outcome.covered is None:
            return _noting(result, f"not exhausted: {outcome.reason}")
        if outcome.reason:
            result = _noting(result, f"not exhausted further: {outcome.reason}")
        return _raised(result, "exhausted", outcome.covered)

    def close(self) -> None:
        if self._prover:
            self._prover.stop()

    def _obstacle_to_proof(self) -> str | None:
        self.start_proof()
        try:
            [obstacle] = self._proof or ["the prover did not start"]
        except (WorkerLost, UsageError) as error:
            return f"the prover stopped. {error}"
        return obstacle


def _try_to_prove(subject: Subject) -> str | None:
    from plyproof.proving.attempt import attempt_proof  # only the worker waits for z3 to load

    attempt = attempt_proof(subject)
    return None if attempt.proved else attempt.reason


def _exhaust(
    target: Target, settings: Settings, executor: Executor | None, progress: Progress
) -> "Exhaustion":
    from plyproof.exhausting.attempt import merge

    progress("trying every small game")
    if executor is None:
        return _exhaust_shard(target, settings, (0, 1), progress)
    shards = [(index, _SHARDS) for index in range(_SHARDS)]
    return merge(list(executor.map(partial(_exhaust_shard, target, settings), shards)))


def _exhaust_shard(
    target: Target, settings: Settings, shard: tuple[int, int], progress: Progress = lambda _: None
) -> "Exhaustion":
    from plyproof.exhausting.attempt import Exhaustion, attempt_exhaustion

    with closing(PythonRunner(target)) as runner:
        try:
            for news in runner.stream(
                attempt_exhaustion, shard, settings=settings, seconds=_SILENCE
            ):
                if isinstance(news, Exhaustion):
                    return news
                progress(news)
        except (WorkerLost, UsageError) as error:
            return Exhaustion(covered=None, reason=f"the attempt stopped. {error}", suspect=None)
    raise AssertionError("an attempt ends with its result")


def _raised(result: CheckResult, level: Level, claim: str) -> CheckResult:
    return replace(result, level=level, evidence=(f"{level}: {claim}", *result.evidence))


def _noting(result: CheckResult, note: str) -> CheckResult:
    return replace(result, notes=(*result.notes, note))
