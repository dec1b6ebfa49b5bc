"""Null-window search that uses a game's own hints, over a table that may forget."""

from plyproof.spec.game import M, S
from plyproof.spec.hints import ForgetfulTable, HintedGame


def value(game: HintedGame[S, M], table: ForgetfulTable[S], state: S) -> int:
    """The value from Max's view, found by halving the range that the hints leave open."""
    low, high = game.bounds(state)
    while low < high:
        goal = (low + high + 1) // 2
        bound = probe(game, table, state, goal)
        if bound >= goal:
            low = bound
        else:
            high = bound
    return game.to_move(state) * low


def probe(game: HintedGame[S, M], table: ForgetfulTable[S], state: S, goal: int) -> int:
    """A bound on the mover's value: a lower one if it reaches `goal`, else an upper one."""
    low, high = known(game, table, state, goal)
    if low >= goal:
        return low
    if high < goal:
        return high
    for move in game.candidates(state):  # a move that is known to suffice saves the search
        score = -known(game, table, game.play(state, move), 1 - goal)[1]
        if score >= goal:
            table.store(state, score, high)
            return score
    best = low
    for move in game.candidates(state):
        score = -probe(game, table, game.play(state, move), 1 - goal)
        if score >= goal:
            table.store(state, score, high)
            return score
        best = max(best, score)
    table.store(state, low, best)
    return best


def known(game: HintedGame[S, M], table: ForgetfulTable[S], state: S, goal: int) -> tuple[int, int]:
    """Bounds on the mover's value. The table is asked only if the hints leave `goal` open."""
    low, high = game.bounds(state)
    if low < goal <= high:
        return table.recall(state, low, high)
    return low, high
