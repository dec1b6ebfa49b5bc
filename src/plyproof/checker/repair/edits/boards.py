"""Edits that keep a trial move off the caller's board: a missing undo, or a missing copy."""

import ast
import re
from collections.abc import Iterator

from plyproof.checker.repair.edits.body import LOOPS, Body, Edit, assignments, called, names_in
from plyproof.checker.repair.source import Change

_UNDO = re.compile(r"undo|unmake|unplay|unmove|take_?back|retract|revert|^pop$|^remove", re.I)
_SHALLOW = ("copy", "list", "dict")


def undos(body: Body) -> Iterator[Edit]:
    yield from _undos_skipped(body)
    for statement in dict.fromkeys(map(body.statement, body.search_calls)):
        if isinstance(statement, ast.Return) or not body.source.starts_its_line(statement):
            continue
        block = body.block(statement)
        for move in block[: block.index(statement)]:
            yield from _undos_of(body, move, statement)


def _undos_skipped(body: Body) -> Iterator[Edit]:
    """A `return` or a `break` that leaves before the undo further down."""
    for leaving in body.all(ast.stmt):
        if not isinstance(leaving, ast.Return | ast.Break | ast.Continue):
            continue
        for outer in (o for o in body.above(leaving) if isinstance(o, ast.If)):
            block = body.block(outer)
            later = [node for node in block[block.index(outer) + 1 :] if _may_undo(node)]
            if later:
                changes = (body.source.before(leaving, "; ".join(map(body.code, later))),)
                yield Edit(leaving, 1, changes, "undo before leaving")


def _may_undo(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return isinstance(node.targets[0], ast.Subscript)
    return isinstance(node, ast.Expr) and bool(_UNDO.search(called(node.value)))


def _undos_of(body: Body, move: ast.stmt, search: ast.stmt) -> Iterator[Edit]:
    source = body.source
    match move:
        case ast.Assign(targets=[ast.Subscript() | ast.Attribute() as cell]):
            code = body.code(cell)
            keep = source.before(move, f"before_move = {code}")
            yield Edit(move, 1, (keep, source.after(search, f"{code} = before_move")), "restore")
        case ast.Expr(value=ast.Call(func=function, args=arguments) as call):
            owner = body.code(function).removesuffix(called(call))
            nodes = (node for node in ast.walk(source.tree))
            known = (getattr(node, "name", None) or called(node) for node in nodes)
            names = [*filter(_UNDO.search, known), *["pop"] * (called(call) in ("push", "append"))]
            codes = [*map(body.code, arguments)]
            for name in dict.fromkeys(names):
                for count in range(len(codes), -1, -1):
                    undo = f"{owner}{name}({', '.join(codes[:count])})"
                    yield Edit(move, 1.5, (source.after(search, undo),), f"undo {name} {count}")


def copies(body: Body) -> Iterator[Edit]:
    """Makes a copy of what was only another name for the board, or a shallow copy of it."""
    for target, value in assignments(body):
        original = _copied(value)
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Name):
            for part in (part for part in target.elts if _is_changed(body, part)):
                changes, copy = _deep_copy(body, body.code(part))
                line = body.source.after(body.statement(value), f"{body.code(part)} = {copy}")
                yield Edit(value, 1, (*changes, line), "copy")
        elif original and names_in(original) & {"self", *body.parameters}:
            changes, copy = _deep_copy(body, body.code(original))
            cost = 1 if _is_changed(body, target) else 2.5
            yield Edit(value, cost, (*changes, body.source.replace(value, copy)), "copy")
    for call in body.search_calls:
        passed = (a for a in ast.walk(call) if isinstance(a, ast.Name) and a.id in body.parameters)
        for name in (name for name in passed if _is_changed(body, name)):
            changes, copy = _deep_copy(body, name.id)
            yield Edit(call, 2, (*changes, body.source.replace(name, copy)), f"copy {name.id}")
    yield from _copies_made_once(body)
    yield from _copies_for_each_move(body)


def _copies_for_each_move(body: Body) -> Iterator[Edit]:
    """All that a turn of the loop does to the board, it does to a copy."""
    for call in body.search_calls if "trial" not in body.variables else ():
        if not (loop := body.loop(call)):
            continue
        names = [name for statement in loop.body for name in body.all(ast.Name, statement)]
        given = names_in(call) & {*body.variables} - {*body.depths, *body.sides}
        for board in sorted(given - {*(body.window or ())}):
            uses = [name for name in names if name.id == board]
            if uses and body.statement(uses[0]) is not body.statement(call):
                imports, copy = _deep_copy(body, board)
                made = body.source.before(loop.body[0], f"trial = {copy}")
                renamed = (body.source.replace(name, "trial") for name in uses)
                yield Edit(call, 2.25, (*imports, made, *renamed), f"trial {board}")


def _copies_made_once(body: Body) -> Iterator[Edit]:
    """One copy before the loop lets the moves pile up on it."""
    for node in body.all(ast.Assign):
        if "copy" not in called(node.value).lower() and not _copied(node.value):
            continue
        loops = [
            loop
            for loop in body.all(ast.stmt)
            if isinstance(loop, LOOPS)
            and loop.lineno > node.lineno
            and names_in(node.targets[0]) & names_in(loop)
            if body.searches_in(loop) and not body.loop(node)
        ]
        moved = [body.source.before(loop.body[0], body.code(node)) for loop in loops]
        if moved and len(body.block(node)) > 1 and body.source.starts_its_line(node):
            yield Edit(node, 1, (body.source.remove(node), *moved), "copy in loop")
            yield Edit(node, 1.5, tuple(moved), "another copy in loop")


def _copied(value: ast.expr) -> ast.expr | None:
    """What the value is, or shares its parts with."""
    match value:
        case ast.Name() | ast.Attribute():
            return value
        case ast.Subscript(value=whole, slice=ast.Slice(lower=None, upper=None)):
            return whole
        case ast.Call(args=[whole]) if called(value) in _SHALLOW:
            return whole
        case ast.Call(func=ast.Attribute(value=whole, attr="copy"), args=[]):
            return whole
    return None


def _is_changed(body: Body, name: ast.expr) -> bool:
    """Whether a part of it is set, or it is used in a call for that call's effect."""
    stored = (target for target, _ in assignments(body) if not isinstance(target, ast.Name))
    effects = (node.value for node in body.all(ast.Expr))
    owners = (getattr(node, "value", node) for node in stored if not isinstance(node, ast.Tuple))
    return any(names_in(name) & names_in(node) for node in (*owners, *effects))


def _deep_copy(body: Body, code: str) -> tuple[tuple[Change, ...], str]:
    """The import that it needs, if any, and the call."""
    statements = body.source.tree.body
    imports = [ast.unparse(n) for n in statements if isinstance(n, ast.Import | ast.ImportFrom)]
    if "import copy" in imports:
        return (), f"copy.deepcopy({code})"
    if any(line.startswith("from copy") and "deepcopy" in line for line in imports):
        return (), f"deepcopy({code})"
    leading = bool(ast.get_docstring(body.source.tree)) + sum("__future__" in i for i in imports)
    line = "from copy import deepcopy"
    if leading:
        return (body.source.after(statements[leading - 1], line),), f"deepcopy({code})"
    decorators = getattr(statements[0], "decorator_list", None)
    start = body.source.span((decorators or statements)[0])[0] - bool(decorators)
    return (Change(start, start, line + body.source.newline),), f"deepcopy({code})"
