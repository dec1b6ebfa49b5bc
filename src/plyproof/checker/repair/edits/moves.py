"""A search's loop over its moves, and the form in which it gives a score."""

import ast
from collections.abc import Iterator

from plyproof.checker.repair.edits.body import Body, names_in, names_stored
from plyproof.checker.repair.edits.tables import hits, lookups


def move_loops(body: Body) -> list[ast.For]:
    """The outermost of each nest."""
    loops = body.all(ast.For) if body.function.name in body.searches else []
    return [loop for loop in loops if body.searches_in(loop) and not body.loop(loop)]


def leaves(body: Body) -> list[ast.If]:
    """The tests that end a search at once, whatever its window and its table hold."""
    guards = (node for node in body.function.body if isinstance(node, ast.If))
    searching = {*(body.window or ()), *lookups(body)}
    return [
        guard
        for guard in guards
        if body.all(ast.Return, guard) and not body.searches_in(guard)
        if searching.isdisjoint(map(ast.unparse, body.all(ast.expr, guard)))
        if not any(guard in body.above(hit) for hit in hits(body))
    ]


def no_move_test(body: Body, loop: ast.For) -> str:
    """Code that is true where the loop would search nothing."""
    clauses = [*_clauses(body, loop)]
    match clauses, loop.iter:
        case [_], ast.Call(func=ast.Name(id="enumerate"), args=[moves]):
            return f"not {body.operand(moves)}"
        case [_], moves:
            return f"not {body.operand(moves)}"
    if clauses[-1].startswith("if "):
        return f"not any({clauses[-1].removeprefix('if ')} {' '.join(clauses[:-1])})"
    return f"not any(True {' '.join(clauses)})"


def _clauses(body: Body, node: ast.For | ast.If) -> Iterator[str]:
    """The nest of loops and tests round the search, as in a comprehension."""
    if isinstance(node, ast.For):
        yield f"for {body.code(node.target)} in {body.code(node.iter)}"
    else:
        yield f"if {body.code(node.test)}"
    made = set[str]()
    for statement in node.body:
        match statement:
            case ast.If(test=test) if names_in(test) & made:
                return
            case ast.If(test=ast.UnaryOp(op=ast.Not(), operand=test), body=[ast.Continue()]):
                yield f"if {body.code(test)}"
            case ast.If(test=test, body=[ast.Continue()]):
                yield f"if not {body.operand(test)}"
            case ast.For() | ast.If(orelse=[]) if body.searches_in(statement):
                yield from _clauses(body, statement)
        if body.searches_in(statement):
            return
        made |= names_stored(statement)


class ResultForm:
    """As its first leaf has it: a score alone, or one among other things."""

    def __init__(self, body: Body) -> None:
        leaves = (node.value for node in body.all(ast.Return) if not body.loop(node))
        records = (leaf for leaf in leaves if isinstance(leaf, ast.Tuple | ast.List) and leaf.elts)
        self._body, self._leaf = body, next(records, None)
        parts = self._leaf.elts if self._leaf else []
        self._place = max(range(len(parts)), key=lambda i: _likeness(parts[i]), default=0)

    def of(self, score: str) -> str:
        if not self._leaf:
            return score
        parts = [*map(self._body.code, self._leaf.elts)]
        parts[self._place] = score
        return f"[{', '.join(parts)}]" if isinstance(self._leaf, ast.List) else ", ".join(parts)

    def score_in(self, result: str) -> str:
        return f"{result}[{self._place}]" if self._leaf else result


def _likeness(part: ast.expr) -> int:
    """To a score. A leaf's move is None, -1 or the board."""
    if ast.unparse(part) in ("None", "-1"):
        return int(ast.unparse(part) == "-1")
    return 2 if isinstance(part, ast.Name | ast.Constant) else 3
