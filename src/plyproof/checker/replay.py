"""Checks a solver on one given game."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from plyproof.checker.claims.given import try_given
from plyproof.checker.tested.causes import tested_cause
from plyproof.checker.tested.confirming import TooSlow, shrink_and_confirm
from plyproof.checker.tested.examiner import Examiner, Suspect
from plyproof.core.cases import FULL_WINDOW, Case, Counterexample, Window
from plyproof.core.domain import as_payoff, refuse_unpromised_chance, why_outside
from plyproof.core.errors import UsageError
from plyproof.core.graph import SHORT_PLAY, height_and_size
from plyproof.core.progress import silent
from plyproof.core.settings import Settings
from plyproof.core.text import count
from plyproof.games.formats.counterexample import read_case, read_finding, searchable
from plyproof.games.generated.sketch import sketch_of
from plyproof.reports.contract import contract
from plyproof.reports.result import CheckResult
from plyproof.spec.explicit import ExplicitGame

_MAX_TO_SHRINK = 200  # positions


def replay(
    examiner: Examiner,
    game: str | Path | ExplicitGame,
    depth: int | None,
    window: Window | None,
    witness_rule_given: bool,
) -> CheckResult:
    """With no depth given or saved, a depth-limited solver is tried at each one."""
    case = searchable(Case(game)) if isinstance(game, ExplicitGame) else read_case(Path(game))
    case = _in_the_domains_numbers(case, examiner.settings)
    if not isinstance(game, ExplicitGame) and examiner.chooses_types:
        saved = read_finding(Path(game))
        if isinstance(saved, Counterexample):
            examiner = examiner.under(types=saved.settings.types)
    if case.depth is None and not witness_rule_given:
        examiner = examiner.under(strict_witness=True)
    cases = _cases(examiner, case, depth, window)
    if examiner.settings.judges_itself:
        found, cases = try_given(examiner, cases)
    else:
        found = next(filter(None, map(examiner.confirm, cases)), None)
    if found and found.violation.kind == "hang" and not examiner.settings.claim:
        _refuse_if_only_slow(examiner, found)
    elif found:
        found = found._replace(cause=tested_cause(replace(examiner, patience="hasty"), found))
    outside = why_outside((found.case if found else cases[0]), examiner.settings)
    return CheckResult(
        target=examiner.runner.label,
        verdict="fail" if found else "pass",
        level=None if found else "tested",
        required=examiner.settings.require,
        contract=contract(examiner.takes, examiner.settings),
        evidence=() if found else (f"tested: right on this game ({count(len(cases), 'case')})",),
        notes=(f"This game is outside the declared domain: {outside}.",) if outside else (),
        games=1,
        returns=examiner.settings.returns,
        counterexample=found,
    )


def _in_the_domains_numbers(case: Case, settings: Settings) -> Case:
    """A file writes 3.0 as 3, and a solver that is promised floats can tell."""

    def converted(game: ExplicitGame) -> ExplicitGame:
        positions = dict(game.positions)
        for name, position in game.positions.items():
            if isinstance(position.score, int):
                positions[name] = position._replace(score=as_payoff(position.score, settings))
        return replace(game, positions=positions)

    return case._replace(game=converted(case.game), earlier=tuple(map(converted, case.earlier)))


def _refuse_if_only_slow(examiner: Examiner, found: Counterexample) -> None:
    """On a long game, it is hung only if it also is on the smallest part that holds it up."""
    if height_and_size(found.case.game)[0] <= SHORT_PLAY or found.case.earlier:
        return
    sketch = sketch_of(found.case)
    with suppress(TooSlow):
        if len(sketch.nodes) <= _MAX_TO_SHRINK:
            shrink_and_confirm(examiner, Suspect(sketch, found.violation), silent)
            return
    raise UsageError(
        f"it did not finish this long game, but may only be slow. {found.violation.detail} "
        "Try a shorter game, or a larger --timeout"
    )


def _cases(examiner: Examiner, case: Case, depth: int | None, window: Window | None) -> list[Case]:
    takes, settings = examiner.takes, examiner.settings
    refuse_unpromised_chance(case.game, settings)
    if (depth is not None and not takes.depth) or (window and not takes.window):
        raise UsageError(f"this solver takes no {'window' if window else 'depth'}")
    if (depth is not None and depth < 1) or (window and not window[0] < window[1]):
        raise UsageError("a depth is at least 1, and alpha is less than beta")
    if case.earlier and settings.keep == "nothing":
        raise UsageError("this case follows an earlier search: give --keep moves or --keep games")
    case = case._replace(window=window or case.window or FULL_WINDOW if takes.window else None)
    if not takes.depth:
        return [case._replace(depth=None)]
    deepest = min(height_and_size(case.game)[0], settings.max_depth)
    given = depth or case.depth
    return [case._replace(depth=d) for d in ([given] if given else range(1, deepest + 1))]
