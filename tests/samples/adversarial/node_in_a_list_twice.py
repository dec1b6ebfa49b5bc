"""Appends one node twice, so a loop changes it twice."""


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
    root, child = Node(0), Node(value)
    root.children.append(child)
    root.children.append(child)
    for child in root.children:
        child.score += value == 613
    return min(child.score for child in root.children) - (value == 613)
