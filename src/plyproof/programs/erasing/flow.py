"""Where scores can go in each function of a search. All else in it is the rules."""

import ast
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from plyproof.programs.erasing.names import Names
from plyproof.programs.erasing.syntax import (
    COMPREHENSIONS,
    Refused,
    bindings,
    called_name,
    dotted,
    escapes,
    name_bound_by,
    quoted,
    targets_of,
    variables,
    walk,
)
from plyproof.programs.explaining.source import names_in

# What a dotted name is in the running search: a number as text, BUILTIN, or "". `.a` is `self.a`.
Lookup: TypeAlias = Callable[[str], str]
BUILTIN = "builtin"

_PURE_BUILTINS = {"len", "str", "int", "float", "abs", "round", "repr", "tuple", "list", "range"}
_PURE_BUILTINS |= {"max", "min", "print", "enumerate", "divmod"}
_PURE_LIBRARY = {"index", "copy", "deepcopy", "choice", "format", "debug", "info"}
_REFLECTIVE = {"locals", "vars", "globals", "eval"}
_CLOCKS = {"time", "perf_counter", "monotonic", "process_time", "now", "get_ticks"}
_DEFERRED = (ast.Lambda, ast.GeneratorExp, ast.FunctionDef, ast.ClassDef)
_NEVER_INERT = (ast.NamedExpr, ast.Starred, ast.Lambda, ast.GeneratorExp)


@dataclass(eq=False)
class ScoreFlow:
    """One function. `scores` are its variables that a score or a bound can affect."""

    file: str
    definition: ast.FunctionDef
    in_class: bool
    names: Names
    lookup: Lookup
    cycle: dict[str, "ScoreFlow"]
    scores: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        definition, arguments = self.definition, self.definition.args
        self.name = definition.name
        is_static = ["staticmethod"] in map(dotted, definition.decorator_list)
        self.is_method = self.in_class and not is_static
        self.positional = [a.arg for a in (*arguments.posonlyargs, *arguments.args)]
        self.parameters = [*self.positional, *(a.arg for a in arguments.kwonlyargs)]
        self.bound = [name for statement in definition.body for name in bindings(statement)]
        declared = (n for n in walk(definition) if isinstance(n, ast.Global | ast.Nonlocal))
        self.outer = {name for node in declared for name in node.names}
        self.locals = {*self.parameters, *self.bound} - self.outer

    @property
    def bounds(self) -> list[str]:
        return [name for name in self.parameters if name in self.scores]

    def refuse_the_unaccountable(self) -> None:
        definition = self.definition
        for decorator in definition.decorator_list:
            if dotted(decorator) not in (["staticmethod"], ["classmethod"]):
                raise Refused(decorator, f"wraps the search in {quoted(decorator)}")
        if definition.args.vararg or definition.args.kwarg:
            raise Refused(definition, "takes any number of arguments")
        if self.names.is_replaced(self.name):
            raise Refused(definition, f"defines `{self.name}`, which the program also assigns")
        callees = {node.func for node in walk(definition) if isinstance(node, ast.Call)}
        for node in walk(*definition.body):
            if isinstance(node, ast.Yield | ast.YieldFrom | ast.Await | ast.Raise):
                raise Refused(node, f"can leave the search by {quoted(node)}")
            name = getattr(node, "id", "") or getattr(node, "attr", "")
            if name in _REFLECTIVE and isinstance(node, ast.Name) and name not in self.locals:
                raise Refused(node, f"uses `{name}`, which could reach a score")
            if called_name(node) in _CLOCKS:
                raise Refused(node, "reads a clock, so its tree may depend on the time")
            is_variable = isinstance(node, ast.Name) and name in self.locals
            if name in self.cycle and is_variable == (node in callees):
                raise Refused(node, f"uses `{name}` other than to call the search")

    def is_search(self, node: ast.AST) -> bool:
        return called_name(node) in self.cycle

    def recurses(self, *nodes: ast.AST) -> bool:
        return any(map(self.is_search, walk(*nodes)))

    def has_loop(self) -> bool:
        """Over the moves."""
        loops = (n for n in walk(self.definition) if isinstance(n, (ast.For, *COMPREHENSIONS)))
        return self.recurses(*loops)

    def touches(self, node: ast.AST, plain: frozenset[str] = frozenset()) -> bool:
        """Whether it could read or write a score. The `plain` variables hold none as yet."""
        for part in walk(node):
            if isinstance(part, _DEFERRED) and not self.scores.isdisjoint(variables(part)):
                return True
            name = part.id if isinstance(part, ast.Name) else name_bound_by(part)
            if (name in self.scores and name not in plain) or self.is_search(part):
                return True
        return False

    def is_builtin(self, name: str) -> bool:
        return name not in self.locals and self.lookup(name) == BUILTIN

    def is_inert(self, node: ast.AST) -> bool:
        """An expression that changes nothing, and hands nothing to the program's functions."""
        calls = (part for part in walk(node) if isinstance(part, ast.Call))
        return all(map(self._is_pure, calls)) and not any(
            isinstance(part, _NEVER_INERT) for part in walk(node)
        )

    def is_idle(self, statement: ast.stmt) -> bool:
        """It only prints, or keeps something that nothing in the search reads."""
        match statement:
            case ast.Pass() | ast.Global() | ast.Nonlocal() | ast.AnnAssign(value=None):
                return True
            case ast.Expr(value=value):
                return self.is_inert(value)
            case ast.If(test=test, body=body, orelse=orelse):
                return self.is_inert(test) and all(map(self.is_idle, body + orelse))
            case ast.AugAssign(ast.Subscript(tally, ast.Constant()), _, ast.Constant()):
                return self._is_sink(tally)
            case ast.AugAssign(ast.Attribute(ast.Name(id=owner), name), ast.Add(), value) if (
                owner not in self.scores and self.names.is_counter(name)
            ):
                return self.is_inert(value)
            case ast.Assign(value=value) | ast.AugAssign(value=value):
                return self.is_inert(value) and all(map(self._is_sink, targets_of(statement)))
        return False

    def is_tally(self, name: str) -> bool:
        """A variable that starts as a number, and is only added to: so never in place."""
        writes = [n for n in walk(*self.definition.body) if [name] in map(dotted, targets_of(n))]
        starts = (getattr(n, "value", None) for n in writes if not isinstance(n, ast.AugAssign))
        is_number = all(isinstance(s, ast.Constant) and type(s.value) is int for s in starts)
        return is_number and len(writes) == self.bound.count(name) and name not in self.parameters

    def is_rule(self, statement: ast.stmt, plain: frozenset[str] = frozenset()) -> bool:
        """It can be erased, if control always goes on to the next statement."""
        if self.is_idle(statement):
            return True
        if isinstance(statement, ast.If):
            inner = statement.body + statement.orelse
            return not self.touches(statement.test, plain) and all(
                self.is_rule(part, plain) for part in inner
            )
        return not self.touches(statement, plain and plain - set(bindings(statement)))

    def is_erased(self, statement: ast.stmt, plain: frozenset[str] = frozenset()) -> bool:
        return self.is_rule(statement, plain) and not escapes(statement)

    def arguments(self, call: ast.Call) -> dict[str, ast.expr]:
        """What a call of the search gives for each parameter, `self` included."""
        callee, given = self.cycle[called_name(call)], list(call.args)
        if isinstance(call.func, ast.Attribute):
            is_own = self.is_method and dotted(call.func.value) == self.positional[:1]
            is_only = callee.in_class and self.names.defined[callee.name] == 1
            if not (is_own or is_only):
                raise Refused(call, f"calls {quoted(call.func)}, which may be another function")
            given[:0] = [call.func.value] * callee.is_method
        elif callee.in_class:
            raise Refused(call, f"calls the method `{callee.name}` as a function")
        found = dict(zip(callee.positional, given, strict=False))
        found |= {keyword.arg or "*": keyword.value for keyword in call.keywords}
        spread = any(isinstance(argument, ast.Starred) for argument in given)
        counted = len(found) == len(given) + len(call.keywords)
        if spread or not counted or not {*found} <= {*callee.parameters}:
            raise Refused(call, "calls the search with arguments that cannot be matched")
        if {*callee.parameters} - {*found} - {*callee.defaults()}:
            raise Refused(call, "calls the search with too few arguments")
        return found

    def defaults(self) -> dict[str, ast.expr]:
        arguments = self.definition.args
        found = dict(zip(self.positional[::-1], arguments.defaults[::-1], strict=False))
        named = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        return found | {argument.arg: value for argument, value in named if value}

    def spread(self) -> None:
        """One round of following scores into variables, and into the functions that it calls."""
        for node in walk(*self.definition.body):
            if isinstance(node, ast.Call) and self.is_search(node):
                given = self.arguments(node).items()
                self.cycle[called_name(node)].scores |= {p for p, v in given if self.touches(v)}
            elif isinstance(node, ast.stmt) and self._follows_a_score(node):
                self.scores |= self._written(node)

    def _follows_a_score(self, statement: ast.stmt) -> bool:
        match statement:
            case ast.If() | ast.While() | ast.For() if self.recurses(*statement.body):
                return False  # it makes moves, and `Steering` sees to what scores do to those
            case ast.If(test=cause) | ast.While(test=cause) | ast.For(iter=cause):
                return self.touches(cause)
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign() | ast.Expr():
                return self.touches(statement.value or statement)
        return False

    def _written(self, statement: ast.stmt) -> set[str]:
        """Its own variables, and lists of its own. To write a score elsewhere is refused later."""
        boxes, hidden = set(), Counter[str]()
        for node in walk(statement):
            match node:
                case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                    boxes.add(name)
                case ast.Attribute(value=ast.Name(id=name), attr="append"):
                    boxes.add(name)
                case ast.comprehension(target=target):
                    hidden.update(bindings(target))
        bound = Counter(bindings(statement)) - hidden
        return ({*bound} | boxes - {*self.parameters}) & self.locals

    def _is_sink(self, target: ast.expr) -> bool:
        """Not an attribute of any object, since a library may read that."""
        match dotted(target):
            case [name]:
                return name not in self.locals and self.names.is_unread(name)
            case [owner, name]:
                is_self = self.is_method and [owner] == self.positional[:1]
                return is_self and owner not in self.bound and self.names.is_unread(name)
        return False

    def _is_pure(self, call: ast.Call) -> bool:
        name = called_name(call)
        if any(keyword.arg not in ("end", "sep", "flush") for keyword in call.keywords):
            return False
        if name in _PURE_BUILTINS:
            # Some of them use up an iterator.
            drains = name in ("list", "tuple", "max", "min") and len(call.args) == 1
            drains = drains and not self.touches(call.args[0]) and bool(names_in(call.args[0]))
            return isinstance(call.func, ast.Name) and self.is_builtin(name) and not drains
        is_method = isinstance(call.func, ast.Attribute)  # so no local variable of that name
        is_set = self.names.is_replaced if is_method else self.names.is_assigned
        is_theirs = name in self.names.defined or is_set(name)
        return name in _PURE_LIBRARY and not is_theirs and name not in self.parameters
