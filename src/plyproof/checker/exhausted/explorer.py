"""Takes a solver down every path of one shape: on symbols, and then again on plain numbers."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from plyproof.checker.exhausted.cases import plain_case, symbolic_cases
from plyproof.checker.exhausted.evident import evidently_right
from plyproof.checker.exhausted.guards.names import with_watched_names
from plyproof.checker.exhausted.guards.watchdog import Watchdog
from plyproof.checker.exhausted.symbolic.linear import Tally, Undecided
from plyproof.checker.exhausted.symbolic.paths import Escape, Paths
from plyproof.checker.exhausted.symbolic.symbols import Symbol, value_at
from plyproof.checker.tested.examiner import Examiner
from plyproof.core import replies
from plyproof.core.cases import Answer, Case, Takes
from plyproof.core.domain import why_outside
from plyproof.core.graph import height_and_size
from plyproof.core.judge import judge
from plyproof.core.settings import Settings
from plyproof.games.generated.sketch import NAMINGS, Sketch
from plyproof.harness.isolation.limits import Limit, time_limit
from plyproof.harness.runners import AskOptions
from plyproof.harness.worker.subject import Subject
from plyproof.spec.explicit import ExplicitGame

_MAX_CALLS = 20_000  # to the game, in one run
_PATH_WORK = 330  # what the checker adds to a path, in units of one event in the solver
_SHAPE_WORK, _QUESTION_WORK, _Z3_WORK = 80, 3, 600
_DIFFERS = "it does not do the same on symbols as on plain numbers"


class Outcome(NamedTuple):
    """Of one path, or of several. With no `obstacle` and no `suspect`, the solver was right."""

    work: int = 0
    by_name: bool = False  # it looked at the names of moves, so only some namings are covered
    obstacle: str = ""
    suspect: Case | None = None
    decided: bool = False  # it met the premises, if there are any
    differs: bool = False  # the obstacle is that it acts otherwise on plain numbers


class Explorer:
    """Its subject's settings must say what it `returns`. `prepare` is called before each run."""

    def __init__(
        self, subject: Subject, watchdog: Watchdog, prepare: Callable[[], object] = object
    ) -> None:
        self._watchdog, self._prepare = watchdog, prepare
        self._subject, self._settings = subject, subject.settings
        self._examiner = Examiner(_InThisProcess(subject), subject.settings, subject.takes)
        self._looks: list[str] = []
        self._looked, self._escaped = False, ""
        self._value: Any = None

    def explore(self, shape: Sketch, deepest: int) -> Iterator[Outcome]:
        """One outcome a path. Stop at the first obstacle or suspect."""
        repeated = shape._replace(naming="repeated").game()
        if why_outside(Case(repeated), self._settings):
            yield Outcome(_SHAPE_WORK)
            return
        watched = with_watched_names(repeated, self._looks)
        for outcome in self._explore(watched, shape._replace(naming="numbered").game(), deepest):
            if not outcome.suspect and (self._looked or outcome.differs):
                break
            yield outcome
        else:
            return
        for naming in NAMINGS:
            game = shape._replace(naming=naming).game()
            yield from (
                outcome._replace(by_name=True) for outcome in self._explore(game, game, deepest)
            )

    def replay(self, case: Case) -> Answer:
        """The answer on plain numbers, under the watchdog."""
        return self._run(case, self._watchdog.see)

    def _explore(
        self, game: ExplicitGame, renamed: ExplicitGame, deepest: int
    ) -> Iterator[Outcome]:
        height = height_and_size(game)[0]
        for case, paths in symbolic_cases(game, self._subject.takes, self._settings, deepest):
            for _ in paths:
                yield self._follow(case, paths, renamed, height)

    def _follow(self, case: Case, paths: Paths, renamed: ExplicitGame, height: int) -> Outcome:
        events, queries = self._watchdog.events, Tally.queries
        answer = self._run(case, None)
        looked, escaped = self._looked, self._escaped
        if self._value is not None:
            answer = answer._replace(value=self._value * self._settings.viewer(case.mover))
        right = not (answer.violation or paths.escaped) and self._right(case, answer, paths, height)
        paths.close()
        try:
            point = paths.region.point()
        except Undecided as error:
            return Outcome(obstacle=str(error))

        plain = plain_case(case, point, renamed)
        again = self.replay(plain)
        self._looked = looked
        work = _PATH_WORK + self._watchdog.events - events + _QUESTION_WORK * paths.questions
        work += _Z3_WORK * (Tally.queries - queries)
        if not (self._escaped or again.skipped) and self._examiner.judge(plain, again):
            return Outcome(work, suspect=plain)
        obstacle = paths.escaped or escaped or self._escaped or self._watchdog.objection
        answer = answer._replace(value=value_at(answer.value, point))
        if again.skipped == "time":
            obstacle = "the other solver does not finish a small game"
        if not obstacle and not (right and _gist(case, answer) == _gist(plain, again)):
            obstacle = _DIFFERS + (f". {answer.violation.detail[:-1]}" if answer.violation else "")
            return Outcome(work, obstacle=obstacle, differs=True)
        return Outcome(work, obstacle=obstacle, decided=not again.skipped)

    def _right(self, case: Case, answer: Answer, paths: Paths, height: int) -> bool:
        """The verdict on this path, which it narrows until one verdict holds all along it."""
        if self._settings.judges_itself:
            return True  # it has judged itself as it ran
        if self._settings.distance != "none":
            return True  # there are no symbols, so the replay's verdict is enough
        paths.trusted = True
        try:
            if (depth := case.depth) is not None:  # all depths that reach every leaf are alike
                case = case._replace(
                    depth=next((d for d in range(1, height) if depth <= d), height)
                )
            return evidently_right(case, answer, self._settings) or not judge(
                case, answer, self._settings
            )
        except (Escape, Undecided):  # as when the judge puts a fault into words
            return False

    def _run(self, case: Case, profile: Any) -> Answer:
        self._prepare()
        self._looks.clear()
        self._looked, self._value, self._escaped = False, None, ""
        call = partial(self._call, profile, case.game.start)
        try:
            with time_limit(self._settings.timeout):
                return self._subject.ask(case, _MAX_CALLS, self._settings.must_prune, call)
        finally:
            sys.setprofile(None)

    def _call(self, profile: Any, start: str, *arguments: Any) -> Any:
        """Wraps `Subject.call`, and sets a symbolic value aside before it is read."""
        sys.setprofile(profile)
        try:
            reply = self._subject.call(*arguments)
        except Escape as escape:
            self._escaped = str(escape)
            raise
        sys.setprofile(None)
        value, move, form = replies.split_reply(reply, self._settings.returns)
        owner = getattr(move, "_owner", start)
        self._looked = bool(self._looks) or owner != start or replies.is_strategy(move)
        if callable(move):
            sys.setprofile(profile)  # a strategy may search as it is asked
        if type(value) is not Symbol or not form:
            return reply
        self._value = value
        return replies.join_reply(replies.Reply(0, move, form))


class _InThisProcess:
    """A `Runner`, for the judge's own questions about distance."""

    label = ""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    def takes(self, settings: Settings) -> Takes:
        return self._subject.takes

    def ask(
        self,
        cases: Sequence[Case],
        limits: Sequence[Limit],
        settings: Settings,
        options: AskOptions,
    ) -> list[Answer]:
        with time_limit(settings.timeout):
            return [self._subject.ask(case, _MAX_CALLS) for case in cases]

    def stop(self) -> None:
        """There is no process to end."""


def _gist(case: Case, answer: Answer) -> object:
    """What a run did and said, whatever its moves are called."""
    moves = case.game.positions[case.game.start].moves
    reached = None if answer.move is None else moves.get(answer.move)
    return answer.value, reached, answer.strategy, answer.calls, answer.skipped
