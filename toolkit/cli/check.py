"""`plyproof check`."""

from math import inf
from pathlib import Path
from typing import Annotated, Any

import typer

from plyproof.cli.options import Json, with_settings
from plyproof.cli.output import complain, emit, progress_of, worst
from plyproof.errors import UsageError


@with_settings()
def command(
    targets: Annotated[
        list[str] | None, typer.Argument(help="file.py, file.py:name or module:name.")
    ] = None,
    command: Annotated[
        str | None, typer.Option(metavar="CMD", help="A program that speaks the line protocol.")
    ] = None,
    game: Annotated[Path | None, typer.Option(help="Try only this game or saved case.")] = None,
    depth: Annotated[int | None, typer.Option(help="The depth for --game.")] = None,
    alpha: Annotated[int | None, typer.Option(help="The window's low end for --game.")] = None,
    beta: Annotated[int | None, typer.Option(help="The window's high end for --game.")] = None,
    save_in: Annotated[Path, typer.Option(help="Where counterexamples go.")] = Path(".plyproof"),
    as_json: Json = False,
    **options: Any,
) -> None:
    """Check solvers: find a tiny game that shows a fault, or say how far they are right."""
    from plyproof.checking.result import CheckResult
    from plyproof.checking.run import check

    bounds = None
    if (alpha, beta) != (None, None):
        bounds = (-inf if alpha is None else alpha, inf if beta is None else beta)
    statuses = []
    solvers = [(target, None) for target in targets or ()]
    for target, program in solvers + ([(None, command)] if command or not solvers else []):
        label = target or program or ""
        try:
            with progress_of(label) as progress:
                result = check(
                    target,
                    command=program,
                    game=game,
                    depth=depth,
                    bounds=bounds,
                    save_in=save_in,
                    progress=progress,
                    **options,
                )
        except UsageError as error:
            complain(error)
            result = CheckResult(target=label, verdict="error", notes=(str(error),))
        if as_json or result.verdict != "error":
            emit(result, as_json)
        statuses.append(result.exit_status)
    raise typer.Exit(worst(statuses))
