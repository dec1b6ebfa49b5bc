"""How a worker process gets the game, and how it shows the game to an engine."""

import inspect
import pickle
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from plyproof.core.domain import as_payoff, draw_payoff
from plyproof.core.settings import Settings
from plyproof.core.targets import load, split_address, target_of
from plyproof.games.loading import as_game, load_game, users_game
from plyproof.spec.game import Game, Payoff
from plyproof.spec.minimax import outcome


class GameSource(NamedTuple):
    """A game's name; or a live game `pickled`, with the `module` and `file` of its class.

    A file that the engine has imported is reused, as a second copy's classes would differ.
    """

    name: str
    pickled: bytes | None = None
    module: str = ""
    file: str = ""

    def load(self) -> Game[Any, Any]:
        if self.pickled is None:
            file, member = split_address(self.name)
            known = _imported(file)
            return users_game(f"{known.__name__}:{member}") if known else load_game(self.name)
        if self.module:
            try:
                sys.modules[self.module] = _imported(self.file) or import_module(self.module)
            except ModuleNotFoundError:  # a test module may be on no import path
                sys.modules[self.module] = load(self.file)
        return as_game(pickle.loads(self.pickled), self.name)


loaded = cache(GameSource.load)


def source_of(game: object) -> GameSource:
    if isinstance(game, str | Path):
        return GameSource(str(game))
    module = inspect.getmodule(type(game))
    name, file = type(game).__name__, getattr(module, "__file__", None)
    if module and file and module.__name__ != "__main__":
        with suppress(pickle.PicklingError, AttributeError, TypeError):  # as for a local class
            return GameSource(name, pickle.dumps(game), module.__name__, file)
    return GameSource(*target_of(game)[:2])


def _imported(file: str) -> ModuleType | None:
    path = Path(file).resolve()
    for module in list(sys.modules.values()):
        its = getattr(module, "__file__", None)
        if isinstance(its, str) and its.endswith(path.name) and Path(its).resolve() == path:
            return module
    return None


def promised(payoff: Payoff, settings: Settings) -> Payoff:
    """A payoff on the scale that the engine was promised."""
    if not settings.three_outcomes:
        return payoff
    return (
        as_payoff(settings.payoffs[payoff > 0], settings)
        if outcome(payoff)
        else draw_payoff(settings)
    )


def shown(game: Game[Any, Any], settings: Settings, guesses: bool) -> Game[Any, Any]:
    """The game itself where possible. Without `guesses`, an unfinished game evaluates as a draw."""
    if guesses and hasattr(game, "evaluate") and not settings.three_outcomes:
        return game
    return _Rescored(game, settings)


class _Rescored:
    def __init__(self, game: Game[Any, Any], settings: Settings) -> None:
        self._game, self._settings = game, settings
        self.is_terminal, self.moves, self.play = game.is_terminal, game.moves, game.play

    def payoff(self, state: Any) -> Payoff:
        return promised(self._game.payoff(state), self._settings)

    def evaluate(self, state: Any) -> Payoff:
        return self.payoff(state) if self.is_terminal(state) else promised(0, self._settings)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def __deepcopy__(self, memo: object) -> "_Rescored":
        return self
