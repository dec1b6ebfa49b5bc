"""One attempt at exhaustion, in a fresh worker."""

from plyproof.checker.exhausted.attempt import attempt_exhaustion
from plyproof.checker.exhausted.coverage import Exhaustion
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress, silent
from plyproof.core.settings import Settings
from plyproof.core.targets import Target
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.tasks import send_progress
from plyproof.harness.runners.python import PythonRunner

_HANG_SECONDS = 120.0  # the attempt bounds its own work, so this only guards against a hang


class ExhaustionTask:
    """It starts at once, and works while the caller does something else."""

    def __init__(self, target: Target, settings: Settings, shard: tuple[int, int] = (0, 1)) -> None:
        self._runner = PythonRunner(target, guarded=True)
        self._result: Exhaustion | None = None
        try:
            self._process = self._runner.start(
                attempt_exhaustion, shard, send_progress, settings=settings, seconds=_HANG_SECONDS
            )
        except UsageError as error:
            self._result = _stopped(f"It could not be loaded again: {error}")

    def result(self, progress: Progress = silent) -> Exhaustion:
        try:
            self._result = self._result or self._process.result(progress)
        except (ProcessLost, UsageError) as error:
            self._result = _stopped(error)
        self.close()
        return self._result

    def close(self) -> None:
        self._runner.stop()


def _stopped(reason: object) -> Exhaustion:
    return Exhaustion(covered=None, reason=f"the attempt stopped. {reason}")
