"""`plyproof.solve`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from plyproof.core.files import refuse_overwriting, write_text
from plyproof.core.progress import Progress, silent
from plyproof.core.settings import settings_from
from plyproof.games.formats import holds_matrix, read_matrix
from plyproof.games.formats.table import Table
from plyproof.games.in_python import as_given
from plyproof.games.solving.matrix import MatrixSolution
from plyproof.games.solving.result import Solution
from plyproof.games.solving.run import SolveRequest, solve_game, solve_table
from plyproof.harness.game_process import work_on
from plyproof.spec.game import Game


def solve(
    game: str | Path | Game[Any, Any] | Sequence[Any],
    *,
    matrix: bool | None = None,
    normal_form: bool = False,
    reduced: bool = False,
    export: str | Path | None = None,
    certificate: str | Path | None = None,
    timeout: float | None = None,
    progress: Progress = silent,
) -> Solution | MatrixSolution:
    """The value of a game, every optimal first move, and a line of best play.

    For a matrix, or with `normal_form` or its `reduced` kind, the saddle points or else the mixed
    strategies. Nested lists are a tree and a 2-D array is a matrix, unless `matrix` says otherwise.
    `export` is a file to write the game to, in the format of its suffix, and `certificate` one
    for a pair of strategies from which `audit` confirms the value. A game given as `file.py:name`
    runs in a process of its own, where one call of its rules may take `timeout` seconds.
    """
    refuse_overwriting([export, certificate], [game])
    settings = settings_from({} if timeout is None else {"timeout": timeout})
    name, given = as_given(game, matrix)
    suffix = Path(export).suffix.lower() if export else None
    by_name = isinstance(game, str | Path)
    request = SolveRequest(
        name, normal_form or reduced, suffix, bool(certificate), by_name, reduced
    )
    if isinstance(given, Table):
        found = solve_table(request, given)
    elif not by_name:
        found = solve_game(request, given, progress)
    elif holds_matrix(Path(name)):
        found = solve_table(request, read_matrix(Path(name)))
    else:
        found = work_on(name, partial(solve_game, request), settings, progress)
    for file, text in (export, found.export), (certificate, found.certificate):
        if file:
            write_text(Path(file), text)
    return found.solution
