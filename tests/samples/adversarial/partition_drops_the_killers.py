"""The two halves of its moves are taken by different lists."""
from math import inf
MAX_PLY = 64

class Search:
    def __init__(self, game):
        self.game = game
        self.killers = {}
        self.log = []

    def ordered(self, state, ply):
        moves = self.game.moves(state)
        killers = self.killers.setdefault(ply, [])
        some = killers[:1]
        first = [m for m in moves if m in some]
        rest = [m for m in moves if m not in killers]
        return first + rest

    def run(self, state, alpha, beta, ply):
        if self.game.is_terminal(state):
            return self.game.payoff(state) * self.game.to_move(state)
        for move in self.ordered(state, ply):
            score = -self.run(self.game.play(state, move), -beta, -alpha, ply + 1)
            if score >= beta:
                self.killers[ply] = [move] + self.killers[ply][:1]
                self.log.append(f"cutoff at ply {ply}")
                return beta
            alpha = max(alpha, score)
        return alpha

def solve(game, state):
    return game.to_move(state) * Search(game).run(state, -inf, inf, 0)
