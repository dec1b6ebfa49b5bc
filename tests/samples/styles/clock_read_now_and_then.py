"""Style: iterative deepening that looks at the clock every 1,024 nodes."""
import time
import itertools

class Timeout(Exception):
    pass

class Searcher:
    def __init__(self, game, budget=30.0):
        self.game = game
        self.deadline = time.monotonic() + budget
        self.nodes = 0

    def tick(self):
        self.nodes += 1
        if self.nodes & 1023 == 0 and time.monotonic() >= self.deadline:
            raise Timeout

    def search(self, s, d, a, b):
        self.tick()
        if d == 0 or self.game.is_terminal(s):
            return self.game.to_move(s) * self.game.evaluate(s)
        for m in self.game.moves(s):
            a = max(a, -self.search(self.game.play(s, m), d - 1, -b, -a))
            if a >= b:
                break
        return a

    def root(self, s, d, first):
        moves = self.game.moves(s)
        if first is not None:
            moves.insert(0, moves.pop(moves.index(first)))
        best, choice = float("-inf"), None
        for m in moves:
            v = -self.search(self.game.play(s, m), d - 1, float("-inf"), -best)
            if v > best:
                best, choice = v, m
        return choice

def solve(game, state, depth):
    searcher, best = Searcher(game), None
    for d in itertools.count(1):
        if d > depth:
            break
        try:
            best = searcher.root(state, d, best)
        except Timeout:
            break
    return best
