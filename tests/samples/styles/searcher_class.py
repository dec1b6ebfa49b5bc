"""Style: a class that counts nodes and keeps the root's move on itself."""
from math import inf


class Searcher:
    def __init__(self, game, max_depth):
        self.game = game
        self.max_depth = max_depth
        self.nodes = 0
        self.best_move = None

    def search(self, state, depth, alpha, beta):
        self.nodes += 1
        if depth == 0 or self.game.is_terminal(state):
            return self.game.to_move(state) * self.game.evaluate(state)
        best = -inf
        for move in self.game.moves(state):
            score = -self.search(self.game.play(state, move), depth - 1, -beta, -alpha)
            if score > best:
                best = score
                if depth == self.max_depth:
                    self.best_move = move
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        return best


def solve(game, state, depth):
    searcher = Searcher(game, depth)
    value = searcher.search(state, depth, -inf, inf)
    return game.to_move(state) * value, searcher.best_move
