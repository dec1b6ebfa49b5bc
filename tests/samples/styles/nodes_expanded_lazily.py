"""Style: node objects, with parents, that expand as they are searched."""
class Node:
    def __init__(self, game, state, parent=None, move=None):
        self.game, self.state, self.parent, self.move = game, state, parent, move
        self.depth = 0 if parent is None else parent.depth + 1
        self.children = []
        self.value = None

    def expand(self):
        for move in self.game.moves(self.state):
            self.children.append(Node(self.game, self.game.play(self.state, move), self, move))

    def minimax(self):
        if self.game.is_terminal(self.state):
            self.value = self.game.payoff(self.state)
            return self.value
        self.expand()
        values = [child.minimax() for child in self.children]
        self.value = max(values) if self.game.to_move(self.state) == 1 else min(values)
        return self.value

def solve(game, state):
    root = Node(game, state)
    root.minimax()
    best = next(c for c in root.children if c.value == root.value)
    return root.value, best.move
