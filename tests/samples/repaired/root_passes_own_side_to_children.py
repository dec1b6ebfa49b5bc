"""Repaired: the children get the other side."""


def _value(game, state, maximising):
    if game.is_terminal(state):
        return game.payoff(state)
    values = [_value(game, game.play(state, m), not maximising) for m in game.moves(state)]
    return max(values) if maximising else min(values)


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state), None
    maximising = game.to_move(state) > 0
    scores = {m: _value(game, game.play(state, m), not maximising) for m in game.moves(state)}
    move = (max if maximising else min)(scores, key=scores.get)
    return scores[move], move
