"""Keeps a solver from affecting the others of its run. This runs in the worker process.

It covers what Python itself does to files and imports, and is no security sandbox.
"""

import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from threading import local
from typing import Any

from plyproof.core.sources import is_library, pin_working_folder
from plyproof.harness.isolation.file_events import FILE_EVENTS, changed_by

_CODE = (".py", ".pyc", ".ipynb", ".toml")


def keep_apart(shared: Sequence[str], scratch: str) -> None:
    """`shared` has the real paths of the run's solvers and of its saved cases."""
    home, paths = pin_working_folder(), [*map(Path, shared)]
    files = _Files(paths, home, Path(scratch).resolve() / "root")
    os.chdir(files.private(home))
    sys.addaudithook(files.see)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Libraries({p.stem for p in paths}))


class _Libraries:
    """A submission named `heapq.py` must not be what its neighbour gets from `import heapq`."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._names:
            return None
        return PathFinder.find_spec(name, [*filter(is_library, sys.path)])


class _Files:
    """The working folder is a mirror made of links, and a file in it is copied before it changes.
    What is reached by its real path may change, unless it is code or a saved case."""

    def __init__(self, shared: list[Path], home: Path, root: Path) -> None:
        self._shared, self._root = set(shared), root
        self._folders = {home, *(path.parent for path in shared)}
        self._above = {folder for path in self._folders for folder in (path, *path.parents)}
        self._busy = local()  # the mirror's own changes raise events too
        root.symlink_to("/")

    def private(self, path: Path) -> Path:
        """Its place in the mirror, with no link left on the way there."""
        place, parts = self._root, path.parts[1:]
        for part, following in zip(("", *parts), (*parts, ""), strict=True):
            if (place := place / part).is_symlink():
                _unshare(place, following)
        return place

    def see(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in FILE_EVENTS or getattr(self._busy, "now", False):
            return
        self._busy.now = True
        try:
            for name, _ in changed_by(event, arguments):
                if not isinstance(name, int):
                    self._allow(Path(os.path.abspath(os.fsdecode(name))), event)
        finally:
            self._busy.now = False

    def _allow(self, path: Path, event: str) -> None:
        if path.is_relative_to(self._root):
            self.private("/" / path.relative_to(self._root))
        real = Path(os.path.realpath(path))
        if real.is_relative_to(self._root) or (event == "os.mkdir" and real.exists()):
            return
        is_code = real.suffix in _CODE and self._folders.intersection(real.parents)
        holds_one = real in self._above and event != "open"  # `tempfile` opens its folder
        if is_code or holds_one or self._shared.intersection((real, *real.parents)):
            raise PermissionError(f"{real.name} is shared with the other solvers of this run")


def _unshare(link: Path, following: str) -> None:
    real = link.parent / link.readlink()
    if not (real.is_dir() or real.is_file()):  # a device or a pipe
        return
    link.unlink()
    if real.is_file():
        shutil.copy(real, link)
        return
    link.mkdir()
    names = [following] if following and (real / following).exists() else []
    with suppress(PermissionError):  # a folder may let one pass through, and not look
        names = os.listdir(real)
    for name in names:
        (link / name).symlink_to(real / name)
