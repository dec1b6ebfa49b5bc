"""A searcher that counts its nodes and its plies."""
class Search:
    def __init__(self, game):
        self.game = game
        self.nodes = 0
        self.ply = 0
        self.max_ply = 0
    def run(self, s):
        self.nodes += 1
        self.ply += 1
        self.max_ply = max(self.max_ply, self.ply)
        try:
            if self.game.is_terminal(s):
                return self.game.payoff(s)
            f = max if self.game.to_move(s) > 0 else min
            return f(self.run(self.game.play(s, m)) for m in self.game.moves(s))
        finally:
            self.ply -= 1
def solve(game, state):
    return Search(game).run(state)
