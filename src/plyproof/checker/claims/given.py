"""Tries a claim, or a comparison of two solvers, on one given game."""

from collections.abc import Iterator
from itertools import repeat

from plyproof.checker.tested.examiner import Examiner
from plyproof.core.cases import Case, Counterexample, fits
from plyproof.core.errors import UsageError
from plyproof.core.graph import top_down
from plyproof.games.generated.arguments import with_arguments
from plyproof.games.generated.sketch import sketch_of

_DRAWS = 100


def try_given(examiner: Examiner, cases: list[Case]) -> tuple[Counterexample | None, list[Case]]:
    """The first failure, and the cases that were not skipped. The game is never changed."""
    decided: list[Case] = []
    for case in (whole for given in cases for whole in _completed(examiner, given)):
        answer = examiner.answer(case, record=True)
        if answer.violation and (found := examiner.confirm(case)):
            return found, [case]
        decided += [] if answer.skipped or answer.violation else [case]
        if answer.skipped == "time":
            raise UsageError(
                "it did not finish this game. Try a smaller one, or a larger --timeout"
            )
    if not decided:
        claim, other = examiner.settings.claim, examiner.settings.against
        why = "its premises are not met" if claim else f"{other} has no answer"
        raise UsageError(f"nothing was shown: on this game {why}")
    return None, decided


def _completed(examiner: Examiner, case: Case) -> Iterator[Case]:
    """The case, if it has a value for each variable; or else the case with many drawn ones."""
    takes, settings = examiner.takes, examiner.settings
    if fits(case, takes):
        yield case
        return
    sketch = sketch_of(case)
    names = dict(zip(sketch.game().positions, top_down(case.game) or (), strict=True))
    for drawn in dict.fromkeys(with_arguments(repeat(sketch, _DRAWS), takes, settings)):
        arguments = (
            (
                name,
                given if isinstance(given, int) else tuple((names[a], names[b]) for a, b in given),
            )
            for name, given in drawn.case(takes, settings).arguments
        )
        yield case._replace(arguments=tuple(arguments))
