"""What the code around a search does with it."""

import ast
from collections.abc import Iterator

from plyproof.programs.explaining.source import Source, head, holds, names_in
from plyproof.programs.finding import Function, Place

_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def has_a_fallback(source: Source, function: Function) -> bool:
    """Whether any of them has something else to do when it is given no move."""
    own = function.name.rpartition(".")[2]
    nodes = (node for file in source.modules() for node in ast.walk(source.module(file)))
    scopes = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.Module)]
    searching = {own, *_search_names(source)}
    scopes = [scope for scope in scopes if getattr(scope, "name", "") not in searching]
    names = {own}
    for _ in range(2):  # through thin wrappers
        names |= {s.name for s in scopes if isinstance(s, ast.FunctionDef) and _hands_on(s, names)}
    holders = {scope: _holders(scope, names) for scope in scopes}
    return any(
        _falls_back(node, held) for scope, held in holders.items() for node in _inside(scope)
    )


def plays_a_game(source: Source, root: Function) -> bool:
    """Its loop over the moves is within a `while`, so one call of it may be many turns."""
    function = source.function(Place(root.file, root.line)) or ast.Pass()
    names = _search_names(source)
    whiles = (node for node in ast.walk(function) if isinstance(node, ast.While))
    loops = (node for outer in whiles for node in ast.walk(outer) if isinstance(node, ast.For))
    return any(names & names_in(loop) for loop in loops)


def is_one_of_many(source: Source, site: Place) -> bool:
    """Whether a call's score is weighed against others, so that its own move is never used."""
    if site.file not in source.program.modules:  # the call was put together
        return False
    statement, loops = source.statement(site), source.loops_around(site)
    if holds(statement, ast.comprehension, ast.Lambda):
        return True
    if not loops or not isinstance(loops[0], ast.For):
        return False
    given = names_in(statement, ast.Store)
    uses = (node for node in ast.walk(loops[0]) if isinstance(node, ast.Compare | ast.Call))
    weighing = (n for n in uses if holds(n, *_ORDERS) or {"max", "min", "append"} & names_in(n))
    return any(node.lineno == site.line or given & names_in(node) for node in weighing)


def uses_answer(source: Source, site: Place, place: Place) -> bool:
    """Whether a line makes the call at `site`, or reads a variable that is given its answer."""
    if place.file != site.file or site.file not in source.program.modules:
        return False
    call, statement = source.statement(site), source.statement(place)
    reads = names_in(call, ast.Store) & names_in(head(statement))
    return source.function(site) is source.function(place) and (statement is call or bool(reads))


def _search_names(source: Source) -> set[str]:
    return {f.name.rpartition(".")[2] for search in source.program.searches for f in search.cycle}


def _inside(scope: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(scope):
        if not isinstance(node, ast.FunctionDef):
            yield node
            yield from _inside(node)


def _holders(scope: ast.AST, functions: set[str]) -> set[str]:
    """Those functions, and the variables that are given their answers."""
    sets = (node for node in _inside(scope) if isinstance(node, ast.Assign | ast.NamedExpr))
    given = (node for node in sets if functions & names_in(node.value))
    return functions | {name for node in given for name in names_in(node, ast.Store)}


def _hands_on(scope: ast.FunctionDef, functions: set[str]) -> bool:
    held = _holders(scope, functions)
    return any(isinstance(node, ast.Return) and held & names_in(node) for node in _inside(scope))


def _falls_back(node: ast.AST, held: set[str]) -> bool:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
        return bool(held & names_in(node.values[0]))
    if isinstance(node, ast.If | ast.IfExp | ast.While) and held & names_in(node.test):
        return bool(node.orelse) or holds(node.test, ast.Is, ast.Eq, ast.Not, ast.Lt, ast.NotIn)
    return False
