"""Lays the options that were given over those that suit a solver's adapter, or its source."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, get_args

from msgspec.structs import replace

from plyproof.core.cases import FULL_WINDOW, Case
from plyproof.core.domain import as_payoff
from plyproof.core.errors import UsageError
from plyproof.core.judge import accepted_moves, judge
from plyproof.core.settings import SEARCH_OPTIONS, ChanceDepth, Settings, settings_from
from plyproof.core.truth import Truth
from plyproof.games.generated.stream import larger
from plyproof.harness.adapters import adapter_named
from plyproof.harness.isolation.limits import Limit
from plyproof.harness.runners import AskOptions, Runner
from plyproof.harness.runners.python import PythonRunner
from plyproof.harness.source.chance import handles_chance
from plyproof.harness.source.outline import outline_around
from plyproof.harness.source.view import view_in
from plyproof.harness.worker.subject import Subject
from plyproof.spec.explicit import ExplicitGame, Position
from plyproof.spec.game import MAX, MIN

_MAX_CALLS = 100_000
_PROBES = 16


def resolve(options: Mapping[str, Any]) -> Settings:
    """The options, over their adapter's defaults."""
    name = options.get("adapter")
    settings = settings_from({**(adapter_named(name).defaults if name else {}), **options})
    if settings.chance == "none" or not settings.adapter:
        return settings
    if not (shown := adapter_named(settings.adapter).chances.get(settings.chance)):
        raise UsageError(
            f"--as {settings.adapter} cannot show games with --chance {settings.chance}"
        )
    return replace(settings, chance=shown)


def settings_for(runner: Runner, options: Mapping[str, Any]) -> Settings:
    """Like `resolve`, with the defaults that are known only once the target has been seen."""
    settings = resolve(options)
    if isinstance(runner, PythonRunner):
        settings = _with_own_defaults(runner, settings, options)
    if settings.chance == "none":
        return settings
    takes = runner.takes(settings)
    if takes.oracle:
        raise UsageError("a solver with an oracle is checked only on games without chance")
    fixed = {**options, **(adapter_named(settings.adapter).defaults if settings.adapter else {})}
    if takes.depth and not ("chance_depth" in fixed or settings.claim):
        return replace(settings, chance_depth=_chance_depth(runner, settings))
    return settings


def _with_own_defaults(
    runner: PythonRunner, settings: Settings, options: Mapping[str, Any]
) -> Settings:
    found = runner.inquire(own_defaults, settings)
    # They come from the solver's process, which has no say in how hard the check looks.
    own = {name: value for name, value in found.items() if name not in SEARCH_OPTIONS}
    view_is_open = "view" in own and not (settings.adapter or "view" in options)
    if view_is_open and (settings.against or _scores_for_max(runner, settings)):
        del own["view"]
    recognised = {} if settings.against else own.get("bind", {})  # each of two has its own
    return resolve({**own, **options, "bind": {**recognised, **settings.bind}})


def own_defaults(subject: Subject) -> dict[str, Any]:
    """The options that suit this very target."""
    if subject.settings.adapter:
        return dict(getattr(subject.function, "defaults", {}))
    source = outline_around(subject.function)
    view = view_in(*source) if source and not subject.settings.claim else "max"
    own: dict[str, Any] = {"bind": subject.recognised} | ({} if view == "max" else {"view": view})
    return own | ({"chance": "any"} if source and handles_chance(*source) else {})


def _chance_depth(runner: Runner, settings: Settings) -> ChanceDepth:
    """The way of counting plies that fits the most of its answers on a few small games.

    This can hide no fault: the way that is chosen must then hold on every game.
    """
    small = replace(
        settings, seed=0, max_plies=5, max_moves=3, transpositions="none", keep="nothing"
    )
    ways = [replace(small, chance_depth=way) for way in get_args(ChanceDepth)]

    def tells_apart(case: Case) -> bool:
        moves = (tuple(accepted_moves(case, Truth(case, way))) for way in ways)
        return len(set(moves)) > 1

    takes = runner.takes(settings)
    plain = (
        s._replace(naming="distinct", window=FULL_WINDOW) for s in islice(larger(small), 2_000)
    )
    cases = [*islice(filter(tells_apart, (s.case(takes, small) for s in plain)), _PROBES)]
    if not cases:
        return settings.chance_depth
    limits = [Limit(settings.timeout / 25, _MAX_CALLS)] * len(cases)
    answers = runner.ask(cases, limits, settings, AskOptions())
    runner.stop()  # first calls are yet to be judged
    pairs = list(zip(cases, answers, strict=False))
    return min(ways, key=lambda way: sum(bool(judge(*pair, way)) for pair in pairs)).chance_depth


def _scores_for_max(runner: PythonRunner, settings: Settings) -> bool:
    """Whether a win in one move comes back as Max's payoff, whoever moves, or no view applies.

    Then a solver is held to the default contract, however its source is shaped.
    """
    takes, cases = runner.takes(settings), []
    low, high = settings.payoffs
    ends = {MAX: high or low, MIN: low or high}
    for mover, end in ends.items():
        leaf = Position(-mover, as_payoff(end, settings), {})
        game = ExplicitGame({"A": Position(mover, leaf.score, {"a": "B"}), "B": leaf}, "A")
        cases.append(Case(game, 1 if takes.depth else None, FULL_WINDOW if takes.window else None))
    limits = [Limit(settings.timeout / 5, _MAX_CALLS)] * len(cases)
    answers = runner.ask(cases, limits, settings, AskOptions(isolated=True))
    if any("wins" in (answer.form or "") for answer in answers):
        return [answer.value for answer in answers] == [1, 0]
    values = zip((answer.value for answer in answers), ends.values(), strict=False)
    return all(not takes.window if value is None else value * end > 0 for value, end in values)
