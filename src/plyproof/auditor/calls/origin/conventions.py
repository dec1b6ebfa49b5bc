"""Works out which functions of a solver search, and what their arguments and results may mean."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import inf
from types import CodeType
from typing import Literal, NamedTuple, TypeAlias

from plyproof.auditor.calls.origin.visits import Visit
from plyproof.core.cases import Case, Window
from plyproof.core.replies import is_number, plain_number
from plyproof.harness.worker.subject import Subject
from plyproof.spec.game import MAX

View: TypeAlias = Literal["max", "mover", "opponent", "root"]
_VIEWS: tuple[View, ...] = ("max", "mover", "opponent", "root")


class WatchedCase(NamedTuple):
    case: Case
    visits: list[Visit]

    def walk(self) -> Iterator[Visit]:
        return (visit for outermost in self.visits for visit in outermost.walk())


class SearchConvention(NamedTuple):
    """One way to understand a search function."""

    view: View
    depth: str | None
    bounds: tuple[str, ...]  # the arguments that give the window: two, one or none
    around: Window = (0, 0)  # the window, relative to a single bound
    spare_plies: int = 0  # how many more plies are left than its depth says

    def sign(self, visit: Visit, case: Case) -> int:
        """What turns its scores into Max's."""
        mover, first = map(case.game.to_move, (visit.position, case.game.start))
        return {"max": MAX, "mover": mover, "opponent": -mover, "root": first}[self.view]

    def plies(self, visit: Visit) -> int | None:
        return visit.arguments[self.depth] + self.spare_plies if self.depth else None

    def window(self, visit: Visit) -> Window:
        """In its own view."""
        ends = [plain_number(visit.arguments[name]) for name in self.bounds] or [None]
        low, high = ends[0], ends[-1]
        return (
            -inf if low is None else low + self.around[0] if self.around[0] > -inf else -inf,
            inf if high is None else high + self.around[1],
        )


def keep_searches(runs: Sequence[WatchedCase]) -> dict[CodeType, list[Visit]]:
    """The calls of each function that searches, or none if one of them gives no position's score.

    Helpers' calls are taken out of the runs, and so is a driver that returns only a move.
    """
    calls = _by_function(visit for run in runs for visit in run.walk())
    below = {code: {v.code for visit in calls[code] for v in _elsewhere(visit)} for code in calls}
    recursive = {code for code in calls if code in below[code]}
    searches = {code: visits for code, visits in calls.items() if below[code] & recursive}
    for run in runs:
        run.visits[:] = _only(run.visits, searches)
    inner = {v.code for visits in searches.values() for visit in visits for v in visit.inner}
    unscored = {code for code in searches if any(visit.score is None for visit in calls[code])}
    if unscored & recursive or any(_scores_a_move(calls[code]) for code in inner):
        return {}
    searches = {code: visits for code, visits in searches.items() if code not in unscored}
    for run in runs:
        run.visits[:] = _only(run.visits, searches)
    return searches


def conventions(
    subject: Subject, runs: Sequence[WatchedCase], searches: Mapping[CodeType, list[Visit]]
) -> list[dict[CodeType, SearchConvention]]:
    """Every way to read all the searches together; none if some search cannot be read."""
    steps = _steps(searches)
    own = getattr(subject.function, "__code__", None)
    depths = {name for name, step in steps.items() if step == -1} - {"alpha", "beta"}
    depths |= {n for n, role in subject.roles.items() if role == "depth" and n not in steps}
    counters = depths | {name for name, step in steps.items() if step == 1}
    role_of = {role: name for name, role in subject.roles.items()}
    choices = []
    for code, visits in searches.items():
        numeric = _numeric_arguments(visits)
        depth = next((name for name in numeric if name in depths), None)
        if depth and any(type(visit.arguments[depth]) is not int for visit in visits):
            return []
        if subject.takes.depth and not depth:
            return []
        bounds = tuple(n for n in numeric if n not in counters and _varies(visits, n))
        window = (role_of.get("alpha"), role_of.get("beta")) if code is own else ("alpha", "beta")
        if set(window) <= set(numeric):
            bounds = tuple(map(str, window))
        if len(bounds) > 2 or (not bounds and _may_hide_a_window(runs, code)):
            return []
        arounds = [(-1, 0), (0, 1), (-inf, 0)] if len(bounds) == 1 else [(0, 0)]
        views = [subject.settings.view] if code is own else _VIEWS
        choices.append([SearchConvention(v, depth, bounds, a) for v, a in product(views, arounds)])
    return [
        {
            code: convention if code is own else convention._replace(spare_plies=spare)
            for code, convention in zip(searches, choice, strict=True)
        }
        for spare in ((0, -1, 1) if subject.takes.depth and set(searches) != {own} else (0,))
        for choice in product(*choices)
    ]


def _by_function(visits: Iterable[Visit]) -> dict[CodeType, list[Visit]]:
    calls = defaultdict(list)
    for visit in visits:
        calls[visit.code].append(visit)
    return calls


def _elsewhere(visit: Visit) -> Iterator[Visit]:
    return (inner for inner in visit.walk() if inner.position != visit.position)


def _only(visits: list[Visit], searches: Mapping[CodeType, object]) -> list[Visit]:
    kept = []
    for visit in visits:
        visit.inner = _only(visit.inner, searches)
        kept += [visit] if visit.code in searches else visit.inner
    return kept


def _scores_a_move(visits: list[Visit]) -> bool:
    """It never looks at more than one move, and leaves the search of that to another function."""
    moved = [[inner for inner in v.inner if inner.position != v.position] for v in visits]
    widest = max(len({inner.position for inner in calls}) for calls in moved)
    return widest == 1 and all(v.code is not visits[0].code for calls in moved for v in calls)


def _steps(searches: Mapping[CodeType, list[Visit]]) -> dict[str, int | None]:
    """By how much each whole-number argument changes with most moves: -1 marks a depth."""
    changes: dict[str, Counter[int]] = defaultdict(Counter)
    for visit in (visit for visits in searches.values() for visit in visits):
        for inner in (inner for inner in visit.inner if inner.position != visit.position):
            for name, number in visit.arguments.items():
                if type(number) is int and type(inner.arguments.get(name)) is int:
                    changes[name][inner.arguments[name] - number] += 1
    return {
        name: next((step for step, times in seen.items() if 2 * times > seen.total()), None)
        for name, seen in changes.items()
    }


def _numeric_arguments(visits: list[Visit]) -> list[str]:
    """None may stand for an infinite bound."""
    return [
        name
        for name in visits[0].arguments
        if all(name in visit.arguments for visit in visits)
        and (given := [v.arguments[name] for v in visits if v.arguments[name] is not None])
        and all(is_number(thing) and not isinstance(thing, bool) for thing in given)
    ]


def _varies(visits: list[Visit], name: str) -> bool:
    """As a bound does, unlike a constant or the side to move."""
    values = {visit.arguments[name] for visit in visits}
    return len(values) > 1 and values != {1, -1}


def _may_hide_a_window(runs: Sequence[WatchedCase], code: CodeType) -> bool:
    """It prunes, and takes some object that we cannot see into."""
    return any(
        0 < len(searched) < len(set(run.case.game.positions[visit.position].moves.values()))
        and any(not is_number(thing) for thing in visit.arguments.values())
        for run in runs
        for visit in run.walk()
        if visit.code is code
        for searched in [{inner.position for inner in visit.inner} - {visit.position}]
    )
