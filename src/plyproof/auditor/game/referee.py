"""The game in a process of its own, where no engine can touch it and no hang can spread."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from plyproof.auditor.game.source import GameSource, loaded
from plyproof.auditor.game.survey import Flaw, Survey, Surveyor
from plyproof.core.cases import StopSolver
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.replies import steady
from plyproof.core.settings import Settings
from plyproof.core.targets import Target, slow_import
from plyproof.games.certificates.checker import BadCertificate, CertificateStep, confirm
from plyproof.games.naming import named_moves
from plyproof.games.soundness import check_rules
from plyproof.harness.isolation.limits import time_limit
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.runners.python import PythonRunner
from plyproof.harness.worker.subject import Subject
from plyproof.spec.explicit import ExplicitGame
from plyproof.spec.game import Game, Payoff

_STAND_IN = Target("plyproof.spec.minimax:value")  # a worker loads a solver; this one is never run


class Referee:
    def __init__(self, source: GameSource, settings: Settings) -> None:
        self._source, self._runner = source, PythonRunner(_STAND_IN)
        self._settings = Settings(timeout=settings.timeout, memory=settings.memory)
        self._seconds = settings.load_seconds

    def load(self) -> None:
        try:
            self._call(_check_loads)
        except ProcessLost as lost:
            if lost.violation.kind == "hang":
                raise slow_import(self._source.name, self._seconds) from None
            raise UsageError(f"{self._source.name} could not be loaded. {lost}") from None

    def survey(self, seed: int, sample: int, evaluated: bool, progress: Progress) -> Survey | Flaw:
        task = _survey, self._source, seed, sample, evaluated
        try:
            for news in self._runner.stream(*task, settings=self._settings, seconds=self._seconds):
                if isinstance(news, str):
                    progress(news)
        except ProcessLost as lost:
            return Flaw(f"Somewhere from here on, its rules did not finish. {lost}", ())
        return news  # type: ignore[no-any-return]

    def confirm(self, value: Payoff, steps: list[CertificateStep]) -> int | Flaw:
        """The number of positions that the check visited, or where the certificate breaks."""
        seconds = self._seconds * (1 + len(steps) / 5_000)
        try:
            return self._call(_confirm, value, steps, seconds=seconds)  # type: ignore[no-any-return]
        except ProcessLost as lost:
            raise UsageError(f"the game's rules did not finish. {lost}") from None

    def board(self, line: Sequence[str]) -> str:
        """The position after these moves, as the game draws it; nothing if it cannot."""
        with suppress(ProcessLost):
            return self._call(_board, line)  # type: ignore[no-any-return]
        return ""

    def stop(self) -> None:
        self._runner.stop()

    def _call(self, task: Callable[..., Any], *arguments: Any, seconds: float = 0) -> Any:
        return self._runner.call(
            task,
            self._source,
            *arguments,
            settings=self._settings,
            seconds=seconds or self._seconds,
        )


def _check_loads(_: Subject, source: GameSource) -> None:
    loaded(source)


def _survey(
    subject: Subject, source: GameSource, seed: int, sample: int, evaluated: bool
) -> Iterator[str | Survey | Flaw]:
    return Surveyor(loaded(source), subject.settings.timeout, evaluated).survey(seed, sample)


def _confirm(
    _: Subject, source: GameSource, value: Payoff, steps: list[CertificateStep]
) -> int | Flaw:
    check_rules(loaded(source), plays=3)
    try:
        return confirm(loaded(source), value, steps)
    except BadCertificate as refusal:
        return Flaw(*refusal.args)


def _board(subject: Subject, source: GameSource, line: Sequence[str]) -> str:
    with suppress(StopSolver), time_limit(subject.settings.timeout):
        game: Game[Any, Any] = source.load()  # afresh, in case impure rules have spoilt the start
        state = game.start
        for move in line:
            state = game.play(state, named_moves(game, state)[move])
        if isinstance(game, ExplicitGame):
            return f"position {state}"
        return steady(str(getattr(game, "draw", str)(state)))
    return ""
