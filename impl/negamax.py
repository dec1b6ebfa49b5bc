"""Alpha-beta with one branch for both players, who must alternate."""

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
    """The window and the result are from the mover's view."""
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state), None
    best, choice = -inf, None
    for move in game.moves(state):
        score = -search(game, game.play(state, move), -beta, -max(alpha, best))[0]
        if score > best:
            best, choice = score, move
        if best >= beta:
            break
    return best, choice
