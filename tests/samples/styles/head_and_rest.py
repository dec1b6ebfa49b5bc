"""Alpha-beta as a functional programmer has it: recursion along the list of moves."""
from math import inf
def solve(game, state):
    return ab(game, state, -inf, inf)
def ab(game, state, a, b):
    if game.is_terminal(state):
        return game.payoff(state)
    if game.to_move(state) == 1:
        return maxs(game, state, game.moves(state), a, b)
    return mins(game, state, game.moves(state), a, b)
def maxs(game, state, moves, a, b):
    if not moves or a >= b:
        return a
    head, *rest = moves
    return maxs(game, state, rest, max(a, ab(game, game.play(state, head), a, b)), b)
def mins(game, state, moves, a, b):
    if not moves or a >= b:
        return b
    head, *rest = moves
    return mins(game, state, rest, a, min(b, ab(game, game.play(state, head), a, b)))
