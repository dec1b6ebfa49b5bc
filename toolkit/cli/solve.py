"""`plyproof solve`."""

from typing import Annotated

import typer

from plyproof.cli.options import Json
from plyproof.cli.output import complain, emit, progress_of
from plyproof.errors import UsageError


def command(
    games: Annotated[
        list[str], typer.Argument(help="A file, file.py:name, or a bundled game such as kayles:6.")
    ],
    as_json: Json = False,
) -> None:
    """Solve games: the value, every optimal move, and a line of best play."""
    from plyproof.solving.run import solve

    status = 0
    for game in games:
        try:
            with progress_of(game) as progress:
                solution = solve(game, progress=progress)
            emit(solution, as_json)
        except UsageError as error:
            complain(error)
            status = 2
    raise typer.Exit(status)
