"""Style: shuffled moves, and a random choice among those that tie for the best score."""
import random


def value(game, state):
    if game.is_terminal(state):
        return game.payoff(state)
    moves = game.moves(state)
    random.shuffle(moves)
    pick = max if game.to_move(state) == 1 else min
    return pick([value(game, game.play(state, move)) for move in moves])


def solve(game, state):
    scored = [(move, value(game, game.play(state, move))) for move in game.moves(state)]
    pick = max if game.to_move(state) == 1 else min
    best = pick(score for _, score in scored)
    return random.choice([move for move, score in scored if score == best])
