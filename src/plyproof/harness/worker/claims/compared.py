"""A solver that is held to another one, and not to the spec. This runs in the worker process."""

import random
import sys
from collections.abc import Callable
from fractions import Fraction
from math import inf
from typing import Any

from plyproof.core import replies
from plyproof.core.cases import Answer, Case, StopSolver, Window
from plyproof.core.errors import UsageError
from plyproof.core.settings import Settings
from plyproof.core.sources import is_users, shorten
from plyproof.core.targets import load
from plyproof.core.truth import ROUNDING
from plyproof.harness.worker.subject import Subject
from plyproof.spec.game import Game


def load_other(address: str) -> Any:
    """Two versions of a project have modules of one name, and each must get its own."""
    for name, module in list(sys.modules.items()):
        if name != "__main__" and is_users(vars(module).get("__file__") if module else None):
            del sys.modules[name]
    return load(address)


class ComparedSubject(Subject):
    """A case on which the other solver has no answer is `skipped`."""

    def __init__(self, target: Any, other: Any, settings: Settings) -> None:
        super().__init__(target, settings)
        self._other, self._its_name = Subject(other, settings), shorten(str(settings.against))
        self._answered = False
        if self.takes.depth != self._other.takes.depth:
            raise UsageError(f"only one of it and {self._its_name} takes a depth")
        self.takes = self.takes._replace(
            window=self.takes.window and self._other.takes.window,
            oracle=self.takes.oracle or self._other.takes.oracle,
        )

    @property
    def code(self) -> object:
        return self.function, self._other.function

    def ask(
        self,
        case: Case,
        max_calls: float = inf,
        record: bool = False,
        call: Callable[..., Any] | None = None,
    ) -> Answer:
        self._answered = False
        answer = super().ask(case, max_calls, record, call)
        if self._answered:
            return answer._replace(steps=())  # they are those of both
        if answer.violation and answer.violation.kind == "hang":
            return answer._replace(skipped="time", steps=())
        return Answer(is_blank=True, calls=answer.calls, skipped="premise")

    def call(
        self,
        game: Game[Any, Any],
        state: Any,
        depth: int | None = None,
        window: Window | None = None,
        oracle: Callable[..., Any] | None = None,
        table: dict[Any, Any] | None = None,
    ) -> Any:
        theirs = self._other.call(game, state, depth, window, oracle, {})
        self._answered = True
        _seed_again()
        mine = super().call(game, state, depth, window, oracle, table)
        slack = (
            ROUNDING * max(map(abs, self.settings.payoffs)) if self.settings.chance != "none" else 0
        )
        if not _agree(mine, theirs, state, slack):
            quoted = f"{replies.quote(mine)}, but {self._its_name} returned {replies.quote(theirs)}"
            raise StopSolver("disagreement", f"It returned {quoted}.")
        return mine


def _seed_again() -> None:
    """As it was for the other solver. The watchdog must not take this for the solver's doing."""
    watchdog = sys.getprofile()
    sys.setprofile(None)
    random.seed(0)
    sys.setprofile(watchdog)


def _parts(reply: Any, state: Any) -> list[Any]:
    value, move, form = replies.split_reply(reply, None)
    if replies.is_strategy(move):
        move = replies.chooser(move)(state)
    if form is None:  # as when a move is a tuple
        return list(reply) if isinstance(reply, tuple | list) else [reply]
    return [move if part == "move" else value for part in form.split(",")]


def _rounded_to(part: Any, others: list[Any], slack: Fraction | int) -> Any:
    """The other's number, if one of the two is a float and only rounding sets them apart."""
    numbers = (n for n in others if replies.is_number(n) and float in (type(part), type(n)))
    return next((n for n in numbers if replies.is_number(part) and abs(n - part) <= slack), part)


def _agree(mine: Any, theirs: Any, state: Any, slack: Fraction | int) -> bool:
    """A pair may come in either order, and one of the two may leave out a part."""
    one, other = _parts(mine, state), _parts(theirs, state)
    if slack:
        one = [_rounded_to(part, other, slack) for part in one]
    short, long = sorted((one, other), key=len)
    if (len(short), len(long)) == (1, 2):
        return short[0] in long
    return one in (other, other[::-1]) or mine in other or theirs in one
