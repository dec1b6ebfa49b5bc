"""Style: a while loop with an index, as if ported from C."""
BIG = 1 << 30


def search(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.payoff(state) * game.to_move(state), -1
    moves = game.moves(state)
    best, best_index, i = -BIG, 0, 0
    while i < len(moves) and alpha < beta:
        score = -search(game, game.play(state, moves[i]), -beta, -alpha)[0]
        if score > best:
            best, best_index = score, i
        if score > alpha:
            alpha = score
        i += 1
    return best, best_index


def solve(game, state):
    value, index = search(game, state, -BIG, BIG)
    return value * game.to_move(state), game.moves(state)[index]
