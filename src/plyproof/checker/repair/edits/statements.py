"""Edits of whole statements: a missing `return`, or one at the wrong indentation."""

import ast
from collections.abc import Iterator

from plyproof.checker.repair.edits.body import (
    LOOPS,
    Body,
    Edit,
    assignments,
    names_in,
    names_stored,
)

_NO_MOVES = ("None", "-1", "(-1, -1)", "[-1, -1]", "()", "[]", "''")


def returns(body: Body) -> Iterator[Edit]:
    """Returns a result that was dropped, or the best score at the end of a branch."""
    given = [node.value for node in body.all(ast.Return) if node.value]
    for node in body.all(ast.Expr):
        is_last = node is body.block(node)[-1] and not body.loop(node)
        is_message = node.value not in body.parents or isinstance(node.value, ast.Constant)
        if is_last and not is_message:
            yield body.edit(node, 1, f"return {body.code(node)}", "return")
    for last in _open_ends(body.function.body):
        inside = {ast.unparse(t) for t, _ in assignments(body) if last in body.above(t)}
        results = {body.code(value): 1.0 for value in given[::-1] if _uses(value, inside)}
        results |= {name: 1.5 for name in sorted(inside & {*body.variables}) if name not in results}
        results |= {"0": 3.0} if given else {}
        for result, cost in results.items():
            yield Edit(last, cost, (body.source.after(last, f"return {result}"),), f"end {result}")


def _uses(value: ast.expr, names: set[str]) -> bool:
    return any(ast.unparse(part) in names for part in ast.walk(value))


def _open_ends(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements after which a function ends without a result."""
    last = block[-1]
    if isinstance(last, ast.If) and last.orelse:
        yield from (*_open_ends(last.body), *_open_ends(last.orelse))
    elif not isinstance(last, ast.Return | ast.Raise):
        yield last


def indentations(body: Body) -> Iterator[Edit]:
    """Moves a block's last statement out of it, or the one after a block into it."""
    source = body.source
    for node in body.all(ast.stmt):
        if not source.starts_its_line(node) or node.lineno != node.end_lineno:
            continue
        block, parent = body.block(node), body.parents[node]
        if node is block[-1] and len(block) > 1 and isinstance(parent, (ast.If, *LOOPS)):
            ends_loop = isinstance(node, ast.Return) and isinstance(parent, LOOPS)
            change = source.replace_line_start(node, source.indent(parent))
            yield Edit(node, 0.5 if ends_loop else 3, (change,), f"outdent {body.code(node)}")
        if place := block.index(node):
            before = block[place - 1]
            if isinstance(before, (ast.If, *LOOPS)) and not isinstance(node, ast.Return):
                change = source.replace_line_start(node, source.indent(before.body[-1]))
                yield Edit(node, 3, (change,), f"indent {body.code(node)}")


def leftovers(body: Body) -> Iterator[Edit]:
    """Drops an assignment that overwrites the move or the score which a comparison chose."""
    chosen = {ast.unparse(t) for t, _ in assignments(body) if _is_under_a_test(body, t)}
    for node in body.all(ast.Assign):
        target = node.targets[0]
        if isinstance(target, ast.Name) and target.id in chosen and not body.searches_in(node):
            first = next(t for t, _ in assignments(body) if ast.unparse(t) == target.id)
            stays = target is first or _is_under_a_test(body, target) or len(body.block(node)) == 1
            if not stays and body.source.starts_its_line(node):
                yield Edit(node, 1.5, (body.source.remove(node),))


def _is_under_a_test(body: Body, target: ast.expr) -> bool:
    guard = body.parents[body.statement(target)]
    return isinstance(guard, ast.If) and bool(body.loop(guard))


def best_scores(body: Body) -> Iterator[Edit]:
    """A better move was kept, but not its score."""
    stored = [ast.unparse(target) for target, _ in assignments(body) if body.loop(target)]
    for node in body.all(ast.If):
        match node.test:
            case ast.Compare(left=ast.Name(id=left), comparators=[ast.Name(id=right)]):
                for score, best in ((left, right), (right, left)):
                    if score in stored and best not in (*stored, *body.parameters):
                        change = body.source.before(node.body[0], f"{best} = {score}")
                        yield Edit(node, 1, (change,), "best score")


def first_moves(body: Body) -> Iterator[Edit]:
    """Where every move loses, none beats the starting value, so the first must be kept."""
    unset = {
        ast.unparse(target): body.code(value)
        for target, value in assignments(body)
        if not body.loop(target) and ast.unparse(value) in _NO_MOVES
    }
    for node in body.all(ast.If):
        if (loop := body.loop(node)) and body.searches_in(loop) and not body.searches_in(node):
            for move in sorted((names_stored(node) - names_in(node.test)) & unset.keys()):
                test = body.code(node.test)
                test = f"({test})" if isinstance(node.test, ast.IfExp) else test
                equals = "is" if unset[move] == "None" else "=="
                yield body.edit(node.test, 1, f"{test} or {move} {equals} {unset[move]}", "first")
