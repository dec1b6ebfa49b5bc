"""Style: Max tries every move, the oracle answers for Min, and a memo is passed down."""


def solve(game, state, oracle, memo=None):
    memo = {} if memo is None else memo
    if game.is_terminal(state):
        return game.payoff(state)
    if game.to_move(state) == -1:
        return solve(game, game.play(state, oracle(state)), oracle, memo)
    try:
        return memo[state]
    except KeyError:
        pass
    memo[state] = max(solve(game, game.play(state, m), oracle, memo) for m in game.moves(state))
    return memo[state]
