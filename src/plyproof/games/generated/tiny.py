"""Every tiny tree, with every way to give its leaves three payoffs."""

from collections.abc import Iterator
from itertools import product
from random import Random

from plyproof.core.cases import Takes
from plyproof.core.domain import as_payoff, draw_payoff, starters, why_outside
from plyproof.core.settings import Settings
from plyproof.games.generated.layered import Choose, seeded, with_question
from plyproof.games.generated.sketch import Node, Sketch

MAX_POSITIONS = 5
_MAX_POSITIONS_AT_EXTREMES = 3
_TRIES_OF_A_SIZE = 500


def tiny(settings: Settings) -> Iterator[Sketch]:
    """Smallest first. Evaluations, depths and windows are drawn from the seed."""
    choose = seeded(Random(settings.seed))
    draw, (low, high) = draw_payoff(settings), settings.payoffs
    extremes = [draw, as_payoff(high, settings), as_payoff(low, settings)]
    near = [as_payoff(min(high, max(low, draw + step)), settings) for step in (0, 1, -1)]
    for size in range(2, MAX_POSITIONS + 1):
        palettes = [extremes] if settings.three_outcomes else [near]
        if size <= _MAX_POSITIONS_AT_EXTREMES and extremes not in palettes:
            palettes.append(extremes)
        for palette, plies, first in product(palettes, _trees(size), starters(settings)):
            children = _children(plies)
            guesses = [draw] if settings.three_outcomes else palette
            leaves = sum(not below for below in children)
            for payoffs in map(iter, product(dict.fromkeys(palette), repeat=leaves)):
                nodes = tuple(
                    Node(
                        -first if ply % 2 else first,
                        guesses[choose(len(guesses))] if below else next(payoffs),
                        below,
                    )
                    for ply, below in zip(plies, children, strict=True)
                )
                sketch = with_question(choose, nodes, max(plies), settings)
                if not why_outside(sketch.case(Takes(), settings), settings):
                    yield sketch


def tiny_like(sketch: Sketch, choose: Choose, settings: Settings) -> Iterator[Sketch]:
    """Random trees that are smaller than a failing case, the smallest first, with its scores.

    They find what no edit leads to: a fault that needs scores far apart, in another shape.
    """
    ends = [as_payoff(end, settings) for end in settings.payoffs]
    scores = sorted({*ends, *(node.score for node in sketch.nodes)})
    players = starters(settings)
    for size in range(3, min(len(sketch.nodes), MAX_POSITIONS + 2)):
        for plies in _trees(size) * (_TRIES_OF_A_SIZE // len(_trees(size))):
            first = players[choose(len(players))]
            palette = [scores[choose(len(scores))] for _ in range(3)] + ends
            nodes = tuple(
                Node(-first if ply % 2 else first, palette[choose(len(palette))], below)
                for ply, below in zip(plies, _children(plies), strict=True)
            )
            posed = with_question(choose, nodes, max(plies), settings)
            yield posed._replace(ties=sketch.ties, arguments=sketch.arguments)


def _trees(size: int) -> list[tuple[int, ...]]:
    """Each ordered tree, as the plies of its nodes in depth-first order."""
    if size == 1:
        return [(0,)]
    return [(*tree, ply) for tree in _trees(size - 1) for ply in range(1, tree[-1] + 2)]


def _children(plies: tuple[int, ...]) -> list[tuple[int, ...]]:
    children: list[tuple[int, ...]] = [()] * len(plies)
    latest = {}
    for node, ply in enumerate(plies):
        latest[ply] = node
        if ply:
            children[latest[ply - 1]] += (node,)
    return children
