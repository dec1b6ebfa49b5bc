"""Style: a tree of dataclasses is built, and then evaluated."""
from dataclasses import dataclass, field

@dataclass
class Node:
    player: int
    payoff: int | None = None
    children: list = field(default_factory=list)

def build(game, state):
    node = Node(game.to_move(state))
    if game.is_terminal(state):
        node.payoff = game.payoff(state)
    for move in game.moves(state):
        node.children.append(build(game, game.play(state, move)))
    return node

def value(node):
    if not node.children:
        return node.payoff
    pick = max if node.player == 1 else min
    return pick(value(child) for child in node.children)

def solve(game, state):
    return value(build(game, state))
