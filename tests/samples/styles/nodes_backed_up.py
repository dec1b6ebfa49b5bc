"""Style: a tree of node objects is built, and values are backed up into it."""
class Node:
    def __init__(self, state, move=None):
        self.state = state
        self.move = move
        self.children = []
        self.value = None


def build(game, node):
    for move in game.moves(node.state):
        child = Node(game.play(node.state, move), move)
        node.children.append(child)
        build(game, child)


def back_up(game, node):
    if not node.children:
        node.value = game.payoff(node.state)
    else:
        values = [back_up(game, child) for child in node.children]
        node.value = max(values) if game.to_move(node.state) == 1 else min(values)
    return node.value


def solve(game, state):
    root = Node(state)
    build(game, root)
    back_up(game, root)
    for child in root.children:
        if child.value == root.value:
            return child.move
