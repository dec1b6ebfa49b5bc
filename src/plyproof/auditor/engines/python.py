"""A Python solver, given the real game's own states in its worker process."""

import random
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cache
from typing import Any

from plyproof.auditor.engines import Conditions, Readings
from plyproof.auditor.game.source import GameSource, loaded, shown
from plyproof.auditor.game.survey import START, Routes
from plyproof.core import replies
from plyproof.core.cases import Answer, StopSolver
from plyproof.core.errors import UsageError
from plyproof.core.settings import Returns, Settings
from plyproof.games.chance import has_chance
from plyproof.games.naming import named_moves
from plyproof.harness.isolation.limits import each_in_a_fork, longest_silence, time_limit
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.runners.python import PythonRunner
from plyproof.harness.worker.subject import Subject, violation_of
from plyproof.impl.retrograde import Analysis
from plyproof.spec.game import MAX, Game

_FORMS: tuple[Returns, ...] = ("value,move", "move,value", "value", "move")


class PythonEngine:
    own_scores = False

    def __init__(self, runner: PythonRunner, source: GameSource, settings: Settings) -> None:
        self._runner, self._source, self._settings = runner, source, settings

    @property
    def label(self) -> str:
        return self._runner.label

    def takes_depth(self) -> bool:
        return self._runner.takes(self._settings).depth

    def ask(
        self, positions: Sequence[str], seconds: float, conditions: Conditions
    ) -> Generator[Readings, None, None]:
        routes = _routes_to(positions, conditions.solved.routes)
        task = _replies, self._source, routes, positions, seconds, *conditions[1:]
        try:
            process = self._runner.start(
                *task, settings=self._settings, seconds=longest_silence(seconds)
            )
            yield from process.results()
        except ProcessLost as lost:
            yield (Answer(violation=lost.violation),)

    def stop(self) -> None:
        self._runner.stop()


def _routes_to(positions: Sequence[str], routes: Routes) -> Routes:
    """Those that lead to the positions, each after the one that it starts from."""
    needed: Routes = {}
    for name in positions:
        while name not in needed and (route := routes[name]):
            needed[name], name = route, route[0]
    return {name: needed[name] for name in sorted(needed, key=int)}


def _replies(
    subject: Subject,
    source: GameSource,
    routes: Routes,
    positions: Sequence[str],
    seconds: float,
    depth: int | None,
    guesses: bool,
    seed: int,
    isolated: bool,
) -> Iterator[Readings]:
    game = shown(loaded(source), subject.settings, guesses)
    states, legal = {START: game.start}, cache(lambda name: named_moves(game, states[name]))
    for name, route in routes.items():
        assert route
        states[name] = game.play(states[route[0]], legal(route[0])[route[1]])
    for name in each_in_a_fork(positions) if isolated else positions:
        random.seed(f"{seed} {name}")
        yield _reply(subject, game, states[name], depth, seconds)


def _reply(
    subject: Subject, game: Game[Any, Any], state: Any, depth: int | None, seconds: float
) -> Readings:
    settings, view = subject.settings, subject.settings.viewer(game.to_move(state))
    oracle = _oracle(game, state) if subject.takes.oracle else None
    readings = []
    try:
        with time_limit(seconds):
            reply = subject.call(game, state, depth, None, oracle)
            for form in [settings.returns] if settings.returns else _FORMS:
                value, move, _ = replies.split_reply(reply, form)
                score, name = replies.plain_number(value), _name_of(move, game, state)
                text = replies.quote(reply)
                readings.append(Answer(score and score * view, name, form=form, text=text))
    except UsageError:
        raise
    except BaseException as error:
        full = isinstance(error, MemoryError | RecursionError)
        readings = [Answer(violation=violation_of(error, settings), out_of_memory=full)]
    return tuple(reading._replace(doubt=subject.doubt) for reading in readings)


def _name_of(move: Any, game: Game[Any, Any], state: Any) -> str | None:
    """The name of a legal move, or of a strategy's move here; else text that matches none."""
    for name, legal in named_moves(game, state).items():
        with suppress(Exception):  # such as an array, which has no truth value
            if legal == move:
                return name
            remade = type(legal) is type(move) and legal != copy(legal)  # a class without __eq__
            if remade and game.play(state, legal) == game.play(state, move):
                return name
    if replies.is_strategy(move):
        return _name_of(replies.chooser(move)(state), game, state)
    return None if move is None else f"<{replies.quote(move)}>"


def _oracle(game: Game[Any, Any], root: Any) -> Callable[..., Any]:
    if has_chance(game):
        raise UsageError("a solver with an oracle is audited only on games without chance")
    analysis = Analysis(game, root)

    def oracle(*game_and_state: Any) -> Any:
        state = game_and_state[-1]
        if game.is_terminal(state) or game.to_move(state) == MAX:
            raise StopSolver("oracle-misuse", "It asked the oracle where Min has no move to make.")
        return analysis.best_move(state)

    return oracle
