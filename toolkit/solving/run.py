"""`plyproof.solve`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from plyproof.errors import UsageError
from plyproof.games import load_game
from plyproof.running.targets import describe_error
from plyproof.solving.analysis import Backwards, Solved, solved
from plyproof.solving.analysis import analyse as analyse
from plyproof.solving.result import Solution
from plyproof.spec.game import Game


def solve(
    game: str | Path | Game[Any, Any], *, progress: Callable[[str], None] = lambda _: None
) -> Solution:
    """The value of a game, every optimal first move, and a line of best play."""
    name = str(game) if isinstance(game, str | Path) else type(game).__name__
    rules = load_game(game) if isinstance(game, str | Path) else game
    try:
        return _solution(name, rules, solved(rules, progress))
    except UsageError:
        raise
    except Exception as error:
        raise UsageError(f"the game raised {describe_error(error)}") from error


def _solution(name: str, game: Game[Any, Any], analysis: Solved) -> Solution:
    line, state, seen = [], game.start, set()
    while not game.is_terminal(state) and state not in seen:
        seen.add(state)
        line.append(analysis.best_move(state))
        state = game.play(state, line[-1])
    return Solution(
        game=name,
        value=analysis.value(game.start),
        to_move=game.to_move(game.start),
        moves=tuple(analysis.optimal_moves(game.start)),
        line=tuple(line),
        repeats=state in seen,
        positions=len(analysis.states) if isinstance(analysis, Backwards) else None,
    )
