"""Style: iterative deepening that puts the last pass's best move in front of the others."""
from math import inf


def negamax(game, state, depth, alpha, beta):
    if depth == 0 or game.is_terminal(state):
        return game.to_move(state) * game.evaluate(state)
    for move in game.moves(state):
        alpha = max(alpha, -negamax(game, game.play(state, move), depth - 1, -beta, -alpha))
        if alpha >= beta:
            return beta
    return alpha


def solve(game, state, depth):
    best_move = None
    for limit in range(1, depth + 1):
        moves = game.moves(state)
        if best_move is not None:
            moves = [best_move] + [m for m in moves if m != best_move]
        best = -inf
        for move in moves:
            score = -negamax(game, game.play(state, move), limit - 1, -inf, -best)
            if score > best:
                best, best_move = score, move
    return game.to_move(state) * best, best_move
