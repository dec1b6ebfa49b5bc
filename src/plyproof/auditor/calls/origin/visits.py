"""Records the calls that an unmodified solver makes on positions of a game."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from inspect import CO_GENERATOR, CO_VARARGS
from types import CodeType, FrameType
from typing import Any

from plyproof.core.cases import Case
from plyproof.core.replies import score_in
from plyproof.harness.isolation.limits import time_limit
from plyproof.harness.shown.watched import ShownGame
from plyproof.harness.worker.subject import Subject

_MAX_GAME_CALLS = 20_000
_ONE_SIDED = re.compile(r"_*(max|min)(_?val|_?node|_?play|imi[sz]|$)", re.IGNORECASE)
_SIGNS = ("color", "colour", "side", "sign")
_OURS = tuple(f"plyproof.{part}." for part in ("harness", "core", "spec"))


@dataclass(eq=False)
class Visit:
    """One call of a function that was given a position."""

    code: CodeType
    position: str
    arguments: dict[str, Any]  # the others, apart from the game
    called_at: tuple[str, int]
    returned_at: int = 0
    score: float | None = None
    inner: list["Visit"] = field(default_factory=list)

    def names_other_side(self, mover: int) -> str | None:
        """What says that the other player moves: `with maximising=True`, or `as max_value`."""
        one_sided = _ONE_SIDED.match(self.code.co_name)
        if one_sided and (one_sided[1].lower() == "max") != (mover > 0):
            return f"as {self.code.co_name}"
        for name, given in self.arguments.items():
            flag = type(given) is bool and "max" in name.lower()
            sign = type(given) is int and abs(given) == 1 and name in _SIGNS
            if (flag or sign) and (given > 0) != (mover > 0):
                return f"with {name}={given}"
        return None

    def walk(self) -> Iterator["Visit"]:
        """This call and all within it, in the order of their returns."""
        for visit in self.inner:
            yield from visit.walk()
        yield self


def watch(subject: Subject, case: Case, seconds: float) -> list[Visit] | None:
    """The outermost calls; None if the solver did not get as far as an answer."""
    positions = case.game.positions
    outermost: list[Visit] = []
    stack: list[tuple[FrameType, Visit]] = []

    def position_of(thing: object) -> str | None:
        name = thing.rpartition("#")[0] if isinstance(thing, str) else None
        return name if name in positions else None

    def profile(frame: FrameType, event: str, result: object) -> None:
        if event == "return" and stack and stack[-1][0] is frame:
            visit = stack.pop()[1]
            visit.returned_at, visit.score = frame.f_lineno, score_in(result)
        elif event == "call" and frame.f_back and _is_theirs(frame):
            arguments = _arguments(frame)
            if position := next(filter(None, map(position_of, arguments.values())), None):
                others = {
                    name: thing
                    for name, thing in arguments.items()
                    if not position_of(thing) and not isinstance(thing, ShownGame)
                }
                called_at = frame.f_back.f_code.co_filename, frame.f_back.f_lineno
                if str(frame.f_back.f_globals.get("__name__")).startswith(_OURS):
                    called_at = frame.f_code.co_filename, frame.f_code.co_firstlineno
                visit = Visit(frame.f_code, position, others, called_at)
                (stack[-1][1].inner if stack else outermost).append(visit)
                stack.append((frame, visit))

    before = sys.getprofile()
    with time_limit(seconds):
        sys.setprofile(profile)
        try:
            answer = subject.ask(case, _MAX_GAME_CALLS)
        finally:
            sys.setprofile(before)
    return None if answer.violation else outermost


def _is_theirs(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__"))
    return not frame.f_code.co_flags & CO_GENERATOR and not module.startswith(_OURS)


def _arguments(frame: FrameType) -> dict[str, Any]:
    code, values = frame.f_code, frame.f_locals
    named = code.co_argcount + code.co_kwonlyargcount
    arguments = {name: values.get(name) for name in code.co_varnames[:named]}
    if code.co_flags & CO_VARARGS:  # as in a decorator that keeps a table
        arguments |= {f"*{n}": thing for n, thing in enumerate(values[code.co_varnames[named]])}
    return arguments
