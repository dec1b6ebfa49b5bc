"""The paths on which a function returns without searching. They become one test for a leaf."""

import ast
from collections.abc import Iterator

from plyproof.programs.erasing.constants import constant
from plyproof.programs.erasing.flow import ScoreFlow
from plyproof.programs.erasing.syntax import Refused, quoted, targets_of, variables, walk
from plyproof.spec.game import Payoff

SCORE, OTHER = "\0", "\1"  # in a form; the `repr` of a key holds neither

_NO_NUMBERS = (ast.Tuple, ast.List, ast.Dict, ast.Set, ast.JoinedStr, ast.ListComp)
_MAX_LINKS = 4  # of a chain of variables that a leaf's constant is followed through


class Leaves:
    def __init__(self, flow: ScoreFlow, key: int | str | None) -> None:
        self._flow, self._key = flow, key
        self.form = ""  # what a leaf returns, with SCORE and OTHER for its parts
        self.constants: set[Payoff] = set()  # among its scores, even those that no run has met

    def add(self, block: list[ast.stmt], bounded: frozenset[str], before: list[ast.stmt]) -> None:
        """`bounded` are the variables that depend on the window, after the statements `before`."""
        for statement in self._busy(block):
            if used := variables(statement) & bounded:
                raise Refused(statement, f"lets `{min(used)}` decide what a leaf returns")
        for node in walk(*block):
            if isinstance(node, ast.Return):
                form, score = self._parts(node)
                if self.form not in ("", form):
                    raise Refused(node, "returns a leaf's result in another form than elsewhere")
                self.form = form
                self.constants.update(self._constants(score, [*before, *block], _MAX_LINKS))

    def _busy(self, block: list[ast.stmt]) -> Iterator[ast.AST]:
        for statement in block:
            if self._flow.is_idle(statement):
                continue
            if isinstance(statement, ast.If):
                yield statement.test
                yield from self._busy(statement.body + statement.orelse)
            else:
                yield statement

    def _parts(self, node: ast.Return) -> tuple[str, ast.expr]:
        value, key = node.value, self._key
        if isinstance(value, ast.Tuple | ast.List) and key in range(len(value.elts)):
            assert isinstance(key, int)
            if not any(isinstance(item, ast.Starred) for item in value.elts):
                items = "".join(f"{SCORE if i == key else OTHER}, " for i in range(len(value.elts)))
                return f"({items})" if isinstance(value, ast.Tuple) else f"[{items}]", value.elts[
                    key
                ]
        if isinstance(value, ast.Dict):
            keys = [k.value if isinstance(k, ast.Constant) else None for k in value.keys]
            if key in keys and len({*keys} - {None}) == len(keys):
                pairs = (f"{k!r}: {SCORE if k == key else OTHER}" for k in keys)
                return f"{{{', '.join(sorted(pairs))}}}", value.values[keys.index(key)]
        if value is None:
            raise Refused(node, "returns no score at a leaf")
        return SCORE, value

    def _constants(self, score: ast.expr, path: list[ast.stmt], links: int) -> Iterator[Payoff]:
        if (number := constant(self._flow, score)) is not None:
            yield number
            return
        match score:
            case ast.Constant(value=True | False as truth):
                yield int(truth)
            case ast.IfExp(body=yes, orelse=no):
                yield from (*self._constants(yes, path, links), *self._constants(no, path, links))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                yield from (-number for number in self._constants(operand, path, links))
            case ast.Name(id=name) if links:
                for value in _last_values(name, path):
                    yield from self._constants(value, path, links - 1)
            case _ if isinstance(score, (ast.Constant, *_NO_NUMBERS)):
                raise Refused(score, f"gives {quoted(score)} as the score of a leaf")


def _last_values(name: str, path: list[ast.stmt]) -> Iterator[ast.expr]:
    for statement in reversed(path):
        for node in walk(statement):
            if isinstance(node, ast.Assign) and name in map(ast.unparse, targets_of(node)):
                yield node.value
                if node is statement:
                    return
