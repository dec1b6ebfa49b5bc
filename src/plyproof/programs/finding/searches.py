"""Tells a game search from other recursion, and finds the functions that choose a move by it."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator

from plyproof.programs.finding.calls import CallGraph, Definition, Reference, last_name
from plyproof.programs.finding.program import Search
from plyproof.programs.finding.scores import ScoreFollower

SEARCH_NAME = re.compile(
    r"m[ia][nx]i?_?m[ai][xn]|nega_?(max|scout)|al(ph|f)a_?beta|expecti|^_*(max|min)_?(val|play)",
    re.I,
)
_SCORING = re.compile(r"best|search|score|val|solve|move|play|win|think|outcome|utility", re.I)
_OTHER_WORK = re.compile(
    r"jump|captur|chain|height|depth|flood|count|print|draw|show|build|creat|generat|expand|path"
    r"|longest|perft|mcts|rollout",
    re.I,
)
_SIDE = re.compile(r"player|turn|side|colou?r|maxim|is_?max|mark|alpha|alfa|beta", re.I)
_ASKS = {"input", "raw_input", "mainloop", "getMouse", "readline"}
_DEEPENING = re.compile(r"depth|^d$|^ply$|^_$|game|round|turn|episode|trial", re.I)
_HELPER_HOPS = 2


def find_searches(graph: CallGraph) -> list[Search]:
    cycles = [c for c in _cycles(graph.definitions, lambda r: r.sure and r.used) if _is_search(c)]
    # A call that could mean several methods is followed only where no surer cycle was found.
    rest = [d for d in graph.definitions if not any(d in cycle for cycle in cycles)]
    cycles += [cycle for cycle in _cycles(rest, lambda r: r.used) if _is_search(cycle)]
    return [
        Search(tuple(d.function for d in cycle), tuple(d.function for d in _roots(cycle, outside)))
        for cycle in cycles
        for outside in [[d for d in graph.definitions if not any(d in c for c in cycles)]]
        if not _serves_another(cycle, cycles, outside)
    ]


def _reached(starts: Iterable[Definition], follow: Callable[[Reference], bool]) -> set[Definition]:
    reached: set[Definition] = set()
    pending = list(starts)
    while pending:
        callees = {r.callee for r in pending.pop().references if follow(r)} - reached
        reached |= callees
        pending += callees
    return reached


def _cycles(
    definitions: list[Definition], follow: Callable[[Reference], bool]
) -> Iterator[list[Definition]]:
    """The sets of functions that all get results from one another."""
    giving = {d for d in definitions if d.returns}
    reach = {d: _reached([d], lambda r: r.callee in giving and follow(r)) for d in giving}
    for first in definitions:
        if first in reach.get(first, ()):
            cycle = [d for d in definitions if d in reach[first] and first in reach[d]]
            if cycle[0] is first:
                yield cycle


def _calls(caller: Definition, callees: list[Definition]) -> list[ast.AST]:
    return [r.node for r in caller.references if r.callee in callees and r.used]


def _loops(caller: Definition, callees: list[Definition]) -> list[ast.AST]:
    """The innermost loop around each call, also of one made by way of a variable."""
    calls = _calls(caller, callees)
    handed_on = [c for c in calls if getattr(caller.parents[c], "func", None) is not c]
    aliases = {
        last_name(node.targets[0])
        for call in handed_on
        for node in caller.around(call)
        if isinstance(node, ast.Assign)
    }
    calls += [node for node in caller.parents if isinstance(node, ast.Name) and node.id in aliases]
    return [loop for call in calls for loop in caller.loops_around(call)[:1]]


def _asks(definition: Definition) -> bool:
    """Whether it waits for a person."""
    return any(
        last_name(node) in _ASKS or last_name(getattr(node.func, "value", node)) == "event"
        for node, parent in definition.parents.items()
        if isinstance(node, ast.Call) and not isinstance(parent, ast.Expr)
    )


def _is_search(cycle: list[Definition]) -> bool:
    names = [d.node.name for d in cycle]
    sided = any(_SIDE.search(name) for d in cycle for name in d.parameters)
    written_out = sided and any(len(_calls(d, cycle)) > 1 for d in cycle)  # max(f(n - 1), f(n - 2))
    if not written_out and not any(_loops(d, cycle) for d in cycle):
        return False
    other_work = all(_OTHER_WORK.search(name) for name in names)
    if any(map(SEARCH_NAME.search, names)) and not other_work:
        return True  # even if its fault is that it compares nothing
    if any(map(_asks, cycle)):
        return False
    uses = set().union(*(ScoreFollower(d, _calls(d, cycle)).uses() for d in cycle))
    if {"max", "min"} <= uses or {"best", "negated"} <= uses or "refuted" in uses:
        return True
    scoring = any(map(_SCORING.search, names))
    if other_work or not any(_loops(d, cycle) for d in cycle):
        return False
    if uses & {"best", "max", "min"}:
        return sided or scoring
    return "equal" in uses and (sided or "negated" in uses) and scoring


def _serves_another(
    cycle: list[Definition], cycles: list[list[Definition]], outside: list[Definition]
) -> bool:
    """Quiescence, and the like: only another search has a use for it."""
    others = [d for other in cycles if other is not cycle for d in other]
    below = _reached(others, lambda r: r.sure and r.used)
    if cycle[0] not in below:
        return False
    quiet = any("quie" in d.node.name.lower() for d in cycle)
    return quiet or not any(_calls(d, cycle) for d in outside if d not in below)


def _roots(cycle: list[Definition], outside: list[Definition]) -> list[Definition]:
    roots: list[Definition] = []
    scorers = list(cycle)
    for _ in range(_HELPER_HOPS + 1):
        callers = [d for d in outside if d not in roots + scorers and _calls(d, scorers)]
        roots += [d for d in callers if _chooses(d, scorers)]
        scorers += [d for d in callers if d.returns and not _loops(d, scorers) and not _asks(d)]
    for lister in [d for d in roots if not ScoreFollower(d, _calls(d, scorers)).uses()]:
        # It only lists the scores. The choice is made by those that call it.
        users = [d for d in outside if d not in roots and not _asks(d)]
        if pickers := [d for d in users if "best" in ScoreFollower(d, _calls(d, [lister])).uses()]:
            roots = [d for d in roots if d is not lister] + pickers
    return sorted(roots, key=lambda d: d.function)


def _chooses(caller: Definition, scorers: list[Definition]) -> bool:
    """Whether it weighs candidates, as a game loop and iterative deepening do not."""
    if _asks(caller):
        return False
    scores = ScoreFollower(caller, _calls(caller, scorers))
    for loop in _loops(caller, scorers):
        if isinstance(loop, ast.While):
            found = "best" in scores.uses()
        elif isinstance(loop, ast.For):
            counts = last_name(loop.iter) == "range" and _DEEPENING.search(last_name(loop.target))
            weighs = scores.collected or scores.uses() - {"negated"} or _tests(loop, scores)
            found = bool(weighs) and not counts
        else:
            found = True
        if found:
            return True
    return False


def _tests(loop: ast.For, scores: ScoreFollower) -> bool:
    return any(isinstance(node, ast.If) and scores.holds(node.test) for node in ast.walk(loop))
