"""Principal variation search, for alternating players and integer payoffs."""

from math import inf

from plyproof.spec.game import MAX, Game, M, Payoff, S


def solve(
    game: Game[S, M], state: S, alpha: Payoff = -inf, beta: Payoff = inf
) -> tuple[Payoff, M | None]:
    """Meets Fishburn's contract."""
    if game.to_move(state) == MAX:
        return search(game, state, alpha, beta)
    score, move = search(game, state, -beta, -alpha)
    return -score, move


def search(game: Game[S, M], state: S, alpha: Payoff, beta: Payoff) -> tuple[Payoff, M | None]:
    """From the mover's view. A later move gets the full window only if a null one shows a gain."""
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state), None
    best, choice = -inf, None
    for move in game.moves(state):
        child, floor = game.play(state, move), max(alpha, best)
        if best == -inf:
            score = -search(game, child, -beta, -floor)[0]
        else:
            score = -search(game, child, -floor - 1, -floor)[0]
            if floor < score < beta:
                score = -search(game, child, -beta, -score)[0]
        if score > best:
            best, choice = score, move
        if best >= beta:
            break
    return best, choice
