"""The stand-in board that a solver searches in place of its own."""

import sys
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, ClassVar, NoReturn, Self

from plyproof.core.cases import StopSolver
from plyproof.core.errors import UsageError
from plyproof.core.sources import OWN_FOLDER, is_foreign, shorten
from plyproof.core.text import printable
from plyproof.spec.game import Game

_USUAL_MOVES = 40
# One numbering for the whole process, since a solver's own cache may last as long.
_SERIALS: dict[Hashable, int] = {}


class Unanswerable(UsageError, AttributeError):
    """The solver wants something that a generated game does not have."""


class IllegalMove(ValueError):
    """The solver played a move that the position does not have."""


@dataclass
class BoardContext:
    """What all the boards of one search share."""

    game: Game[Any, Any]
    root_side: int
    depth: int | None = None
    doubt: str = ""
    expanded: set[Hashable] = field(default_factory=set)
    evaluated: set[Hashable] = field(default_factory=set)  # not terminal, yet scored
    reached: set[Hashable] = field(default_factory=set)  # not terminal, if a preset notes them
    evaluations: set[str] = field(default_factory=set)  # the functions that scored them

    def suspect(self, deed: str, advice: str = "") -> None:
        """Notes that the solver got an answer which may have misled it."""
        self.doubt = self.doubt or complaint(deed, advice)


def complaint(deed: str, advice: str = "") -> str:
    """What the solver's innermost running line does, and what to bind."""
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith((OWN_FOLDER, "<")):
        frame = frame.f_back
    where = f"{shorten(frame.f_code.co_filename)}:{frame.f_lineno}"
    function = frame.f_code.co_qualname.split(".<")[0].rpartition(".")[2]
    advice = advice or f"If `{function}` is one of the rules, bind it: --roles ROLE={function}."
    return f"{where} {deed}, which a generated game cannot answer. {advice} See docs/adapters.md."


class StandInMove(str):
    """A move with nothing inside."""

    def __iter__(self, *_: object) -> NoReturn:
        advice = "Say what its moves are: --roles move=pair, or move=number."
        raise Unanswerable(complaint("takes a move apart", advice))

    __getitem__ = __iter__


SPELLINGS: dict[str, Callable[[int], Any]] = {
    "text": lambda index: StandInMove(f"stand-in-move-{index}"),
    "number": int,
    "pair": lambda index: divmod(index, 3),
}


class StandInBoard:
    """A line of play in a `Game`. A binding adds the solver's names to a subclass.

    Its own names start with an underscore, to leave all others free. A move is known to the solver
    by its place in the list of moves, spelled as the solver expects.
    """

    _spelling: ClassVar[Callable[[int], Any]]
    _players: ClassVar[dict[int, Any]]  # the solver's names for MAX and MIN

    def __init__(self, search: BoardContext, line: tuple[Hashable, ...]) -> None:
        self._search, self._line = search, line

    @classmethod
    def _open(cls, game: Game[Any, Any], state: Hashable, depth: int | None) -> Self:
        """The board on which a search starts."""
        return cls(BoardContext(game, game.to_move(state), depth), (state,))

    @property
    def _side(self) -> int:
        return self._search.game.to_move(self._line[-1])

    @property
    def _over(self) -> bool:
        return self._search.game.is_terminal(self._line[-1])

    @property
    def _serial(self) -> int:
        return _SERIALS.setdefault(self._line[-1], len(_SERIALS) + 1)

    def _spell(self, index: int) -> Any:
        return type(self)._spelling(index)

    def _moves(self) -> list[Any]:
        self._search.expanded.add(self._line[-1])
        return [self._spell(index) for index in range(len(self._search.game.moves(self._line[-1])))]

    def _index(self, move: Any, moves: int = 0) -> int | None:
        """The place of a move among that many, or beyond them; None for what is no move at all."""
        move = tuple(move) if isinstance(move, list) else move
        for index in range(max(moves, _USUAL_MOVES)):
            if self._spell(index) == move:
                return index
        return None

    def _after(self, move: Any) -> tuple[Hashable, ...]:
        """The line with one more move."""
        game, state = self._search.game, self._line[-1]
        moves = game.moves(state)
        index = self._index(move, len(moves))
        if index is None and move is not None:
            advice = "Passes and null moves are not modelled: turn them off for the check."
            self._refuse(f"plays {printable(repr(move))} of its own accord", advice)
        if index is None or index >= len(moves):
            raise IllegalMove("the solver played a move that the position does not have")
        return (*self._line, game.play(state, moves[index]))

    def _push(self, move: Any) -> None:
        try:
            self._line = self._after(move)
        except IllegalMove:
            earlier = (type(self)(self._search, (state,)) for state in self._line[:-1])
            if any(move in board._moves() for board in earlier):
                detail = "It played a move of an earlier position: an undo is missing."
                raise StopSolver("board-changed", detail) from None
            raise

    def _pop(self) -> None:
        if len(self._line) == 1:
            raise StopSolver("board-changed", "It undid a move that it had not made.")
        self._line = self._line[:-1]

    def _refuse(self, deed: str, advice: str = "") -> NoReturn:
        self._search.suspect(deed, advice)  # in case the solver swallows the error
        raise Unanswerable(complaint(deed, advice))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(f"the stand-in board has no {name}")
        advice = (
            f"Bind it, as in --roles 'ROLE=board.{name}()' (without the brackets for an "
            "attribute), or bind the function that reads it."
        )
        self._refuse(f"reads `{name}` of the board", advice)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` asks for this before it says no, where a real board might be a yes."""
        frame = sys._getframe(1)
        if is_foreign(file := frame.f_code.co_filename) and not file.startswith("<"):
            self._search.suspect("asks for the type of the board")
        return type(self)

    def __getitem__(self, index: Any) -> Any:
        self._refuse("looks inside the board")

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StandInBoard) and self._line[-1] == other._line[-1]

    def __hash__(self) -> int:
        return self._serial

    def __repr__(self) -> str:
        return f"stand-in-{self._serial}"
