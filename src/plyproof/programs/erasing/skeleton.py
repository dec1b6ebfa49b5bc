"""What is left of a search once its rules are erased: a solver over the game protocol."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

from plyproof.programs.erasing.constants import with_aliases_written_out
from plyproof.programs.erasing.expressions import MAYBE, Expressions
from plyproof.programs.erasing.flow import Lookup, ScoreFlow
from plyproof.programs.erasing.leaves import OTHER, SCORE, Leaves
from plyproof.programs.erasing.names import Names
from plyproof.programs.erasing.sides import Question, for_side, question_of
from plyproof.programs.erasing.statements import (
    ONE_MOVE,
    Code,
    SkeletonLine,
    Statements,
    branches,
    indented,
)
from plyproof.programs.erasing.syntax import Refused, called_name, walk
from plyproof.programs.explaining.source import Source
from plyproof.programs.finding import Place, Search
from plyproof.spec.game import Payoff

_MAX_QUESTIONS = 8


class Conventions(NamedTuple):
    """What the watched runs showed of how the search passes scores about."""

    entries: tuple[str, ...]  # the functions that stand for a position
    window: tuple[str, str] | None
    key: int | str | None  # the score's place in a result


@dataclass(frozen=True)
class Skeleton:
    """Each function `f` is `f_search(game, state, *bounds)`. It needs four more names: `inf`,
    `maybe()` for what may go either way, `first(game, state)` for its test of whose turn it is,
    and `score(game, state)` for a leaf."""

    conventions: Conventions
    text: str
    places: tuple[Place, ...]  # where each line comes from
    bounds: dict[str, list[str]]  # of each entry, in the order of its parameters
    loops: frozenset[Place]
    constants: frozenset[Payoff]
    leaf_constants: frozenset[Payoff]
    adds: bool  # to a score, as a null window does
    asks_for_none: bool
    names_both_sides: bool  # it tests for each, and just one of the two tests is taken to hold

    @property
    def horizon(self) -> int:
        """A number far beyond all of its constants."""
        return 10 * int(max([10**29, *(abs(c) for c in self.constants if isfinite(c))]))

    def refusal(self, line: int, reason: str, looks_wrong: bool = False) -> Refused:
        """At the program's line behind this line of the text."""
        file, number = self.places[line - 1 if line <= len(self.places) else 0]
        return Refused(number, reason, file, looks_wrong)


class _Function(NamedTuple):
    code: Code
    parts: list[Expressions]  # one for each side, if it tests whose turn it is
    leaves: Leaves
    answers: dict[Question, bool]  # for the first side

    @property
    def doubts(self) -> int:
        """How many of its lines may go either way. A test for a pass is no loss."""
        return len({n for text, n in self.code if MAYBE in text and ONE_MOVE not in text})

    @property
    def forwards(self) -> list[ast.Call]:
        return [call for part in self.parts for call in part.forwards]


def erase(
    source: Source, search: Search, names: Names, conventions: Conventions, lookup: Lookup
) -> Skeleton:
    """Raises `Refused` at whatever it cannot account for."""
    flows = _flows(source, search, names, conventions, lookup)
    functions = {}
    for name, flow in flows.items():
        with _within(flow):
            flow.definition = with_aliases_written_out(flow)
            functions[name] = _best_reading(flow, conventions.key)
    lines: list[tuple[str, Place]] = []
    for name, flow in flows.items():
        with _within(flow):
            _refuse_tangles(flow, functions)
        code = _definition(flow, functions[name])
        lines += [(text, Place(flow.file, number or code[0].number)) for text, number in code]
    parts = [(flows[name], part) for name, found in functions.items() for part in found.parts]
    return Skeleton(
        conventions,
        "".join(f"{text}\n" for text, _ in lines),
        tuple(place for _, place in lines),
        {name: flows[name].bounds for name in conventions.entries},
        frozenset(Place(flow.file, line) for flow, part in parts for line in part.loops),
        frozenset(number for _, part in parts for number in part.constants),
        frozenset(number for found in functions.values() for number in found.leaves.constants),
        any(part.adds for _, part in parts),
        any(part.asks_for_none for _, part in parts),
        any(len(found.answers) > 1 for found in functions.values()),
    )


@contextmanager
def _within(flow: ScoreFlow) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        refused.file = refused.file or flow.file
        raise
    except RecursionError:
        raise Refused(flow.definition, "is too long or too deeply nested", flow.file) from None


def _flows(
    source: Source, search: Search, names: Names, conventions: Conventions, lookup: Lookup
) -> dict[str, ScoreFlow]:
    flows = dict[str, ScoreFlow]()
    for function in search.cycle:
        definition, *outer = source.around(Place(function.file, function.line)) or [ast.Pass()]
        if not isinstance(definition, ast.FunctionDef) or definition.name in flows:
            raise Refused(
                function.line, "is not a plain function with a name of its own", function.file
            )
        if function.file != search.cycle[0].file:
            raise Refused(function.line, "is not in the same file as the rest", function.file)
        in_class = bool(outer) and isinstance(outer[0], ast.ClassDef)
        flows[definition.name] = ScoreFlow(
            function.file, definition, in_class, names, lookup, flows
        )
    window = set(conventions.window or ())
    for name in conventions.entries:
        flows[name].scores |= window
    known = -1
    while known < (known := sum(len(flow.scores) for flow in flows.values())):
        for flow in flows.values():
            with _within(flow):
                flow.refuse_the_unaccountable()
                flow.spread()
    for flow in (flows[name] for name in conventions.entries):
        if odd := window.symmetric_difference(flow.bounds):
            reason = f"passes scores in `{min(odd)}`, and that is not one side of a window"
            raise Refused(flow.definition, reason, flow.file)
    return flows


def _best_reading(flow: ScoreFlow, key: int | str | None) -> _Function:
    """One test of the rules may say whose turn it is. Any choice of it is sound, since every
    other may go either way. The right one leaves the fewest of those."""
    questions: list[Question] = []
    for node in walk(flow.definition):
        if isinstance(node, ast.If | ast.IfExp):
            questions += _questions(flow, node)
    questions = list(dict.fromkeys(questions))
    choices: list[dict[Question, bool]] = [{}]
    for one in questions[:_MAX_QUESTIONS]:
        rivals = [q for q in questions if q.subject == one.subject and q.value and q != one]
        choices.append({one: True} | dict.fromkeys(rivals[:1] if one.value else [], False))
    readings, refusals = [], []
    for answers in choices:
        try:
            readings += _read(flow, key, answers)
        except Refused as refused:
            refusals.append(refused)
    if not readings:
        # Where the readings differ, the first lacks only the test of the side.
        plain = refusals[0] if refusals else Refused(flow.definition, "never searches")
        raise next((other for other in refusals if other.reason != plain.reason), plain)
    return min(readings, key=lambda found: found.doubts)


def _questions(flow: ScoreFlow, node: ast.If | ast.IfExp) -> Iterator[Question]:
    if isinstance(node, ast.If) and flow.is_rule(node):
        return
    pending = [node.test]
    for test in pending:
        if not flow.touches(test):
            yield question_of(test)[0]
        elif isinstance(test, ast.BoolOp):
            pending += test.values


def _read(flow: ScoreFlow, key: int | str | None, answers: dict[Question, bool]) -> list[_Function]:
    """Nothing, if this cannot be the test of the side."""
    leaves, codes, parts = Leaves(flow, key), [], []
    others = {question: not answer for question, answer in answers.items()}
    for side in (answers, others) if answers else (answers,):
        statements, body = Statements(flow, leaves), for_side(flow, side)
        codes.append([] if body is None else statements.function(body))
        parts.append(statements.expressions)
    if not all(codes):
        return []
    code = branches("first(game, state)", flow.definition.lineno, *codes) if answers else codes[0]
    return [_Function(code, parts, leaves, answers)]


def _refuse_tangles(flow: ScoreFlow, functions: dict[str, _Function]) -> None:
    """A function with no loop hands the same position on. Then the two functions share one
    test for a leaf and one for the side, so only one of them may ask each."""
    own = functions[flow.name]
    for call in own.forwards:
        other = functions[called_name(call)]
        if other.forwards:
            raise Refused(call, "hands its position to a function that hands it on again")
        if len(own.parts) > 1 and len(other.parts) > 1:
            raise Refused(call, "asks whose turn it is, and so does the function that it calls")
        if own.leaves.form and other.leaves.form:
            raise Refused(call, "scores leaves, and so does the function that it calls")


def _definition(flow: ScoreFlow, function: _Function) -> Code:
    at, form = flow.definition.lineno, function.leaves.form
    result = form.replace(SCORE, "score(game, state)").replace(OTHER, function.parts[0].erased())
    leaf = branches("game.is_terminal(state)", at, [SkeletonLine(f"return {result}", at)], [])
    parameters = ", ".join(["game", "state", *(f"{name}_" for name in flow.bounds)])
    head = SkeletonLine(f"def {flow.name}_search({parameters}):", at)
    return [head, *indented((leaf if form else []) + function.code)]
