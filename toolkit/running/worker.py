"""The process that holds users' code. It loads one target, then runs tasks on it."""

import os
import resource
import signal
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import NoReturn

from plyproof.core.cases import Answer, Breach, Case
from plyproof.errors import UsageError
from plyproof.running.runner import Limit, Manner
from plyproof.running.subject import Subject
from plyproof.running.targets import describe_error


def serve(connection: Connection) -> None:
    """Sends ("item", x) for each result of a task, then ("done" | "usage" | "error", text)."""
    target, sys.path[:], megabytes = connection.recv()
    with suppress(ValueError):  # a lower limit is in force already
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    loaded: list[object] = []
    subject = None
    while True:
        task, settings, arguments = connection.recv()
        try:
            loaded = loaded or [target.load()]
            if subject is None or subject.settings != settings:
                subject = Subject(loaded[0], settings)
            results = task(subject, *arguments)
            for item in results if isinstance(results, Generator) else [results]:
                connection.send(("item", item))
            connection.send(("done", ""))
        except UsageError as error:
            connection.send(("usage", str(error)))
        except Exception as error:
            connection.send(("error", describe_error(error)))


def answers(
    subject: Subject, cases: Sequence[Case], limits: Sequence[Limit], manner: Manner
) -> Iterator[Answer]:
    """One answer a case, up to the first that was cut short."""
    for case, limit in zip(cases, limits, strict=True):
        if manner.isolated and (child := os.fork()):
            if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
                _end_likewise(status)
            continue
        with time_limit(limit.seconds):
            answer = subject.ask(case, limit.calls, manner.record)
        yield answer
        if manner.isolated:
            os._exit(0)
        if answer.violation:
            return


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises a `Breach` after that much processor time, which a busy machine does not inflate."""

    def interrupt(*_: object) -> None:
        raise Breach("hang", f"It was still running after {seconds:.3g} s (see --timeout).")

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _end_likewise(status: int) -> NoReturn:
    if status < 0:
        os.kill(os.getpid(), -status)
    os._exit(status)


def main() -> None:
    serve(Connection(int(sys.argv.pop())))
