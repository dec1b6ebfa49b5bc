"""Payoff matrices as CSV: Max's payoffs, a row for each of Max's strategies.

Commas, semicolons, tabs or spaces separate cells, such as `-0.5`, `2,5`, `1e-3`, `1/3` or `(3,
-3)`. Titles, `# ` comments, and notes below an empty line are skipped. A table with two readings is
refused, since a guess would solve another game.
"""

import csv
import io
import re
from itertools import pairwise
from typing import NamedTuple

from plyproof.core.errors import UsageError
from plyproof.core.text import not_a_formula
from plyproof.games.formats.cells import Row, is_word, payoffs_in
from plyproof.games.formats.table import MAX_CELLS, Table, numbered

_CORNER = "Max\\Min"
_SAY_NAMES = f"If they are names of strategies, put {_CORNER} in the corner"
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average)|(row|col\w*)[ _](min|max)\w*")
_SAMPLE = 4_000  # characters at each end of the file, in which to look for the delimiter


class _Line(NamedTuple):
    number: int
    cells: list[str]
    after_a_gap: bool


def parse(text: str) -> Table:
    """A first row or column holds names if they are all words, or if the corner says so."""
    delimiter = _delimiter(text)
    lines = _table_in(_lines(text, delimiter))
    top, left = lines[0].cells, [line.cells[0] for line in lines]
    corner = not top[0] or "\\" in top[0]
    has_header = corner or all(map(is_word, top))
    named = corner or all(map(is_word, left[has_header:]))
    rows = [Row(line.number, line.cells[named:]) for line in lines[has_header:]]
    width = max((len(row.cells) for row in rows), default=0)
    if not width:
        raise UsageError("it has no payoffs")
    if has_header and not width <= len(top) - corner <= width + (named and not corner):
        raise UsageError(f"its header has {len(top)} cells, and its rows {width + named}")
    _check_size(len(rows) * width)
    if is_word(top[0]) and not (has_header or named) and not any(map(is_word, top[1:] + left[1:])):
        raise UsageError(f"{top[0][:40]!r} heads a row and a column of numbers. {_SAY_NAMES}")
    table = Table(
        payoffs_in(rows, width, semicolons=delimiter == ";"),
        left[has_header:] if named else numbered(len(rows)),
        top[-width:] if has_header else numbered(width),
    )
    if "\\" not in top[0]:
        _refuse_doubtful_names(table)
    if has_header != named:
        _refuse_doubtful_payoffs(table, "column" if has_header else "row", top[0])
    return table


def render(table: Table) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([_CORNER, *map(not_a_formula, table.columns)])
    writer.writerows(
        [not_a_formula(name), *row] for name, row in zip(table.rows, table.payoffs, strict=True)
    )
    return file.getvalue()


def _delimiter(text: str) -> str:
    """That of the line with the most numbers, as titles and notes are prose."""
    sample = f"{text[:_SAMPLE]}\n{text[-_SAMPLE:]}".split("\n")
    lines = [line.strip() for line in reversed(sample) if not line.startswith("#")]
    line = max(lines, key=lambda line: len(re.findall(r"\b\d+\b", line)), default="")
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", ";", ",", " "]  # a cell may hold a decimal comma or a space
    try:
        return sniffer.sniff(re.sub(r"\"[^\"]*\"|'", "", line), "\t;, ").delimiter
    except csv.Error:  # there is one column
        return ","


def _lines(text: str, delimiter: str) -> list[_Line]:
    """Without empty lines, comments, and empty cells at the right."""
    alike = bytes.maketrans(f"123456789{delimiter}".encode(), b"000000000\n")
    _check_size(text.encode().translate(alike).count(b"0\n") // 2)  # at once; half may be names
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    lines, gap, size = list[_Line](), False, 0
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not _is_comment(cells, delimiter):
                lines.append(_Line(reader.line_num, cells, gap))
                size += len(cells)
                _check_size(size // 3)
            gap = not cells
    except csv.Error as error:
        raise UsageError(f"line {reader.line_num}: not valid CSV: {error}") from None
    return lines


def _is_comment(cells: list[str], delimiter: str) -> bool:
    """Or a spreadsheet's note of its delimiter. A `#` alone may head a column."""
    return delimiter.join(cells).startswith(("# ", "sep="))


def _table_in(lines: list[_Line]) -> list[_Line]:
    """Without titles above, notes below after an empty line, and empty columns at the left."""
    first = next((n for n, line in enumerate(lines) if not _is_title(line.cells)), len(lines))
    last = max((n for n, line in enumerate(lines) if not _is_prose(line.cells)), default=-1)
    notes = lines[last + 1 :]
    apart = notes and notes[0].after_a_gap and len(notes[0].cells) < len(lines[last].cells)
    if not (table := lines[first : last + 1 if apart else None]):
        raise UsageError("it has no payoffs")
    margin = min(line.cells.index(next(filter(None, line.cells))) for line in table)
    return [line._replace(cells=line.cells[margin:]) for line in table]


def _is_title(cells: list[str]) -> bool:
    return len(cells) == 1 and is_word(cells[0])


def _is_prose(cells: list[str]) -> bool:
    return all(map(is_word, filter(None, cells)))


def _check_size(payoffs: int) -> None:
    if payoffs > MAX_CELLS:
        raise UsageError(f"a matrix has at most {MAX_CELLS:,} payoffs")


def _refuse_doubtful_names(table: Table) -> None:
    """What was read as strategies may be a total, or payoffs of which the first is missing."""
    for name in (table.rows[-1], table.columns[-1]):
        if _SUMMARY.fullmatch(name.lower()):
            raise UsageError(f"{name!r} looks like a summary: remove it. {_SAY_NAMES}")
    axes = table.rows, table.columns
    if not any(is_word(name) for names in axes for name in names):
        counting = (numbered(len(names)) for names in axes)
        if any(tuple(a) not in (b, ("0", *b[:-1])) for a, b in zip(axes, counting, strict=True)):
            raise UsageError(
                f"the first cell is empty, and a payoff may be missing there. {_SAY_NAMES}"
            )


def _refuse_doubtful_payoffs(table: Table, axis: str, corner: str) -> None:
    """With words along one edge, the numbers along the other may be prices, bids or years."""
    lines = table.payoffs if axis == "row" else list(zip(*table.payoffs, strict=True))
    edge = lines[0]
    if len(lines) < 3 or len(edge) < 2 or len(set(edge)) < len(edge):
        return  # as names they would leave a player no choice, or would repeat
    in_order = len({a < b for a, b in pairwise(edge)}) == 1
    if in_order or "/" in corner or all(type(each) is int and each >= 0 for each in edge):
        raise UsageError(
            f"the first {axis} is ambiguous: its numbers may be payoffs or names. {_SAY_NAMES}. "
            "If they are payoffs, name both the rows and the columns, or neither"
        )
