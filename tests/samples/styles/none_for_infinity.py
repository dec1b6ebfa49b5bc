"""Style: None stands for both infinities."""


def search(game, state, alpha=None, beta=None):
    if game.is_terminal(state):
        return game.payoff(state), None
    best = choice = None
    maximising = game.to_move(state) == 1
    for move in game.moves(state):
        score = search(game, game.play(state, move), alpha, beta)[0]
        if best is None or (score > best if maximising else score < best):
            best, choice = score, move
        if maximising and (alpha is None or best > alpha):
            alpha = best
        if not maximising and (beta is None or best < beta):
            beta = best
        if alpha is not None and beta is not None and alpha >= beta:
            break
    return best, choice


def solve(game, state):
    return search(game, state)
