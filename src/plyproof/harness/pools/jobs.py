"""Runs one job of a pool, in the folder that it was sent from."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from plyproof.core.errors import UsageError
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.tasks import TaskProcess

T = TypeVar("T")


def run_job(process: TaskProcess, job: Callable[[], T], folder: str, path: Sequence[str] = ()) -> T:
    """`path` goes before the process's own import path."""
    try:
        process.call(partial(_move_to, folder, path), None)
        return process.call(job, None)
    except ProcessLost as lost:
        raise UsageError(f"the check broke off. {lost}") from None


def _move_to(folder: str, path: Sequence[str]) -> None:
    os.chdir(folder)
    sys.path[:0] = path
