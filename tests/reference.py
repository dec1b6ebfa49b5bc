"""A second opinion on a solver, from the definitions in `spec` and not the checker's judge."""

from inspect import signature
from itertools import islice
from math import inf

from plyproof.core.cases import Takes
from plyproof.core.settings import Settings
from plyproof.games.generated.stream import larger
from plyproof.spec import contracts, minimax


def loaded(source):
    namespace = {"__name__": "solver"}
    exec(source, namespace)
    return namespace["solve"]


def fails_by_the_spec(solve, case):
    game, start, window = case.game, case.game.start, case.window or (-inf, inf)

    def value(state, plies_used):
        if case.depth is None:
            return minimax.value(game, state)
        return minimax.limited_value(game, state, case.depth - plies_used)

    true = value(start, 0)
    try:
        answer = solve(game, start, *filter(None, [case.depth]), *(case.window or ()))
    except Exception:
        return True
    result, *move = answer if isinstance(answer, tuple) else [answer]
    if not contracts.knuth_moore(result, true, *window):
        return True
    if not move or not contracts.owes_move(game.to_move(start), true, *window):
        return False
    if move[0] not in game.moves(start):
        return True
    return not contracts.keeps_value(value(game.play(start, move[0]), 1), true, *window)


def some_case_fails(solve, games):
    names, settings = signature(solve).parameters, Settings(seed=99, transpositions="same-ply")
    takes = Takes("depth" in names, "alpha" in names)
    small = (sketch for sketch in larger(settings) if sketch.unfolded_size() < 300)
    return any(fails_by_the_spec(solve, s.case(takes, settings)) for s in islice(small, games))
