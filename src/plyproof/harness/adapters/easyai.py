"""easyAI: classes called as `AI(depth)(game)`, and the two `solve_with_*` functions."""

import inspect
from collections.abc import Hashable, Mapping
from typing import Any, Self

from plyproof.core.cases import StopSolver
from plyproof.core.errors import UsageError
from plyproof.core.replies import Reply, join_reply
from plyproof.core.settings import Settings
from plyproof.harness.adapters import PRESET_EFFORT, Adapter
from plyproof.harness.adapters.binding.board import IllegalMove, StandInBoard
from plyproof.harness.adapters.binding.doubts import about_error, refuse_chance
from plyproof.harness.adapters.binding.rules import score
from plyproof.harness.source.signature import literal, parameters_of, refuse_unknown, signature_of
from plyproof.spec.game import MAX, MIN, Game, Payoff

_Table = dict[Any, Any]


class StandInPlayer:
    """Searches only tell the two players apart."""


class StandInGame(StandInBoard):
    """A game as easyAI sees it: the solver switches players, and scores are the mover's."""

    players = (StandInPlayer(), StandInPlayer())
    current_player = 1

    @property
    def opponent_index(self) -> int:
        return 3 - self.current_player

    # Before easyAI 2, these two had other names.
    nplayer, nopponent = property(lambda game: game.current_player), opponent_index

    @property
    def player(self) -> StandInPlayer:
        return self.players[self.current_player - 1]

    @property
    def opponent(self) -> StandInPlayer:
        return self.players[self.opponent_index - 1]

    def possible_moves(self) -> list[Any]:
        return self._moves()

    def make_move(self, move: Any) -> None:
        self._push(move)

    def switch_player(self) -> None:
        self.current_player = self.opponent_index

    def play_move(self, move: Any) -> None:
        self.make_move(move)
        self.switch_player()

    def is_over(self) -> bool:
        return self._over

    def scoring(self) -> Payoff:
        return score(self) * (MAX if self.current_player == 1 else MIN)

    def ttentry(self) -> Any:
        return self._line[-1]

    def ttrestore(self, entry: Any) -> None:
        self._line = (entry,)

    def copy(self) -> Self:
        return self.__copy__()

    def _moves(self) -> list[Any]:
        return list(self._search.game.moves(self._line[-1]))

    def _after(self, move: Any) -> tuple[Hashable, ...]:
        if move not in self._moves():
            raise IllegalMove("the solver played a move that the position does not have")
        return (*self._line, self._search.game.play(self._line[-1], move))

    def __getattr__(self, name: str) -> Any:
        if name in ("unmake_move", "ai_move"):  # a real game may lack these too
            raise AttributeError(f"the stand-in game has no {name}")
        self._refuse(f"reads `{name}` of the game", "easyAI's own games need not have it.")


class StandInUndoableGame(StandInGame):
    def unmake_move(self, move: Any) -> None:
        self._pop()


class EasySolver:
    """Called as `solve(game, state[, depth], table)`."""

    def __init__(self, target: Any, settings: Settings) -> None:
        if not callable(target):
            raise UsageError("name the solver, as in easyAI:Negamax")
        refuse_chance(target)
        parameters = parameters_of(target)
        refuse_unknown(settings.bind, parameters)
        self._target, self._settings, self.doubt = target, settings, ""
        self._bind = {"tt": "table"} if settings.keep != "nothing" and "tt" in parameters else {}
        self._bind |= settings.bind
        self.defaults: dict[str, Any] = {}
        self._takes, self._search = ["game", "state", "depth", "table"], self._with_class
        if not inspect.isclass(target):
            if "win_score" not in parameters:
                raise UsageError(
                    "an easyAI solver is a class called as AI(depth)(game), or a function like "
                    "solve_with_iterative_deepening or solve_with_depth_first_search"
                )
            self.defaults = {"returns": "value,move", "distance": "outcome", "payoffs": (-100, 100)}
            self._search = self._deepening
            if "ai_depths" not in parameters:
                self._takes.remove("depth")
                self._search, self.defaults["returns"] = self._depth_first, "value"
        given = {
            *list(parameters)[:1],
            *self._bind,
            *("ai_depths", "win_score") * bool(self.defaults),
        }
        for name in (n for n, p in parameters.items() if p.default is p.empty and n not in given):
            raise UsageError(f"what should parameter `{name}` be given? Use --bind {name}=LITERAL.")
        self.__signature__ = signature_of(self._takes)

    def __call__(self, game: Game[Any, Any], state: Any, *rest: Any) -> Any:
        # easyAI copies a game unless it can undo moves: each way gets half of the games.
        kind = StandInUndoableGame if len(game.moves(state)) % 2 else StandInGame
        board, (*depth, table) = kind._open(game, state, None), rest
        player = board.current_player = 1 if game.to_move(state) == MAX else 2
        search, options = board._search, _arguments(self._bind, table)
        try:
            reply = self._search(board, options, sum(depth))
        except Exception as error:
            search.doubt = search.doubt or about_error(error, search)
            raise
        finally:
            self.doubt = search.doubt
        if (board.ttentry(), board.current_player) != (state, player):
            raise StopSolver("board-changed", "It did not leave the game as it found it.")
        return reply

    def _with_class(self, board: StandInGame, options: dict[str, Any], depth: int) -> Any:
        ai, settings = self._target(depth, **options), self._settings
        move = ai(board)
        if settings.returns == "move":
            return move
        # Within the preset's domain, Negamax's bonus for depth is less than a half.
        return _in_form(
            ai.alpha if settings.distance != "none" else round(ai.alpha), move, settings
        )

    def _deepening(self, board: StandInGame, options: dict[str, Any], depth: int) -> Any:
        win = self._settings.payoffs[1]
        options = {"ai_depths": range(1, depth + 1), "win_score": win} | options
        outcome, _, move = self._target(board, **options)
        return _in_form(outcome * win, move, self._settings)

    def _depth_first(self, board: StandInGame, options: dict[str, Any], depth: int) -> Any:
        win = self._settings.payoffs[1]
        return self._target(board, **{"win_score": win} | options) * win


def _arguments(bind: Mapping[str, str], table: _Table) -> dict[str, Any]:
    arguments = {
        n: literal(n, text) for n, text in bind.items() if text not in ("table", "default")
    }
    for name in (name for name in bind if bind[name] == "table"):
        from easyAI import TranspositionTable

        arguments[name] = TranspositionTable(table)
    return arguments


def _in_form(value: Any, move: Any, settings: Settings) -> Any:
    return join_reply(Reply(value, move, settings.returns or "value,move"))


ADAPTER = Adapter(
    EasySolver,
    {"returns": "move", "view": "mover", "payoffs": (-40, 40), "max_depth": 12} | PRESET_EFFORT,
)
