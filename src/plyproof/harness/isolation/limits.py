"""Keeps one call of users' code from running for ever, filling memory, or affecting the next."""

import os
import resource
import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, NoReturn, TypeVar

from plyproof.core.cases import StopSolver

T = TypeVar("T")


class Limit(NamedTuple):
    """Past either, one search counts as a hang."""

    seconds: float
    calls: int


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Stops the solver after that much processor time, which a busy machine does not inflate."""

    def interrupt(*_: object) -> None:
        raise StopSolver("hang", f"It was still running after {seconds:.3g} s (see --timeout).")

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def longest_silence(seconds: float) -> float:
    """How long to wait for a call under that `time_limit`: it may sleep, or resist interruption."""
    return 2 * seconds + 1


def limit_memory(megabytes: int) -> None:
    """Of this process, which from now on also leaves no core dump."""
    with suppress(ValueError):  # a lower limit is in force already
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def each_in_a_fork(items: Iterable[T]) -> Iterator[T]:
    """Gives each item to a fresh copy of this process, which ends when it asks for the next."""
    for item in items:
        if not (child := os.fork()):
            yield item
            os._exit(0)
        if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            _end_likewise(status)


def _end_likewise(status: int) -> NoReturn:
    if status < 0:
        os.kill(os.getpid(), -status)
    os._exit(status)
