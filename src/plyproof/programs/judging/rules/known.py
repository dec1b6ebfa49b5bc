"""What the judges of known games have in common."""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any
from weakref import WeakSet

from plyproof.games.grid import State
from plyproof.games.lines import Lines
from plyproof.games.othello import Othello
from plyproof.programs.judging.findings import Finding
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.nodes import Node, Turn
from plyproof.programs.learning.walks import Choice


class KnownRules(ABC):
    needs_endgames = True  # searched in full, as its faults are not on the line of play

    def __init__(self, study: Study) -> None:
        self.study, self.tree = study, study.tree
        self.endings = 0  # that were compared
        self._seen = WeakSet[Node]()

    @property
    @abstractmethod
    def name(self) -> str:
        """Empty until the evidence is strong."""

    @abstractmethod
    def see_moves(self, node: Node) -> None: ...

    @abstractmethod
    def finding(self) -> Finding | None: ...

    def see(self, node: Node) -> None:
        if node.children and not node.is_root and node not in self._seen:
            self._seen.add(node)
            self.see_moves(node)

    def is_standard(self) -> bool:
        """Whether it is the known game itself, with no house rule."""
        return bool(self.name) and not self.study.is_played_to_lose

    def where_to_start(self, turns: list[Turn]) -> Turn:
        return self.study.walker.dice.choice(turns)

    def guide(self) -> Choice:
        """How to play the next game, so that it shows something new."""
        return self.study.walker.any_move

    def has_depth_left(self, node: Node, siblings: list[Node]) -> bool:
        left = self.tree.plies_left(node)
        return any(other.children for other in siblings) if left is None else left > 0


@cache
def outcome(game: Lines | Othello, state: State, plies: int) -> int:
    """Who can force a win within so many plies: Max, Min or 0."""
    if game.is_terminal(state) or not plies:
        return int(game.evaluate(state))
    mover, best = state[1], -1
    moves: list[Any] = game.moves(state)
    for move in moves:
        best = max(best, mover * outcome(game, game.play(state, move), plies - 1))
        if best > 0:
            break
    return mover * best
