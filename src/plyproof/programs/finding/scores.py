"""What a function does with the results of some of its calls."""

import ast
import re
from collections.abc import Iterable

from plyproof.programs.finding.calls import Definition, last_name

_HIGHEST = re.compile(r"(arg|nan|a|f)?max(imum)?|nlargest|gt|ge")
_LOWEST = re.compile(r"(arg|nan|a|f)?min(imum)?|nsmallest|lt|le")
_SORTS = {"sorted", "sort", "argsort", "heappush"}
_COLLECTS = {"append", "add", "extend", "insert", "put", "setdefault", "update"}
_ORDERS = {ast.Gt: "max", ast.GtE: "max", ast.Lt: "min", ast.LtE: "min"}
_KEEPS = {"int", "float", "round", "abs", "list", "tuple", "dict", "set", "sum", "zip", "map"}
_KEEPS |= {"enumerate", "array", "partial", "submit", "starmap", "imap", "apply_async", *_SORTS}


class ScoreFollower:
    """Follows the results of the calls at `sources` through a function's variables."""

    def __init__(self, definition: Definition, sources: Iterable[ast.AST]) -> None:
        self.definition = definition
        self._sources = set(sources)
        self._names: set[str] = set()
        self.collected = False  # put in a list or a table
        known = -1
        while known < len(self._names):
            known = len(self._names)
            for node in definition.parents:
                self._follow(node)

    def _follow(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets, value) if self.holds(value):
                for target in targets:
                    self._store(target)
            case (
                ast.AugAssign(target, _, value)
                | ast.AnnAssign(target, _, ast.expr() as value)
                | ast.NamedExpr(target, value)
                | ast.For(target, value)
                | ast.comprehension(target, value)
            ) if self.holds(value):
                self._store(target)
            case ast.Call(ast.Attribute(target, verb), values) if verb in _COLLECTS:
                if any(map(self.holds, values)):
                    self._store(target)
                    self.collected = True

    def _store(self, target: ast.AST) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            for part in target.elts:
                self._store(part)
        elif isinstance(target, ast.Subscript | ast.Starred):
            self.collected = True
            self._store(target.value)
        else:
            self._names.add(last_name(target))

    def holds(self, node: ast.AST) -> bool:
        """Whether an expression's value is, or contains, one of the results."""
        if node in self._sources:
            return True
        match node:
            case ast.Name(name):
                return name in self._names
            case ast.Attribute(value, name):
                return name in self._names or self.holds(value)
            case ast.Subscript(value):
                return self.holds(value)
            case ast.Call(function) if not self._keeps(last_name(function)):
                return self.holds(function)
        return any(map(self.holds, ast.iter_child_nodes(node)))

    def _keeps(self, function: str) -> bool:
        chooses = _HIGHEST.fullmatch(function) or _LOWEST.fullmatch(function)
        local = function in self.definition.variables
        return bool(chooses) or local or function in _KEEPS or function[:1].isupper()

    def uses(self) -> set[str]:
        """Some of: max, min, best (compared with another result), negated, equal, refuted."""
        found: set[str] = set()
        for node in self.definition.parents:
            match node:
                case ast.Compare(left, [operator], [right]) if self.holds(node):
                    found.add(_ORDERS.get(type(operator), "equal"))
                    if type(operator) in _ORDERS and self.holds(left) and self.holds(right):
                        found.add("best")
                case ast.Call(function) if any(map(self.holds, ast.iter_child_nodes(node))):
                    found |= self._choices(function)
                case ast.UnaryOp(ast.USub(), value) | ast.BinOp(ast.Constant(), ast.Sub(), value):
                    found |= {"negated"} if self.holds(value) else set()
                case ast.BinOp(_, ast.Mult() | ast.Sub(), _) if self.holds(node):
                    found.add("negated")
                case ast.UnaryOp(ast.Not(), value) if self.holds(value):
                    found |= {"refuted"} if self._wins_by(node) else set()
        return found

    def _choices(self, function: ast.expr) -> set[str]:
        names = {last_name(node) for node in ast.walk(function)}
        if last_name(function) in self.definition.variables:  # `pick = max if ... else min`
            names = {last_name(node) for node in self.definition.parents}
        found = {"max"} if any(map(_HIGHEST.fullmatch, names)) else set()
        found |= {"min"} if any(map(_LOWEST.fullmatch, names)) else set()
        return found | {"best"} if found or names & _SORTS else found

    def _wins_by(self, test: ast.AST) -> bool:
        """`any(not wins(...))`, `not all(wins(...))` and `if not wins(...): return True`."""
        for node in [getattr(test, "operand", test), *self.definition.around(test)]:
            if isinstance(node, ast.Call) and last_name(node) in ("any", "all"):
                return True
            if isinstance(node, ast.If):
                inside = (part for statement in node.body for part in ast.walk(statement))
                return any(isinstance(part, ast.Constant) and part.value is True for part in inside)
        return False
