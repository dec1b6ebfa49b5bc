"""A loaded claim, and how to put a case to it. This runs in the worker process."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from math import inf
from types import CodeType, ModuleType
from typing import Any

from plyproof.core import replies
from plyproof.core.cases import FULL_WINDOW, Answer, Case, StopSolver, Takes, Variable, Window
from plyproof.core.errors import UsageError
from plyproof.core.settings import Settings
from plyproof.core.text import printable
from plyproof.harness.shown.watched import WatchedGame
from plyproof.harness.source.signature import call_with, parameters_of
from plyproof.harness.worker.claims.fitting import Fitter
from plyproof.harness.worker.claims.sides import failed_assertion, false_return
from plyproof.harness.worker.subject import Subject
from plyproof.spec.explicit import Move
from plyproof.spec.game import Game
from plyproof.spec.premises import Premises, Unmet, noting

PREFIX = "claim_"
_NAMED = ("game", "state", "depth", "alpha", "beta", "oracle")
_FITTINGS = 4  # each may bring one more premise to light


@dataclass
class _Run:
    case: Case
    explain: bool
    premises: Premises = field(default_factory=Premises)
    fitted: Case | None = None


class ClaimSubject(Subject):
    """Its answer has a violation if the claim is false there, and is `skipped` if a premise is."""

    def __init__(self, target: Any, settings: Settings) -> None:
        if isinstance(target, ModuleType):
            raise UsageError(f"it has no claim: no function's name starts with `{PREFIX}`")
        if not inspect.isfunction(inspect.unwrap(target)):
            raise UsageError(f"a claim is a function, and this is of type {type(target).__name__}")
        refuse_without_assertions()
        self.name, self.kind, self.function, self.settings = "", None, target, settings
        self._parameters = parameters_of(target)
        self.roles = roles = {n: role for n, p in self._parameters.items() if (role := _role(p))}
        self.constants, self.recognised = {}, {}
        variables = tuple(Variable(n, kind) for n, kind in roles.items() if n not in _NAMED)
        numbers = sorted(set(_numbers_in(inspect.unwrap(target).__code__)))
        has = self.roles.__contains__
        window = has("alpha") or has("beta")
        self.takes = Takes(has("depth"), window, has("oracle"), variables, tuple(numbers))

    def ask(
        self,
        case: Case,
        max_calls: float = inf,
        record: bool = False,
        call: Callable[..., Any] | None = None,
    ) -> Answer:
        """A `loose` case is changed until it meets the premises, and then runs from the start."""
        calls = 0
        for fitting in range(_FITTINGS + 1):
            run = self._run = _Run(case._replace(loose=case.loose and fitting < _FITTINGS), record)
            answer = super().ask(case, max_calls, record, call)
            calls += answer.calls
            if run.fitted is None:
                break
            case = run.fitted
        violation = answer.violation
        if run.premises.unmet and not (violation and violation.kind == "hang"):
            return Answer(is_blank=True, calls=calls, skipped="premise")
        steps = tuple(step for step in answer.steps if step.action == "score")
        fitted = case if violation and fitting else None
        return answer._replace(calls=calls, steps=steps, fitted=fitted)

    def call(
        self,
        game: Game[Any, Any],
        state: Any,
        depth: int | None = None,
        window: Window | None = None,
        oracle: Callable[..., Any] | None = None,
        table: dict[Any, Any] | None = None,
    ) -> None:
        assert isinstance(game, WatchedGame)
        run, (alpha, beta) = self._run, window or FULL_WINDOW
        given = dict(zip(_NAMED, (game.shown, state, depth, alpha, beta, oracle), strict=True))
        arguments, choices = dict(run.case.arguments), dict[str, dict[str, str]]()
        for name, kind in self.takes.variables:
            if kind == "strategy":
                choices[name] = dict(arguments[name])  # type: ignore[arg-type]
                given[name] = partial(_follow, game, name, choices[name])
            else:
                given[name] = arguments[name]
        given = {name: given[name] for name in self.roles}
        try:
            with noting(run.premises):
                self._hold(partial(call_with, self.function, self._parameters, given), run.explain)
        except Unmet:
            if run.case.loose and run.premises.unmet_somewhere:
                fitter = Fitter(run.case, game, choices, run.premises.everywhere, self.settings)
                run.fitted = fitter.fit()
        except MemoryError:
            raise StopSolver("hang", "It ran out of memory (see --memory).") from None

    def _hold(self, claim: Callable[[], object], explain: bool) -> None:
        try:
            reply = claim()
        except AssertionError as error:
            raise StopSolver("false-claim", failed_assertion(error) if explain else "") from None
        if replies.is_truth(reply) and not reply:
            code = inspect.unwrap(self.function).__code__
            raise StopSolver("false-claim", false_return(claim, code) if explain else "")
        if reply is not None and not replies.is_truth(reply) and not self._run.premises.unmet:
            raise UsageError(
                f"it returned {replies.quote(reply)}, but a claim asserts, or returns True or False"
            )


def refuse_without_assertions() -> None:
    if not __debug__:
        raise UsageError("under `python -O` or PYTHONOPTIMIZE, a claim's assertions would not run")


def _role(parameter: inspect.Parameter) -> Any:
    """None for a parameter that keeps its default."""
    name, annotation = parameter.name, parameter.annotation
    if name in _NAMED:
        return name
    if name == "strategy" or name.endswith("_strategy"):
        return "strategy"
    for kind in (int, bool):
        if annotation is kind or annotation == kind.__name__:
            return kind.__name__
    if parameter.default is parameter.empty:
        raise UsageError(
            f"what does parameter `{name}` range over? Annotate it as `int` or `bool`, end its "
            f"name in `_strategy`, or call it one of {', '.join(_NAMED)}, strategy."
        )
    return None


def _numbers_in(code: CodeType) -> Iterator[int]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _numbers_in(constant)
        parts = constant if isinstance(constant, tuple | frozenset) else [constant]
        yield from (part for part in parts if type(part) is int)


def _follow(game: WatchedGame, strategy: str, choices: dict[str, str], state: str, /) -> Move:
    """The move to the chosen position, or else the first."""
    name = game.name(state)
    moves = game.position(state).moves
    if not moves:
        raise ValueError(f"`{strategy}` is asked at position {printable(name)}, a leaf")
    return max(moves, key=lambda move: moves[move] == choices.get(name))
