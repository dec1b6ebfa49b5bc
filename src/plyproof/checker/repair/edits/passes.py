"""Edits by which a player with no move passes, where the search took the game to be over."""

import ast
import re
from collections.abc import Iterator
from copy import deepcopy

from plyproof.checker.repair.edits.body import (
    SIDE,
    Body,
    Edit,
    called,
    names_in,
    names_stored,
    parameters_of,
)
from plyproof.checker.repair.edits.moves import ResultForm, move_loops, no_move_test
from plyproof.checker.repair.source import Change

_IS_EMPTY = re.compile(r"not (.+)|len\((.+)\) (?:== 0|< 1)|(.+) == \[\]")


def in_the_search(body: Body) -> Iterator[Edit]:
    """Searches the same position for the other side."""
    source, loops = body.source, move_loops(body)
    calls = [_same_position(body, loop) for loop in loops]
    if not calls or not all(calls):
        return
    passes = dict(zip(loops, filter(None, calls), strict=True))
    tests = [*_tests_for_no_move(body, loops)]
    changes: list[Change] = []
    for guard, test in tests:
        own = [call for loop, call in passes.items() if _follows(body, loop, guard)]
        if not own or not (call := _for_either_side(body, own)):
            return
        if test is guard.test:
            changes.append(source.replace(guard.body[-1], _returned(body, call)))
        else:
            rest = (body.code(v) for v in getattr(guard.test, "values", ()) if v is not test)
            changes.append(source.replace(guard.test, " or ".join(rest)))
            lines = f"if {body.code(test)}:", body.step + _returned(body, call)
            changes.append(source.after(guard, *lines))
    for loop, call in passes.items() if not tests else ():
        lines = f"if {no_move_test(body, loop)}:", body.step + _returned(body, call)
        changes.append(source.before(loop, *lines))
    yield Edit(tests[0][0] if tests else loops[0], 1 if tests else 1.5, tuple(changes))


def _tests_for_no_move(body: Body, loops: list[ast.For]) -> Iterator[tuple[ast.If, ast.expr]]:
    moves = {ast.unparse(loop.iter) for loop in loops}
    for guard in body.all(ast.If):
        if isinstance(guard.body[-1], ast.Return) and not body.searches_in(guard.body[-1]):
            match guard.test:
                case ast.BoolOp(op=ast.Or(), values=tests):
                    pass
                case _:
                    tests = [guard.test]
            for test in tests:
                if (found := _IS_EMPTY.fullmatch(ast.unparse(test))) and moves & {*found.groups()}:
                    yield guard, test


def _follows(body: Body, loop: ast.For, guard: ast.If) -> bool:
    return loop.lineno > guard.lineno and body.parents[guard] in body.above(loop)


def _same_position(body: Body, loop: ast.For) -> ast.Call | None:
    """The loop's call of the search, with its own parameter for whatever a move has made."""
    call = deepcopy(next(call for call in body.search_calls if loop in body.above(call)))
    made = names_stored(loop) - {*body.parameters}
    names = parameters_of(body.searches[called(call)])
    for place, (name, given) in enumerate(zip(names, call.args, strict=False)):
        if names_in(given) & made and name in body.parameters:
            call.args[place] = ast.Name(name)
    return None if names_in(call) & made else call


def _for_either_side(body: Body, calls: list[ast.Call]) -> ast.Call | None:
    """One call that does for Max's loop and for Min's."""
    first, last = deepcopy(calls[0]), calls[-1]
    names = parameters_of(body.searches[called(first)])
    for place, (name, one, other) in enumerate(zip(names, first.args, last.args, strict=False)):
        codes = ast.unparse(one), ast.unparse(other)
        if codes[0] != codes[1]:
            either = f"{codes[0]} if {name} == {codes[1]} else {codes[1]}"
            first.args[place] = ast.Name(f"not {name}" if "True" in codes else either)
    return first if called(first) == called(last) else None


def _returned(body: Body, call: ast.Call) -> str:
    scores = {name for c in body.search_calls for name in names_stored(body.statement(c))}
    negated = (node.operand for node in body.all(ast.UnaryOp) if isinstance(node.op, ast.USub))
    is_negamax = any(body.searches_in(node) or names_in(node) & scores for node in negated)
    result = ResultForm(body)
    return f"return {result.of('-' * is_negamax + result.score_in(ast.unparse(call)))}"


def in_the_rules(body: Body) -> Iterator[Edit]:
    """Where the position says whose turn it is, the turn goes back if that player has no move."""
    for node in body.all(ast.Assign):
        match node.targets:
            case [ast.Attribute(value=position) | ast.Subscript(value=position) as turn]:
                name = ast.unparse(turn).removeprefix(ast.unparse(position))
                if SIDE.search(name) and ast.unparse(turn) in ast.unparse(node.value):
                    for moves in dict.fromkeys(_moves_of(body, body.code(position))):
                        lines = f"if not {moves}:", body.step + body.code(node)
                        yield Edit(node, 1.25, (body.source.after(node, *lines),))


def _moves_of(body: Body, position: str) -> Iterator[str]:
    """The calls by which the search lists its moves, as they would be made for this position."""
    for search in body.searches.values():
        nodes = [*ast.walk(search)]
        values = {ast.unparse(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
        for loop in (node for node in nodes if isinstance(node, ast.For | ast.comprehension)):
            moves = deepcopy(values.get(ast.unparse(loop.iter), loop.iter))
            names = (node for node in ast.walk(moves) if isinstance(node, ast.Name))
            given = [name for name in names if name.id in parameters_of(search)]
            if isinstance(moves, ast.Call) and len(given) <= 1:
                for name in given:
                    name.id = position
                yield ast.unparse(moves)
