"""Depth-limited negamax run at each depth in turn, for alternating players."""

from math import inf

from plyproof.spec.game import Game, M, Payoff, S


def solve(game: Game[S, M], state: S, depth: int) -> tuple[Payoff, M | None]:
    """The value at `depth`. The shallower passes only order the moves, so it is exact."""
    favourites: dict[S, M | None] = {}
    for limit in range(1, depth):
        search(game, favourites, state, limit, -inf, inf)
    score, move = search(game, favourites, state, depth, -inf, inf)
    return game.to_move(state) * score, move


def search(
    game: Game[S, M],
    favourites: dict[S, M | None],
    state: S,
    depth: int,
    alpha: Payoff,
    beta: Payoff,
) -> tuple[Payoff, M | None]:
    """From the mover's view. The move that was best here last time goes first."""
    if depth == 0 or game.is_terminal(state):
        return game.to_move(state) * game.evaluate(state), None
    favourite = favourites.get(state)
    best, choice = -inf, None
    for move in sorted(game.moves(state), key=lambda move: move != favourite):
        child = game.play(state, move)
        score = -search(game, favourites, child, depth - 1, -beta, -max(alpha, best))[0]
        if score > best:
            best, choice = score, move
        if best >= beta:
            break
    favourites[state] = choice
    return best, choice
