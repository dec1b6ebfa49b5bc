"""Every flaw that a whole program can be found to have."""

from typing import NamedTuple

from plyproof.core.parts import FaultKind, Part
from plyproof.programs.finding import Place
from plyproof.programs.learning.nodes import Node


class Flaw(NamedTuple):
    part: Part
    kind: FaultKind
    headline: str

    def within(self, part: Part) -> "Flaw":
        return self._replace(part=part)


class Cause(NamedTuple):
    place: Place
    words: str


class Finding(NamedTuple):
    flaw: Flaw
    node: Node  # the position to draw
    story: list[str]
    cause: Cause


WRONG_VALUE = Flaw("search", "wrong-value", "returns the wrong value")
FIRST_MOVE_ONLY = Flaw("search", "wrong-value", "tries only its first move")
SAME_CHOICE = Flaw("search", "wrong-value", "plays both sides the same way")
EXTRA_TURN = Flaw("search", "wrong-value", "gives an extra turn to the wrong side")
UNSIGNED_LEAF = Flaw("search", "wrong-value", "scores its leaves for the wrong side")
WRONG_WEIGHTS = Flaw("search", "wrong-value", "does not average its outcomes")
ROLLS_A_DIE = Flaw("search", "wrong-value", "rolls a die inside its search")
NOT_UNDONE = Flaw("search", "board-changed", "does not take its moves back")
MOVES_TWICE = Flaw("search", "illegal-move", "lets one side move twice")
WRONG_BOARD = Flaw("search", "illegal-move", "makes its moves on the wrong board")
LIVE_BOARD = Flaw("search", "wrong-result", "asks whether the live game is over")
LIVE_MOVES = Flaw("search", "illegal-move", "takes its moves from the live game")
WRONG_SIGN = Flaw("search", "wrong-result", "scores a win as a loss")
LOSS_AS_WIN = Flaw("search", "wrong-result", "scores a loss as a win")
DRAW_AS_WIN = Flaw("search", "wrong-result", "scores a draw as a win")
PASS_AS_END = Flaw("search", "wrong-result", "scores a forced pass as the end of the game")
SLOWER_WIN = Flaw("search", "suboptimal-move", "takes a slower win")
EXCEPTION = Flaw("search", "exception", "raises an exception")
HANG = Flaw("search", "hang", "never answers")

WORSE_MOVE = Flaw("move", "suboptimal-move", "plays a move that is not its best")
FOR_OPPONENT = Flaw("move", "suboptimal-move", "plays for its opponent")
DEEPER_MOVE = Flaw("move", "suboptimal-move", "names a move from deeper in the search")
NOT_MADE = Flaw("move", "suboptimal-move", "searches the same position for every move")
NO_MOVE = Flaw("move", "missing-move", "gives no move")

ILLEGAL_MOVE = Flaw("rules", "illegal-move", "makes a move that is not legal")
WRONG_DISCS = Flaw("rules", "illegal-move", "turns the wrong discs")
MOVE_LEFT_OUT = Flaw("rules", "missing-move", "never tries a legal move")
MISSED_WIN = Flaw("rules", "wrong-result", "misses a win")
FALSE_WIN = Flaw("rules", "wrong-result", "sees a win that is not there")
WIN_AS_DRAW = Flaw("rules", "wrong-result", "scores a win as a draw")
EARLY_END = Flaw("rules", "wrong-result", "ends the game too soon")
NO_WINNER = Flaw("rules", "wrong-result", "cannot tell a win from a loss")
