"""Runs a task on a temporary copy of a program, in a process of its own."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.text import printable
from plyproof.harness.processes.child import Child, python_child
from plyproof.programs.finding.modules import MAX_BYTES, MAX_FILES, entries, files_under
from plyproof.programs.finding.program import Program

MAX_ASSET_BYTES = 5_000_000
_MAX_MESSAGE_BYTES = 100_000_000
_WALL_FACTOR = 20  # on a busy machine, a second of CPU can take many to pass
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONUTF8": "1",
    "PYTHONBREAKPOINT": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "DISPLAY": "",
    "WAYLAND_DISPLAY": "",
}


def run_in_copy(
    program: Program,
    task: str,
    request: dict[str, Any],
    *,
    memory: int,
    seconds: float,
    progress: Progress,
) -> dict[str, Any]:
    """Calls `module:function` as `function(program, request, progress)` on the copy.

    `memory` is in megabytes, and `seconds` are of CPU.
    """
    with copied(program) as (area, copy):
        child, connection = python_child(
            "plyproof.programs.driving.confined",
            env=os.environ | _ENVIRONMENT,
            stderr=subprocess.DEVNULL,
        )
        try:
            path = [os.path.abspath(entry) for entry in sys.path]
            order = [str(area), [str(copy), *program[1:]], task, request, path, memory, seconds]
            connection.send_bytes(json.dumps(order).encode())
            return _result(child, connection, seconds, progress)
        finally:
            child.kill()
            connection.close()


@contextmanager
def copied(program: Program) -> Iterator[tuple[Path, Path]]:
    """A temporary folder, and within it a copy of the program's."""
    files = _files_of(program)
    with _exit_on_sigterm(), TemporaryDirectory(prefix="plyproof-") as temporary:
        area = Path(temporary).resolve()
        copy = area / "copy" / program.folder.name
        _copy(files, program.folder, copy)
        yield area, copy


def _result(
    child: Child, connection: Connection, seconds: float, progress: Progress
) -> dict[str, Any]:
    deadline = time.monotonic() + _WALL_FACTOR * (seconds + 1)
    while connection.poll(max(0, deadline - time.monotonic())):
        try:
            kind, content = json.loads(connection.recv_bytes(_MAX_MESSAGE_BYTES))
        except (EOFError, OSError, ValueError, TypeError):
            ending = child.ending()
            if child.process.returncode == -signal.SIGXCPU:
                ending = f"was stopped after {seconds:g} s of CPU: it may be in an endless loop"
            raise UsageError(f"the program {ending}") from None
        if kind == "result":
            return dict(content)
        if kind == "usage":
            raise UsageError(content)
        if kind == "error":
            raise RuntimeError(content)
        progress(content)
    raise UsageError("the program was stopped, as it did not finish")


def _files_of(program: Program) -> list[Path]:
    modules = [program.folder / module for module in program.modules]
    target = program.folder / program.target
    others = files_under(target) if target.is_dir() else _assets(program.folder, modules)
    return list(dict.fromkeys([*modules, *others]))


def _assets(folder: Path, modules: list[Path]) -> Iterator[Path]:
    """The small files that the modules could name. The folder may hold much else."""
    text = " ".join(module.read_text("utf-8", "replace") for module in modules if _can_read(module))
    words = set(re.findall(r"\w+", text.lower()))
    homes = {parent for module in modules for parent in module.parents}
    pending, size = entries(folder), 0
    for path in pending:
        named = words.issuperset(re.findall(r"\w+", path.stem.lower()))
        if path.is_dir():
            if len(pending) < MAX_FILES and (named or path in homes):
                pending += entries(path)[: MAX_FILES - len(pending)]
        elif (named or path.parent not in homes) and path.resolve().is_relative_to(folder):
            own = path.stat().st_size
            if own <= MAX_ASSET_BYTES and size + own <= MAX_BYTES:
                size += own
                yield path


def _can_read(file: Path) -> bool:
    return os.access(file, os.R_OK) and file.stat().st_size <= MAX_BYTES


def _copy(files: list[Path], folder: Path, copy: Path) -> None:
    copy.mkdir(parents=True)
    for file in filter(_can_read, files):
        there = copy / file.relative_to(folder)
        try:
            there.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, there)
        except OSError as error:
            raise UsageError(f"cannot copy {printable(file)}: {error.strerror}") from None


@contextmanager
def _exit_on_sigterm() -> Iterator[None]:
    """By default SIGTERM would end this process with the copy still there."""
    ours = threading.current_thread() is threading.main_thread()
    if not ours or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
