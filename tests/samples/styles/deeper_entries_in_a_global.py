"""Style: a global table that reuses deeper entries."""
import math
transposition_table = {}

def minimax(game, state, depth, alpha, beta):
    if state in transposition_table:
        d, value, kind = transposition_table[state]
        if d >= depth:
            if kind == "exact" or (kind == "lower" and value >= beta) or (kind == "upper" and value <= alpha):
                return value
    if depth == 0 or game.is_terminal(state):
        return game.evaluate(state)
    a, b = alpha, beta
    maximizing = game.to_move(state) == 1
    best = -math.inf if maximizing else math.inf
    for move in game.moves(state):
        v = minimax(game, game.play(state, move), depth - 1, a, b)
        if maximizing:
            best = max(best, v)
            a = max(a, best)
        else:
            best = min(best, v)
            b = min(b, best)
        if a >= b:
            break
    kind = "upper" if best <= alpha else "lower" if best >= beta else "exact"
    old = transposition_table.get(state)
    if old is None or old[0] <= depth:
        transposition_table[state] = (depth, best, kind)
    return best

def solve(game, state, depth):
    transposition_table.clear()
    scored = [(minimax(game, game.play(state, m), depth - 1, -math.inf, math.inf), m) for m in game.moves(state)]
    choose = max if game.to_move(state) == 1 else min
    return choose(scored, key=lambda pair: pair[0])
