"""Payoff matrices as CSV: Max's payoffs, a row for each of Max's strategies."""

import csv
import io
import re
from typing import TypeAlias

from plyproof.errors import UsageError
from plyproof.formats.numerals import parse_number
from plyproof.formats.table import MAX_CELLS, Table, numbered
from plyproof.spec.game import Payoff

_Line: TypeAlias = tuple[int, list[str]]  # its number, and its cells

_DELIMITERS = "\t;, "  # in this order, since a cell may hold a decimal comma or a space
_NOT_A_NAME = re.compile(r"[\W\d_]*+(e[-+]?\d+|inf|infinity|nan)?", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[-+]?(0,\d+|\d+,(?!\d{3}$)\d+)([eE][-+]?\d+)?")


def parse(text: str) -> Table:
    """A first row or column holds names if they are all words, or if the corner is empty."""
    lines = _lines(text)
    top = lines[0][1]
    corner = not top[0] or "\\" in top[0]
    header = lines.pop(0)[1] if corner or all(map(_is_name, top)) else None
    named = corner or all(_is_name(cells[0]) for _, cells in lines)
    width = max((len(cells) - named for _, cells in lines), default=0)
    if not width:
        raise UsageError("it has no payoffs")
    if header and not width <= len(header) - corner <= width + (named and not corner):
        raise UsageError(f"its header has {len(header)} cells, and its rows {width + named}")
    payoffs = [_payoffs(line, named, width) for line in lines]
    rows = [cells[0] for _, cells in lines] if named else numbered(len(lines))
    return Table(payoffs, rows, header[-width:] if header else numbered(width))


def render(table: Table) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["", *map(_inert, table.columns)])
    writer.writerows(
        [_inert(name), *row] for name, row in zip(table.rows, table.payoffs, strict=True)
    )
    return file.getvalue()


def _lines(text: str) -> list[_Line]:
    """Without empty lines, comments, titles, and empty columns at either side."""
    last = text.rstrip().rpartition("\n")[2].strip()
    unquoted = re.sub(r'"[^"]*"', "", last)
    delimiter = next((each for each in _DELIMITERS if each in unquoted), ",")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    lines: list[_Line] = []
    size = 0
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            filled = list(filter(None, cells))
            if filled and (lines or not _is_title(cells, filled)):
                lines.append((reader.line_num, cells))
                size += len(cells) - 1 or 1
            if size > MAX_CELLS + len(cells):
                raise UsageError(f"a matrix has at most {MAX_CELLS:,} payoffs")
    except csv.Error as error:
        raise UsageError(f"line {reader.line_num}: not valid CSV: {error}") from None
    if not lines:
        raise UsageError("it has no payoffs")
    margin = min(cells.index(next(filter(None, cells))) for _, cells in lines)
    return [(number, cells[margin:]) for number, cells in lines]


def _is_title(cells: list[str], filled: list[str]) -> bool:
    """Or a comment, or a spreadsheet's note of its delimiter."""
    return cells[0].startswith(("# ", "sep=")) or (filled == cells[:1] and _is_name(cells[0]))


def _is_name(cell: str) -> bool:
    return not _NOT_A_NAME.fullmatch(cell)


def _payoffs(line: _Line, named: bool, width: int) -> list[Payoff]:
    number, cells = line
    if len(cells) - named != width:
        raise UsageError(f"line {number} has {len(cells) - named} of the {width} payoffs of a row")
    try:
        return [_payoff(cell) for cell in cells[named:]]
    except UsageError as error:
        raise UsageError(f"line {number}: {error}") from None


def _payoff(cell: str) -> Payoff:
    cell = cell.replace("\N{MINUS SIGN}", "-")
    if "," in cell and not _DECIMAL_COMMA.fullmatch(cell):
        raise UsageError(
            f"the comma in {cell[:40]!r} is ambiguous: give Max's payoff alone, as in 1234 or 1.234"
        )
    return parse_number(cell.replace(",", "."))


def _inert(name: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
