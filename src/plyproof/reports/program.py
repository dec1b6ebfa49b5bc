"""A whole program's parts and faults, as text."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap
from unicodedata import category, east_asian_width

from plyproof.core.parts import Fault, Part, PartVerdict
from plyproof.core.text import printable
from plyproof.reports.record import CheckRecord

_WIDTH, _WIDEST_BOARD_BESIDE, _GAP = 94, 44, 5
_MAX_ROWS, _MAX_COLUMNS, _LONGEST_SENTENCE = 60, 200, 2_000
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # as a program prints its pieces


def faults_of(result: CheckRecord) -> list[Fault]:
    """The first fault, then those of the other parts."""
    faults = [result.fault, *(verdict.fault for verdict in result.parts.values())]
    return list({fault.part: fault for fault in faults if fault}.values())


def part_cells(part: Part, verdict: PartVerdict) -> tuple[str, str, str]:
    """The part, its mark, and what was shown or why nothing was."""
    if verdict.fault:
        return part, "fail", printable(verdict.words or verdict.fault.headline, _LONGEST_SENTENCE)
    return part, verdict.level or "not judged", printable(verdict.words, _LONGEST_SENTENCE)


def part_rows(result: CheckRecord) -> Iterator[str]:
    for part, verdict in result.parts.items():
        yield "{:<7} {:<11} {}".format(*part_cells(part, verdict)).rstrip()


def board_of(fault: Fault) -> list[str]:
    plain = (_COLOUR.sub("", row).expandtabs() for row in fault.board[:_MAX_ROWS])
    rows = [printable(row, _MAX_COLUMNS) for row in plain]
    return rows + ["..."] * (len(fault.board) > _MAX_ROWS)


def story_of(fault: Fault) -> list[str]:
    return [printable(sentence, _LONGEST_SENTENCE) for sentence in fault.story]


def place_of(fault: Fault) -> str:
    return printable(f"{fault.place}, in {fault.function}" if fault.function else fault.place, 500)


def draw_fault(fault: Fault) -> list[str]:
    """The board with the story beside it, or under it if the board is wide; then the line."""
    board = [f"  {row}" for row in board_of(fault)]
    widest = max(map(columns, board), default=0)
    margin = widest + _GAP if 0 < widest <= _WIDEST_BOARD_BESIDE else 0
    cause = f"{place_of(fault)}: {printable(fault.cause, _LONGEST_SENTENCE)}"
    words = [
        line
        for paragraph in (*story_of(fault), "", cause)
        for line in wrap(paragraph, _WIDTH - margin, break_long_words=False, break_on_hyphens=False)
        or [""]
    ]
    if fault.code:
        words.append(f"    {printable(fault.code.strip())}")
    if not margin:
        return [*board, "", *words] if board else words
    pairs = zip_longest(board, words, fillvalue="")
    return [row + " " * (margin - columns(row)) + line for row, line in pairs]


def columns(text: str) -> int:
    """Its width in a terminal, where an emoji takes two columns."""
    spacing = (c for c in text if category(c) not in ("Mn", "Me"))
    return sum(2 if east_asian_width(c) in ("W", "F") else 1 for c in spacing)
