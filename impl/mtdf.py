"""MTD(f): null-window searches over one table, for alternating players and integer payoffs."""

from math import inf

from plyproof.impl.transposition import Table, search
from plyproof.spec.game import Game, M, Payoff, S


def solve(game: Game[S, M], state: S) -> tuple[Payoff, M | None]:
    """The value, and the move of the last search that raised the lower bound."""
    table: Table[S, M] = {}
    guess: Payoff = 0
    low, high, choice = -inf, inf, None
    while low < high:
        beta = max(guess, low + 1)
        guess, move = search(game, table, state, beta - 1, beta)
        if guess >= beta:
            low, choice = guess, move
        else:
            high = guess
    return game.to_move(state) * guess, choice
