"""A case in the bare form that is quick to make and to edit."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import count
from random import Random
from string import ascii_lowercase
from typing import Literal, NamedTuple, TypeAlias

from plyproof.core.cases import FULL_WINDOW, Case, Choices, Takes, Window
from plyproof.core.domain import draw_payoff, made_quiet
from plyproof.core.graph import top_down
from plyproof.core.settings import Settings
from plyproof.spec.expectimax import expectation
from plyproof.spec.explicit import ExplicitGame, Move, Position
from plyproof.spec.game import CHANCE, MIN, Payoff
from plyproof.spec.minimax import best_for

# Distinct names expose a move taken from the wrong position; repeated ones, a table keyed by
# move; numbers, a move 0 that is taken for false.
Naming: TypeAlias = Literal["distinct", "repeated", "numbered"]
NAMINGS: tuple[Naming, ...] = ("distinct", "repeated", "numbered")
WORST = 2  # as a strategy's seed: it takes a worst move everywhere


class Node(NamedTuple):
    """Chance picks a child in proportion to its `weight`, so no edit spoils the probabilities."""

    player: int
    score: Payoff
    children: tuple[int, ...]
    weight: int = 1


class Sketch(NamedTuple):
    """Node 0 starts, and parents come before their children."""

    nodes: tuple[Node, ...]
    depth: int = 1
    window: Window = FULL_WINDOW
    naming: Naming = "distinct"
    later: tuple[int, ...] = ()  # the nodes asked about after the start, if tables are kept
    ties: int = 0  # the move that an oracle prefers: 0 the first, 1 the last, else a seed
    arguments: tuple[int, ...] = ()  # for a claim's variables; that of a strategy is like `ties`

    def unfolded_size(self) -> int:
        sizes = [1] * len(self.nodes)
        for index in reversed(range(len(sizes))):
            for child in self.nodes[index].children:
                sizes[index] += sizes[child]
        return sizes[0]

    def values(self) -> dict[int, Payoff]:
        """Expectations are rounded, so that each value could be a leaf's payoff."""
        values: dict[int, Payoff] = {}
        for index, (player, score, children, _) in reversed(list(enumerate(self.nodes))):
            below = [values[child] for child in children]
            if player == CHANCE:
                values[index] = type(score)(round(expectation(self.probabilities(children), below)))
            else:
                values[index] = best_for(player, below) if below else score
        return values

    def game(self) -> ExplicitGame:
        names, distinct = _names(len(self.nodes)), map(_letters, count())
        positions, probabilities = {}, {}
        for name, (player, score, children, _) in zip(names, self.nodes, strict=True):
            moves: Iterator[Move] = count()
            if self.naming != "numbered":
                moves = distinct if self.naming == "distinct" else map(_letters, count())
            positions[name] = Position(player, score, {next(moves): names[c] for c in children})
            if player == CHANCE:
                probabilities[name] = self.probabilities(children)
        return ExplicitGame(positions, names[0], probabilities)

    def probabilities(self, outcomes: tuple[int, ...]) -> tuple[Fraction, ...]:
        return _shares(tuple([self.nodes[outcome].weight for outcome in outcomes]))

    def case(self, takes: Takes, settings: Settings) -> Case:
        depth, window = self.depth if takes.depth else None, self.window if takes.window else None
        games = [made_quiet(self.game(), depth, settings)]
        positions = games[0].positions
        if settings.keep == "moves":
            games += [replace(games[0], start=_letters(node).upper()) for node in self.later]
        elif settings.keep == "games":  # the same states, but all drawn: a stale entry shows
            draw = draw_payoff(settings)
            drawn = {name: position._replace(score=draw) for name, position in positions.items()}
            games.insert(0, replace(games[0], positions=drawn))
        preferred = self._preferred() if takes.oracle and self.ties else ()
        case = Case(games[-1], depth, window, tuple(games[:-1]), preferred)
        return case._replace(arguments=self._given(takes), loose=True) if settings.claim else case

    def _given(self, takes: Takes) -> tuple[tuple[str, int | Choices], ...]:
        numbers = self.arguments or [0] * len(takes.variables)
        return tuple(
            (name, self._choices(n) if kind == "strategy" else n % 2 == 1 if kind == "bool" else n)
            for (name, kind), n in zip(takes.variables, numbers, strict=True)
        )

    def _choices(self, seed: int) -> Choices:
        """A random move goes by the position's own score, so that it outlasts edits elsewhere."""

        values = self.values() if seed == WORST else {}

        def place(node: Node) -> int:
            if values:
                worths = [node.player * values[child] for child in node.children]
                return worths.index(min(worths))
            mixed = hash((seed, node.player, 2 * node.score, len(node.children))) >> 8
            return (mixed if seed > 1 else -seed) % len(node.children)

        names = _names(len(self.nodes))
        return tuple(
            (name, names[node.children[place(node)]])
            for name, node in zip(names, self.nodes, strict=True)
            if len(node.children) > 1 and node.player != CHANCE
        )

    def _preferred(self) -> tuple[tuple[str, str], ...]:
        names, pick = _names(len(self.nodes)), Random(self.ties).choice
        return tuple(
            (name, names[node.children[-1] if self.ties == 1 else pick(node.children)])
            for name, node in zip(names, self.nodes, strict=True)
            if node.player == MIN and len(node.children) > 1
        )


def sketch_of(case: Case) -> Sketch:
    """A case without cycles, apart from its names, its probabilities and its earlier searches."""
    game = case.game
    index = {name: number for number, name in enumerate(top_down(game) or ())}
    nodes = tuple(
        Node(player, score, tuple(index[child] for child in moves.values()))
        for player, score, moves in map(game.positions.__getitem__, index)
    )
    return Sketch(nodes, case.depth or 1, case.window or FULL_WINDOW)


@lru_cache(maxsize=1 << 12)
def _shares(weights: tuple[int, ...]) -> tuple[Fraction, ...]:
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


@cache
def _letters(index: int) -> str:
    """a to z, then aa, ab, and so on."""
    rest, last = divmod(index, 26)
    return (_letters(rest - 1) if rest else "") + ascii_lowercase[last]


@cache
def _names(amount: int) -> list[str]:
    return [_letters(index).upper() for index in range(amount)]
