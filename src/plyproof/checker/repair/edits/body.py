"""One function of the user's, as the edits need to see it."""

import ast
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple, TypeVar

from plyproof.checker.repair.source import Change, Located, SourceFile

N = TypeVar("N", bound=ast.AST)

LOOPS = (ast.For, ast.While)
ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
ALPHA = re.compile(r"al(ph|f)a|^(a|lo|low|lower)$", re.I)
BETA = re.compile(r"beta|^(b|hi|high|upper)$", re.I)
_DEPTH = re.compile(r"depth|^(d|ply|plies|left|level|remaining)$", re.I)
SIDE = re.compile(r"player|turn|side|colou?r|sign|max|mover|to_?move", re.I)
_TIGHT = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.Constant)


class Edit(NamedTuple):
    """`cost` is 1 for a likely repair, and up to 5 for a wild guess.

    A fault is often made twice, once for each player. Edits of one `twin` are also tried together.
    """

    node: Located  # where it is
    cost: float
    changes: tuple[Change, ...]
    twin: str = ""
    alone: bool = True  # it is also tried without its twins


class Body:
    """`searches` has the functions of the search, by the name that a call gives them."""

    def __init__(
        self, source: SourceFile, function: ast.FunctionDef, searches: Mapping[str, ast.FunctionDef]
    ) -> None:
        self.source, self.function, self.searches = source, function, searches
        self.parents: dict[ast.AST, ast.AST] = {}
        for statement in function.body:
            self._add(statement, function)
        self.parameters = parameters_of(function)
        stored = (name.id for name in self.all(ast.Name) if isinstance(name.ctx, ast.Store))
        self.variables = [*dict.fromkeys([*self.parameters, *stored])]
        self.window = window_among(self.variables)
        self.depths = [*filter(_DEPTH.search, self.parameters)]
        self.sides = [*filter(SIDE.search, self.parameters)]
        self.search_calls = [call for call in self.all(ast.Call) if called(call) in searches]

    def _add(self, node: ast.AST, parent: ast.AST) -> None:
        is_message = isinstance(node, ast.JoinedStr | ast.Raise) or called(node) == "print"
        if not (is_message or isinstance(node, ast.FunctionDef | ast.ClassDef)):
            self.parents[node] = parent
            for child in ast.iter_child_nodes(node):
                self._add(child, node)

    def all(self, kind: type[N], within: ast.AST | None = None) -> list[N]:
        """In the order of the source, without inner functions and messages."""
        found = (node for node in self.parents if isinstance(node, kind))
        return [n for n in found if not within or n is within or within in self.above(n)]

    def above(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def statement(self, node: ast.AST) -> ast.stmt:
        return next(n for n in (node, *self.above(node)) if isinstance(n, ast.stmt))

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        """The statement and its siblings."""
        fields = (value for _, value in ast.iter_fields(self.parents[statement]))
        return next(block for block in fields if isinstance(block, list) and statement in block)

    def loop(self, node: ast.AST) -> ast.For | ast.While | None:
        """The innermost around the node."""
        return next((outer for outer in self.above(node) if isinstance(outer, LOOPS)), None)

    def searches_in(self, node: ast.AST) -> bool:
        return any(node is call or node in self.above(call) for call in self.search_calls)

    def code(self, node: Located) -> str:
        return self.source.code(node)

    def operand(self, node: ast.expr) -> str:
        """Its code, fit to follow a sign."""
        return self.code(node) if isinstance(node, _TIGHT) else f"({self.code(node)})"

    def edit(self, node: Located, cost: float, text: str, twin: str = "") -> Edit:
        return Edit(node, cost, (self.source.replace(node, text),), twin)

    @property
    def step(self) -> str:
        """One level of indentation."""
        inner, outer = map(self.source.indent, (self.function.body[0], self.function))
        return inner.removeprefix(outer) or "    "

    @property
    def infinity(self) -> str:
        """As the file spells it."""
        used = (n for n in ast.walk(self.source.tree) if isinstance(n, ast.Name | ast.Attribute))
        return next((ast.unparse(n) for n in used if last_name(n) == "inf"), 'float("inf")')

    @property
    def movers(self) -> list[str]:
        """Calls and attributes of its parameters that may tell whose turn it is."""
        if self.searches and (state := self.state):
            return [f"game.to_move({state})"]
        named = (
            ast.unparse(node)
            for node in self.parents
            if isinstance(node, ast.Call | ast.Attribute)
            and SIDE.search(called(node) or last_name(node))
            and called(node) not in ("max", *self.searches)
            and getattr(self.parents[node], "func", None) is not node
            and names_in(node).isdisjoint(self.variables[len(self.parameters) :])
        )
        return sorted(
            dict.fromkeys(named), key=lambda code: not code.endswith("()") and "(" in code
        )

    @property
    def state(self) -> str:
        """The parameter that a native solver shows to its `game`, or passes on after it."""
        lists = [[*map(ast.unparse, (c.func, *c.args))] for c in self.all(ast.Call)]
        shown = (
            following
            for words in lists
            for word, following in pairwise(words)
            if word.partition(".")[0] == "game" and following in self.parameters
        )
        return next(shown, "")


def parameters_of(function: ast.FunctionDef) -> list[str]:
    names = (parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args))
    return [name for name in names if name not in ("self", "cls")]


def window_among(names: list[str]) -> tuple[str, str] | None:
    alpha, beta = (next(filter(pattern.search, names), None) for pattern in (ALPHA, BETA))
    return (alpha, beta) if alpha and beta and alpha != beta else None


def last_name(node: ast.AST) -> str:
    """`c` of `a.b.c`; empty for what has no name."""
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def called(node: ast.AST) -> str:
    return last_name(node.func) if isinstance(node, ast.Call) else ""


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def names_stored(node: ast.AST) -> set[str]:
    names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def assignments(body: Body) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target with its value. `a, b = 1, 2` gives two."""
    for node in body.all(ast.Assign):
        target, value = node.targets[0], node.value
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            yield from zip(target.elts, value.elts, strict=False)
        else:
            yield target, value
    yield from ((node.target, node.value) for node in body.all(ast.AnnAssign) if node.value)
