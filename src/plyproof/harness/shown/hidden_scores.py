"""Under `--must-prune`, the scores of small games stay with the checker, which counts each request.

A solver can dig out whatever its own process holds. It cannot dig out what was never sent.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from plyproof.core.cases import Answer, Case, GameCall
from plyproof.harness.processes.tasks import ask_checker
from plyproof.spec.game import Payoff

_MAX_POSITIONS = 20  # each score costs a round trip, and small games show a cheat just as well


class HiddenScore(NamedTuple):
    """Stands for a position's score in a game, and is sent to the checker to ask for it."""

    position: str

    def reveal(self) -> Payoff:
        return ask_checker(self)  # type: ignore[no-any-return]


def hide_scores(case: Case) -> Case:
    if case.earlier or len(case.game.positions) > _MAX_POSITIONS:
        return case
    hidden: Any = HiddenScore  # no `Payoff`: only `WatchedGame.evaluate` may read it
    positions = {n: p._replace(score=hidden(n)) for n, p in case.game.positions.items()}
    return case._replace(game=replace(case.game, positions=positions))


def with_scored(answer: Answer, revealed: Collection[str]) -> Answer:
    """With a step for each score that was revealed, even if the solver's process told of none."""
    if not revealed:
        return answer
    told = set(answer.steps)
    untold = (step for name in revealed if (step := GameCall("score", name)) not in told)
    return answer._replace(steps=(*answer.steps, *untold))
