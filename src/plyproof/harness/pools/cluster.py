"""An executor for a Dask cluster."""

import logging
import os
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, Executor, Future
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from plyproof.core.errors import UsageError
from plyproof.harness.pools.jobs import run_job
from plyproof.harness.pools.sources import Sources
from plyproof.harness.processes.tasks import TaskProcess

T = TypeVar("T")

# On a worker: the client that each process works for, and the clients that have left.
_running: dict[TaskProcess, str] = {}
_left: set[str] = set()


class Cluster(Executor):
    """Dask runs a job again if its worker dies. `shutdown` ends the jobs that are left."""

    def __init__(self, address: str, inputs: Iterable[Path] = ()) -> None:
        """The workers get the files of `inputs`, and the Python files that those may import."""
        sources = Sources.around(inputs)
        try:
            from distributed import Client
        except ModuleNotFoundError:
            raise UsageError("--cluster needs Dask: install plyproof's `cluster` extra") from None
        # Dask gives its loggers handlers of their own. What is logged is the caller's to choose.
        for name in ("distributed", "distributed.client", "tornado", "tornado.application"):
            log = logging.getLogger(name)
            log.handlers, log.propagate = [logging.NullHandler()], True
        try:
            self._client = Client(address, set_as_default=False)
        except (OSError, ValueError, TypeError, ImportError) as error:
            raise UsageError(f"no Dask scheduler answers at {address}: {error}") from None
        self._sources = self._client.submit(partial(_given, sources), pure=False)  # sent once
        self._executor = self._client.get_executor(pure=False)
        self.workers: int = sum(self._client.nthreads().values())

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        job = partial(_call, partial(fn, *args, **kwargs), os.getcwd(), self._client.id)
        return self._executor.submit(job, self._sources)  # type: ignore[no-any-return]

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        with closing(self._client), suppress(OSError):
            if self._client.status == "running":  # Dask cannot cancel a job that has begun
                self._client.run(_end_jobs, self._client.id, on_error="ignore")


def _given(sources: Sources) -> Sources:
    return sources


def _call(task: Callable[[], T], folder: str, client: str, sources: Sources) -> T:
    """A worker's threads share one current folder and one core, so each job gets a process."""
    with sources.laid_out(folder) as places, TaskProcess() as process:
        _running[process] = client
        try:
            if client in _left:
                raise CancelledError
            return run_job(process, task, *places)
        finally:
            del _running[process]


def _end_jobs(client: str) -> None:
    _left.add(client)
    for process, owner in _running.copy().items():
        if owner == client:
            process.child.kill()
