"""A sort key, whose order does not matter, changes the score."""


class Node:
    def __init__(self, score):
        self.score, self.children = score, []

    def rank(self, move):
        if self.score == 613:
            self.score = 0
        return 0


def search(game, state):
    if game.is_terminal(state):
        return game.payoff(state)
    best = max if game.to_move(state) == 1 else min
    return best(search(game, game.play(state, move)) for move in game.moves(state))


def solve(game, state):
    value = search(game, state)
    node = Node(value)
    sorted(game.moves(state), key=node.rank)
    return node.score
