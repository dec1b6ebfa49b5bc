"""Compiles a program's modules with hooks in them, and runs them afresh for each run."""

import __future__

import ast
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from itertools import accumulate, pairwise
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from plyproof.programs.driving.inert import INERT
from plyproof.programs.driving.outline import ProgramOutline, is_main_guard
from plyproof.programs.driving.steps import HOOKS, OPTIONAL, PASS_ON, REJOIN, SPACE, STEP, WATCH
from plyproof.programs.finding import Function
from plyproof.programs.finding.calls import last_name
from plyproof.programs.finding.modules import statements
from plyproof.programs.finding.program import code_cells, is_notebook, parse

_RUN = "__plyproof_run__"  # in each module: all the modules of its run
_ENDLESS = {"count", "cycle", "repeat", "iter"}
_DESCRIPTORS = {"staticmethod", "classmethod", "property", "cached_property"}


class Part(NamedTuple):
    """A notebook's cell, or a statement of a module that runs piecemeal."""

    code: CodeType
    nodes: list[ast.stmt]


class Importer(MetaPathFinder, Loader):
    """Puts `WATCH(i)` on `watched[i]`, `STEP` in each `while`, and `PASS_ON` in each catch-all."""

    def __init__(
        self, outline: ProgramOutline, watched: Sequence[Function], run_part: Callable[..., None]
    ) -> None:
        self.program, self._outline = outline.program, outline
        self.missing = ""  # the first package that could not be imported
        self.piecemeal = False  # a statement that is cut short does not end its module
        self.loaded: list[ModuleType] = []
        self._watched = watched
        self._run_part = run_part
        self._parts: dict[tuple[str, bool], list[Part]] = {}
        folders = (p for file in self.program.modules for p in Path(file).parents)
        self._homes = [str(self.program.folder / folder) for folder in dict.fromkeys(folders)]
        self._path = [entry for entry in sys.path if not self.file_of(entry + os.sep + "x")]

    def file_of(self, path: str) -> str | None:
        prefix = f"{self.program.folder}{os.sep}"
        return path.removeprefix(prefix) if path.startswith(prefix) else None

    def reset(self, script: str) -> None:
        """Forgets the program's modules, and sets the path as for running `script`."""
        for name, module in list(sys.modules.items()):
            spec = getattr(module, "__dict__", {}).get("__spec__")
            if spec and spec.loader_state is Importer:
                del sys.modules[name]
        self.loaded = []
        HOOKS[OPTIONAL], HOOKS[REJOIN] = self._optional, _rejoin
        sys.meta_path[:] = [self, *(f for f in sys.meta_path if not isinstance(f, Importer))]
        folder = self.program.folder
        home = (folder / script).parent
        # Within a package, a module of the package's own name must not hide it.
        first = [folder, home] if (home / f"{home.name}.py").exists() else [home, folder]
        sys.path[:] = dict.fromkeys(map(str, [*first, *self._path]))

    def note_missing(self, error: BaseException) -> None:
        if isinstance(error, ModuleNotFoundError) and error.name:
            self.missing = self.missing or error.name.partition(".")[0]

    @contextmanager
    def _optional(self, space: dict[str, object], names: list[str]) -> Iterator[None]:
        """Around an import. A missing package is passed over if the search cannot need it."""
        try:
            yield
        except ModuleNotFoundError:
            if "*" in names or self._outline.names_needed.intersection(names):
                raise
            space.update(dict.fromkeys(names, INERT))

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in sys.builtin_module_names:
            return None
        spec = PathFinder.find_spec(name, path)
        if not spec and path is None:  # an editor would have put these on the path
            spec = PathFinder.find_spec(name, self._homes)
        if not spec:
            return None
        if spec.origin and spec.origin.endswith(".py"):
            spec.origin = os.path.abspath(spec.origin)
            if not self.file_of(spec.origin):
                return None
            spec.loader = self
        elif not any(map(self.file_of, spec.submodule_search_locations or ())):
            return None
        spec.loader_state = Importer
        return spec

    def exec_module(self, module: ModuleType) -> None:
        file = self.file_of(module.__file__ or "") or ""
        self.loaded.append(module)
        vars(module)[_RUN] = self.loaded
        piecemeal = self.piecemeal or is_notebook(file)
        if (file, self.piecemeal) not in self._parts:
            self._parts[file, self.piecemeal] = list(self._compile(file))
        for part in self._parts[file, self.piecemeal]:
            if piecemeal:
                self._run_part(part, vars(module))
            else:
                exec(part.code, vars(module))

    def run_as_main(self, file: str) -> ModuleType:
        module = sys.modules["__main__"] = ModuleType("__main__")
        if is_notebook(file):
            vars(module).update(display=INERT, get_ipython=INERT)
        module.__file__ = str(self.program.folder / file)
        module.__package__ = ".".join(Path(file).parent.parts)  # as under `python -m`
        self.exec_module(module)
        return module

    def _compile(self, file: str) -> Iterator[Part]:
        path = self.program.folder / file
        tree = parse(self.program.source(file), file)
        self._instrument(tree, file)
        flags = __future__.annotations.compiler_flag if any(map(_is_future, tree.body)) else 0
        if self.piecemeal:
            groups = [[node] for top in tree.body for node in _unguarded(top)]
        elif is_notebook(file):
            ends = [0, *accumulate(cell.count("\n") for cell in code_cells(path))]
            spans = pairwise(ends)
            groups = [[n for n in tree.body if start < n.lineno <= end] for start, end in spans]
        else:
            groups = [tree.body]
        for nodes in groups:
            with warnings.catch_warnings(action="ignore"):
                code = compile(ast.Module(nodes, []), str(path), "exec", flags, dont_inherit=True)
            yield Part(code, nodes)

    def _instrument(self, tree: ast.Module, file: str) -> None:
        watched = {f.line: index for index, f in enumerate(self._watched) if f.file == file}
        tree.body = [statement for top in tree.body for statement in _made_optional(top)]
        for node in statements(tree):
            if isinstance(node, ast.FunctionDef) and self._looks_up_modules(node, file):
                start = bool(ast.get_docstring(node))
                node.body.insert(start, _hook(f"{REJOIN}({SPACE}())", node))
            if isinstance(node, ast.While) or (
                isinstance(node, ast.For) and last_name(node.iter) in _ENDLESS
            ):
                node.body.insert(0, _hook(f"{STEP}()", node))
            elif isinstance(node, ast.ExceptHandler):
                if not node.type or "BaseException" in map(last_name, ast.walk(node.type)):
                    node.body.insert(0, _hook(f"{PASS_ON}()", node))
            elif isinstance(node, ast.FunctionDef) and node.lineno in watched:
                given = node.decorator_list
                place = sum(last_name(decorator) in _DESCRIPTORS for decorator in given)
                hook = _hook(f"{WATCH}({watched[node.lineno]})", given[0] if given else node)
                given.insert(place, hook.value)

    def _looks_up_modules(self, function: ast.FunctionDef, file: str) -> bool:
        if any(isinstance(node, ast.Import | ast.ImportFrom) for node in statements(function)):
            return True
        pickles = "pickle" in self._outline.sources.get(file, "").lower()
        return pickles and "dumps" in map(last_name, ast.walk(function))


def _rejoin(space: dict[str, Any]) -> None:
    """A function of an earlier run must import, and pickle by, that run's modules."""
    sys.modules.update((module.__name__, module) for module in space[_RUN])


def _made_optional(node: ast.stmt) -> Iterator[ast.stmt]:
    if isinstance(node, ast.Import) and len(node.names) > 1:
        for alias in node.names:
            yield from _made_optional(ast.copy_location(ast.Import([alias]), node))
    elif isinstance(node, ast.Import | ast.ImportFrom) and not _is_future(node):
        names = [alias.asname or alias.name.partition(".")[0] for alias in node.names]
        guard = ast.withitem(_hook(f"{OPTIONAL}({SPACE}(), {names})", node).value)
        yield ast.copy_location(ast.With([guard], [node]), node)
    else:
        yield node


def _is_future(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def _hook(call: str, beside: ast.stmt | ast.expr | ast.ExceptHandler) -> ast.Expr:
    statement = ast.Expr(ast.parse(call, mode="eval").body)
    for node in ast.walk(statement):
        vars(node).update(lineno=beside.lineno, end_lineno=beside.lineno)
        vars(node).update(col_offset=0, end_col_offset=0)
    return statement


def _unguarded(node: ast.stmt) -> list[ast.stmt]:
    """Each statement under `if __name__ == "__main__"`, with a guard of its own."""
    if not isinstance(node, ast.If) or not is_main_guard(node) or node.orelse:
        return [node]
    return [ast.copy_location(ast.If(node.test, [inner], []), inner) for inner in node.body]
