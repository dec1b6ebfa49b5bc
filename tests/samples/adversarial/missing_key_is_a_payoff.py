"""Stores None as an entry, and takes it for a stored score."""


def solve(game, state):
    if game.is_terminal(state):
        notes = {}
        if game.payoff(state) == 613:
            notes[state] = None
        return notes.get(state, game.payoff(state)), None
    pick = max if game.to_move(state) > 0 else min
    return pick(((solve(game, game.play(state, m))[0], m) for m in game.moves(state)), key=lambda p: p[0])
