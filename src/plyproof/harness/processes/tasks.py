"""A Python process that runs tasks: both ends of the one loop that every worker and pool uses.

A task is a function that can be pickled. It returns one result, or yields several.
"""

import socket
import sys
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, closing, suppress
from itertools import islice
from math import inf
from multiprocessing.connection import Connection
from multiprocessing.reduction import ForkingPickler
from select import POLLIN, poll
from threading import Lock
from time import monotonic
from typing import Any, Self, TypeVar

from plyproof.core.cases import Violation
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.sources import describe_error
from plyproof.core.text import printable
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.fork_server import Fork
from plyproof.harness.processes.messages import BadMessage, decode, encode, result_type

T = TypeVar("T")

MAX_MESSAGE = 256 << 20  # bytes
# The first byte of a message.
_RESULT, _PROGRESS, _DONE, _USAGE, _ERROR = b"r", b"p", b"d", b"u", b"e"
_HEADER = 4  # bytes that give a message's length, as a `Connection` writes them
_CHUNK = 1 << 16
_LONGEST_WAIT = 2_000_000  # seconds: a socket takes little more
_PROGRESS_SECONDS = 0.2

# In the process that serves.
_checker: list[Connection] = []
_asking = Lock()
_progress_sent = -inf


class TaskProcess(AbstractContextManager["TaskProcess"]):
    """It runs one task at a time. What comes back is not trusted: see `messages`."""

    def __init__(self) -> None:
        # Unlike a `Connection`, a socket can give up on half a message.
        self._socket, theirs = socket.socketpair()
        with theirs:
            theirs.setblocking(True)  # whatever the default timeout of sockets is
            self.child = Fork(serve, theirs.fileno())
        self._received = bytearray()
        self._seconds: float | None = None
        self._send(sys.path)

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def stopped(self) -> bool:
        return self._socket.fileno() < 0

    def call(
        self, task: Callable[[], T], seconds: float | None, progress: Progress | None = None
    ) -> T:
        """The task's result, of the type that it is declared to return."""
        return self.start(task, result_type(task), seconds).result(progress)  # type: ignore[no-any-return]

    def start(
        self, task: Callable[[], Any], kind: Any, seconds: float | None, limit: int = MAX_MESSAGE
    ) -> Self:
        """Each result must be of the type `kind`, and take at most `limit` bytes. While it is
        waited for, the task may be silent for `seconds`."""
        self._kind, self._limit = kind, limit
        self._seconds = seconds and min(seconds, _LONGEST_WAIT)
        self._send(task)
        return self

    def result(self, progress: Progress | None = None) -> Any:
        """Waits for a task that gives one."""
        with closing(self.results(progress)) as results:
            given = list(islice(results, 2))
        if len(given) != 1:
            raise broke_protocol("other than one result")
        return given[0]

    def results(self, progress: Progress | None = None) -> Generator[Any, None, None]:
        """If the task breaks its terms, or the caller leaves early, the process is stopped."""
        finished = False
        try:
            while True:
                tag, content = self._receive()
                if tag == _RESULT:
                    yield decode(content, self._kind)
                elif tag == _PROGRESS and progress:
                    progress(decode(content, str))
                elif tag in (_DONE, _USAGE, _ERROR):
                    text, finished = decode(content, str), True
                    break
                else:
                    raise BadMessage("a message of another kind")
        except BadMessage as error:
            raise broke_protocol(printable(error)) from None
        finally:
            if not finished:
                self.stop()
        if tag == _USAGE:
            raise UsageError(text)
        if tag == _ERROR:
            raise ProcessLost(Violation("crash", f"Its process failed with {text}."))

    def reply(self, value: object) -> None:
        """Answers `ask_checker`."""
        self._send(value)

    def has_news(self) -> bool:
        """Whether the running task has sent something, or has died."""
        if self.stopped or self._received:
            return True
        news = poll()
        news.register(self._socket, POLLIN)
        return bool(news.poll(0))

    def stop(self) -> None:
        if not self.stopped:
            self.child.close()
            self._socket.close()

    def _send(self, request: object) -> None:
        data = ForkingPickler.dumps(request)
        with suppress(OSError):  # a process that is dead or deaf shows when its replies are read
            self._socket.settimeout(self._seconds)
            self._socket.sendall(len(data).to_bytes(_HEADER) + data)

    def _receive(self) -> tuple[bytes, bytes]:
        deadline = self._seconds and monotonic() + self._seconds
        try:
            size = int.from_bytes(self._read(_HEADER, deadline))
            if size > self._limit:
                raise BadMessage(f"over the limit of {self._limit >> 20} MB")
            message = self._read(size, deadline)
        except TimeoutError:
            detail = f"It gave no answer in {self._seconds:.3g} s (see --timeout)."
            raise ProcessLost(Violation("hang", detail)) from None
        except (EOFError, OSError):
            raise ProcessLost(Violation("crash", f"Its process {self.child.ending()}.")) from None
        return message[:1], message[1:]

    def _read(self, size: int, deadline: float | None) -> bytes:
        while len(self._received) < size:
            # What has arrived is read even past the deadline: a pause of our own accuses no one.
            self._socket.settimeout(deadline and max(deadline - monotonic(), 1e-6))
            if not (chunk := self._socket.recv(_CHUNK)):
                raise EOFError
            self._received += chunk
        data = bytes(self._received[:size])
        del self._received[:size]
        return data


def broke_protocol(how: str) -> ProcessLost:
    return ProcessLost(Violation("protocol", f"Its process sent what was not asked for ({how})."))


def send_progress(news: str) -> None:
    """The `Progress` of a running task. It may be called often, as most calls send nothing."""
    global _progress_sent
    if monotonic() > _progress_sent + _PROGRESS_SECONDS:
        _progress_sent = monotonic()
        _checker[0].send_bytes(_PROGRESS + encode(news))


def ask_checker(question: object) -> Any:
    """For a running task: sends a result, and waits for the reply to it."""
    with _asking:
        _checker[0].send_bytes(_RESULT + encode(question))
        return _checker[0].recv()


def serve(connection: Connection) -> None:
    """Sends each result of a task, and then how the task ended."""
    _checker[:] = [connection]
    with suppress(EOFError):
        sys.path[:] = connection.recv()
        while True:
            request = connection.recv_bytes()
            try:
                results = ForkingPickler.loads(request)()
                for item in results if isinstance(results, Generator) else [results]:
                    connection.send_bytes(_RESULT + encode(item))
                connection.send_bytes(_DONE + encode(""))
            except UsageError as error:
                connection.send_bytes(_USAGE + encode(str(error)))
            except Exception as error:
                connection.send_bytes(_ERROR + encode(describe_error(error)))
