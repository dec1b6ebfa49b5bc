"""Edits of where a game ends, and of what its ending scores."""

import ast
import re
from collections.abc import Iterator

from plyproof.checker.repair.edits.body import Body, Edit, last_name, names_in
from plyproof.checker.repair.edits.moves import ResultForm, move_loops, no_move_test
from plyproof.checker.repair.source import Change

_ENDING = re.compile(r"terminal|over$|finished|ended|is_?end|done$", re.I)
_DRAW = re.compile(r"draw|tie|full|return.*\b0\b|depth", re.I)
_FURTHEST = 3  # tests that one is moved past
_LEAST_WIN = 10  # that leaves room for a depth


def missing_tests(body: Body) -> Iterator[Edit]:
    """A search that stops at its depth must also stop where the game ends."""
    functions = (n for n in ast.walk(body.source.tree) if isinstance(n, ast.FunctionDef))
    tests = [f"game.is_terminal({body.state})"] if body.state else []
    for name in (function.name for function in functions if _ENDING.search(function.name)):
        for parameter in body.parameters[:1]:
            tests += [f"{name}({parameter})", f"{parameter}.{name}()"]
        tests.append(f"self.{name}()")
    for node in body.all(ast.If):
        if names_in(node.test) & {*body.depths} and isinstance(node.body[-1], ast.Return):
            for test in (test for test in tests if test not in body.code(body.function)):
                yield body.edit(node.test, 0.75, f"{body.code(node.test)} or {test}", test)


def draws(body: Body) -> Iterator[Edit]:
    """Where there is no move and no winner, the loop would return its starting value."""
    result = f"return {ResultForm(body).of('0')}"
    for loop in move_loops(body):
        test = no_move_test(body, loop)
        if any(body.code(guard.test) == test for guard in body.all(ast.If)):
            continue
        outer = next(s for s in body.function.body if s is loop or s in body.above(loop))
        for place, cost in {outer: 1.0, loop: 1.25}.items():
            change = body.source.before(place, f"if {test}:", body.step + result)
            yield Edit(loop, cost, (change,), f"draw {cost}")


def orders(body: Body) -> Iterator[Edit]:
    """Asks a question later: whether the board is full, after whether someone has won."""
    source = body.source

    def parts(node: ast.If) -> list[tuple[int, int]]:
        block = source.span(node.body[0])[0], source.line_end(node.body[-1])
        return [source.span(node.test), block]

    for first in body.all(ast.If) if not body.search_calls or move_loops(body) else ():
        chain = [first]
        while len(chain) <= _FURTHEST and (following := _next_test(body, chain[-1])):
            chain.append(following)
            if any(body.searches_in(s) for node in chain for s in node.body) or body.loop(first):
                break
            changes = (
                Change(*here, source.text[slice(*there)])
                for node, other in zip(chain, [*chain[1:], first], strict=True)
                for here, there in zip(parts(node), parts(other), strict=True)
            )
            words = f"{source.code(first.test)} {source.code(first.body[-1])}"
            yield Edit(first, (0.75 if _DRAW.search(words) else 3) + len(chain) / 8, (*changes,))


def _next_test(body: Body, node: ast.If) -> ast.If | None:
    """The one that is asked only if this one fails."""
    block = body.block(node)
    after = block[block.index(node) + 1 :] if isinstance(node.body[-1], ast.Return) else []
    following = next(iter(node.orelse or after), None)
    return following if isinstance(following, ast.If) else None


def quicker_wins(body: Body) -> Iterator[Edit]:
    """Makes a win worth more, the sooner it comes."""
    first = min((loop.lineno for loop in move_loops(body)), default=0)
    guards = [node for node in body.function.body if isinstance(node, ast.If)]
    wins = [
        node
        for guard in guards
        if not body.searches_in(guard) and guard.lineno < first
        for node in body.all(ast.Constant, guard)
        if isinstance(node.value, int | float) and node.value >= _LEAST_WIN
        if not isinstance(body.statement(node), ast.If)
    ]
    for depth in body.depths if wins else ():
        counts_up = any(f"{depth} + 1" in ast.unparse(call) for call in body.search_calls)
        changes = []
        for win in wins:
            code = f"{body.code(win)} {'-' if counts_up else '+'} {depth}"
            is_operand = isinstance(body.parents[win], ast.UnaryOp | ast.BinOp)
            changes.append(body.source.replace(win, f"({code})" if is_operand else code))
        yield Edit(wins[0], 1.5, tuple(changes))


def live_boards(body: Body) -> Iterator[Edit]:
    """Asks about the position that it was given, in place of the one that is being played."""
    shared = [
        node
        for node in body.all(ast.expr)
        if isinstance(getattr(node, "ctx", None), ast.Load)
        if ast.unparse(node) in (last_name(node), f"self.{last_name(node)}")
        if ast.unparse(node) not in body.variables
        if getattr(body.parents[node], "func", None) is not node
    ]
    for term in dict.fromkeys(map(ast.unparse, shared)):
        uses = [node for node in shared if ast.unparse(node) == term]
        name = last_name(uses[0]).lower()
        for parameter in body.parameters:
            shorter, longer = sorted((name, parameter.lower()), key=len)
            if len(shorter) > 3 and shorter in longer and parameter not in body.depths:
                changes = (body.source.replace(node, parameter) for node in uses)
                yield Edit(uses[0], 1.25, tuple(changes), f"live {term}")
