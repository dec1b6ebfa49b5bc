"""A process that runs jobs one after another, each in the folder that it was sent from."""

import os
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection, Pipe
from subprocess import DEVNULL
from typing import TypeVar

from plyproof.errors import UsageError
from plyproof.running.child import Child

T = TypeVar("T")

_START = "from plyproof.gating.process import main; main()"


class JobProcess:
    """It ends with its owner, and so does every solver that it started."""

    def __init__(self) -> None:
        self._connection, theirs = Pipe()
        with theirs:
            self._child = Child(
                [sys.executable, "-P", "-c", _START, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=DEVNULL,
                stdout=DEVNULL,
            )

    @property
    def alive(self) -> bool:
        return self._child.process.poll() is None

    def call(self, task: Callable[[], T], folder: str) -> T:
        try:
            self._connection.send((folder, sys.path))
            self._connection.send(task)
            result, error = self._connection.recv()
        except (EOFError, OSError):
            raise UsageError(f"the process that checked it {self._child.ending()}") from None
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def kill(self) -> None:
        self._child.kill()


def main() -> None:
    connection = Connection(int(sys.argv.pop()))
    while True:
        try:
            folder, sys.path[:] = connection.recv()
            task = connection.recv()
        except EOFError:
            return
        try:
            os.chdir(folder)
            connection.send((task(), None))
        except Exception as error:
            connection.send((None, error))
