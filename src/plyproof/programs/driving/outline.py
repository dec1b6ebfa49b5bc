"""What a program's source says about how to run one of its searches."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath

from plyproof.core.errors import UsageError
from plyproof.programs.finding import Program, Search
from plyproof.programs.finding.calls import CallGraph, Definition, last_name
from plyproof.programs.finding.modules import statements
from plyproof.programs.finding.program import parse

_SCRIPTS = 8
_BY_TEXT = {"eval()", "exec()", "globals()", "getattr()"}
_WINDOW = {"mainloop", "event", "done", "update"}


def is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and "__name__" in map(last_name, ast.walk(node.test))


class ProgramOutline:
    def __init__(self, program: Program, search: Search) -> None:
        self.program, self.search = program, search
        self.sources: dict[str, str] = {}
        self.trees: dict[str, ast.Module] = {}
        for file in program.modules:
            with suppress(UsageError):
                source = program.source(file)
                self.trees[file], self.sources[file] = parse(source, file), source
        self.text = "\n".join(self.sources.values())
        self.home = program.target if program.target in self.trees else search.cycle[0].file

    @cached_property
    def definitions(self) -> list[Definition]:
        return CallGraph(self.trees).definitions

    @cached_property
    def cycle(self) -> list[Definition]:
        return [d for d in self.definitions if d.function in self.search.cycle]

    @cached_property
    def roots(self) -> list[Definition]:
        return [d for d in self.definitions if d.function in self.search.roots]

    @cached_property
    def callers(self) -> list[Definition]:
        """The functions from which a call can lead to the search, nearest first."""
        found = list(self.cycle)
        for callee in found:
            for d in self.definitions:
                if d not in found and any(r.callee is callee for r in d.references):
                    found.append(d)
        return found[len(self.cycle) :]

    @cached_property
    def names_needed(self) -> set[str]:
        """Those that the search and its roots mention, and all that go into making those."""
        made_of: dict[str, list[ast.AST]] = defaultdict(list)
        for node in (node for tree in self.trees.values() for node in statements(tree)):
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
                for target in getattr(node, "targets", None) or [getattr(node, "target", node)]:
                    for part in ast.walk(target):
                        made_of[last_name(part)].append(node)
            elif isinstance(node, ast.ClassDef):
                made_of[node.name] += node.bases
            elif isinstance(node, ast.FunctionDef):
                made_of["__" if node.name.startswith("__") else node.name].append(node)
        made_of[""] = made_of["self"] = []
        pending = ["__", *(d.node.name for d in self.cycle + self.roots)]
        needed = set(pending)
        for name in pending:
            found = {last_name(part) for node in made_of[name] for part in ast.walk(node)} - needed
            needed |= found
            pending += found
        return needed

    def scripts(self) -> list[str]:
        """The files that may call the search when they are run, likeliest first."""

        def rank(file: str) -> tuple[bool, ...]:
            named = re.search("main|run|play", PurePosixPath(file).stem, re.I)
            guarded = any(map(is_main_guard, self.trees[file].body))
            mentions = PurePosixPath(self.search.cycle[0].file).stem in self.sources[file]
            return "test" in file.lower(), file != self.home, not mentions, not named, not guarded

        return sorted(filter(self._may_search, self.trees), key=rank)[:_SCRIPTS]

    def libraries(self) -> list[str]:
        """The other modules that define something which a call might be built from."""
        files = dict.fromkeys(d.function.file for d in self.definitions)
        others = [f for f in files if f != self.home and f.endswith(".py") and "test" not in f]
        home = f"{PurePosixPath(self.home).parent}/"
        return [f.removeprefix(home)[:-3].replace("/", ".") for f in others[:_SCRIPTS]]

    def _may_search(self, file: str) -> bool:
        """Whether a chain of names leads from its top level to the search. It errs towards yes."""
        own = list(_top_level(self.trees[file]))
        if not any(isinstance(node, ast.Call) for node in own):
            return False
        names = set(map(_name, own))
        pending = list(self.definitions)
        for tree in self.trees.values():  # tables of players, and what runs on import
            names.update(map(_name, _top_level(tree, guarded=False)))
        while found := [d for d in pending if _may_be_called(d, names)]:
            pending = [d for d in pending if d not in found]
            names.update(_name(node) for d in found for node in d.parents)
        return bool(names & _BY_TEXT) or any(d not in pending for d in self.cycle)

    def sets_up(self, statement: ast.stmt) -> bool:
        """Whether it may ask for a setting, such as the board's size, but cannot play a move."""
        names = {last_name(node) for node in ast.walk(statement)}
        own = {d.owner.name if d.owner else d.node.name for d in self.definitions}
        leads = {d.node.name for d in self.cycle + self.callers}
        writes = any(
            isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
            for node in ast.walk(statement)
        )
        return isinstance(statement, ast.Assign) or not (writes or names & (own | leads | _WINDOW))


def _name(node: ast.AST) -> str:
    """Also a text, which `getattr` may be given, and a name that is imported under another."""
    if isinstance(node, ast.alias):
        return node.name if node.asname else ""
    if isinstance(node, ast.Call):
        return f"{last_name(node)}()"
    return str(node.value) if isinstance(node, ast.Constant) else last_name(node)


def _top_level(tree: ast.Module | ast.ClassDef, *, guarded: bool = True) -> Iterator[ast.AST]:
    """What runs when the module does."""
    for top in tree.body:
        if isinstance(top, ast.ClassDef):
            yield from (*top.bases, *_top_level(top))
        elif not isinstance(top, ast.FunctionDef) and (guarded or not is_main_guard(top)):
            yield from ast.walk(top)


def _may_be_called(definition: Definition, names: set[str]) -> bool:
    """Python, a decorator or a library's base class may also call it, without naming it."""
    owner, node = definition.owner, definition.node
    if not owner:
        return node.name in names or any("cache" not in last_name(d) for d in node.decorator_list)
    inherits = any(last_name(base) not in ("object", "ABC") for base in owner.bases)
    return owner.name in names and (node.name in names or node.name.startswith("__") or inherits)
