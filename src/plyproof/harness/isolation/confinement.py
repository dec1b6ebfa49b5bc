"""Refuses someone's program the network, other processes, and writes outside one folder.

This guards against accidents. Code that means harm can get round an audit hook.
"""

import _posixsubprocess
import io
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# For each audit event, where its paths and their `dir_fd` stand among the arguments.
_CHANGES: dict[str, list[tuple[int, int | None]]] = {
    "os.chflags": [(0, None)],
    "os.chmod": [(0, 2)],
    "os.chown": [(0, 3)],
    "os.link": [(0, 2), (1, 3)],
    "os.mkdir": [(0, 2)],
    "os.remove": [(0, 1)],
    "os.removexattr": [(0, None)],
    "os.rename": [(0, 2), (1, 3)],
    "os.rmdir": [(0, 1)],
    "os.setxattr": [(0, None)],
    "os.symlink": [(1, 2)],
    "os.truncate": [(0, None)],
    "os.utime": [(0, 3)],
    "sqlite3.connect": [(0, None)],
}
_NETWORK = "bind connect getaddrinfo gethostbyaddr gethostbyname getnameinfo sendmsg sendto"
_PROCESSES = "exec fork forkpty kill killpg posix_spawn spawn system"
_REFUSED = {f"socket.{name}": "use the network" for name in _NETWORK.split()}
_REFUSED |= {f"os.{name}": "start or signal a process" for name in _PROCESSES.split()}


def confine(area: str, *, may_fork: bool = False) -> None:
    """From now on this process writes only within `area`. A worker forks itself, and must."""
    home = tempfile.tempdir = tempfile.mkdtemp(dir=area)
    os.environ.update(HOME=home, TMPDIR=home, PWD=os.getcwd())

    def check(path: Any, dir_fd: int | None = None) -> None:
        real = "an open file" if isinstance(path, int) else _real_path(path, dir_fd)
        if real != os.devnull and not real.startswith(area + os.sep):
            _refuse(f"change {real}, which is outside its folder")

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in watched:
            return
        if event in _REFUSED:
            _refuse(_REFUSED[event])
        elif event == "socket.__new__":
            if arguments[1] != socket.AF_UNIX:  # asyncio talks to itself through a pair of those
                _refuse("use the network")
        elif event == "open":
            if arguments[2] & _WRITING and not isinstance(arguments[0], int):
                check(arguments[0])
        elif not (event == "os.truncate" and isinstance(arguments[0], int)):
            for path, dir_fd in _CHANGES[event]:
                check(arguments[path], None if dir_fd is None else arguments[dir_fd])

    def checked(function: Callable[..., Any], path: Any, *more: Any, **options: Any) -> Any:
        if function is not real_open or (more[0] if more else options["flags"]) & _WRITING:
            check(path, options.get("dir_fd"))
        return function(path, *more, **options)

    watched = {*_CHANGES, *_REFUSED, "socket.__new__", "open"} - (
        {"os.fork"} if may_fork else set()
    )
    real_open = os.open
    for name in ("open", "mkfifo", "mknod"):  # their events lack `dir_fd`, or they have none
        setattr(os, name, partial(checked, getattr(os, name)))
    vars(os).update(system=lambda command: 0)
    vars(subprocess).update(Popen=_NoProcess, _fork_exec=None)
    vars(_posixsubprocess).update(fork_exec=lambda *_: _refuse("start a process"))
    sys.addaudithook(audit)


def _real_path(path: Any, dir_fd: int | None) -> str:
    name = os.fsdecode(path)
    if name.startswith("file:"):  # as SQLite reads it
        name = name.removeprefix("file:").partition("?")[0]
    if dir_fd is None or dir_fd < 0:
        return str(os.path.realpath(name))
    here = os.getcwd()
    os.fchdir(dir_fd)
    try:
        return str(os.path.realpath(name))
    finally:
        os.chdir(here)


def _refuse(action: str) -> NoReturn:
    raise PermissionError(f"a program that is being checked may not {action}")


class _NoProcess(subprocess.Popen[Any]):
    """Has ended well and said nothing, so that clearing the screen is harmless."""

    def __init__(self, args: Any, *_: Any, **options: Any) -> None:
        text = any(options.get(name) for name in ("text", "universal_newlines", "encoding"))
        stream = io.StringIO if text else io.BytesIO
        self.args, self.returncode, self.pid = args, 0, -1
        self.stdin, self.stdout, self.stderr = stream(), stream(), stream()
        self._nothing = stream().read()

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
        return self._nothing, self._nothing

    def wait(self, timeout: float | None = None) -> int:
        return 0
