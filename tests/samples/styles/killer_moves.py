"""Style: negascout with enumerate, a killer move for each depth and a history table."""
from collections import defaultdict
from math import inf


def solve(game, state, depth):
    killers, history = {}, defaultdict(int)

    def search(node, left, alpha, beta):
        if left == 0 or game.is_terminal(node):
            return game.to_move(node) * game.evaluate(node)
        moves = sorted(game.moves(node), key=lambda m: (m != killers.get(left), -history[m]))
        for number, move in enumerate(moves):
            child = game.play(node, move)
            if number == 0:
                score = -search(child, left - 1, -beta, -alpha)
            else:
                score = -search(child, left - 1, -alpha - 1, -alpha)
                if alpha < score < beta:
                    score = -search(child, left - 1, -beta, -alpha)
            alpha = max(alpha, score)
            if alpha >= beta:
                killers[left] = move
                history[move] += left * left
                break
        return alpha

    return game.to_move(state) * search(state, depth, -inf, inf)
