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

from plyproof.harness.isolation.file_events import FILE_EVENTS, WRITING, changed_by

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
        # asyncio talks to itself through a pair of Unix sockets.
        if event == "socket.__new__" and arguments[1] != socket.AF_UNIX:
            _refuse("use the network")
        for path, dir_fd in changed_by(event, arguments):
            check(path, dir_fd)

    def checked(function: Callable[..., Any], path: Any, *more: Any, **options: Any) -> Any:
        if function is not real_open or (more[0] if more else options["flags"]) & WRITING:
            check(path, options.get("dir_fd"))
        return function(path, *more, **options)

    watched = {*FILE_EVENTS, *_REFUSED, "socket.__new__"} - ({"os.fork"} if may_fork else set())
    watched.remove("shutil.rmtree")  # each of its steps is refused, which a program may ignore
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
