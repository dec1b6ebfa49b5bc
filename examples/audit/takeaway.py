"""A game of one's own, and two engines for it. Take 1, 3 or 4 stones; the last to take wins."""


class Takeaway:
    start = (12, +1)  # the stones left, and the player to move

    def is_terminal(self, state):
        return state[0] == 0

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        return [stones for stones in (1, 3, 4) if stones <= state[0]]

    def play(self, state, move):
        return state[0] - move, -state[1]

    def payoff(self, state):
        return -state[1]

    def draw(self, state):
        return "o" * state[0]


def greedy(game, state):
    return max(game.moves(state))


def modulo_seven(game, state):
    return max(game.moves(state), key=lambda move: (state[0] - move) % 7 in (0, 2))
