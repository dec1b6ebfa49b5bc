"""Python's audit events that change files."""

import os
from typing import Any

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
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
    "shutil.rmtree": [(0, 1)],
    "sqlite3.connect": [(0, None)],
}
FILE_EVENTS = frozenset((*_CHANGES, "open"))


def changed_by(event: str, arguments: tuple[Any, ...]) -> list[tuple[Any, int | None]]:
    """Each path or descriptor with its `dir_fd`. A file that is open for writing is left out."""
    if event in ("open", "os.truncate") and isinstance(arguments[0], int):
        return []
    if event == "open":
        return [(arguments[0], None)] if arguments[2] & WRITING else []
    places = _CHANGES.get(event, ())
    return [(arguments[path], dir_fd and arguments[dir_fd]) for path, dir_fd in places]
