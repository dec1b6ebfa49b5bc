"""An executor for this machine's cores."""

import os
import re
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from threading import Lock, get_ident
from typing import Any, TypeVar

from plyproof.core.errors import UsageError
from plyproof.harness.pools.jobs import run_job
from plyproof.harness.processes.tasks import TaskProcess

T = TypeVar("T")


def core_count(asked: int | str) -> int:
    """A number as it was typed. `auto` and 0 mean every core that this process may use."""
    if not re.fullmatch(r"auto|[0-9]{1,3}", str(asked)):
        raise UsageError(f"--jobs takes a number up to 999, or auto, not {asked!r}")
    if asked != "auto" and int(asked):
        return int(asked)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Cores(ThreadPoolExecutor):
    """Each thread waits on a process of its own. Unlike in a `ProcessPoolExecutor`, one that
    dies loses only its own job, and `shutdown` ends the jobs that are still running."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers)
        self.workers = workers
        self._processes: dict[int, TaskProcess] = {}
        self._lock, self._closed = Lock(), False

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return super().submit(self._call, partial(fn, *args, **kwargs), os.getcwd())

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes.values():
                process.child.kill()
        super().shutdown(wait, cancel_futures=cancel_futures)
        for process in self._processes.values():
            process.stop()

    def _call(self, task: Callable[[], T], folder: str) -> T:
        with self._lock:
            if self._closed:
                raise CancelledError
            process = self._processes.get(get_ident())
            if process is None or process.stopped or process.child.status() is not None:
                if process:
                    process.stop()  # whatever it left in its group
                process = self._processes[get_ident()] = TaskProcess()
        return run_job(process, task, folder)
