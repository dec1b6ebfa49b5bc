"""Picks from a trace the line that decided something."""

import ast
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, takewhile

from plyproof.programs.explaining.source import LOOPS, Source, head, holds, names_in
from plyproof.programs.explaining.traces import Trace, TracedLine
from plyproof.programs.finding import Place
from plyproof.programs.learning.scores import as_score

_CHOOSERS = {"max", "min", "argmax", "argmin", "sorted", "sort"}


def last_line(source: Source, trace: Trace) -> Place:
    place = trace.lines[-1].place
    return Place(place.file, source.statement(place).lineno)


def test_before(source: Source, place: Place) -> Place | None:
    """The `if` that a line stands under."""
    tests = (s for s in source.within_function(place) if isinstance(s, ast.If))
    return next((Place(place.file, test.lineno) for test in tests), None)


def early_exits(source: Source, trace: Trace) -> Iterator[tuple[Place, ast.If]]:
    """Each `if ...: return` that it met, outside its loops."""
    for place in dict.fromkeys(line.place for line in trace.lines):
        statement = source.statement(place)
        in_loop = source.loops_around(place)
        if isinstance(statement, ast.If) and statement.lineno == place.line and not in_loop:
            body = ast.Module(statement.body, [])
            if holds(body, ast.Return) and not holds(body, *LOOPS, ast.comprehension):
                yield place, statement


def why_it_ended(source: Source, trace: Trace) -> Place:
    """The test that made a leaf of a position, in the function that gave the answer."""
    end = last_line(source, trace)
    statements = source.within_function(end)
    tests = [s for s in statements if isinstance(s, ast.If) and not holds(s, *LOOPS)]
    if not tests:
        return max((place for place, _ in early_exits(source, trace)), default=end)
    for test in tests:
        for called in _calls_behind(source, trace, Place(end.file, test.lineno)):
            if _says_yes(called):
                return _why_it_said(source, called)
    return Place(end.file, tests[-1].lineno)


def where_it_scored(source: Source, trace: Trace, score: float) -> Place:
    """The `return` that gave this score, in the function that worked it out."""
    end = last_line(source, trace)
    for called in _calls_behind(source, trace, end):
        if not isinstance(called.result, bool) and as_score(called.result) == score:
            return where_it_scored(source, called, score)
    return end


def choice_after(source: Source, trace: Trace, site: Place) -> Place:
    """The line that compares what the call at `site` returned."""

    def chooses(code: ast.AST) -> bool:
        return holds(code, ast.Lt, ast.LtE, ast.Gt, ast.GtE) or bool(_CHOOSERS & names_in(code))

    return _first_from(source, trace, site, chooses)


def sum_after(source: Source, trace: Trace, site: Place) -> Place:
    """The line that adds up what the call at `site` returned."""
    return _first_from(
        source, trace, site, lambda code: holds(code, ast.Add) or "sum" in names_in(code)
    )


def _first_from(
    source: Source, trace: Trace, site: Place, fits: Callable[[ast.AST], bool]
) -> Place:
    for inner in trace.all():
        statements = (source.statement(line.place) for line in inner.lines)
        for statement in dropwhile(lambda s: s is not source.statement(site), statements):
            if fits(head(statement)):
                return Place(site.file, statement.lineno)
    return site


def exit_from_loop(source: Source, trace: Trace) -> Place | None:
    """The `break` or `return` that left the loop over the moves, or the test that led to it."""
    for line in reversed(trace.lines):
        statements = source.within_function(line.place)
        leaves = isinstance(next(iter(statements), None), ast.Break | ast.Return)
        if leaves and any(isinstance(outer, LOOPS) for outer in statements):
            under = statements[1]
            return Place(line.place.file, under.lineno) if isinstance(under, ast.If) else line.place
    return None


def move_before(source: Source, trace: Trace, site: Place) -> Place:
    """The last line in the loop, before the call at `site`, that could make the move."""
    before = takewhile(lambda place: place != site, (line.place for line in trace.lines))
    in_loop = [place for place in before if source.loops_around(place)]
    acts = (p for p in in_loop[::-1] if holds(head(source.statement(p)), ast.Call, ast.Subscript))
    return next(acts, site)


def undo_after(source: Source, trace: Trace, site: Place) -> Place | None:
    """Where the last move that was searched from `site` is taken back, if it is at all."""
    statements = [source.statement(line.place) for line in trace.lines]
    last = max(
        (i for i, s in enumerate(statements) if s is source.statement(site)),
        default=len(statements),
    )
    for line in takewhile(lambda line: line.place.line > site.line, trace.lines[last + 1 :]):
        code = head(source.statement(line.place))
        stores = any(
            isinstance(getattr(n, "ctx", None), ast.Store | ast.Del)
            for n in ast.walk(code)
            if not isinstance(n, ast.Name | ast.Tuple)
        )
        if source.loops_around(line.place) and (stores or isinstance(code, ast.Expr)):
            called = [call for call in line.calls if call.lines]
            return last_line(source, called[-1]) if called else line.place
    return None


def assignments(source: Source, lines: Iterable[TracedLine], *names: str) -> list[TracedLine]:
    """Those of these lines that set a variable or an attribute of such a name."""

    def sets(statement: ast.stmt) -> bool:
        code = statement.target if isinstance(statement, ast.For) else head(statement)
        return not names_in(code, ast.Store).isdisjoint(names)

    return [line for line in lines if sets(source.statement(line.place))]


def starting_score(source: Source, trace: Trace, score: float) -> Place | None:
    """Where, before the loop over the moves, this score was given to a variable that it uses."""
    for line in (line for line in trace.lines if not source.loops_around(line.place)):
        statement, function = source.statement(line.place), source.function(line.place)
        if not (function and isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value):
            continue
        loops = (
            n for n in ast.walk(function) if isinstance(n, LOOPS) and n.lineno > line.place.line
        )
        is_used = any(names_in(statement, ast.Store) & names_in(loop) for loop in loops)
        options = _options(statement.value)
        if is_used and any(_is_constant(part, score, source, line.place) for part in options):
            return line.place
    return None


def where_it_walks(source: Source, trace: Trace) -> Place | None:
    """A table of directions that lacks one of the eight, or else the loop that follows one."""
    if short := table_in(source, trace, lambda table: len(table) == 7):
        return short
    for inner in trace.all():
        for line in inner.lines:
            if isinstance(source.statement(line.place), ast.While):
                return line.place
    return None


def table_behind(source: Source, trace: Trace) -> Place | None:
    """The written-out list of lines or of directions by which a leaf was found to be won."""
    test = source.function(why_it_ended(source, trace))
    inner = next((t for t in trace.all() if test and t.function == test.name), None)
    return (
        table_in(source, inner, lambda rows: len(set(map(ast.dump, rows))) > 2) if inner else None
    )


def loop_around(source: Source, place: Place) -> Place:
    return next((Place(place.file, loop.lineno) for loop in source.loops_around(place)), place)


def where_moves_are_listed(source: Source, trace: Trace, site: Place) -> Place:
    """The loop over the moves, or the one in the function that lists them."""
    loop = loop_around(source, site)
    for called in _calls_behind(source, trace, loop):
        if isinstance(called.result, list | tuple | set):
            places = [line.place for line in called.lines]
            loops = (p for p in places if holds(source.statement(p), ast.For, ast.comprehension))
            return next(loops, places[0])
    return loop


def table_in(source: Source, trace: Trace, fits: Callable[[list[ast.expr]], bool]) -> Place | None:
    """A written-out list of tuples, such as the winning lines, that these calls use."""
    places = dict.fromkeys(line.place for inner in trace.all() for line in inner.lines)
    used = {name for place in places for name in names_in(head(source.statement(place)))}
    for file in dict.fromkeys([*(place.file for place in places), *source.modules()]):
        for node in ast.walk(source.module(file)):
            named = isinstance(node, ast.Assign | ast.AnnAssign) and used & names_in(
                node, ast.Store
            )
            inline = isinstance(node, ast.For) and Place(file, node.lineno) in places
            value = getattr(node, "value" if named else "iter", None) if named or inline else None
            rows = getattr(value, "elts", [])
            if len(rows) > 2 and all(hasattr(row, "elts") for row in rows) and fits(rows):
                return Place(file, rows[len(rows) // 2].lineno)
    return None


def _options(value: ast.expr) -> list[ast.expr]:
    if isinstance(value, ast.IfExp):
        return [*_options(value.body), *_options(value.orelse)]
    parts = getattr(value, "elts", None) or getattr(value, "values", None)
    if isinstance(value, ast.Call) and ast.unparse(value.func)[0].isupper():  # a record
        parts = [*value.args, *(keyword.value for keyword in value.keywords)]
    return [option for part in parts for option in _options(part)] if parts else [value]


def _is_constant(value: ast.expr, score: float, source: Source, place: Place) -> bool:
    if isinstance(value, ast.UnaryOp) and isinstance(value.op, ast.USub | ast.UAdd):
        sign = -1 if isinstance(value.op, ast.USub) else 1
        return _is_constant(value.operand, sign * score, source, place)
    if isinstance(value, ast.Name) and value.id not in ("inf", "infinity"):
        tops = (top for top in source.module(place.file).body if isinstance(top, ast.Assign))
        given = [top.value for top in tops if value.id in names_in(top, ast.Store)]
        return any(
            not isinstance(v, ast.Name) and _is_constant(v, score, source, place) for v in given
        )
    spelt = ast.unparse(value).lower()
    if spelt.endswith(("inf", "infinity", "inf')", "infinity')")):
        return score == float("-inf" if "-" in spelt else "inf")
    return isinstance(value, ast.Constant) and as_score(value.value) == score


def _calls_behind(source: Source, trace: Trace, place: Place) -> list[Trace]:
    """Those that a statement made, and those that gave its variables their values; last first."""
    statement = source.statement(place)
    lines = [line for line in trace.lines if source.statement(line.place) is statement]
    for name in sorted(names_in(head(statement))):
        lines = assignments(source, trace.lines, name)[-1:] + lines
    return [called for line in lines for called in line.calls if called.lines][::-1]


def _says_yes(called: Trace) -> bool:
    result = called.result
    if isinstance(result, tuple) and result:
        result = result[0]
    return (isinstance(result, str) or as_score(result) is not None) and bool(result)


def _why_it_said(source: Source, trace: Trace) -> Place:
    end = last_line(source, trace)
    for place in filter(None, (end, test_before(source, end))):
        for called in _calls_behind(source, trace, place)[:1]:
            if _says_yes(called) and len(called.lines) > 1:
                return _why_it_said(source, called)
    return test_before(source, end) or end
