"""Edits of one operator or number: a comparison, a sign, a `not`, a step, a starting value."""

import ast
import re
from collections.abc import Iterator

from plyproof.checker.repair.edits.body import (
    ORDERS,
    Body,
    Edit,
    assignments,
    called,
    last_name,
    names_in,
)
from plyproof.checker.repair.source import Change

_OTHER_COMPARISONS: dict[str, dict[str, float]] = {
    "<": {"<=": 1.5, ">": 2, ">=": 3},
    ">": {">=": 1.5, "<": 2, "<=": 3},
    "<=": {"<": 1, ">=": 2, ">": 3, "==": 3},
    ">=": {">": 1, "<=": 2, "<": 3, "==": 3},
    "==": {"!=": 2.5, "<=": 3.5, ">=": 3.5},
    "!=": {"==": 2.5},
}
_MOVE = re.compile(r"(move|choice|action|col|column)$", re.I)


def comparisons(body: Body) -> Iterator[Edit]:
    for node in body.all(ast.Compare):
        for left, right in zip([node.left, *node.comparators], node.comparators, strict=False):
            start, end = body.source.span(left)[1], body.source.span(right)[0]
            if found := re.compile(r"[<>=!]=|[<>]").search(body.source.text, start, end):
                for other, cost in _OTHER_COMPARISONS[found[0]].items():
                    twin = f"comparison {cost} {isinstance(left, ast.Name) and left.id}"
                    if other == found[0][0] and _ends_a_loop(body, node):
                        cost, twin = cost + 2, ""
                    twin = twin if body.loop(node) else ""
                    yield Edit(node, cost, (Change(*found.span(), other),), twin)


def _ends_a_loop(body: Body, test: ast.Compare) -> bool:
    """A cut-off at a tie is sound, so leaving it out would sooner hide a fault than mend one."""
    guard = body.statement(test)
    leaves = isinstance(guard, ast.If) and isinstance(guard.body[-1], ast.Break | ast.Return)
    return leaves and bool(body.loop(guard))


def signs(body: Body) -> Iterator[Edit]:
    """Drops a minus; or gives a score one, or the sign of the player to move."""
    negated = [node for node in body.all(ast.UnaryOp) if isinstance(node.op, ast.USub)]
    for minus in negated:
        yield body.edit(minus, 2.5, body.operand(minus.operand))
    for node in dict.fromkeys(score for score in _scores(body) if score in body.parents):
        if node in negated or body.parents[node] in negated or _is_no_score(node):
            continue
        code, twin = body.operand(node), f"sign {body.searches_in(node)}"
        negation = body.edit(node, 1.75 if body.searches_in(node) else 2, f"-{code}", twin)
        yield negation._replace(alone=not body.searches_in(node))  # half a negamax is none
        for mover in (*body.movers, *body.sides):
            yield body.edit(node, 2, f"{mover} * {code}", f"{twin} {mover}")
        for side in body.sides:
            yield body.edit(node, 3, f"({code} if {side} else -{code})", f"{twin} if {side}")
            yield body.edit(node, 3, f"(-{code} if {side} else {code})", f"{twin} unless {side}")


def _scores(body: Body) -> Iterator[ast.expr]:
    """What the search gives, and what the function returns."""
    for call in body.search_calls:
        parent = body.parents[call]
        if not (isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Tuple)):
            yield parent if isinstance(parent, ast.Subscript | ast.Attribute) else call
    for statement in body.all(ast.Return):
        match statement.value:
            case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Dict(values=parts):
                yield from parts
            case ast.expr() as value:
                yield value


def _is_no_score(node: ast.expr) -> bool:
    """Or one that a sign would not change."""
    return _is_zero(node) or bool(_MOVE.search(last_name(node)))


def _is_zero(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and not node.value


def truths(body: Body) -> Iterator[Edit]:
    """Turns a condition round, above all the flag that tells a search whose turn it is."""
    for node in body.all(ast.expr):
        parent = body.parents[node]
        call = body.parents[parent] if isinstance(parent, ast.keyword) else parent
        cost = 1.5 if call in body.search_calls else 3.5
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                yield body.edit(node, cost, body.operand(operand), "not")
            case ast.Constant(value=bool(value)):
                yield body.edit(node, cost, str(not value), f"flag {cost}")
                for mover in body.movers if call in body.search_calls else ():
                    yield body.edit(node, cost, f"{mover} {'>' if value else '<'} 0")
            case ast.Name(id=name) if call in body.search_calls and _is_flag(body, call, node):
                yield body.edit(node, cost, f"not {name}", "flag passed on")
                yield body.edit(node, cost + 0.5, f"-{name}", "sign passed on")
            case ast.Name() | ast.Attribute() if getattr(parent, "test", None) is node:
                yield body.edit(node, cost, f"not {body.code(node)}")
            case ast.BoolOp(values=[first, second], op=operator):
                other = "or" if isinstance(operator, ast.And) else "and"
                yield body.edit(node, 2.5, f"{body.operand(first)} {other} {body.operand(second)}")


def _is_flag(body: Body, call: ast.AST, name: ast.Name) -> bool:
    tested = (getattr(node, "test", None) for node in body.parents)
    is_argument = getattr(call, "func", None) is not name
    return is_argument and (name.id in body.sides or name.id in map(_name_of, tested))


def _name_of(node: ast.AST | None) -> str:
    return node.id if isinstance(node, ast.Name) else ""


def steps(body: Body) -> Iterator[Edit]:
    """Mends a number that is off by one, or drops a term that does not belong."""
    for node in body.all(ast.BinOp):
        left = body.code(node.left)
        if isinstance(node.op, ast.FloorDiv):
            cost = 1.25 if isinstance(node.left, ast.BinOp) else 4
            yield body.edit(node, cost, f"({left} + 1) // {body.code(node.right)}")
        if not isinstance(node.right, ast.Constant) or type(node.right.value) not in (int, float):
            continue
        is_flag = left in ("True", "False")
        cost = 1 if is_flag else 0.75 if isinstance(body.parents[node], ast.Compare) else 3.5
        yield body.edit(node, cost, left, "flag less one" * is_flag)._replace(alone=not is_flag)
        if isinstance(node.op, ast.Add | ast.Sub):
            other = "-" if isinstance(node.op, ast.Add) else "+"
            yield body.edit(node, 3.5, f"{left} {other} {body.code(node.right)}")
            number = node.right.value
            assert isinstance(number, int | float)
            for near in filter(None, (number - 1, number + 1)):
                yield body.edit(node.right, 2 if near == 1 else 4, str(near))
    for call in body.search_calls:
        for name in filter(lambda a: _name_of(a) in body.depths, call.args):
            yield body.edit(name, 2, f"{body.code(name)} - 1", "depth")
    for call in body.all(ast.Call):
        for end in call.args[-1:] if called(call) == "range" else ():
            is_number = isinstance(end, ast.Constant) and type(end.value) is int
            more = str(ast.literal_eval(end) + 1) if is_number else f"{body.code(end)} + 1"
            match end:
                case ast.BinOp(op=ast.Sub(), right=ast.Constant(value=int(short))):
                    more = body.code(end.left) + f" - {short - 1}" * (short != 1)
            yield body.edit(end, 2.5, more)


def places(body: Body) -> Iterator[Edit]:
    """Takes another part of a result: the score where the move was taken."""
    for node in body.all(ast.Subscript):
        if isinstance(node.slice, ast.Constant) and node.slice.value in (0, 1, 2):
            for other in (place for place in (0, 1, 2) if place != node.slice.value):
                cost = 2 if body.searches_in(node) else 3
                yield body.edit(
                    node.slice, cost + other // 2 / 2, str(other), f"place {cost} {other}"
                )


def starting_values(body: Body) -> Iterator[Edit]:
    """The best score so far must start beyond every score."""
    for target, value in assignments(body):
        is_constant = names_in(value).isdisjoint(body.variables) and ast.unparse(value) != "None"
        later = [
            loop
            for loop in body.all(ast.For)
            if loop.lineno > value.lineno and body.searches_in(loop) and not body.loop(value)
        ]
        if is_constant and later and not isinstance(value, ast.List | ast.Dict | ast.Tuple):
            for test, own, other in _sides_in(later[0], ast.unparse(target)):
                start = f"{own}{body.infinity} if {body.code(test)} else {other}{body.infinity}"
                yield body.edit(value, 0, start, "start")
            for sign in dict.fromkeys(_signs_to_beat(later[0], ast.unparse(target))):
                code = body.code(value)
                has_the_sign = ("-" in code) == bool(sign) and not _is_zero(value)
                if not (has_the_sign and "inf" in code.lower()):
                    cost = 1.5 if has_the_sign else 0.25
                    yield body.edit(value, cost, sign + body.infinity, "start")


def _sides_in(loop: ast.For, best: str) -> Iterator[tuple[ast.expr, str, str]]:
    """In a loop that serves both players: what tells them apart, and the sign for each."""
    for node in ast.walk(loop):
        if isinstance(node, ast.If) and names_in(node.test).isdisjoint(_stored([loop])):
            own, other = (
                {sign for statement in branch for sign in _signs_to_beat(statement, best)}
                for branch in (node.body, node.orelse)
            )
            if len(own) == len(other) == 1 and own != other:
                yield node.test, own.pop(), other.pop()


def _signs_to_beat(code: ast.stmt, best: str) -> Iterator[str]:
    """A minus if the code raises `best`, and nothing if it lowers it."""
    for node in ast.walk(code):
        match node:
            case ast.Assign(targets=[target], value=ast.Call() as call):
                if ast.unparse(target) == best and called(call) in ("max", "min"):
                    yield "-" if called(call) == "max" else ""
            case ast.If(test=test, body=inner) if best in _stored(inner):
                for part in ast.walk(test):
                    if isinstance(part, ast.Compare) and isinstance(part.ops[0], ORDERS):
                        sides = [ast.unparse(part.left), ast.unparse(part.comparators[0])]
                        is_less = isinstance(part.ops[0], ast.Lt | ast.LtE)
                        if best in sides:
                            yield "-" if is_less == (sides[0] == best) else ""


def _stored(statements: list[ast.stmt]) -> set[str]:
    parts = (part for statement in statements for part in ast.walk(statement))
    return {ast.unparse(p) for p in parts if isinstance(getattr(p, "ctx", None), ast.Store)}
