"""Style: the line of play is passed down, and visits are logged in a list."""
import sys

def minimax(game, state, path, visited):
    visited.append(state)
    if game.is_terminal(state):
        return game.payoff(state), path
    maximizing = game.to_move(state) > 0
    best_value = -sys.maxsize if maximizing else sys.maxsize
    best_path = None
    for move in game.moves(state):
        value, line = minimax(game, game.play(state, move), path + [move], visited)
        if (maximizing and value > best_value) or (not maximizing and value < best_value):
            best_value, best_path = value, line
    return best_value, best_path

def solve(game, state):
    visited = []
    value, line = minimax(game, state, [], visited)
    print("visited", len(visited), "positions; line:", " -> ".join(map(str, line)))
    return value, line[0]
