"""A Python process that runs tasks: both ends of the one loop that every worker and pool uses."""

import socket
import sys
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.reduction import ForkingPickler
from select import POLLIN, poll
from threading import Lock
from time import monotonic
from typing import Any

from plyproof.core.cases import Violation
from plyproof.core.errors import UsageError
from plyproof.core.sources import describe_error
from plyproof.core.text import printable
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.fork_server import Fork
from plyproof.harness.processes.messages import BadMessage, decode, encode

MAX_MESSAGE = 256 << 20  # bytes
_ITEM, _DONE, _USAGE, _ERROR = b"i", b"d", b"u", b"e"  # the first byte of a message
_HEADER = 4  # bytes that give a message's length, as a `Connection` writes them
_CHUNK = 1 << 16
_LONGEST_WAIT = 2_000_000  # seconds: a socket takes little more

_checker: list[Connection] = []  # in the process that serves
_asking = Lock()


class TaskProcess:
    """Tasks go to it pickled. What comes back is not trusted: see `messages`."""

    def __init__(self, env: Mapping[str, str] = {}) -> None:
        """`env` is added to this process's environment."""
        # Unlike a `Connection`, a socket can give up on half a message.
        self._socket, theirs = socket.socketpair()
        with theirs:
            theirs.setblocking(True)  # whatever the default timeout of sockets is
            self.child = Fork(serve, theirs.fileno(), env)
        self._received = bytearray()
        self._send(sys.path, None)

    @property
    def stopped(self) -> bool:
        return self._socket.fileno() < 0

    def stream(
        self, task: Callable[[], Any], hint: Any, seconds: float | None, limit: int = MAX_MESSAGE
    ) -> Generator[Any, None, None]:
        """Starts a task at once, and gives its result or the items that it yields.

        Each must be of the type `hint`, take at most `limit` bytes, and come within `seconds` of
        being waited for. If not, or if the caller leaves early, the process is stopped.
        """
        seconds = seconds and min(seconds, _LONGEST_WAIT)
        self._send(task, seconds)
        return self._replies(hint, seconds, limit)

    def reply(self, value: object, seconds: float) -> None:
        """Answers `ask_checker`."""
        self._send(value, min(seconds, _LONGEST_WAIT))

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

    def _send(self, request: object, seconds: float | None) -> None:
        data = ForkingPickler.dumps(request)
        with suppress(OSError):  # a process that is dead or deaf shows when its replies are read
            self._socket.settimeout(seconds)
            self._socket.sendall(len(data).to_bytes(_HEADER) + data)

    def _replies(self, hint: Any, seconds: float | None, limit: int) -> Generator[Any, None, None]:
        finished = False
        try:
            while (message := self._receive(seconds, limit))[:1] == _ITEM:
                yield decode(message[1:], hint)
            text = decode(message[1:], str)
            finished = True
        except TimeoutError:
            detail = f"It gave no answer in {seconds:.3g} s (see --timeout)."
            raise ProcessLost(Violation("hang", detail)) from None
        except (EOFError, OSError):
            raise ProcessLost(Violation("crash", f"Its process {self.child.ending()}.")) from None
        except BadMessage as error:
            raise broke_protocol(printable(error)) from None
        finally:
            if not finished:
                self.stop()
        if message[:1] == _USAGE:
            raise UsageError(text)
        if message[:1] != _DONE:
            raise ProcessLost(Violation("crash", f"Its process failed with {text}."))

    def _receive(self, seconds: float | None, limit: int) -> bytes:
        deadline = seconds and monotonic() + seconds
        size = int.from_bytes(self._read(_HEADER, deadline))
        if size > limit:
            raise BadMessage(f"over the limit of {limit >> 20} MB")
        return self._read(size, deadline)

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


def only(results: Iterator[Any]) -> Any:
    """The result of a task that gives one."""
    try:
        [result] = results
    except ValueError:
        raise broke_protocol("other than one result") from None
    return result


def ask_checker(question: object) -> Any:
    """For a running task: sends an item, and waits for the reply to it."""
    with _asking:
        _checker[0].send_bytes(_ITEM + encode(question))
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
                    connection.send_bytes(_ITEM + encode(item))
                connection.send_bytes(_DONE + encode(""))
            except UsageError as error:
                connection.send_bytes(_USAGE + encode(str(error)))
            except Exception as error:
                connection.send_bytes(_ERROR + encode(describe_error(error)))
