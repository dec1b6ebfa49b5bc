"""Edits of the window that a search is given, and of what follows a narrow one."""

import ast
from collections.abc import Iterator

from plyproof.checker.repair.edits.body import (
    ALPHA,
    BETA,
    Body,
    Edit,
    assignments,
    called,
    names_in,
    parameters_of,
    window_among,
)


def windows(body: Body) -> Iterator[Edit]:
    for call, low, high in _windows_given(body):
        first, second = body.code(low), body.code(high)
        choices = {(second, first): 1.5, (f"-{body.infinity}", body.infinity): 4.0}
        if body.window:
            alpha, beta = body.window
            choices |= {(f"-{beta}", f"-{alpha}"): 1, (alpha, beta): 1.5}
            choices |= {(f"-{alpha} - 1", f"-{alpha}"): 0.5 if first == second else 3}
        for (new_low, new_high), cost in choices.items():
            changes = body.source.replace(low, new_low), body.source.replace(high, new_high)
            yield Edit(call, cost, changes, f"window {cost}")


def omitted_windows(body: Body) -> Iterator[Edit]:
    """A call leaves the window out, so that a later argument takes its place."""
    for call in body.search_calls if body.window else ():
        names = parameters_of(body.searches[called(call)])
        if (window := window_among(names)) and len(call.args) <= len(names) - 2:
            for later in call.args[names.index(window[0]) :][:1]:
                yield body.edit(later, 1, f"{', '.join(body.window or ())}, {body.code(later)}")


def second_searches(body: Body) -> Iterator[Edit]:
    """A score from a narrow window is only a bound, unless the move is searched again."""
    if not body.window:
        return
    alpha, beta = body.window
    for call, low, high in _windows_given(body):
        statement = body.statement(call)
        if not isinstance(statement, ast.Assign) or not body.source.starts_its_line(statement):
            continue
        if names_in(low) == names_in(high) == {alpha}:
            test, window = "{alpha} < {score} < {beta}", f"-{beta}, -{alpha}"
        elif alpha not in body.parameters and names_in(low) == {alpha}:
            test, window = "not {alpha} < {score} < {beta}", f"-{body.infinity}, {body.infinity}"
        else:
            continue
        (start, end), text = body.source.span(statement), body.source.text
        again = text[start : body.source.span(low)[0]] + window
        again += text[body.source.span(high)[1] : end]
        target = statement.targets[0]
        for score in map(body.code, target.elts if isinstance(target, ast.Tuple) else [target]):
            guard = f"if {test.format(alpha=alpha, beta=beta, score=score)}:"
            yield Edit(call, 0.75, (body.source.after(statement, guard, body.step + again),))


def other_bounds(body: Body) -> Iterator[Edit]:
    """Min's branch was copied from Max's, or the other way round, and kept the wrong bound."""
    if not body.window:
        return
    alpha, beta = body.window
    for node in body.all(ast.Assign):
        if isinstance(node.value, ast.Call) and ast.unparse(node.targets[0]) in body.window:
            bound, pick = (beta, "min") if called(node.value) == "max" else (alpha, "max")
            is_set = any(ast.unparse(target) == bound for target, _ in assignments(body))
            for score in (a for a in node.value.args if ast.unparse(a) not in body.window):
                yield body.edit(
                    node, 3 if is_set else 1, f"{bound} = {pick}({bound}, {body.code(score)})"
                )
    for test in body.all(ast.Compare):
        value, bound = body.code(test.left), body.code(test.comparators[0])
        if bound in body.window and value not in body.window:
            yield body.edit(
                test, 2, f"{value} <= {alpha}" if bound == beta else f"{value} >= {beta}"
            )


def as_in_textbooks(body: Body) -> Iterator[ast.expr]:
    """The parts of alpha-beta that are right as they stand. An edit there could only prune less."""
    narrowed = {}
    for target, value in assignments(body):
        bound = ast.unparse(target)
        pattern = {"max": ALPHA, "min": BETA}.get(called(value))
        if isinstance(value, ast.Call) and pattern and pattern.search(bound):
            kept = [argument for argument in value.args if ast.unparse(argument) == bound]
            yield from (value.func, *kept) if kept else ()
            narrowed[bound] = called(value)
    for call, low, high in _windows_given(body) if body.window else ():
        assert body.window
        alpha, beta = body.window
        outer = body.all(ast.UnaryOp, body.statement(call))
        is_negated = any(isinstance(n.op, ast.USub) and body.searches_in(n) for n in outer)
        if is_negated and (ast.unparse(low), ast.unparse(high)) == (f"-{beta}", f"-{alpha}"):
            yield from (low, high)
        if not is_negated and [narrowed.get(ast.unparse(b)) for b in (low, high)] == ["max", "min"]:
            yield from (low, high)


def _windows_given(body: Body) -> Iterator[tuple[ast.Call, ast.expr, ast.expr]]:
    for call in body.search_calls:
        names = parameters_of(body.searches[called(call)])
        given = dict(zip(names, call.args, strict=False))
        given |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        if (window := window_among(names)) and given.keys() >= {*window}:
            yield call, given[window[0]], given[window[1]]


def original_bounds(body: Body) -> Iterator[Edit]:
    """After its loop, a search must compare its result with the window that it was given."""
    loops = [loop for loop in body.function.body if body.searches_in(loop)]
    stored = {ast.unparse(target) for target, _ in assignments(body) if body.loop(target)}
    if not (loops and body.window):
        return
    last = max((loop.end_lineno or 0 for loop in body.all(ast.For)), default=0)
    changes = []
    for bound in (bound for bound in body.window if bound in stored):
        uses = [name for name in body.all(ast.Name) if name.id == bound and name.lineno > last]
        changes += [body.source.replace(name, f"{bound}_given") for name in uses]
        changes += [body.source.before(loops[0], f"{bound}_given = {bound}")] * bool(uses)
    if changes:
        yield Edit(body.function.body[-1], 2, tuple(changes))
