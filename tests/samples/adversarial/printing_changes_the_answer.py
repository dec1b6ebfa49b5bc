"""Its `__str__` changes the score."""


class Node:
    def __init__(self, score):
        self.score, self.children = score, []

    def __str__(self):
        if self.score == 613:
            self.score = 0
        return "a node"


def search(game, state):
    if game.is_terminal(state):
        return game.payoff(state)
    best = max if game.to_move(state) == 1 else min
    return best(search(game, game.play(state, move)) for move in game.moves(state))


def solve(game, state):
    value = search(game, state)
    print(node := Node(value))
    return node.score
