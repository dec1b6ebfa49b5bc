"""Games with hints, for the tests of the hinted search."""

from random import Random

from plyproof.spec.game import MAX, MIN


class LayeredGame:
    """A random game with shared positions, and true but loose hints. States are numbers."""

    WIDTH, PLIES, MOVES = 4, 7, 3

    def __init__(self, seed, spread=9):
        random, size = Random(seed), self.WIDTH * (self.PLIES + 1)
        self.start, self.first = 0, random.choice([MAX, MIN])
        self.degree, self.values, self.hinted = [0] * size, [0] * size, [0] * size
        self.lows, self.highs, self.children = [0] * size, [0] * size, [0] * size * self.MOVES
        for state in reversed(range(size)):
            mover, layer = self.to_move(state), state // self.WIDTH
            if layer == self.PLIES or (state and random.random() < 0.1):
                self.values[state] = random.randint(-spread, spread)
                self.lows[state] = self.highs[state] = mover * self.values[state]
                continue
            below = range((layer + 1) * self.WIDTH, (layer + 2) * self.WIDTH)
            row = slice(state * self.MOVES, (state + 1) * self.MOVES)
            self.children[row] = random.choices(below, k=self.MOVES)
            self.degree[state] = random.randint(1, self.MOVES)
            worths = [mover * self.values[self.play(state, move)] for move in self.moves(state)]
            best = max(worths)
            self.values[state] = mover * best
            self.lows[state] = best - random.randint(0, spread)
            self.highs[state] = best + random.randint(0, spread)
            self.hinted[state] = random.getrandbits(len(worths)) | 1 << worths.index(best)

    def is_terminal(self, state):
        return self.degree[state] == 0

    def to_move(self, state):
        return -self.first if state // self.WIDTH % 2 else self.first

    def moves(self, state):
        return list(range(self.degree[state]))

    def play(self, state, move):
        return self.children[state * self.MOVES + move]

    def payoff(self, state):
        return self.values[state]

    def bounds(self, state):
        return self.lows[state], self.highs[state]

    def candidates(self, state):
        for move in range(self.MOVES):
            if self.hinted[state] >> move & 1:
                yield move


class TakeAway:
    """Take 1 to 3 from a heap; the last to take wins. The mover loses at the multiples of 4."""

    def __init__(self, heap):
        self.start, self._takes = (heap, True), [1, 2, 3]

    def is_terminal(self, state):
        return state[0] == 0

    def to_move(self, state):
        return MAX if state[1] else MIN

    def moves(self, state):
        return [take for take in self._takes if take <= state[0]]

    def play(self, state, take):
        return state[0] - take, not state[1]

    def payoff(self, state):
        return -self.to_move(state)

    def bounds(self, state):
        return (-1, -1) if self.is_terminal(state) else (-1, 1)

    def candidates(self, state):
        return self.moves(state)
