"""Tells users' code from Python's and the checker's own, and names places in it."""

import sysconfig
from functools import cache
from pathlib import Path
from traceback import format_exception_only, walk_stack, walk_tb

from plyproof.core.text import printable

OWN_FOLDER = str(Path(__file__).parent.parent) + "/"
_PYTHON = (sysconfig.get_path("stdlib") + "/", "<frozen ")
_pinned: list[Path] = []


@cache
def is_foreign(file: str) -> bool:
    if file.startswith(OWN_FOLDER):
        return False
    return "-packages/" in file or not file.startswith(_PYTHON)


def is_users(file: str | None) -> bool:
    """Whether it is a file of code that is neither Python's, nor plyproof's, nor installed."""
    return bool(file and is_foreign(file) and "-packages/" not in file and file[0] != "<")


def is_library(folder: str) -> bool:
    """Whether an entry of the import path is Python's own, or holds installed packages."""
    return "-packages/" in f"{folder}/" or f"{folder}/".startswith(_PYTHON)


def at(file: str, line: int | None) -> str:
    return f" ({shorten(file)}:{line})"


def solver_line() -> str:
    """Where the solver is now, to end a sentence with; nothing if it is not running."""
    for frame, line in walk_stack(None):
        if is_foreign(file := frame.f_code.co_filename):
            return at(file, line)
        if file == f"{OWN_FOLDER}harness/worker/subject.py":
            break
    return ""


def describe_error(error: BaseException) -> str:
    """`KeyError: 3 (mine.py:14)`, with the innermost line that is not plyproof's."""
    frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    theirs = [at(f, n) for f, n in frames[-50:] if not f.startswith((OWN_FOLDER, "<"))]
    summary = format_exception_only(error)[0].strip()
    return printable(summary, 300) + "".join(theirs[-1:])


def shorten(file: str) -> str:
    """A path as the user would type it: from here, or from the installed package."""
    path = Path(file.rpartition("site-packages/")[2])
    here = working_folder()
    return printable(path.relative_to(here) if path.is_relative_to(here) else path, 999)


def working_folder() -> Path:
    """The folder that the user's paths start from."""
    return _pinned[0] if _pinned else Path.cwd()


def pin_working_folder() -> Path:
    """For a worker, whose current folder may change from here on."""
    _pinned[:] = [working_folder()]
    return _pinned[0]
