"""One attempt at a proof, across two processes.

The solver's process describes the solver. The prover's process, where no code of the user's can
replace the prover or z3, proves what was described. Then the solver runs on some small games.
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from types import FrameType
from typing import Any

from plyproof.checker.proved.result import Attempt
from plyproof.checker.proved.snapshot import describe
from plyproof.core.errors import UsageError
from plyproof.core.grounds import Line
from plyproof.core.judge import judge
from plyproof.core.settings import Settings
from plyproof.core.sources import shorten
from plyproof.core.targets import Target
from plyproof.games.generated.tiny import tiny
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.tasks import TaskProcess
from plyproof.harness.runners.python import PythonRunner
from plyproof.harness.worker.subject import Subject

_TRIAL_GAMES = 200
_HANG_SECONDS = 600  # the prover bounds its own work, so this only guards against a hang


class ProofTask:
    """It starts at once, and works while the caller does something else."""

    def __init__(
        self, target: Target, settings: Settings, explain: bool = False, write: bool = False
    ) -> None:
        self._solver, self._prover = PythonRunner(target), TaskProcess()
        self._settings = settings
        self._result: Attempt | None = None
        try:
            solver = self._ask(describe)
            address = "" if target.pickled else self._solver.label
            task = partial(_attempt, solver, address, settings, explain, write)
            self._prover.start(task, Attempt, _HANG_SECONDS)
        except (ProcessLost, UsageError) as error:
            self._result = Attempt(reason=f"the solver could not be read. {error}")

    def has_news(self) -> bool:
        return self._result is not None or self._prover.has_news()

    def result(self) -> Attempt:
        try:
            self._result = self._result or self._tried(self._prover.result())
        except (ProcessLost, UsageError) as error:
            self._result = Attempt(reason=f"the prover stopped. {error}")
        self.close()
        return self._result

    def close(self) -> None:
        self._solver.stop()
        self._prover.stop()

    def _tried(self, attempt: Attempt) -> Attempt:
        if attempt.grounds and (reason := self._ask(contradiction, attempt.grounds.never_run)):
            return Attempt(reason=f"{reason}, so the proof is not accepted")
        return attempt

    def _ask(self, task: Callable[..., Any], *arguments: object) -> Any:
        return self._solver.call(task, *arguments, settings=self._settings, seconds=_HANG_SECONDS)


def _attempt(*arguments: Any) -> Attempt:
    from plyproof.checker.proved.attempt import attempt_proof  # only that process loads z3

    return attempt_proof(*arguments)


def contradiction(subject: Subject, never_run: tuple[Line, ...]) -> str:
    """Holds the translation against Python, on a few games: it must allow what really happens."""
    files, reached = {file for file, _ in never_run}, set[Line]()

    def trace(frame: FrameType, event: str, _: object) -> Callable[..., Any] | None:
        if event == "line":
            reached.add((frame.f_code.co_filename, frame.f_lineno))
        return trace if frame.f_code.co_filename in files else None

    for sketch in islice(tiny(subject.settings), _TRIAL_GAMES):
        case, tracer = sketch.case(subject.takes, subject.settings), sys.gettrace()
        sys.settrace(trace if files else tracer)
        try:
            answer = subject.ask(case, max_calls=1_000_000)
        finally:
            sys.settrace(tracer)
        if judge(case, answer, subject.settings):
            return "the solver failed on a small game"
    for file, line in sorted(reached.intersection(never_run)):
        return f"{shorten(file)}:{line} is reached, though not in the prover's model"
    return ""
