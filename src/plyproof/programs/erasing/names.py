"""What the whole program does with a name. Names are matched by spelling, which errs safely."""

import ast
from collections import Counter
from collections.abc import Iterator

from plyproof.programs.erasing.syntax import (
    Refused,
    bindings,
    called_name,
    dotted,
    targets_of,
    walk,
)
from plyproof.programs.explaining.source import Source, names_in
from plyproof.programs.finding import Place, Search

# With these, code can reach the variables of a running search, or replace its code.
_INTRUSIVE = {"_getframe", "currentframe", "f_back", "f_locals", "tb_frame", "settrace", "exec"}
_INTRUSIVE |= {"setprofile", "__code__", "__defaults__", "__kwdefaults__", "__globals__"}
_INTRUSIVE |= {"builtins", "__builtins__", "get_objects", "get_referrers"}
# With these, it can use a name that is not written out.
_COMPUTED = {"globals", "vars", "__dict__", "getattr", "setattr", "__setattr__", "attrgetter"}
# Python calls these unasked, in expressions that are taken to change nothing.
_IMPLICIT = {"getitem", "missing", "getattr", "getattribute", "get", "bool", "len", "contains"}
_IMPLICIT |= {"eq", "ne", "lt", "le", "gt", "ge", "str", "repr", "format", "index"}
_IMPLICIT |= {f"{r}{op}" for r in ("", "r") for op in ("add", "sub", "mul", "mod", "truediv")}
_SHARING = (ast.Global, ast.Nonlocal, ast.FunctionDef, ast.ClassDef)
_MUTATORS = {"append", "add", "extend", "update", "pop", "insert", "remove", "clear", "setdefault"}


class Names:
    def __init__(self, source: Source, search: Search) -> None:
        modules = {file: source.module(file) for file in source.modules()}
        for file, module in modules.items():
            _refuse_intrusion(file, module)
        nodes = list(walk(*modules.values()))
        functions = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda)]
        self.defined = Counter(node.name for node in functions if isinstance(node, ast.FunctionDef))
        terms = [(_last_name(n), n.ctx) for n in nodes if isinstance(n, ast.Name | ast.Attribute)]
        self._computed = any(name in _COMPUTED and type(how) is ast.Load for name, how in terms)
        self._assigned = {name for name, how in terms if type(how) is ast.Store}
        classes = (node for node in nodes if isinstance(node, ast.ClassDef))
        self._counters = {name for node in classes for name in _started_at_zero(node)}
        self._changed = {name for module in modules.values() for name in _changed(module)}
        self._replaced = {name for module in modules.values() for name in _replaced(module)}
        # A rule cannot call a caller of the search, or both would be on its cycle.
        cycle, roots = ([source.function(Place(f.file, f.line)) for f in part] for part in search)
        own = {f.name for f in cycle if f and self.defined[f.name] == 1}
        callers = [*roots, *(f for f in functions if not own.isdisjoint(_plain_calls(f)))]
        rules = (f for f in functions if f in cycle or f not in callers)
        self._read = {name for function in rules for name in _reads(function)}

    def is_unread(self, name: str) -> bool:
        """Neither the search nor a rule reads it, as with a counter or the chosen move."""
        return not self._computed and name not in self._read and name not in self.defined

    def is_counter(self, name: str) -> bool:
        """An attribute that one of the program's own classes starts at zero, and no rule reads."""
        return name in self._counters and self.is_unread(name)

    def is_fixed(self, name: str) -> bool:
        """A global or an attribute that keeps the value that it is first given."""
        return not self._computed and name not in self._changed and name not in self.defined

    def is_replaced(self, name: str) -> bool:
        """Whether something may take the place of a function of that name."""
        return name in self._replaced

    def is_assigned(self, name: str) -> bool:
        return name in self._assigned


def _last_name(node: ast.Name | ast.Attribute) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr


def _started_at_zero(kind: ast.ClassDef) -> Iterator[str]:
    makers = (node for node in kind.body if getattr(node, "name", "") == "__init__")
    for node in (*kind.body, *walk(*makers)):
        if isinstance(node, ast.Assign | ast.AnnAssign) and getattr(node.value, "value", 1) == 0:
            yield from (name for target in targets_of(node) for name in dotted(target)[-1:])


def _plain_calls(function: ast.AST) -> Iterator[str]:
    """Of functions and of its own methods. `re.search` is neither."""
    callees = (dotted(node.func) for node in walk(function) if isinstance(node, ast.Call))
    return (parts[-1] for parts in callees if parts and parts[:-1] in ([], ["self"]))


def _refuse_intrusion(file: str, module: ast.Module) -> None:
    for node in walk(module):
        name = getattr(node, "id", "") or getattr(node, "attr", "") or getattr(node, "name", "")
        if name in _INTRUSIVE and not (isinstance(node, ast.Attribute) and name == "exec"):
            raise Refused(node, f"uses `{name}`, which could reach the search's variables", file)
        if isinstance(node, ast.FunctionDef) and _is_implicit(node) and _changes_something(node):
            raise Refused(node, f"changes something in `{name}`, which Python calls unasked", file)


def _is_implicit(function: ast.FunctionDef) -> bool:
    special = function.name.startswith("__") and function.name.strip("_") in _IMPLICIT
    return special or any("property" in names_in(d) for d in function.decorator_list)


def _changes_something(function: ast.FunctionDef) -> bool:
    own = set(bindings(function))
    for node in walk(function):
        match node:
            case ast.Global() | ast.Nonlocal():
                return True
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                if getattr(node.value, "id", "") not in own:
                    return True
            case ast.Call(func=ast.Attribute(value=box, attr=method)) if method in _MUTATORS:
                if getattr(box, "id", "") not in own:
                    return True
    return False


def _changed(module: ast.Module) -> Iterator[str]:
    """Bound twice at the top of the module, declared global, or stored outside `__init__`."""
    top = (s for s in module.body if not isinstance(s, ast.FunctionDef | ast.ClassDef))
    stores = (s for s in top if not isinstance(s, ast.Import | ast.ImportFrom))
    counts = Counter(name for statement in stores for name in bindings(statement))
    yield from (name for name, count in counts.items() if count > 1)
    makers = (f for f in walk(module) if getattr(f, "name", "") == "__init__")
    first = {n for n in walk(*makers) if getattr(getattr(n, "value", n), "id", "") == "self"}
    for node in walk(module):
        if isinstance(node, ast.Global | ast.Nonlocal):
            yield from node.names
        elif isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            yield from [node.attr] * (node not in first)


def _replaced(module: ast.Module) -> Iterator[str]:
    """All that is assigned, but for a function's own variables."""
    own = set[ast.AST]()
    for function in (node for node in walk(module) if isinstance(node, ast.FunctionDef)):
        inner = list(walk(*function.body))
        if not any(isinstance(node, _SHARING) for node in inner):
            own.update(node for node in inner if isinstance(node, ast.Name))
    for node in walk(module):
        if isinstance(node, ast.Name | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            yield from [_last_name(node)] * (node not in own)


def _reads(node: ast.AST) -> Iterator[str]:
    """What is only printed, or counted up, is not read."""
    if called_name(node) == "print":
        inner = [part for part in walk(node) if part is not node]
        if not any(isinstance(part, ast.Call | ast.NamedExpr) for part in inner):
            return
    match node:
        case ast.AugAssign(ast.Subscript(tally, ast.Constant()), _, ast.Constant()) if dotted(
            tally
        ):
            yield from dotted(tally)[:-1]
            return
        case ast.Name(id=name, ctx=ast.Load()) | ast.Attribute(attr=name, ctx=ast.Load()):
            yield name
        case ast.MatchClass(kwd_attrs=names):
            yield from names
    for child in ast.iter_child_nodes(node):
        yield from _reads(child)
