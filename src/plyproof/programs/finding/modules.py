"""Which files belong to a program: those that it imports, and those that import it."""

import ast
import os
import re
import site
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from itertools import islice
from pathlib import Path

from plyproof.core.errors import UsageError
from plyproof.core.text import printable
from plyproof.programs.finding.program import parse, read_source

MAX_FILES = 2_000
MAX_BYTES = 50_000_000
_LEVELS_UP = 3  # how far above a file its project's root may lie
_PROJECT_FOLDERS = 12
_IMPORTS_BY_NAME = re.compile(r"\b(exec|__import__|import_module)\(")
_NOT_THE_PROGRAM = {"__pycache__", "node_modules", "site-packages", "venv", "__MACOSX"}


def _is_skipped(entry: os.DirEntry[str]) -> bool:
    """Hidden files, caches and virtual environments are no part of a program."""
    if entry.name.startswith(".") or entry.name in _NOT_THE_PROGRAM:
        return True
    signs = (f"{entry.path}/{sign}" for sign in ("pyvenv.cfg", "conda-meta"))
    return entry.is_dir() and any(map(os.path.exists, signs))


def entries(folder: Path) -> list[Path]:
    """What a folder holds, without links to folders, which could lead anywhere."""
    try:
        with os.scandir(folder) as found:
            plain = (e for e in found if e.is_file() or e.is_dir(follow_symlinks=False))
            kept = [entry.name for entry in islice(plain, 10 * MAX_FILES) if not _is_skipped(entry)]
    except OSError:
        return []
    return [folder / name for name in sorted(kept)]


def files_under(folder: Path) -> list[Path]:
    """Every file of a folder that is within the limits. Links out of it are left out."""
    files, size, pending = [], 0, [folder]
    for seen, path in enumerate(pending):
        if path.is_dir():
            pending += entries(path)
        elif path.resolve().is_relative_to(folder):
            files.append(path)
            size += path.stat().st_size
        if size > MAX_BYTES or seen > MAX_FILES:
            raise UsageError(
                f"{printable(folder)} holds more than {MAX_BYTES // 10**6} MB or {MAX_FILES:,} "
                "files: name the file that has the search"
            )
    return files


class Modules:
    """Parses files when first asked, and follows their imports."""

    def __init__(self) -> None:
        self._trees: dict[Path, ast.Module] = {}
        self._imports: dict[Path, list[Path]] = {}
        self._python_files = cache(_python_files)
        self._source = cache(read_source)

    def tree(self, file: Path) -> ast.Module:
        if file not in self._trees:
            self._trees[file] = parse(self._source(file), file.name)
        return self._trees[file]

    def parses(self, file: Path) -> bool:
        with suppress(UsageError):
            self.tree(file)
        return file in self._trees

    def imports(self, file: Path) -> list[Path]:
        if file not in self._imports:
            found = (
                module
                for name, level in _imported_names(self.tree(file))
                for module in locate(name, level, file)
            )
            self._imports[file] = list(dict.fromkeys(found))
        return self._imports[file]

    def needed_by(self, files: Iterable[Path]) -> list[Path]:
        """The files and all that they import. A broken one is listed, and not followed."""
        needed = list(files)
        for file in needed:
            if self.parses(file):
                needed += [module for module in self.imports(file) if module not in needed]
        return needed

    def users_of(self, file: Path) -> list[Path]:
        """The files around it that import it, directly or through others."""
        used = [file]
        for module in used:
            for other in self._mentioning(module):
                if other not in used and self.parses(other) and self._uses(other, module):
                    used.append(other)
        return used[1:]

    def _mentioning(self, module: Path) -> Iterator[Path]:
        """The files that may import a module. Parsing every file nearby would be slow."""
        name = module.parent.name if module.stem == "__init__" else module.stem
        for height, folder in enumerate(module.parents[:_LEVELS_UP]):
            # From above, a file can be reached only by way of its folder's name.
            word = re.escape(module.parents[height - 1].name if height else name)
            pattern = re.compile(rf"(?:import|from)\s[^\n]*\b{word}\b|['\"]{word}(?:\.py)?['\"]")
            for file in self._python_files(folder, deep=height < 2):
                with suppress(UsageError):
                    if pattern.search(self._source(file)):
                        yield file

    def _uses(self, file: Path, module: Path) -> bool:
        if module in self.imports(file):
            return True
        source = self._source(file)
        by_name = re.search(rf"['\"]{re.escape(module.stem)}(\.py)?['\"]", source)
        return file.parent == module.parent and bool(by_name and _IMPORTS_BY_NAME.search(source))


def locate(name: str, level: int, importer: Path) -> list[Path]:
    """The local files that importing a dotted name runs, outermost first."""
    parts = name.split(".") if name else []
    if level:
        bases = list(importer.parents[level - 1 : level])
    elif parts[0] in sys.stdlib_module_names or _is_installed(parts[0]):
        bases = [importer.parent]
    else:
        # `src` is put on the path by an editor, by a test runner or by the script itself.
        bases = [*importer.parents[: _LEVELS_UP + 1], importer.parent / "src"]
        if (
            parts[0] == importer.parent.name
            and parts[1:]
            and importer.with_name(f"{parts[1]}.py").is_file()
        ):
            del bases[0]  # in `game/`, `game.board` is the sibling, though there is a `game.py` too
    for base in bases:
        paths = [base.joinpath(*parts[:n]) for n in range(0 if level else 1, len(parts) + 1)]
        tried = [p for path in paths for p in (path / "__init__.py", Path(f"{path}.py"))]
        if found := [path for path in tried[: 1 if not parts else None] if os.path.isfile(path)]:
            return found
    return []


@cache
def _is_installed(package: str) -> bool:
    """Then a file of that name in a folder above is not what is meant."""
    return PathFinder.find_spec(package, site.getsitepackages()) is not None


def root_of(files: list[Path], modules: Modules) -> Path:
    """The nearest folder from which all the files, and their imports, can be reached."""
    folders = [file.parent for file in files]
    for file in filter(modules.parses, files):
        for name, level in _imported_names(modules.tree(file)):
            for first in locate(name, level, file)[:1]:
                above = [p.parent for p in first.parents if p.name == name.partition(".")[0]]
                folders += file.parents[level : level + 1] if level else above[:1]
    return Path(os.path.commonpath(folders))


def _imported_names(tree: ast.Module) -> Iterator[tuple[str, int]]:
    for node in statements(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, 0) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            prefix = f"{node.module}." if node.module else ""
            yield from ((prefix + alias.name, node.level) for alias in node.names)


def statements(tree: ast.AST) -> list[ast.AST]:
    """Every statement at any depth: much quicker than walking through expressions too."""
    found = [tree]
    for node in found:
        for field in ("body", "orelse", "handlers", "finalbody", "cases"):
            found += getattr(node, field, ())
    return found


def _python_files(folder: Path, *, deep: bool) -> list[Path]:
    """Those in a folder; and one level down, if it has as few folders as a project has."""
    found = entries(folder)
    folders = [path for path in found if path.is_dir()]
    if deep and len(folders) <= _PROJECT_FOLDERS:
        found += [path for inner in folders for path in entries(inner)]
    return [path for path in found if path.suffix == ".py" and path.is_file()][:MAX_FILES]
