"""Style: negamax with a colour, over children sorted by their evaluation."""
import sys

INFINITY = sys.maxsize


def negamax(game, node, depth, alpha, beta, colour):
    if depth == 0 or game.is_terminal(node):
        return colour * game.evaluate(node)
    children = [game.play(node, move) for move in game.moves(node)]
    children.sort(key=lambda child: colour * game.evaluate(child), reverse=True)
    value = -INFINITY
    for child in children:
        value = max(value, -negamax(game, child, depth - 1, -beta, -alpha, -colour))
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return value


def solve(game, state, depth):
    colour = game.to_move(state)
    return colour * negamax(game, state, depth, -INFINITY, INFINITY, colour)
