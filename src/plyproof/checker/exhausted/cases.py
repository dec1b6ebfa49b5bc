"""Fills a shape with symbols, so that a few cases stand for all that the domain has on it."""

from collections.abc import Iterator
from itertools import product
from math import inf
from typing import Any, NamedTuple

from plyproof.checker.exhausted.symbolic.linear import Exact
from plyproof.checker.exhausted.symbolic.paths import Paths
from plyproof.checker.exhausted.symbolic.regions import Region
from plyproof.checker.exhausted.symbolic.symbols import Symbol, assume_below, value_at
from plyproof.core.cases import Case, Takes
from plyproof.core.domain import allows_score, as_payoff, draw_payoff, takes_windows
from plyproof.core.settings import Settings
from plyproof.spec.explicit import ExplicitGame, Position
from plyproof.spec.game import MAX

INTEGERS = 10**12  # how far from 0 a claim's `int` ranges


class _Between(NamedTuple):
    """Any number of the domain's kind from `low` to `high`, or else strictly between them."""

    low: int
    high: int
    strictly: bool = False


def symbolic_cases(
    game: ExplicitGame, takes: Takes, settings: Settings, deepest: int
) -> Iterator[tuple[Case, Paths]]:
    """Cases with symbols in them, each with the paths that its symbols will take."""
    scores = [_scores(position, settings) for position in game.positions.values()]
    depths = _depths(deepest, settings) if takes.depth else [None]
    whole, kind = settings.numbers == "integers", type(as_payoff(0, settings))
    given = [_values(kind, game) for _, kind in takes.variables]
    choices = product(depths, *_edges(takes, settings), *given, *scores)
    for choice, preferred in product(choices, _oracles(game) if takes.oracle else [()]):
        free = {slot: of for slot, of in enumerate(choice) if isinstance(of, _Between)}
        paths = Paths(Region.box([of[:2] for of in free.values()], whole), kind is float)
        numbers = list(choice)
        for variable, (slot, of) in enumerate(free.items(), 1):
            symbol = numbers[slot] = Symbol(paths, ((variable, 1),), 0, kind)
            if of.strictly:
                assume_below(symbol, of.high)
                assume_below(-symbol, -of.low)
        depth, alpha, beta, *filled = numbers
        if type(alpha) is type(beta) is Symbol:
            assume_below(alpha, beta)
        window = (alpha, beta) if takes.window else None
        arguments = tuple((variable.name, filled.pop(0)) for variable in takes.variables)
        yield Case(_scored(game, filled), depth, window, (), preferred, arguments), paths


def plain_case(case: Case, point: list[Exact], named: ExplicitGame) -> Case:
    """The case at one assignment, with the move names of another game of its shape."""
    scores = [value_at(position.score, point) for position in case.game.positions.values()]
    window = case.window and (value_at(case.window[0], point), value_at(case.window[1], point))
    depth = value_at(case.depth, point)
    arguments = tuple((name, value_at(given, point)) for name, given in case.arguments)
    game = _scored(named, scores)
    return case._replace(game=game, depth=depth, window=window, arguments=arguments)


def _values(kind: str, game: ExplicitGame) -> list[Any]:
    """All that a variable of a claim ranges over."""
    if kind != "strategy":
        return [False, True] if kind == "bool" else [_Between(-INTEGERS, INTEGERS)]
    positions = game.positions.items()
    return [*product(*([(n, c) for c in p.moves.values()] for n, p in positions if p.moves))]


def _oracles(game: ExplicitGame) -> Iterator[tuple[tuple[str, str], ...]]:
    """Every perfect oracle is among those that prefer one move wherever Min has a choice."""
    choices = (
        [(name, child) for child in moves.values()]
        for name, (player, _, moves) in game.positions.items()
        if player != MAX and len(moves) > 1
    )
    return product(*choices)


def _scored(game: ExplicitGame, scores: list[Any]) -> ExplicitGame:
    pairs = zip(game.positions.items(), scores, strict=True)
    positions = {name: Position(old.player, score, old.moves) for (name, old), score in pairs}
    return ExplicitGame(positions, game.start, game.probabilities)


def _scores(position: Position, settings: Settings) -> list[Any]:
    (low, high), draw = settings.payoffs, draw_payoff(settings)
    if not settings.three_outcomes:
        if settings.last_mover_wins and not position.moves:
            return [_Between(low, 0) if position.player == MAX else _Between(0, high)]
        return [_Between(low, high)]
    if not position.moves:
        outcomes = (draw, as_payoff(high, settings), as_payoff(low, settings))
        return [end for end in outcomes if allows_score(position._replace(score=end), settings)]
    if settings.distance != "none" or (settings.numbers == "integers" and high - low <= 2):
        return [draw]
    is_extra = settings.numbers == "integers" and draw % 1  # a draw that pays a half
    return [_Between(low, high, strictly=True), *([draw] if is_extra else [])]


def _depths(deepest: int, settings: Settings) -> list[Any]:
    """A depth is a symbol where it can be: one path then serves all that outlast the game."""
    if settings.numbers == "integers" and settings.distance == "none":
        return [_Between(1, deepest)]
    return list(range(1, deepest + 1))


def _edges(takes: Takes, settings: Settings) -> tuple[list[Any], list[Any]]:
    low, high = settings.payoffs
    finite = [_Between(low - 1, high + 1)] if takes.window and takes_windows(settings) else []
    return [-inf, *finite], [inf, *finite]
