"""A process that runs jobs one after another, each in the folder that it was sent from."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from plyproof.core.errors import UsageError
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.messages import result_type
from plyproof.harness.processes.tasks import TaskProcess, only

T = TypeVar("T")


class JobProcess(TaskProcess):
    """It ends with its owner, and so does every solver that it started."""

    @property
    def alive(self) -> bool:
        return not self.stopped and self.child.status() is None

    def call(self, task: Callable[[], T], folder: str, path: Sequence[str] = ()) -> T:
        """`path` goes before the process's own import path."""
        results = self.stream(partial(_in_folder, folder, path, task), result_type(task), None)
        try:
            return only(results)  # type: ignore[no-any-return]
        except ProcessLost as lost:
            raise UsageError(f"the check broke off. {lost}") from None


def _in_folder(folder: str, path: Sequence[str], task: Callable[[], T]) -> T:
    os.chdir(folder)
    sys.path[:0] = path
    return task()
