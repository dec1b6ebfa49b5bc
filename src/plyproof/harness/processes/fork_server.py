"""Starts a worker in milliseconds, as a copy of a server that has made the imports already.

The server never runs users' code, so every copy starts the same. Between the server and each
worker stands a keeper. It tells the checker how the worker ended, and it kills the worker's
group if the checker is killed outright.
"""

import atexit
import gc
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from multiprocessing.reduction import recvfds, sendfds
from subprocess import DEVNULL
from threading import Lock, Thread

from plyproof.harness.processes.child import Child, describe_ending, kill_group, python_child

_PRELOADED = ("plyproof.harness.processes.tasks", "plyproof.harness.worker.main")
_READ_AT_START = ("PYTHON", "LD_", "DYLD_", "LC_", "LANG")  # variables, by how their names begin

_servers: dict[tuple[object, ...], tuple[Child, socket.socket]] = {}
_lock = Lock()


class Fork:
    """A process in a group of its own that runs `main(connection)`, with `theirs` for that."""

    def __init__(self, main: Callable[[Connection], None], theirs: int) -> None:
        self._keeper, its_end = Pipe()
        self._status: int | None = None
        try:
            with its_end:
                sendfds(server(), [its_end.fileno(), theirs])
            self._keeper.send((main, _environment(), os.getcwd()))
            self.pid = int(self._keeper.recv_bytes())
        except EOFError:
            raise OSError("a worker process could not be started") from None

    def status(self, seconds: float = 0) -> int | None:
        """As `Popen.returncode`, after waiting that long at most."""
        with suppress(EOFError, OSError):
            if self._status is None and self._keeper.poll(seconds):
                self._status = int(self._keeper.recv_bytes())
        return self._status

    def ending(self) -> str:
        return describe_ending(self.status(1))

    def kill(self) -> None:
        """Another thread may call this, and leave `close` to the owner."""
        if not self._keeper.closed:
            kill_group(self.pid)

    def close(self) -> None:
        self.kill()
        self.status(1)
        self._keeper.close()


def server() -> socket.socket:
    """Where to ask for a copy. The first call starts the server, and does not wait for it."""
    env = _environment()
    key = os.getpid(), *sorted(item for item in env.items() if item[0].startswith(_READ_AT_START))
    with _lock:
        if key not in _servers or _servers[key][0].process.poll() is not None:
            child, connection = python_child(__name__, env=env, stderr=DEVNULL)
            _servers[key] = child, _as_socket(connection)
            atexit.register(_retire, os.getpid(), *_servers[key])
        return _servers[key][1]


def _environment() -> dict[str, str]:
    # Fixed hashes make runs repeat; one thread keeps NumPy's buffers within the memory limit.
    return {**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


def _retire(owner: int, server: Child, requests: socket.socket) -> None:
    """Waits for it, so that the workers' processor time counts as this process's."""
    requests.close()
    if os.getpid() == owner:
        server.ending()
        server.kill()


def _as_socket(connection: Connection) -> socket.socket:
    with connection:
        own = socket.socket(fileno=os.dup(connection.fileno()))
    own.setblocking(True)  # whatever the default timeout of sockets is
    return own


def serve(connection: Connection) -> None:
    for module in _PRELOADED:
        import_module(module)
    gc.freeze()  # or each copy's collector would touch, and so copy, all of this memory
    requests = _as_socket(connection)
    with suppress(EOFError):
        while True:
            ends = recvfds(requests, 2)
            _in_a_fork(partial(_keep, requests, *ends))
            for end in ends:
                os.close(end)
            _reap(os.WNOHANG)
    _reap(0)
    os._exit(0)


def _keep(requests: socket.socket, checker_end: int, worker_end: int) -> None:
    requests.close()
    os.setsid()
    checker = Connection(checker_end)
    main, env, folder = checker.recv()

    def work() -> None:
        os.setsid()
        with checker:
            checker.send_bytes(b"%d" % os.getpid())
        os.environ.clear()
        os.environ.update(env)
        os.chdir(folder)
        main(Connection(worker_end))

    def report() -> None:
        status = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
        checker.send_bytes(b"%d" % status)

    worker = _in_a_fork(work)
    os.close(worker_end)
    reporter = Thread(target=report)
    reporter.start()
    with suppress(EOFError, OSError):
        checker.recv_bytes()
    kill_group(worker)
    reporter.join()


def _in_a_fork(job: Callable[[], None]) -> int:
    if pid := os.fork():
        return pid
    try:
        job()
    finally:
        os._exit(1)


def _reap(options: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass
