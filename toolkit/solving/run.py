"""`plyproof.solve`."""

from collections.abc import Callable, Hashable
from itertools import count
from pathlib import Path
from typing import Any

from plyproof.errors import UsageError
from plyproof.games import load_game
from plyproof.impl.retrograde import Analysis
from plyproof.running.targets import describe_error
from plyproof.solving.result import Solution
from plyproof.spec.game import Game

MAX_MOVES = 10_000_000


def solve(
    game: str | Path | Game[Any, Any], *, progress: Callable[[str], None] = lambda _: None
) -> Solution:
    """The value of a game, every optimal first move, and a line of best play."""
    name = str(game) if isinstance(game, str | Path) else type(game).__name__
    rules = load_game(game) if isinstance(game, str | Path) else game
    try:
        return _solution(name, rules, analyse(rules, progress))
    except UsageError:
        raise
    except Exception as error:
        raise UsageError(f"the game raised {describe_error(error)}") from error


def analyse(game: Game[Any, Any], progress: Callable[[str], None]) -> Analysis[Any, Any]:
    """Solves every reachable position, once for each `canonical(state)` if the game has that."""
    canonical, lookups = getattr(game, "canonical", lambda state: state), count(1)
    exploring = True

    def key(state: Hashable) -> Hashable:
        if exploring and (moves := next(lookups)) % 50_000 == 0:
            progress(f"explored {moves:,} moves")
            if moves > MAX_MOVES:
                raise UsageError(f"the game has over {MAX_MOVES:,} moves, which is the limit")
        return canonical(state)  # type: ignore[no-any-return]

    analysis = Analysis(game, game.start, key)
    exploring = False
    return analysis


def _solution(name: str, game: Game[Any, Any], analysis: Analysis[Any, Any]) -> Solution:
    line, state, seen = [], game.start, set()
    while not game.is_terminal(state) and state not in seen:
        seen.add(state)
        line.append(analysis.best_move(state))
        state = game.play(state, line[-1])
    return Solution(
        game=name,
        value=analysis.label(game.start).value,
        to_move=game.to_move(game.start),
        moves=tuple(analysis.optimal_moves(game.start)),
        line=tuple(line),
        repeats=state in seen,
        positions=len(analysis.states),
    )
