"""Settles what names leave open, such as whether `color` is a sign, by a few small games.

This can hide no fault: the one convention that is chosen must then hold on every game.
"""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import count, islice, product
from typing import Any, NamedTuple

from msgspec.structs import replace

from plyproof.core.cases import Answer, Case, StopSolver, Takes
from plyproof.core.judge import judge
from plyproof.core.settings import Settings
from plyproof.games.generated.stream import larger
from plyproof.harness.isolation.limits import time_limit
from plyproof.harness.shown.watched import WatchedGame
from plyproof.spec.game import MAX, MIN, Game

_PROBES, _MAX_CHOICES, _MAX_CALLS = 40, 200, 100_000
_VARIABLE = "<the variable that has the role depth>"
_serials = count(1)


class Convention(NamedTuple):
    arguments: Mapping[str, str]  # each parameter's meaning
    for_mover: bool = False  # its values are the mover's, though the settings say Max's
    for_min: bool = False  # they are Min's, as its evaluation is
    extra_plies: int = 0  # it gives the whole depth to the search below the root

    @property
    def takes_depth(self) -> bool:
        return "depth" in self.arguments.values()

    @property
    def sets_depth_variable(self) -> bool:
        return self.arguments.get(_VARIABLE) == "depth"

    def sign(self, mover: int) -> int:
        """What turns its values into those that the settings describe."""
        if self.for_mover:
            return mover
        return MIN if self.for_min or "min_to_move" in self.arguments.values() else MAX


def conventions(
    meanings: Mapping[str, Sequence[str]],
    has_variable: bool,
    scores: Collection[str],
    settings: Settings,
) -> list[Convention]:
    """The likeliest first. `has_variable` says that a variable has the role `depth`, and
    `scores` are the roles of its evaluations."""
    if has_variable:
        meanings = {**meanings, _VARIABLE: ("default", "depth")}
    choices = islice(product(*meanings.values()), _MAX_CHOICES)
    plain = [Convention(dict(zip(meanings, chosen, strict=True))) for chosen in choices]
    if has_variable or scores:  # then to ignore the depth is a fault, not a convention
        plain = [convention for convention in plain if convention.takes_depth] or plain
    found = list(plain)
    if settings.view == "max" and settings.returns != "move":
        found += [convention._replace(for_mover=True) for convention in plain]
        found += [each._replace(for_min=True) for each in plain if "min_score" in scores]
    if "value" not in (settings.returns or "") and settings.plies_per_depth == 1:
        found += [each._replace(extra_plies=1) for each in plain if each.takes_depth]
    return found


def best_fit(
    candidates: Sequence[Convention],
    answer: Callable[[Convention, Game[Any, Any], Any, int | None], Answer],
    settings: Settings,
) -> tuple[int, Convention]:
    """The fewest wrong answers under any one convention, and the first that has so few."""
    best = candidates[0]
    small = replace(settings, seed=0, max_plies=min(settings.max_plies, 4), max_moves=3)
    small = replace(small, max_depth=min(settings.max_depth, 3), keep="nothing", must_prune=False)
    sketches, fewest = list(islice(larger(small), _PROBES)), _PROBES + 1

    def is_wrong(convention: Convention, case: Case) -> bool:
        game = WatchedGame(case.game, f"#0{next(_serials)}", _MAX_CALLS, record=False)
        random.seed(0)
        try:
            return bool(judge(case, answer(convention, game, game.start, case.depth), small))
        except (Exception, SystemExit, StopSolver) as error:
            if (
                isinstance(error, StopSolver)
                and error.violation.kind == "hang"
                and not game.stopped
            ):
                raise
            return True

    try:
        with time_limit(2 * settings.timeout + 1):
            for convention in candidates:
                takes = Takes(depth=convention.takes_depth)
                wrong = (s for s in sketches if is_wrong(convention, s.case(takes, small)))
                if (errors := len(list(islice(wrong, fewest)))) < fewest:
                    best, fewest = convention, errors
                if not fewest:
                    break
    except StopSolver:
        pass  # the check itself will meet this hang, and report it
    return fewest, best
