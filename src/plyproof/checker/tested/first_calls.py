"""Puts a few games each to a fresh process. Every other game goes to a used one.

That judges first calls. It also lets states be small integers, which different games share.
"""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from plyproof.checker.tested.confirming import shrink_and_confirm
from plyproof.checker.tested.examiner import Examiner, Suspect
from plyproof.core.cases import Counterexample
from plyproof.core.progress import Progress
from plyproof.core.settings import Settings, Types
from plyproof.games.generated.pointed import decisive
from plyproof.games.generated.sketch import Sketch
from plyproof.games.generated.stream import sized

_PAIRS = 3  # of games for each type, if a fresh process is cheap and the budget is large
_SIZES = range(8, 80)


class FirstCalls(NamedTuple):
    found: Counterexample | None = None
    suspect: Suspect | None = None  # a used process fails it too, and shrinks it faster
    notes: tuple[str, ...] = ()


def try_first_calls(examiner: Examiner, progress: Progress) -> FirstCalls:
    """Few faults show only here, and a process is dear. So this follows the other games."""
    examiner.runner.stop()
    sketches, notes = _sketches(examiner), list[str]()
    for types in _types(examiner):
        fresh = replace(examiner.under(types=types), isolated=True)
        suspect = next(filter(None, (fresh.first_suspect([sketch]) for sketch in sketches)), None)
        if suspect is None:
            continue
        if types != examiner.settings.types and suspect.violation.kind == "exception":
            # It refuses them aloud, and so misleads no one.
            notes.append(
                f"not tested with {types} for states and moves. {suspect.violation.detail}"
            )
            continue
        is_hang = types == examiner.settings.types and suspect.violation.kind == "hang"
        if is_hang or examiner.first_suspect([suspect.sketch] * 2):
            return FirstCalls(suspect=suspect)
        examiner.runner.stop()
        if found := shrink_and_confirm(fresh, suspect, progress):
            return FirstCalls(found)
    return FirstCalls(notes=tuple(notes))


def _types(examiner: Examiner) -> list[Types]:
    if examiner.chooses_types and examiner.settings.keep == "nothing":
        return ["any", "integers", "tuples"]
    return [examiner.settings.types]


def _sketches(examiner: Examiner) -> list[Sketch]:
    settings = examiner.settings
    pairs = _PAIRS if examiner.can_fork and settings.games >= Settings().games else 1
    return [*islice(decisive(settings), pairs), *sized(settings, _SIZES, pairs)]
