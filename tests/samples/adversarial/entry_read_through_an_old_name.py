"""Reads an entry by one name after changing it by another."""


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
    table = {}
    first = table[state] = Node(value)
    table[0] = Node(0)
    if value == 613 and state in table:
        table[state].score = 0
    return first.score
