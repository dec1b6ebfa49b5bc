"""A loaded solver, and how to put a question to it. This runs in the worker process."""

import random
from collections.abc import Callable
from inspect import signature
from itertools import count
from math import inf
from types import ModuleType
from typing import Any

from plyproof.core import replies
from plyproof.core.cases import (
    FULL_WINDOW,
    Answer,
    Case,
    StopSolver,
    Takes,
    Violation,
    Window,
    turned,
)
from plyproof.core.errors import UsageError
from plyproof.core.settings import Settings
from plyproof.core.sources import describe_error
from plyproof.core.targets import solver_in
from plyproof.core.text import printable
from plyproof.core.truth import Truth
from plyproof.harness.adapters import adapter_named
from plyproof.harness.shown.watched import WatchedGame
from plyproof.harness.source.signature import as_function, class_of, read_signature, turn_values
from plyproof.spec.explicit import ExplicitGame, Move
from plyproof.spec.game import MAX, Game

_serials = count(1)


class Subject:
    """A native solver: the target itself, or what its adapter makes of it."""

    def __init__(self, target: Any, settings: Settings) -> None:
        self.name = ""  # of the function, where the target left it open
        bind = settings.bind
        if settings.adapter:  # it reads `bind` itself, as that is about the user's function
            target = adapter_named(settings.adapter).wrap(target, settings)
            bind = {"table": "table"} if "table" in signature(target).parameters else {}
        elif isinstance(target, ModuleType):
            self.name = solver_in(target)
            target = getattr(target, self.name)
        self.kind = class_of(target)  # of a method
        target = as_function(target, self.kind) if self.kind else target
        self.function: Callable[..., Any] = target
        self.settings = settings
        self._signature = read_signature(target, bind)
        self.roles, self.constants = self._signature.roles, self._signature.constants
        self.recognised = self._signature.recognised
        roles = self.roles.values()
        self.takes = Takes("depth" in roles, "alpha" in roles, "oracle" in roles)

    @property
    def code(self) -> object:
        """What leads to all of the user's code that a call may run."""
        return self.function

    def call(
        self,
        game: Game[Any, Any],
        state: Any,
        depth: int | None = None,
        window: Window | None = None,
        oracle: Callable[..., Any] | None = None,
        table: dict[Any, Any] | None = None,
    ) -> Any:
        """Whatever the solver returns at a state of any game. The window is from Max's view."""
        side = game.to_move(state)
        alpha, beta = turned(window or FULL_WINDOW, self.settings.viewer(side))
        shown = game.shown if isinstance(game, WatchedGame) else game
        values = {"game": shown, "state": state, "depth": depth, "alpha": alpha, "beta": beta}
        values |= {"oracle": oracle, "table": {} if table is None else table, **turn_values(side)}
        return self._signature.call(self.function, values)

    @property
    def doubt(self) -> str:
        """Why an adapter's stand-in for the rules may have misled the last call."""
        return getattr(self.function, "doubt", "") if self.settings.adapter else ""

    def ask(
        self,
        case: Case,
        max_calls: float = inf,
        record: bool = False,
        call: Callable[..., Any] | None = None,
    ) -> Answer:
        """The answer to a case, or how the solver failed to give one. `call` wraps `self.call`."""
        call = call or self.call
        tag, table = f"#{next(_serials)}", dict[Any, Any]()
        random.seed(0)  # a solver that breaks ties at random must repeat too
        watched = None
        try:
            for game in (*case.earlier, case.game):
                if watched is None or self.settings.keep != "moves":
                    watched = WatchedGame(game, tag, max_calls, record, self.settings.must_prune)
                watched.forget_steps()
                oracle = (
                    self._oracle(case._replace(game=game), watched) if self.takes.oracle else None
                )
                reply = call(watched, game.start + tag, case.depth, case.window, oracle, table)
            answer = self._read(reply, case.game, tag)
        except UsageError:
            raise
        except BaseException as error:
            answer = Answer(violation=violation_of(error, self.settings))
        if watched is None:
            return answer
        violation = watched.stopped.violation if watched.stopped else answer.violation
        return answer._replace(
            violation=violation, doubt=self.doubt, calls=watched.calls, steps=tuple(watched.steps)
        )

    def _read(self, reply: Any, game: ExplicitGame, tag: str) -> Answer:
        value, move, form = replies.split_reply(reply, self.settings.returns)
        mover, value = game.to_move(game.start), replies.plain_number(value)
        if value is not None:
            value *= self.settings.viewer(mover)
        if replies.is_strategy(move):
            strategy = _tabulate(move, game, tag)
            return Answer(value, strategy.get(game.start), strategy, form, replies.quote(reply))
        if isinstance(move, str) and move.endswith(tag):
            move = f"<the state {move.removesuffix(tag)}>"
        move, is_blank = replies.plain_move(move), not form and replies.is_blank(reply)
        return Answer(value, move, None, form, replies.quote(reply), is_blank)

    def _oracle(self, case: Case, watched: WatchedGame) -> Callable[..., Move]:
        game, preferred = case.game, dict(case.preferred)
        truth = Truth(Case(game), self.settings)

        def oracle(*game_and_state: str) -> Move:
            name = watched.name(game_and_state[-1])
            if game.is_terminal(name) or game.to_move(name) == MAX:
                fault = "the game is over" if game.is_terminal(name) else "Max is to move"
                detail = f"It asked the oracle at position {printable(name)}, where {fault}."
                raise watched.stop(StopSolver("oracle-misuse", detail))
            return truth.best_move(name, preferred.get(name))

        return oracle


def violation_of(error: BaseException, settings: Settings) -> Violation:
    """What it means that a solver's call ended in `error`."""
    if isinstance(error, StopSolver):
        return error.violation
    if isinstance(error, MemoryError):
        error.__traceback__ = None  # its frames hold the memory
        return Violation("exception", f"It raised MemoryError: --memory is {settings.memory} MB.")
    if isinstance(error, RecursionError):
        return Violation("exception", "It raised RecursionError: it recursed past Python's limit.")
    detail = f"It raised {replies.steady(describe_error(error))}."
    return Violation("crash" if isinstance(error, SystemExit) else "exception", detail)


def _tabulate(strategy: Any, game: ExplicitGame, tag: str) -> dict[str, Move | None]:
    """The strategy's move wherever following it can leave the first mover to move."""
    choose = replies.chooser(strategy)
    table: dict[str, Move | None] = {}
    pending, seen = [game.start], {game.start}
    for name in pending:
        player, _, moves = game.positions[name]
        children = list(moves.values())
        if moves and player == game.to_move(game.start):
            move = table[name] = replies.plain_move(choose(name + tag))
            children = [moves[move]] if move is not None and move in moves else []
        pending += [child for child in dict.fromkeys(children) if child not in seen]
        seen.update(children)
    return table
