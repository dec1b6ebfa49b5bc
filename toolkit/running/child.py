"""A child process that never outlives the checker."""

import fcntl
import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import Any


class Child:
    """A process in a group of its own, so that whatever it starts ends with it."""

    def __init__(self, words: Sequence[str], pass_fds: Sequence[int] = (), **popen: Any) -> None:
        # If this process is killed outright, the pipe closes and SIGIO ends the group.
        watched, lifeline = os.pipe()
        self._lifeline = os.fdopen(lifeline, "wb")
        try:
            self.process: subprocess.Popen[bytes] = subprocess.Popen(
                words, pass_fds=(*pass_fds, watched), start_new_session=True, **popen
            )
            fcntl.fcntl(watched, fcntl.F_SETOWN, -self.process.pid)
            fcntl.fcntl(watched, fcntl.F_SETFL, os.O_ASYNC)
        finally:
            os.close(watched)

    def ending(self) -> str:
        """How a process that has gone quiet ended: `exited with status 3`."""
        try:
            status = self.process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            return "closed its connection"
        if status >= 0:
            return f"exited with status {status}"
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._lifeline.close()
