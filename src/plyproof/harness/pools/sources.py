"""The solvers' Python files and import path, for a worker on another machine."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

from plyproof.core.errors import UsageError
from plyproof.core.files import read_bytes
from plyproof.core.sources import OWN_FOLDER, is_library

MAX_BYTES = 64 << 20


class Sources(NamedTuple):
    """Every path is absolute, as the client has it."""

    path: tuple[str, ...]  # the import path, without Python's and the installed packages
    files: dict[str, bytes]

    @classmethod
    def around(cls, inputs: Iterable[Path]) -> Self:
        """These files, and the modules and packages beside them, here, and on the import path."""
        entries = dict.fromkeys(map(os.path.abspath, sys.path))
        own = Path(OWN_FOLDER).parent
        path = [e for e in entries if os.path.isdir(e) and not is_library(e) and Path(e) != own]
        given = [Path(os.path.abspath(name)) for name in inputs if os.path.exists(name)]
        named = [name for name in given if name.is_file()]
        folders = {Path.cwd(), *map(Path, path)}
        folders |= {_top(name if name.is_dir() else name.parent) for name in given}
        files, size = {}, 0
        for file in {*named, *(file for folder in folders for file in _modules(folder))}:
            files[str(file)] = read_bytes(file)
            if (size := size + len(files[str(file)])) > MAX_BYTES:
                raise UsageError(f"the solvers' sources are over the limit of {MAX_BYTES >> 20} MB")
        return cls(tuple(path), files)

    @contextmanager
    def laid_out(self, folder: str) -> Iterator[tuple[str, list[str]]]:
        """Where the client's `folder` and import path are on this machine. That is where the
        client has them, if the files there are the same; else it is a temporary copy."""
        if os.path.isdir(folder) and all(_holds(*item) for item in self.files.items()):
            yield folder, list(self.path)
            return
        with TemporaryDirectory(ignore_cleanup_errors=True) as root:
            os.makedirs(root + folder, exist_ok=True)
            for name, content in self.files.items():
                os.makedirs(os.path.dirname(root + name), exist_ok=True)
                Path(root + name).write_bytes(content)
            yield root + folder, [root + entry for entry in self.path]


def _top(folder: Path) -> Path:
    """The folder from which a package is imported."""
    return next(f for f in (folder, *folder.parents) if not _is_package(f) or f == f.parent)


def _is_package(folder: Path) -> bool:
    return os.path.isfile(folder / "__init__.py")


def _modules(folder: Path) -> Iterator[Path]:
    for entry in folder.glob("*"):
        if entry.suffix == ".py" and os.path.isfile(entry) and os.access(entry, os.R_OK):
            yield entry
        elif _is_package(entry) and not folder.resolve().is_relative_to(entry.resolve()):
            yield from _modules(entry)


def _holds(name: str, content: bytes) -> bool:
    try:
        return read_bytes(Path(name)) == content
    except UsageError:
        return False
