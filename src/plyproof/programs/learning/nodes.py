"""A position is a call of the search, and its own calls are its moves."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from plyproof.programs.finding import Place
from plyproof.programs.watching.scope import Scope
from plyproof.programs.watching.watcher import Call, TooLarge
from plyproof.spec.game import Payoff

_NOWHERE = Place("", 0)


@dataclass(eq=False)
class Turn:
    """A call of a root, or of the search from outside it, that the running program made."""

    call: Call
    scope: Scope  # of the search alone
    run: int
    built: bool = False  # the call was put together, as nothing in the program makes it
    guessed: bool = False  # some of its arguments were made up, and may disagree
    before: Call | None = None  # the call that the same line made just before
    horizon: int | None = None  # the depth at which its search stops
    first_window: tuple[Payoff, Payoff] = (-inf, inf)


@dataclass(eq=False)
class Node:
    call: Call
    turn: Turn
    parent: "Node | None" = field(default=None, repr=False)
    moved: bool = False  # its depth, or that of a position above it, is not the program's own
    cap: int | None = None  # if given, its moves are searched at most so many plies further
    children: "list[Node] | None" = field(default=None, repr=False)
    result: Any = None
    score: Payoff | None = None
    size: int = 0  # of its tree, with every position counted as often as it is met; 0 if unsolved
    height: int = 0
    loop: Place = _NOWHERE  # that calls its first move; a solved move may have come from elsewhere
    kind: "Kind | None" = None  # if it has been learnt

    @property
    def moves(self) -> "list[Node]":
        return self.children or []

    @property
    def scores(self) -> list[Payoff]:
        """Of its moves."""
        return [move.score or 0 for move in self.moves]

    @property
    def is_root(self) -> bool:
        return self.call.hook.is_root

    @property
    def site(self) -> Place:
        return self.call.site

    @property
    def ply(self) -> int:
        return self.parent.ply + 1 if self.parent else 0

    def below(self) -> Iterator["Node"]:
        """Each solved position of its tree once, children first."""
        seen: set[int] = set()

        def visit(node: Node) -> Iterator[Node]:
            seen.add(id(node))
            for child in node.children or ():
                if child.size and id(child) not in seen:
                    yield from visit(child)
            yield node

        return visit(self)


class Kind(NamedTuple):
    """Max is (1, 1), and Min is (-1, -1)."""

    pick: int  # 1 if it wants the move that returns most, and -1 if least
    direction: int  # 1 if its own score is then as high as can be, and -1 if as low

    def value(self, scores: list[Payoff]) -> Payoff:
        return self.direction * max(self.pick * score for score in scores)


NEGAMAX = Kind(-1, 1)


class Depth(NamedTuple):
    """The argument that counts plies."""

    name: str
    step: int  # 1 if it counts up, and -1 if down


class Probe(NamedTuple):
    """One run of a position's own code, with made-up scores for its moves."""

    result: Any
    score: Payoff | None
    children: list[Node]
    fed: list[Payoff]

    def kind(self) -> Kind | None:
        """What distinct scores show. With few moves the last could pass for the best."""
        return self.possible_kind() if len(self.fed) > 3 else None

    def possible_kind(self) -> Kind | None:
        for kind in (Kind(1, 1), Kind(-1, -1), NEGAMAX, Kind(1, -1)) if self.fed else ():
            if self.score == kind.value(self.fed):
                return kind
        return None


class Crash(BaseException):
    """The program raised an error at this position."""

    def __init__(self, node: Node, error: BaseException) -> None:
        self.node, self.error = node, error


STOPS = (Crash, TooLarge)  # what can cut short any run of the program's code
