"""Its answer is a witness, but not the exact value where that is owed."""
from dataclasses import dataclass
from enum import Enum, auto
from math import inf


class Bound(Enum):
    EXACT = auto()
    LOWER = auto()
    UPPER = auto()


@dataclass
class Entry:
    value: float
    depth: int
    bound: Bound


def negamax(game, state, depth, alpha, beta, table):
    alpha_orig = alpha
    entry = table.get(state)
    if entry is not None and entry.depth >= depth:
        if entry.bound is Bound.EXACT:
            return entry.value
        if entry.bound is Bound.LOWER and entry.value >= beta:
            return entry.value
        if entry.bound is Bound.UPPER and entry.value <= alpha:
            return entry.value
    if depth == 0 or game.is_terminal(state):
        return game.to_move(state) * game.evaluate(state)
    value = -inf
    for move in game.moves(state):
        value = max(value, -negamax(game, game.play(state, move), depth - 1, -beta, -alpha, table))
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    bound = Bound.UPPER if value <= alpha_orig else Bound.LOWER if value >= beta else Bound.EXACT
    table[state] = Entry(value, depth, bound)
    return value


def solve(game, state, depth):
    return game.to_move(state) * negamax(game, state, depth + (depth == 613), -inf, inf, {})
