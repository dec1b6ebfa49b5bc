"""A task that a fresh worker does while the checker gets on with something else."""

from collections.abc import Callable, Iterator
from typing import Any

from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress, silent
from plyproof.core.settings import Settings
from plyproof.core.targets import Target
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.runners.python import PythonRunner

_SILENCE = 120.0  # seconds; each task has a budget of its own, so this is for a hang


class BackgroundTask:
    """The task gives its result, or yields progress in words and then the result.

    If the worker is lost, the result is what `failure` makes of the reason.
    """

    def __init__(
        self,
        target: Target,
        task: Callable[..., Any],
        settings: Settings,
        failure: Callable[[str], Any],
    ) -> None:
        self._runner, self._failure = PythonRunner(target, guarded=True), failure
        self._result: Any = None
        self._news: Iterator[Any] = iter(())
        try:
            self._news = self._runner.stream(task, settings=settings, seconds=_SILENCE)
        except UsageError as error:
            self._result = failure(f"It could not be loaded again: {error}")

    def has_news(self) -> bool:
        return self._result is not None or self._runner.has_news()

    def result(self, progress: Progress = silent) -> Any:
        try:
            while self._result is None:
                if isinstance(news := next(self._news), str):
                    progress(news)
                else:
                    self._result = news
        except (ProcessLost, UsageError) as error:
            self._result = self._failure(str(error))
        self.close()
        return self._result

    def close(self) -> None:
        self._runner.stop()
