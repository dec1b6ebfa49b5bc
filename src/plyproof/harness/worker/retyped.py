"""Shows a solver a game whose states and moves are small integers or tuples, in place of text."""

from collections.abc import Callable, Hashable
from typing import Any, Self

from plyproof.core import replies
from plyproof.core.cases import Case, Window
from plyproof.core.graph import reachable
from plyproof.core.settings import Types
from plyproof.harness.worker.subject import Subject
from plyproof.spec.game import ChanceGame


def stand_in(index: int, types: Types) -> Hashable:
    """The first is false, or holds only zeros; and -1 and -2 have one hash."""
    return divmod(index, 3) if types == "tuples" else -index if index < 3 else index - 2


def retyped_call(subject: Subject, case: Case) -> Callable[..., Any]:
    """`Subject.call` for this case, with the types that the settings name."""
    types, whole = subject.settings.types, (*case.earlier, case.game)[0]
    if types in ("any", "text"):
        return subject.call
    names = reachable(whole)
    states = {name: stand_in(index, types) for index, name in enumerate(names)}
    move_names = dict.fromkeys(move for name in names for move in whole.moves(name))
    moves = {move: stand_in(index, types) for index, move in enumerate(move_names)}
    names_of_moves = {typed: move for move, typed in moves.items()}

    def move_name(move: Any) -> Any:
        is_known = isinstance(move, Hashable) and move in names_of_moves
        return names_of_moves[move] if is_known else None if move is None else _Other(move)

    def call(
        game: ChanceGame[Any, Any], state: str, depth: int | None, window: Window | None, *rest: Any
    ) -> Any:
        (oracle, table), tag = rest, state[state.rindex("#") :]
        text = {typed: name + tag for name, typed in states.items()}
        typed_of = {name: typed for typed, name in text.items()}

        class Retyped:
            start = typed_of[game.start]
            is_terminal = staticmethod(lambda at: game.is_terminal(text[at]))
            to_move = staticmethod(lambda at: game.to_move(text[at]))
            moves = staticmethod(lambda at: [moves[move] for move in game.moves(text[at])])
            play = staticmethod(lambda at, move: typed_of[game.play(text[at], move_name(move))])
            probability = staticmethod(lambda at, move: game.probability(text[at], move_name(move)))
            payoff = staticmethod(lambda at: game.payoff(text[at]))
            evaluate = staticmethod(lambda at: game.evaluate(text[at]))

            def __deepcopy__(self, memo: object) -> Self:
                return self

        advise = oracle and (lambda *game_and_state: moves[oracle(text[game_and_state[-1]])])
        reply = subject.call(Retyped(), typed_of[state], depth, window, advise, table)
        value, move, form = replies.split_reply(reply, subject.settings.returns)
        if not form or form in ("value", "wins"):
            return reply
        if replies.is_strategy(move):
            choose = replies.chooser(move)
            strategy = lambda at: move_name(choose(typed_of[at]))  # noqa: E731
            return replies.join_reply(replies.Reply(value, strategy, form))
        return replies.join_reply(replies.Reply(value, move_name(move), form))

    return call


class _Other:
    """Something that is no move, and must not be taken for one of the game's own."""

    def __init__(self, thing: object) -> None:
        self._thing = thing

    def __repr__(self) -> str:
        return replies.quote(self._thing)
