"""Turns a suspect into the smallest counterexample that a fresh process confirms."""

from dataclasses import replace
from functools import partial

from plyproof.checker.tested.examiner import Examiner, Suspect
from plyproof.core.cases import Counterexample
from plyproof.core.graph import SHORT_PLAY, height_and_size
from plyproof.core.progress import Progress
from plyproof.games.generated.shrink import Shrinker


class TooSlow(Exception):
    """It ran out of time on a long game, yet finished the smallest one that held it up.

    That is no fault: a right solver that searches a move twice takes twice as long with each ply.
    """


def shrink_and_confirm(
    examiner: Examiner, suspect: Suspect, progress: Progress
) -> Counterexample | None:
    """None if the failure does not happen in a fresh process."""
    progress("found a failure; shrinking it")
    kind, settings = suspect.violation.kind, examiner.settings
    hasty = replace(examiner, patience="hasty") if kind == "hang" else examiner
    shrinker = Shrinker(partial(hasty.first_failing, hangs=kind == "hang"), settings)
    costly = suspect.violation.is_fatal or examiner.isolated or examiner.is_slow
    smallest = shrinker.shrink(suspect.sketch, wander=not costly)
    for sketch in dict.fromkeys((smallest, suspect.sketch)):
        progress("confirming the failure in a fresh process")
        if found := examiner.confirm(sketch.case(examiner.takes, settings)):
            grows = found.violation.kind == "hang" and sketch != smallest
            if grows and height_and_size(found.case.game)[0] > SHORT_PLAY:
                raise TooSlow
            return found
        if kind != "hang" and not examiner.isolated:
            break  # leftovers misled the shrinker
    return None
