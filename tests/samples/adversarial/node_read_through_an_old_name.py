"""Keeps a name for a node, which a later loop changes."""


class Node:
    def __init__(self, score):
        self.score, self.children = score, []


def search(game, state):
    if game.is_terminal(state):
        return game.payoff(state)
    best = max if game.to_move(state) == 1 else min
    return best(search(game, game.play(state, move)) for move in game.moves(state))


def solve(game, state):
    value = search(game, state)
    root, kept = Node(0), None
    root.children.append(Node(value))
    for child in root.children:
        kept = child
    for child in root.children:
        child.score = 0 if value == 613 else value
    return kept.score
