"""`plyproof check`."""

import os
import sys
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from plyproof.cli.options import JSON, JUNIT, file_option, with_settings
from plyproof.cli.output import complain, emit, progress_of, wipe_progress
from plyproof.core.result import worst
from plyproof.core.text import printable

if TYPE_CHECKING:
    from plyproof.reports.result import CheckResult

_GITHUB = "Annotate and summarise for GitHub Actions. Default: when it runs there."


@click.command("check")
@click.argument("targets", nargs=-1)
@click.option("--command", metavar="CMD", help="A program that speaks the line protocol.")
@file_option("--game", help="Try only this game or saved case.")
@click.option("--depth", type=int, metavar="N", help="The depth for --game.")
@click.option("--alpha", type=int, metavar="N", help="The window's low end for --game.")
@click.option("--beta", type=int, metavar="N", help="The window's high end for --game.")
@file_option("--save-in", metavar="FOLDER", help="Where counterexamples go. Default: .plyproof.")
@JSON
@JUNIT
@file_option("--csv", help="Write a row a target.")
@file_option("--html", help="Write a page of pictures.")
@file_option("--feedback", metavar="FOLDER", help="Write a page for each target.")
@file_option("--gradescope", help="Write one submission's results.json.")
@click.option("--github/--no-github", default=None, help=_GITHUB)
@click.option("--jobs", "-j", metavar="N|auto", help="Cores to use. Default: 1.")
@click.option("--cluster", metavar="ADDRESS", help="Send the jobs to this Dask scheduler.")
@click.option("--seeds", type=int, metavar="N", help="Test N seeds, from --seed on. Default: 1.")
@with_settings()
def command(
    targets: tuple[str, ...],
    command: str | None,
    game: Path | None,
    depth: int | None,
    alpha: int | None,
    beta: int | None,
    save_in: Path | None,
    as_json: bool,
    junit: Path | None,
    csv: Path | None,
    html: Path | None,
    feedback: Path | None,
    gradescope: Path | None,
    github: bool | None,
    jobs: str | None,
    cluster: str | None,
    seeds: int | None,
    **options: Any,
) -> None:
    """Check game programs and solvers: show a fault, or say how far they are right.

    A target is a file, a folder, a notebook, file.py:name or module:name. Default: those in
    pyproject.toml.
    """
    from plyproof.checker.many.config import jobs_for
    from plyproof.checker.many.sweep import running
    from plyproof.cli.report_files import ReportFiles
    from plyproof.core.project import Project
    from plyproof.reports.summary import table

    bounds = None
    if (alpha, beta) != (None, None):
        bounds = (-inf if alpha is None else alpha, inf if beta is None else beta)
    own = {"game": game, "depth": depth, "bounds": bounds, "save_in": save_in, "seeds": seeds}
    options |= {name: value for name, value in own.items() if value is not None}
    if github is None:
        github = os.environ.get("GITHUB_ACTIONS") == "true"
    summary = os.environ.get("GITHUB_STEP_SUMMARY") if github else None
    files = ReportFiles(junit, csv, html, feedback, gradescope, Path(summary) if summary else None)

    project = Project.around(Path.cwd())
    work = jobs_for(project, targets, command, options, feedback, _skipping)
    files.refuse_unfit(work)
    results = []
    with running(work, jobs or project.cores, cluster) as pending:
        for place, (job, finish) in enumerate(zip(work, pending, strict=True), 1):
            turn = f"[{place}/{len(work)}] " if len(work) > 1 else ""
            report = _Report(as_json)
            with progress_of(turn + job.name) as progress:
                results.append(finish(progress, report.begin))
            _show(results[-1], report, github, among_many=len(work) > 1)
    if len(results) > 1 and not as_json:
        print(table(results, "claim" if options.get("claim") else "solver"), flush=True)
    written = files.write(work, results, project.weights)
    sys.exit(worst([written, *(result.exit_status for result in results)]))


def _skipping(stray: str) -> None:
    print(f"skipped {printable(stray)}: it is no program", file=sys.stderr)


@dataclass
class _Report:
    """As text, a failure is printed at once, and its repair when the search for that is over."""

    as_json: bool
    begun: bool = False

    def begin(self, failure: "CheckResult") -> None:
        if not self.as_json:
            wipe_progress()
            emit(failure, as_json=False)
            self.begun = True

    def end(self, result: "CheckResult") -> None:
        from plyproof.reports.verdict import repair_lines

        if not self.begun:
            emit(result, self.as_json)
        elif lines := repair_lines(result):
            print(*lines, sep="\n", flush=True)


def _show(result: "CheckResult", report: _Report, github: bool, among_many: bool) -> None:
    from plyproof.reports.github import annotation

    as_json = report.as_json
    if result.verdict == "error":
        cause = " ".join(result.notes)
        unnamed = among_many and result.target.partition(":")[0] not in cause
        complain(f"{result.target}: {cause}" if unnamed else cause)
    if as_json or result.verdict != "error":
        report.end(result)
    if github and not result:  # GitHub reads both streams
        print(annotation(result), file=sys.stderr if as_json else sys.stdout, flush=True)
    if among_many and not as_json and result.verdict != "error":
        print()
