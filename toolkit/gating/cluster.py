"""An executor for a Dask cluster."""

import logging
import os
import socket
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, TypeVar

from plyproof.errors import UsageError
from plyproof.gating.process import JobProcess

T = TypeVar("T")


class Cluster(Executor):
    """Dask runs a job again if its worker dies. `shutdown` withdraws the jobs that are left."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ModuleNotFoundError:
            raise UsageError("--cluster needs Dask: install plyproof's `cluster` extra") from None
        # Each failure reaches the report; Dask's log would repeat it as a traceback.
        for library in ("distributed", "tornado"):
            logging.getLogger(library).setLevel(logging.CRITICAL + 1)
        try:
            self._client = Client(address, set_as_default=False)
        except (OSError, ValueError, TypeError, ImportError) as error:
            raise UsageError(f"no Dask scheduler answers at {address}: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self.workers: int = sum(self._client.nthreads().values())

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        job = partial(_call, partial(fn, *args, **kwargs), os.getcwd())
        return self._executor.submit(job)  # type: ignore[no-any-return]

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self._client.close()


def _call(task: Callable[[], T], folder: str) -> T:
    """A worker's threads share one current folder and one core, so each job gets a process."""
    if not os.path.isdir(folder):
        raise UsageError(
            f"the cluster's worker {socket.gethostname()} has no folder {folder}. "
            "Workers need the solvers' files at the same paths."
        )
    process = JobProcess()
    try:
        return process.call(task, folder)
    finally:
        process.kill()
