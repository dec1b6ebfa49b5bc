"""`plyproof solve`."""

import sys
from typing import Any

import click

from plyproof.cli.options import JSON, file_option, with_settings
from plyproof.cli.output import complain, emit, progress_of
from plyproof.core.errors import UsageError


@click.command("solve")
@click.argument("games", nargs=-1, required=True)
@click.option("--normal-form", is_flag=True, help="Print the table of strategy pairs.")
@click.option("--reduced", is_flag=True, help="Print that table with reduced strategies.")
@file_option("--export", help="Write the game as .json, .efg, .test, .nfg or .csv.")
@file_option("--certificate", help="Write a pair of strategies that `audit` can confirm.")
@JSON
@with_settings("timeout")
def command(games: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Solve games and matrices: the value, every optimal move, and a line of best play.

    A game is a file, file.py:name, or a bundled game such as kayles:6.
    """
    from plyproof.harness.solving import solve

    if len(games) > 1 and (options["export"] or options["certificate"]):
        raise UsageError("--export and --certificate each write one file, so give one game")
    status = 0
    for game in games:
        try:
            with progress_of(game) as progress:
                solution = solve(game, progress=progress, **options)
            emit(solution, as_json)
        except UsageError as error:
            complain(error)
            status = 2
    sys.exit(status)
