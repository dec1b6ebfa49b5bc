"""Looks for another convention, or a narrower domain, under which the solver passes."""

import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from plyproof.checker.tested.batches import BatchTester
from plyproof.checker.tested.causes import tested_cause
from plyproof.checker.tested.examiner import Examiner
from plyproof.core.cases import Case, Counterexample, turned
from plyproof.core.domain import as_payoff, starters
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.settings import as_flags
from plyproof.games.generated.stream import larger, with_oracles
from plyproof.games.generated.tiny import MAX_POSITIONS, tiny
from plyproof.harness.worker.retyped import stand_in
from plyproof.reports.result import CheckResult
from plyproof.spec.explicit import ExplicitGame, Position
from plyproof.spec.game import MIN

_FIRST_CALL = "It failed in a fresh process, and was right when it was asked again there."
_CHANCE_DEPTHS = {
    "ply": "a move of chance uses a ply",
    "free": "a move of chance uses no ply",
    "beyond": "chance uses no ply, and moves even at the depth limit",
}
_FIRST_GAMES, _TINY_GAMES, _LARGER_GAMES = 28, 200, 270


class Hint(NamedTuple):
    condition: str
    options: Mapping[str, Any]


def with_hints(
    failed: CheckResult, examiner: Examiner, passes: Callable[[Examiner], bool], progress: Progress
) -> CheckResult:
    """Adds a tested cause, and the options, if there are any, under which it `passes`."""
    found = failed.counterexample
    assert found
    if (
        found.violation.is_fatal
        or found.violation.kind == "wasted-work"
        or found.settings.judges_itself
    ):
        return failed
    if found.settings.types != examiner.settings.types:
        return replace(failed, notes=(*failed.notes, _stand_ins(found)))
    hasty = replace(examiner, patience="hasty")
    examiner.answer(found.case)
    if not examiner.fails(found.case):
        return replace(failed, notes=(*failed.notes, _FIRST_CALL))
    found = found._replace(cause=tested_cause(hasty, found))
    failed = replace(failed, counterexample=found)
    progress("trying other conventions")
    for bundle in _promising(hasty, found):
        with suppress(UsageError):
            if passes(examiner.under(**_options(bundle))):
                return replace(failed, notes=(*failed.notes, _sentence(bundle)))
    return failed


def _promising(examiner: Examiner, found: Counterexample) -> Iterator[list[Hint]]:
    """The hints under which this failure, and any other in a short test, is gone."""
    conventions, domains = list(_conventions(examiner)), list(_domains(found))
    for single in (*conventions, *domains, *_distances(examiner), *_selections(found)):
        if _is_gone(examiner, found, [single]):
            yield [single]
    if found.violation.kind == "exception":  # enough conditions would hide any
        return
    # Wired-in habits come in bundles: try them all at once, then leave out what is not needed.
    habits = [e for e in domains if e.options.keys() & {"win_draw_loss", "last_mover_wins"}]
    habits += [e for e in domains if e.options.get("starts") == "max"]
    for bundle in (habits, *([convention, *habits] for convention in conventions[:1])):
        if len(bundle) > 1 and _is_gone(examiner, found, bundle):
            for part in list(bundle):
                fewer = [other for other in bundle if other is not part]
                bundle = fewer if _is_gone(examiner, found, fewer) else bundle
            yield bundle


def _conventions(examiner: Examiner) -> Iterator[Hint]:
    settings, takes = examiner.settings, examiner.takes
    if not settings.adapter:
        if settings.view == "max":
            yield Hint("scores are from the mover's view", {"view": "mover"})
        else:
            yield Hint("scores are from Max's view", {"view": "max"})
    if takes.depth and settings.plies_per_depth == 1:
        yield Hint("a unit of depth is two plies", {"plies_per_depth": 2})
    if takes.window and settings.window in ("fishburn", "clamped"):
        yield Hint("any result beyond the window will do", {"window": "knuth-moore"})
    if takes.depth and settings.chance != "none":
        yield from (Hint(words, {"chance_depth": way}) for way, words in _CHANCE_DEPTHS.items())
    if settings.strict_witness:
        yield Hint("a value between two witnesses will do", {"strict_witness": False})


def _distances(examiner: Examiner) -> Iterator[Hint]:
    """These judge so little of a value that they are offered only to a solver that rescales it."""
    settings = examiner.settings
    if settings.chance != "none":
        return
    if settings.distance == "none":
        best = as_payoff(settings.payoffs[1], settings)
        score = examiner.score_of_line(starters(settings)[0], 3, best, settings.max_depth)
        if score == best or (score is None and settings.adapter):
            return
        yield Hint("it prefers quick wins and slow losses", {"distance": "quick-wins"})
    yield Hint("only the sign of a score counts", {"distance": "outcome"})


def _selections(found: Counterexample) -> Iterator[Hint]:
    """These would hide a fault in depth, so the failure must look like the technique's work."""
    depth, positions = found.case.depth, found.case.game.positions.values()
    if depth is None or found.cause or found.settings.selective != "none":
        return
    yield Hint("it has quiescence or extensions", {"selective": "extensions"})
    if depth > 2 and any(len(position.moves) > 2 for position in positions):
        yield Hint("it reduces late moves on purpose", {"selective": "reductions"})


def _domains(found: Counterexample) -> Iterator[Hint]:
    settings = found.settings
    low, high = settings.payoffs
    if settings.starts == "either":
        yield Hint("Max always starts", {"starts": "max"})
        yield Hint("Min always starts", {"starts": "min"})
    yield Hint("the players alternate", {"turns": "alternate"})
    if settings.chance == "any":
        yield Hint("outcomes are equally likely", {"chance": "uniform"})
    if settings.chance in ("any", "uniform") and not settings.adapter:
        yield Hint("its opponent moves at random", {"chance": "opponent"})
    yield Hint("payoffs are integers", {"numbers": "integers"})
    yield Hint("no table is kept between searches", {"keep": "nothing"})
    yield Hint("it is only ever given the full window", {"window": "full"})
    if settings.transpositions == "any-ply":
        yield Hint("each position lies at one ply", {"transpositions": "same-ply"})
    reach = int(max(abs(position.score) for position in found.case.game.positions.values())) - 1
    for least, most in ((max(low, -reach), min(high, reach)), (max(low, 0), high)):
        if least < most and not settings.three_outcomes:
            yield Hint(f"payoffs lie in {least}..{most}", {"payoffs": (least, most)})
    if not settings.three_outcomes and low < 0 < high:
        options = {"win_draw_loss": True, "payoffs": (-1, 1)}
        yield Hint("a game pays 1, 0 or -1", options)
    if not settings.last_mover_wins and settings.chance == "none":
        yield Hint("only the player who just moved can have won", {"last_mover_wins": True})


def _is_gone(examiner: Examiner, found: Counterexample, bundle: list[Hint]) -> bool:
    try:
        other = examiner.under(**_options(bundle))
        if other.settings == examiner.settings:
            return False
        if any(other.fails(case) for case in (found.case, _sides_swapped(found.case))):
            return False
        # A few larger games show most faults sooner than the tiny ones do.
        large = larger(other.settings)
        tests = [(large, _FIRST_GAMES), (tiny(other.settings), _TINY_GAMES), (large, _LARGER_GAMES)]
        if len(found.case.game.positions) > MAX_POSITIONS:  # the tiny games did not show it
            del tests[1]
        return not any(
            BatchTester(other, with_oracles(sketches), games).run() for sketches, games in tests
        )
    except (ValueError, UsageError):  # the options contradict one another, or the adapter
        return False


def _sides_swapped(case: Case) -> Case:
    """A rare fault can escape a short test; this keeps it from being blamed on who starts."""

    def swapped(game: ExplicitGame) -> ExplicitGame:
        positions = {n: Position(-p.player, -p.score, p.moves) for n, p in game.positions.items()}
        return replace(game, positions=positions)

    window = case.window and turned(case.window, MIN)
    return Case(swapped(case.game), case.depth, window, tuple(map(swapped, case.earlier)))


def _stand_ins(found: Counterexample) -> str:
    first = ", ".join(str(stand_in(index, found.settings.types)) for index in range(4))
    return f"Its states were {first} and so on, ply by ply from the top; and likewise its moves."


def _options(bundle: list[Hint]) -> dict[str, Any]:
    return {name: value for part in bundle for name, value in part.options.items()}


def _sentence(bundle: list[Hint]) -> str:
    conditions = " and ".join(part.condition for part in bundle)
    flags = shlex.join(as_flags(_options(bundle)))
    return f"This failure goes away if {conditions}. If that is meant, check with {flags}"
