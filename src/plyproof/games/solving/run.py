"""The work of `plyproof.solve`, from a loaded game to a solution and the texts of its files."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.replies import plain_number
from plyproof.games.certificates.builder import build_certificate
from plyproof.games.certificates.file import render
from plyproof.games.chance import has_chance
from plyproof.games.formats import GAME_WRITERS, MATRIX_WRITERS
from plyproof.games.formats.numerals import LARGEST
from plyproof.games.formats.table import Table
from plyproof.games.solving.analysis import Solved, Whole, best_play, solved, sound
from plyproof.games.solving.listing import first_positions
from plyproof.games.solving.matrix import MatrixSolution, solve_matrix
from plyproof.games.solving.normal_form import normal_form as tabulate
from plyproof.games.solving.result import Solution
from plyproof.games.solving.size import tree_size
from plyproof.spec.game import Game

MAX_EXPORTED = 1_000_000


@dataclass(frozen=True)
class SolveRequest:
    name: str
    normal_form: bool
    export: str | None  # the suffix of a format
    certificate: bool
    plain_moves: bool  # for a caller who lacks the game's own classes
    reduced: bool = False  # whether a normal form is

    def __post_init__(self) -> None:
        if self.export not in (None, *GAME_WRITERS, *MATRIX_WRITERS):
            suffixes = ", ".join(GAME_WRITERS | MATRIX_WRITERS)
            raise UsageError(f"cannot export as {self.export!r}: the formats are {suffixes}")


class SolutionAndFiles(NamedTuple):
    solution: Solution | MatrixSolution
    export: str
    certificate: str = ""


def solve_table(request: SolveRequest, table: Table) -> SolutionAndFiles:
    if request.certificate:
        raise UsageError("a certificate is for a game of turns, and this is a matrix")
    export = _exported(table, request.export)
    choices = () if request.normal_form else None
    return SolutionAndFiles(solve_matrix(request.name, table, choices), export)


def solve_game(request: SolveRequest, game: Game[Any, Any], progress: Progress) -> SolutionAndFiles:
    with sound(game):
        tabulated = None
        if request.normal_form:
            table, choices = tabulate(game, request.reduced)
            tabulated = replace(solve_matrix(request.name, table, choices), reduced=request.reduced)
        export, certificate = _exported(game, request.export, request.reduced), ""
        analysis, note = solved(game, progress)
        solution = _solution(request, game, analysis, note)
        if request.certificate:
            progress("making the certificate")
            made = build_certificate(game, solution.value, analysis.best_move, name=request.name)
            certificate = render(made)
    return SolutionAndFiles(tabulated or solution, export, certificate)


def _exported(game: Game[Any, Any] | Table, suffix: str | None, reduced: bool = False) -> str:
    """A game of turns goes into a matrix format as its normal form."""
    if suffix is None:
        return ""
    if suffix in MATRIX_WRITERS:
        table = game if isinstance(game, Table) else tabulate(game, reduced)[0]
        text, scores = MATRIX_WRITERS[suffix](table), list(chain(*table.payoffs))
    elif isinstance(game, Table):
        raise UsageError(f"a matrix is exported as {' or '.join(MATRIX_WRITERS)}")
    else:
        listed = first_positions(game, MAX_EXPORTED + 1)
        if len(listed.positions) > MAX_EXPORTED:
            raise UsageError(f"a game to export has at most {MAX_EXPORTED:,} positions")
        text = GAME_WRITERS[suffix](listed)
        scores = [position.score for position in listed.positions.values()]
    if not all(-LARGEST < score < LARGEST for score in scores):
        raise UsageError("a file holds finite numbers, but this game has a score that is not")
    return text


def _solution(
    request: SolveRequest, game: Game[Any, Any], analysis: Solved, note: str | None
) -> Solution:
    line, repeats = best_play(game, analysis)
    moves = analysis.optimal_moves(game.start)
    return Solution(
        game=request.name,
        value=plain_number(analysis.value(game.start)) or 0,
        to_move=int(game.to_move(game.start)),
        moves=tuple(map(_plain, moves) if request.plain_moves else moves),
        line=tuple(map(_plain, line) if request.plain_moves else line),
        repeats=repeats,
        positions=len(analysis.states) if isinstance(analysis, Whole) else None,
        tree_size=tree_size(analysis),
        note=note,
        chance=has_chance(game),
    )


def _plain(move: Any) -> Any:
    """A move that is not made of numbers, text and tuples goes by its text."""
    if type(move) is tuple:
        return move if all(_plain(part) is part for part in move) else str(move)
    if move is None or type(move) in (bool, int, float, str):
        return move
    return int(move) if isinstance(move, int) else str(move)
