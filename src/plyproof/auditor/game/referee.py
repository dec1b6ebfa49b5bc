"""The game in a process of its own, where no engine can touch it and no hang can spread."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from plyproof.auditor.game.source import GameSource, loaded
from plyproof.auditor.game.survey import GameFlaw, Survey, Surveyor
from plyproof.core.cases import StopSolver
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.replies import steady
from plyproof.core.settings import Settings
from plyproof.core.sources import pin_working_folder
from plyproof.games.certificates.checker import BadCertificate, CertificateStep, confirm
from plyproof.games.naming import named_moves
from plyproof.games.soundness import check_rules
from plyproof.harness.isolation.limits import limit_memory, time_limit
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.tasks import TaskProcess, send_progress
from plyproof.harness.runners.python import not_loaded
from plyproof.spec.explicit import ExplicitGame
from plyproof.spec.game import Payoff

T = TypeVar("T")


class Referee:
    def __init__(self, source: GameSource, settings: Settings) -> None:
        self._source, self._settings = source, settings
        self._process: TaskProcess | None = None

    def load(self) -> None:
        try:
            self._call(_load)
        except ProcessLost as lost:
            raise not_loaded(self._source.name, lost, self._settings.load_seconds) from None

    def survey(self, sample: int, evaluated: bool, progress: Progress) -> Survey | GameFlaw:
        try:
            return self._call(_survey, self._settings, sample, evaluated, progress=progress)
        except ProcessLost as lost:
            return GameFlaw(f"Somewhere from here on, its rules did not finish. {lost}", ())

    def confirm(self, value: Payoff, steps: list[CertificateStep]) -> int | GameFlaw:
        """The number of positions that the check visited, or where the certificate breaks."""
        try:
            return self._call(_confirm, value, steps, patience=1 + len(steps) / 5_000)
        except ProcessLost as lost:
            raise UsageError(f"the game's rules did not finish. {lost}") from None

    def board(self, line: Sequence[str]) -> str:
        """The position after these moves, as the game draws it; nothing if it cannot."""
        with suppress(ProcessLost):
            return self._call(_board, line, self._settings.timeout)
        return ""

    def stop(self) -> None:
        if self._process:
            self._process.stop()

    def _call(
        self,
        task: Callable[..., T],
        *arguments: object,
        patience: float = 1,
        progress: Progress | None = None,
    ) -> T:
        seconds = patience * self._settings.load_seconds
        if self._process is None or self._process.stopped:
            self._process = TaskProcess()
            self._process.call(partial(_prepare, self._settings.memory), seconds)
        return self._process.call(partial(task, self._source, *arguments), seconds, progress)


def _prepare(memory: int) -> None:
    limit_memory(memory)
    pin_working_folder()


def _load(source: GameSource) -> None:
    loaded(source)


def _survey(
    source: GameSource, settings: Settings, sample: int, evaluated: bool
) -> Survey | GameFlaw:
    surveyor = Surveyor(loaded(source), settings.timeout, evaluated, send_progress)
    return surveyor.survey(settings.seed, sample)


def _confirm(source: GameSource, value: Payoff, steps: list[CertificateStep]) -> int | GameFlaw:
    check_rules(loaded(source), plays=3)
    try:
        return confirm(loaded(source), value, steps)
    except BadCertificate as refusal:
        return GameFlaw(*refusal.args)


def _board(source: GameSource, line: Sequence[str], seconds: float) -> str:
    with suppress(StopSolver), time_limit(seconds):
        game = source.load()  # afresh, in case impure rules have spoilt the start
        state = game.start
        for move in line:
            state = game.play(state, named_moves(game, state)[move])
        if isinstance(game, ExplicitGame):
            return f"position {state}"
        return steady(str(getattr(game, "draw", str)(state)))
    return ""
