"""`lru_cache` on a method, so that the instance is a part of the key."""
from functools import lru_cache
class S:
    def __init__(self, game):
        self.game = game
    @lru_cache(maxsize=None)
    def value(self, s):
        g = self.game
        if g.is_terminal(s):
            return g.payoff(s)
        return (max if g.to_move(s) == 1 else min)(self.value(g.play(s, m)) for m in g.moves(s))
def solve(game, state):
    return S(game).value(state)
