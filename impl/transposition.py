"""Negamax with a table of lower and upper bounds, for alternating players."""

from math import inf
from typing import TypeAlias

from plyproof.spec.game import MAX, Game, M, Payoff, S

# For each position: low <= the mover's value <= high, and a move that is worth at least low.
Table: TypeAlias = dict[S, tuple[Payoff, Payoff, M | None]]


def solve(
    game: Game[S, M], state: S, alpha: Payoff = -inf, beta: Payoff = inf
) -> tuple[Payoff, M | None]:
    """Meets Fishburn's contract."""
    table: Table[S, M] = {}
    if game.to_move(state) == MAX:
        return search(game, table, state, alpha, beta)
    score, move = search(game, table, state, -beta, -alpha)
    return -score, move


def search(
    game: Game[S, M], table: Table[S, M], state: S, alpha: Payoff, beta: Payoff
) -> tuple[Payoff, M | None]:
    """The window and the result are from the mover's view."""
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state), None
    low, high, known = table.get(state, (-inf, inf, None))
    if low >= beta or low == high:
        return low, known
    if high <= alpha:
        return high, None
    best, choice = -inf, None
    for move in game.moves(state):
        score = -search(game, table, game.play(state, move), -beta, -max(alpha, best))[0]
        if score > best:
            best, choice = score, move
        if best >= beta:
            break
    if best > alpha:
        low, known = best, choice
    if best < beta:
        high = best
    table[state] = low, high, known
    return best, choice
