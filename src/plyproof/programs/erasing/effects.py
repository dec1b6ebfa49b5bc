"""Shows that scores cannot steer the rules, except by leaving out whole moves.

Otherwise a cut-off could skip an undo, or a score could decide which position is searched. So
both branches of a test on scores must go on to run the same rules, up to the end of the move.
"""

import ast
from collections.abc import Hashable
from typing import NamedTuple, TypeAlias

from plyproof.programs.erasing.flow import ScoreFlow
from plyproof.programs.erasing.syntax import (
    COMPREHENSIONS,
    JUMPS,
    Refused,
    called_name,
    escapes,
    quoted,
    targets_of,
    walk,
)

Effects: TypeAlias = tuple[Hashable, ...]

_MAX_STEPS = 5_000
_ONCE = "searches twice, and not plainly the same position"


class _Path(NamedTuple):
    fresh: bool = False  # a turn of a loop has begun, and no rule has run in it
    searched: bool = False  # in this turn of the loop, or outside any loop
    last: Hashable = None  # the search, if it was the last thing done and can be done again


class Steering:
    def __init__(self, flow: ScoreFlow) -> None:
        self._flow, self._steps = flow, 0

    def check(self, block: list[ast.stmt]) -> None:
        self._effects(block, _Path())

    def _effects(self, block: list[ast.stmt], path: _Path) -> Effects:
        if not block:
            return ()
        flow, statement, rest = self._flow, block[0], block[1:]
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise Refused(statement, "has too many paths through it")
        if flow.is_idle(statement):
            return self._effects(rest, path)
        if flow.is_erased(statement):
            return ast.dump(statement), *self._effects(rest, _Path(searched=path.searched))
        if isinstance(statement, ast.For):
            return self._loop(statement, rest, path)
        own, path = self._own(statement.test if isinstance(statement, ast.If) else statement, path)
        if isinstance(statement, JUMPS):
            return own
        if not isinstance(statement, ast.If):
            return own + self._effects(rest, path)
        yes, no = (self._effects(part + rest, path) for part in (statement.body, statement.orelse))
        if yes == no:
            return own + yes
        if not flow.touches(statement.test):
            return *own, (ast.dump(statement.test), yes, no)
        if path.fresh and not (yes and no):
            return yes or no
        raise Refused(statement, "lets a score decide which rules run, such as an undo")

    def _loop(self, loop: ast.For, rest: list[ast.stmt], path: _Path) -> Effects:
        if path.searched:
            raise Refused(loop, _ONCE)
        inner = (ast.dump(loop.iter), self._effects(loop.body, _Path(fresh=True)))
        after = self._effects(rest, _Path(searched=True))
        if after and any(escapes(statement) - {ast.Continue} for statement in loop.body):
            raise Refused(loop, "can stop early, and rules run after it")
        return inner + after

    def _own(self, node: ast.AST, path: _Path) -> tuple[Effects, _Path]:
        """Of one simple statement, or of a test."""
        flow = self._flow
        calls = [n for n in walk(node) if isinstance(n, ast.Call) and flow.is_search(n)]
        if not calls:
            value = getattr(node, "value", None) if isinstance(node, ast.stmt) else node
            if value is None or flow.touches(value) or flow.is_inert(value):
                return (), path  # `Expressions` lets no rule run amid scores
            return (ast.dump(value),), _Path(searched=path.searched)
        call, *others = calls
        if others or any(flow.recurses(target) for target in targets_of(node)):
            raise Refused(node, _ONCE)
        around = [n for n in walk(node) if n is not call and flow.recurses(n)]
        for outer in around:
            is_chain = isinstance(outer, ast.Compare) and len(outer.ops) > 1
            if is_chain or isinstance(outer, ast.BoolOp | ast.IfExp):
                raise Refused(node, f"may or may not search in {quoted(outer)}")
        bounds = flow.cycle[called_name(call)].bounds
        given = {p: value for p, value in flow.arguments(call).items() if p not in bounds}
        loops = [g for n in around if isinstance(n, COMPREHENSIONS) for g in n.generators]
        search = (ast.dump(call.func), *given, *map(ast.dump, [*given.values(), *loops]))
        if search == path.last:
            return (), path
        if path.searched:
            raise Refused(node, _ONCE)
        repeats = not loops and not any(
            isinstance(n, ast.Call | ast.NamedExpr)
            for value in (call.func, *given.values())
            for n in walk(value)
        )
        return (search,), _Path(searched=True, last=search if repeats else None)
