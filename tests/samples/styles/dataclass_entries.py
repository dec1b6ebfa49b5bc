"""Style: a table of dataclass entries under (state, depth), with the table's move tried first."""
from dataclasses import dataclass
from enum import Enum, auto
from math import inf


class Flag(Enum):
    EXACT = auto()
    LOWER = auto()
    UPPER = auto()


@dataclass(frozen=True)
class Entry:
    value: float
    flag: Flag
    move: object = None


def negamax(game, state, depth, alpha, beta, table):
    if depth == 0 or game.is_terminal(state):
        return game.to_move(state) * game.evaluate(state)
    original = alpha
    moves = list(game.moves(state))
    entry = table.get((state, depth))
    if entry:
        if entry.flag is Flag.EXACT:
            return entry.value
        if entry.flag is Flag.LOWER and entry.value >= beta:
            return entry.value
        if entry.flag is Flag.UPPER and entry.value <= alpha:
            return entry.value
        if entry.move in moves:
            moves.remove(entry.move)
            moves.insert(0, entry.move)
    best, best_move = -inf, None
    for move in moves:
        score = -negamax(game, game.play(state, move), depth - 1, -beta, -alpha, table)
        if score > best:
            best, best_move = score, move
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    flag = Flag.UPPER if best <= original else Flag.LOWER if best >= beta else Flag.EXACT
    table[state, depth] = Entry(best, flag, best_move)
    return best


def solve(game, state, depth):
    return game.to_move(state) * negamax(game, state, depth, -inf, inf, {})
