"""Finds the source behind a name, without importing anything."""

import ast
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from plyproof.core.errors import UsageError
from plyproof.core.sources import is_library
from plyproof.core.targets import split_address
from plyproof.harness.source.outline import Outline, parsed

_MAX_IMPORTS = 8  # a name is followed through this many files, as imports may form a circle


def outline_of(file: Path) -> Outline | None:
    """None for what is not a file of Python."""
    try:
        return parsed(file.read_bytes()) if file.is_file() else None
    except OSError:
        return None


def module_file(module: str, folders: Iterable[str | Path]) -> Path | None:
    stems = (Path(folder, *module.split(".")) for folder in folders)
    files = (file for stem in stems for file in (stem / "__init__.py", Path(f"{stem}.py")))
    return next((file for file in files if file.is_file()), None)


def follow(file: Path, name: str, imports: int = _MAX_IMPORTS) -> tuple[Outline, str] | None:
    """Where the function or class that a file knows by this name is defined, and its name there."""
    outline = outline_of(file)
    if outline is None or not imports:
        return None
    if name in outline.functions or name in outline.classes:
        return outline, name
    head, dot, rest = name.partition(".")
    for node in outline.tree.body:
        if isinstance(node, ast.ImportFrom):
            folder = file.absolute().joinpath(*[".."] * max(node.level, 1)).resolve()
            source = module_file(node.module or "", [folder])
            for alias in node.names:
                if source and (alias.asname or alias.name) == head:
                    return follow(source, alias.name + dot + rest, imports - 1)
    return None


def locate(address: str) -> tuple[Path, str]:
    """The file or folder of the user's that a target names, and the name in it."""
    place, name = (address, "") if os.path.exists(address) else split_address(address)
    path = Path(place) if os.path.exists(place) else module_file(place, [".", *sys.path])
    if path is None or is_library(str(path.resolve())):
        raise UsageError(f"{place} is no file of yours")
    return path.resolve(), name
