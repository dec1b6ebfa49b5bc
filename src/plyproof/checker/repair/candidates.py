"""The edited files that are worth trying, the likeliest first."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from math import inf
from pathlib import Path
from typing import NamedTuple, TypeAlias

from plyproof.checker.repair.edits import (
    boards,
    endings,
    names,
    operators,
    passes,
    statements,
    tables,
    windows,
)
from plyproof.checker.repair.edits.body import Body, Edit, called
from plyproof.checker.repair.edits.moves import leaves
from plyproof.checker.repair.shortcuts import cache_removals, removal, shortcuts, tripwire
from plyproof.checker.repair.source import Change, Located, SourceFile
from plyproof.core.errors import UsageError
from plyproof.core.parts import FaultKind, Part
from plyproof.programs.finding import Program
from plyproof.reports.repair import Shortcut

Family: TypeAlias = Callable[[Body], Iterator[Edit]]

_OF_BOARDS: tuple[Family, ...] = (boards.undos, boards.copies)
_GENERAL: tuple[Family, ...] = (
    operators.comparisons, operators.signs, operators.truths, operators.steps,
    operators.starting_values, operators.places, endings.missing_tests,
    names.swaps, names.own_variables,
    windows.windows, windows.omitted_windows, windows.second_searches, windows.other_bounds,
    windows.original_bounds, tables.keys, tables.stores, tables.probes,
    statements.returns, statements.indentations, statements.leftovers, statements.best_scores,
)  # fmt: skip
# Each of these mends a few kinds of fault, wherever the blame for them falls.
_SPECIAL: dict[Family, tuple[FaultKind, ...]] = {
    boards.undos: ("board-changed",),
    boards.copies: ("board-changed",),
    endings.draws: ("wrong-result", "missing-move", "exception"),
    endings.orders: ("wrong-result",),
    endings.live_boards: ("wrong-result", "illegal-move"),
    endings.quicker_wins: ("suboptimal-move",),
    passes.in_the_search: ("wrong-result",),
    passes.in_the_rules: ("wrong-result",),
    statements.first_moves: ("missing-move", "exception"),
}
_FOR_RULES = (endings.orders, endings.live_boards, passes.in_the_rules)
_OF_TERMS = (operators.comparisons, operators.truths, operators.steps, names.swaps)
_FOR_TURNS = (*_OF_BOARDS, endings.live_boards, operators.truths, operators.steps, names.swaps)
_FAMILIES = (*_SPECIAL, *_GENERAL)
# Added to an edit's cost, by where it is.
_ON_THE_LINE, _NEAR_IT, _IN_ITS_FUNCTION, _IN_THE_SEARCH, _IN_A_HELPER = 0, 0.75, 1.25, 1.75, 3.5
_NEAR = 2  # lines
_OTHER_KIND = 2  # if it mends another kind of fault than this one
_MAX_TWINS, _FOR_TWINS = 4, 0.2  # edits that are made together, and what that adds
_MAX_NODES = 3_000  # of a function that is edited


class Blame(NamedTuple):
    """What a check says of a fault."""

    kind: str = ""
    place: tuple[Path, int] | None = None
    part: Part | None = None


class Candidate(NamedTuple):
    source: SourceFile
    changes: tuple[Change, ...]
    cost: float = 0
    switches_off: Shortcut | None = None

    @property
    def text(self) -> str:
        return self.source.changed(self.changes)

    @property
    def data(self) -> bytes:
        return self.text.encode(self.source.encoding)

    def original_line(self, line: int) -> int | None:
        """Of a line of the edited text, unless the edit made it."""
        edited = SourceFile(self.source.path, self.data)
        blocks = SequenceMatcher(None, self.source.lines, edited.lines).get_matching_blocks()
        return next((line + a - b for a, b, size in blocks if b < line <= b + size), None)

    def before_it(self, later: "Candidate") -> "Candidate | None":
        """An edit of this one's text, as an edit of the original. None if the two overlap."""
        changes = []
        for start, end, text in later.changes:
            for own in sorted(set(self.changes)):
                if start >= own.start + len(own.text):
                    growth = len(own.text) - (own.end - own.start)
                    start, end = start - growth, end - growth
                elif end > own.start:
                    return None
                else:
                    break
            changes.append(Change(start, end, text))
        return later._replace(source=self.source, changes=tuple(changes))


class Suspects:
    """The functions in which the fault may lie: that of its line, the search, and their helpers."""

    def __init__(self, program: Program, blame: Blame, after: Candidate | None = None) -> None:
        """With `after`, of the program as that edit leaves it."""
        self.blame, self._place, functions = blame, blame.place, []
        edited = {after.source.path: after.data} if after else {}
        for path in (program.folder / name for name in program.modules if name.endswith(".py")):
            with suppress(UsageError):
                source = SourceFile(path, edited.get(path))
                nodes = (n for n in ast.walk(source.tree) if isinstance(n, ast.FunctionDef))
                functions += [(source, n) for n in nodes if len([*ast.walk(n)]) <= _MAX_NODES]
        cycle = {_short(f.name) for search in program.searches for f in search.cycle}
        roots = {_short(f.name) for search in program.searches for f in search.roots}
        searches = {function.name: function for _, function in functions if function.name in cycle}
        bodies = [Body(source, function, searches) for source, function in functions]
        inner = [b for b in bodies if b.function.name in cycle | roots or b.search_calls] or bodies
        holding = [body for body in bodies if self._holds(body)][-1:]
        helpers = {called(call) for body in (*inner, *holding) for call in body.all(ast.Call)}
        nearest = (body for body in bodies if body.function.name in helpers)
        further = {called(call) for body in nearest for call in body.all(ast.Call)}
        self._distances = {b: _IN_A_HELPER + 1 for b in bodies if b.function.name in further}
        self._distances |= {body: _IN_A_HELPER for body in bodies if body.function.name in helpers}
        self._distances |= dict.fromkeys(inner, _IN_THE_SEARCH)
        self._distances |= dict.fromkeys(holding, _IN_ITS_FUNCTION)
        self._inner = inner
        self.names = {body.function.name for body in (*inner, *holding)}
        self._shortcuts = [(body, *found) for body in inner for found in shortcuts(body)]

    def edited(self, keep_rules: bool = False, highest_cost: float = inf) -> list[Candidate]:
        """With `keep_rules`, what is outside the search gets no more than a copy or an undo."""
        found, twins = [], defaultdict[tuple[SourceFile, str], list[Candidate]](list)
        for body, distance in self._distances.items():
            sound = [*map(body.source.span, windows.as_in_textbooks(body))]
            rules = self._unblamed_leaves(body) if keep_rules else []
            for family in self._families(body, keep_rules):
                kept = sound + rules if family in _OF_TERMS else sound
                is_in_reach = distance < highest_cost or self._suits(family)
                for edit in family(body) if is_in_reach else ():
                    if any(a <= c.start < c.end <= b for a, b in kept for c in edit.changes):
                        continue
                    cost = self._cost(family, body, edit)
                    candidate = Candidate(body.source, edit.changes, cost)
                    found += [candidate] * edit.alone
                    if edit.twin and distance < _IN_A_HELPER:
                        twins[body.source, edit.twin].append(candidate)
        for (source, _), edits in twins.items():
            if len(edits) <= _MAX_TWINS:
                changes = tuple(change for edit in edits for change in edit.changes)
                cost = min(edit.cost for edit in edits) + _FOR_TWINS * (len(edits) > 1)
                found.append(Candidate(source, changes, cost))
        return sorted((c for c in found if c.cost <= highest_cost), key=lambda c: c.cost)

    def _families(self, body: Body, keep_rules: bool) -> Iterable[Family]:
        if keep_rules and body not in self._inner:
            return _OF_BOARDS
        if self.blame.part == "rules":  # some are played to lose, so either sign would pass
            return (family for family in _FAMILIES if family is not operators.signs)
        return _FOR_TURNS if self.blame.part and self.blame.kind == "illegal-move" else _FAMILIES

    def _unblamed_leaves(self, body: Body) -> list[tuple[int, int]]:
        """They are rules too: were every leaf a draw, most faults would vanish."""
        others = (g for g in leaves(body) if self._distance(body, g) != _ON_THE_LINE)
        return [*map(body.source.span, others)]

    def _suits(self, family: Family) -> bool:
        is_of_rules = self.blame.part == "rules" and family not in _FOR_RULES
        return self.blame.kind in _SPECIAL.get(family, ()) and not is_of_rules

    def _cost(self, family: Family, body: Body, edit: Edit) -> float:
        distance = self._distance(body, edit.node)
        if self._suits(family):
            return edit.cost + distance / 2
        is_other_kind = family in _SPECIAL or self.blame.kind == "board-changed"
        is_other_part = self.blame.part == "rules" and distance == _IN_THE_SEARCH
        return edit.cost + distance + _OTHER_KIND * (is_other_kind or is_other_part)

    def switched_off(self) -> Iterator[Candidate]:
        """Without its table, and without its pruning."""
        changes: defaultdict[tuple[SourceFile, Shortcut], list[Change]] = defaultdict(list)
        for body, kind, statement in self._shortcuts:
            changes[body.source, kind].append(removal(body, statement))
        for body in self._distances:
            for change in cache_removals(body):
                changes[body.source, "table"].append(change)
        for (source, kind), removals in changes.items():
            yield Candidate(source, tuple(removals), switches_off=kind)

    def tripwires(self, edit: Candidate) -> list[tuple[Shortcut, tuple[Change, ...]]]:
        """In a function that it edits, each shortcut must still be taken. Elsewhere one of each
        kind will do: a call that is now for the other side may not reach them all."""
        groups = defaultdict[tuple[Shortcut, object], list[Change]](list)
        for body, kind, node in self._shortcuts:
            if body.source is edit.source:
                start, end = body.source.span(body.function)
                is_edited = any(start <= change.start <= end for change in edit.changes)
                groups[kind, is_edited and node].append(tripwire(body, node))
        return [(kind, tuple(changes)) for (kind, _), changes in groups.items()]

    def _holds(self, body: Body) -> bool:
        if not self._place or self._place[0] != body.source.path:
            return False
        return body.function.lineno <= self._place[1] <= (body.function.end_lineno or 0)

    def _distance(self, body: Body, node: Located) -> float:
        if self._place and self._holds(body):
            first, last, line = node.lineno, node.end_lineno or 0, self._place[1]
            if first <= line <= last:
                return _ON_THE_LINE
            if first - _NEAR <= line <= last + _NEAR:
                return _NEAR_IT
        return self._distances[body]


def _short(name: str) -> str:
    return name.rpartition(".")[2]
