"""Idioms that are modelled as a whole, since more is known of them than of their parts."""

import ast
from copy import deepcopy
from typing import cast

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.source.scopes import bound_by, own_nodes

_TESTS: dict[type, str] = {ast.Eq: "==", ast.NotEq: "!=", ast.In: "in", ast.NotIn: "not in"}


def selection(node: ast.ListComp) -> tuple[str, ast.Name] | None:
    """The test and the `x` of `[m for m in ... if m != x]`, and of `==`, `in` and `not in`."""
    match node.elt, node.generators:
        case ast.Name(item), [ast.comprehension(ast.Name(target), _, [test])]:
            match test:
                case ast.Compare(ast.Name(tested), [op], [ast.Name(name) as other]):
                    if item == target == tested != name and type(op) in _TESTS:
                        return _TESTS[type(op)], other
    return None


def filled_dict(earlier: ast.stmt, loop: ast.For) -> tuple[str, int] | None:
    """The `d` of `d = {}` and then `for m in ...:`, and where each lap runs `d[m] = ...`.

    The rest of the lap may read `d[m]`, and the loop has no other use for `d`.
    """
    match earlier, loop.target:
        case (
            ast.Assign([ast.Name(made)], ast.Dict([]))
            | ast.AnnAssign(ast.Name(made), _, ast.Dict([])),
            ast.Name(item),
        ) if not loop.orelse:
            parts = list(ast.walk(loop))
            mentions = sum(isinstance(part, ast.Name) and part.id == made for part in parts)
            bindings = sum(bool({item, made} & bound_by(part)) for part in parts)
            leaves = any(isinstance(part, ast.Break | ast.Continue) for part in parts)
            for at, step in enumerate(loop.body if bindings == 1 and not leaves else ()):
                match step:
                    case ast.Assign([target]) if _is_row(target, made, item, ast.Store):
                        rest = (part for later in loop.body[at + 1 :] for part in own_nodes(later))
                        reads = sum(_is_row(part, made, item, ast.Load) for part in rest)
                        return (made, at) if mentions == 1 + reads else None
    return None


def _is_row(node: ast.AST, table: str, key: str, use: type) -> bool:
    match node:
        case ast.Subscript(ast.Name(owner), ast.Name(index), context):
            return (owner, index, type(context)) == (table, key, use)
    return False


def with_entry(statement: ast.stmt, table: str, entry: ast.Name) -> ast.stmt:
    """A copy of the statement, with `entry` in the place of each `table[...]`."""

    class Replacer(ast.NodeTransformer):
        def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
            is_row = isinstance(node.value, ast.Name) and node.value.id == table
            return entry if is_row else self.generic_visit(node)

    return cast(ast.stmt, Replacer().visit(deepcopy(statement)))


def may_only_store(statement: ast.stmt) -> bool:
    """Whether it binds no name and leaves only by its end."""
    barred = ast.Return | ast.Break | ast.Continue | ast.Raise | ast.Assert | ast.Yield | ast.Try
    parts = list(ast.walk(statement))
    is_simple = not any(isinstance(part, barred) or bound_by(part) for part in parts)
    return is_simple and any(isinstance(part, ast.Subscript | ast.Call) for part in parts)


def frame_stack(loop: ast.While) -> str | None:
    """The `s` of `while s:` or `while True:`, whose body has both `s.append(...)` and `s.pop()`."""
    calls = set()
    for part in ast.walk(loop):
        match part:
            case ast.Call(ast.Attribute(ast.Name(name), method), args):
                calls.add((name, method, len(args)))
    test, rebound = ast.unparse(loop.test), {n for part in ast.walk(loop) for n in bound_by(part)}
    names = (n for n, _, _ in calls if {(n, "append", 1), (n, "pop", 0)} <= calls)
    return min((n for n in names if test in (n, "True") and n not in rebound), default=None)


def as_ifs(subject: ast.Name, cases: list[ast.match_case]) -> list[ast.stmt]:
    """A `match` whose patterns are constants or `_`."""
    chain: list[ast.stmt] = []
    for case in reversed(cases):
        tests = [_test(subject, case.pattern), case.guard or ast.Constant(True)]
        choice = ast.If(ast.BoolOp(ast.And(), tests), case.body, chain)
        chain = [ast.copy_location(choice, case.pattern)]
    return chain


def _test(subject: ast.Name, pattern: ast.pattern) -> ast.expr:
    match pattern:
        case ast.MatchValue(value):
            return ast.Compare(subject, [ast.Eq()], [value])
        case ast.MatchSingleton(constant):
            return ast.Compare(subject, [ast.Is()], [ast.Constant(constant)])
        case ast.MatchOr(patterns):
            return ast.BoolOp(ast.Or(), [_test(subject, other) for other in patterns])
        case ast.MatchAs(None, None):
            return ast.Constant(True)
    raise unmodelled(f"the pattern `{ast.unparse(pattern)[:40]}`")
