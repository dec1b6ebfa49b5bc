"""What the judges of one search share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from plyproof.core.settings import Settings
from plyproof.programs.explaining.drawing import Words
from plyproof.programs.explaining.source import Source
from plyproof.programs.learning.boards import Board
from plyproof.programs.learning.budget import Budget
from plyproof.programs.learning.nodes import Node, Turn
from plyproof.programs.learning.tree import Tree
from plyproof.programs.learning.walks import Walker

REAL_CALLS = 4_000  # in one real search
_PLAYED_TO_LOSE = re.compile(
    r"""mis(e|è|\\u00e8)re | \banti[-_\s]?(tic|toe|rev|oth|con) | toe[-_\s]?tac
    | (reverse|inverse|inverted)[-_\s](tic|noughts|oth|con) | (plays?|tries)\s+to\s+lose
    | \b(row|line)\b[^\n.=(]{0,30}\blos(es|er)\b | \bavoid\b[^\n.]{0,30}\bin\sa\s(row|line)
    | fewe(r|st)\s+(discs|disks|pieces|stones)\s+wins | worst.move
    | anti[-_\s]?(chess|check|draught) | give[-_\s]?away | suicide | losing\s(chess|check)""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass
class Study:
    tree: Tree
    source: Source
    settings: Settings
    turns: list[Turn]
    walker: Walker
    budget: Budget
    words: Words
    tables_last: bool  # from one turn to the next
    games: list[list[Node]] = field(default_factory=list)  # the first, played at random
    board: Board | None = None
    notes: dict[str, None] = field(default_factory=dict)  # in order, each once

    def note(self, text: str) -> None:
        self.notes[text] = None

    def keep_turns(self, is_wanted: Callable[[Turn], bool]) -> None:
        """And their games. All are kept if none is wanted."""
        self.turns[:] = list(filter(is_wanted, self.turns)) or self.turns
        self.games[:] = [game for game in self.games if game and game[0].turn in self.turns]

    def families(self) -> list[Node]:
        """The positions of the first games that have moves."""
        return [node for game in self.games for node in game if node.children]

    @cached_property
    def is_played_to_lose(self) -> bool:
        """Only the program's words can tell that from a wrong sign."""
        return bool(_PLAYED_TO_LOSE.search(self.source.whole()))

    @property
    def wants_quick_wins(self) -> bool:
        return self.settings.distance == "quick-wins"
