"""Style: a cache class over an OrderedDict, which evicts."""
from collections import OrderedDict

class LRU:
    def __init__(self, capacity=100_000):
        self.capacity = capacity
        self.data = OrderedDict()
        self.hits = self.misses = 0
    def __contains__(self, key):
        return key in self.data
    def __getitem__(self, key):
        self.hits += 1
        self.data.move_to_end(key)
        return self.data[key]
    def __setitem__(self, key, value):
        self.data[key] = value
        if len(self.data) > self.capacity:
            self.data.popitem(last=False)
    def __len__(self):
        return len(self.data)

def solve(game, state):
    cache = LRU()
    def negamax(s):
        if s in cache:
            return cache[s]
        if game.is_terminal(s):
            v = game.payoff(s) * game.to_move(s)
        else:
            v = max(-negamax(game.play(s, m)) for m in game.moves(s))
        cache[s] = v
        return v
    move = min(game.moves(state), key=lambda m: negamax(game.play(state, m)))
    return negamax(state) * game.to_move(state), move
