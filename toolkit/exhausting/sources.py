"""Tells the solver's code, libraries included, from Python's and the checker's own."""

import sysconfig
from functools import cache
from pathlib import Path
from traceback import walk_stack

from plyproof.running.targets import shorten

TOOLKIT = str(Path(__file__).parent.parent) + "/"
_PYTHON = (sysconfig.get_path("stdlib") + "/", "<frozen ")


@cache
def is_foreign(file: str) -> bool:
    if file.startswith(TOOLKIT):
        return False
    return "-packages/" in file or not file.startswith(_PYTHON)


def at(file: str, line: int | None) -> str:
    return f" ({shorten(file)}:{line})"


def solver_line() -> str:
    """Where the solver is now, to end a sentence with; nothing if it is not running."""
    for frame, line in walk_stack(None):
        if is_foreign(file := frame.f_code.co_filename):
            return at(file, line)
        if file == f"{TOOLKIT}running/subject.py":
            break
    return ""
