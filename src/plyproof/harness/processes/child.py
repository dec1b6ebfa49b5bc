"""A child process that never outlives the checker."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any

from plyproof.core.cases import Violation


class ProcessLost(Exception):
    """A child crashed, fell silent, broke its protocol or failed in a task."""

    def __init__(self, violation: Violation) -> None:
        super().__init__(violation.detail)
        self.violation = violation


class Child:
    """A process in a group of its own, so that whatever it starts ends with it."""

    def __init__(self, words: Sequence[str], pass_fds: Sequence[int] = (), **popen: Any) -> None:
        self.process: subprocess.Popen[bytes] = subprocess.Popen(
            words, pass_fds=pass_fds, start_new_session=True, **popen
        )
        # If this process is killed outright, the watcher's input ends, and it kills the group.
        self._watcher = subprocess.Popen(
            ["/bin/sh", "-c", f"read _; kill -s KILL -- -{self.process.pid}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def ending(self) -> str:
        """How a process that has gone quiet ended: `exited with status 3`."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout=1)
        return describe_ending(self.process.returncode)

    def kill(self) -> None:
        kill_group(self.process.pid)
        with self._watcher:
            self._watcher.kill()
        self.process.wait()


def describe_ending(status: int | None) -> str:
    if status is None:
        return "closed its connection"
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"


def kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def python_child(module: str, **popen: Any) -> tuple[Child, Connection]:
    """Runs `serve(connection)` of a module in a new interpreter, and gives the other end."""
    ours, theirs = Pipe()
    with theirs:
        script = (
            f"from multiprocessing.connection import Connection; from {module} import serve; "
            f"serve(Connection({theirs.fileno()}))"
        )
        words, quiet = [sys.executable, "-P", "-c", script], subprocess.DEVNULL
        return Child(words, [theirs.fileno()], stdin=quiet, stdout=quiet, **popen), ours
