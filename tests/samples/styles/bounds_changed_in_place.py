"""Style: a table whose entries are changed in place."""
from dataclasses import dataclass
from math import inf

@dataclass
class Bounds:
    lower: float = -inf
    upper: float = inf

def search(game, state, alpha, beta, table):
    if game.is_terminal(state):
        return game.payoff(state) * game.to_move(state)
    entry = table.setdefault(state, Bounds())
    if entry.lower >= beta:
        return entry.lower
    if entry.upper <= alpha:
        return entry.upper
    best, a = -inf, alpha
    for move in game.moves(state):
        best = max(best, -search(game, game.play(state, move), -beta, -a, table))
        a = max(a, best)
        if a >= beta:
            break
    if best > alpha:
        entry.lower = best
    if best < beta:
        entry.upper = best
    return best

def solve(game, state):
    return game.to_move(state) * search(game, state, -inf, inf, {})
