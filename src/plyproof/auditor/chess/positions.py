"""The chess positions that a user gives: FEN or EPD, as text or in a file."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import chess

from plyproof.auditor.chess.mates import LONGEST_MATE, ForcedMate, quickest_mate
from plyproof.core.errors import UsageError
from plyproof.core.files import read_text

MAX_POSITIONS = 100_000


def read_positions(source: str, most: int | None) -> tuple[Iterator[ForcedMate | chess.Board], int]:
    """The first `most` positions, each as its short mate if it has one; and how many are unfit."""
    is_file = os.path.isfile(source) or source.lower().endswith((".epd", ".fen"))
    lines = read_text(Path(source)).split("\n") if is_file else [source]
    if len(lines) > MAX_POSITIONS:
        raise UsageError(f"{source} has over {MAX_POSITIONS:,} lines, which is the limit")
    positions = [
        _position(line, f"{source}:{number}" if is_file else source)
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.lstrip().startswith("#")
    ]
    boards = [board for board, too_long in positions if not (too_long or board.is_game_over())]
    if not boards:
        raise UsageError(f"{source} has no mate within {LONGEST_MATE} moves to ask for")
    solved = (quickest_mate(board, LONGEST_MATE) or board for board in boards[:most])
    return solved, len(positions) - len(boards)


def _position(line: str, where: str) -> tuple[chess.Board, bool]:
    """The board, and whether EPD's `dm` gives it a mate that is too long to search for."""
    # FEN's two counters, or EPD's operations, or as in many test suites both.
    parts = re.fullmatch(r"\s*((?:\S+\s+){3}[^\s;]+)(?:\s+(\d{1,9})(?:\s+(\d{1,9}))?)?;?(.*)", line)
    try:
        board, operations = chess.Board.from_epd(f"{parts[1]} {parts[4]}" if parts else line)
    except (ValueError, OverflowError) as error:
        raise UsageError(f"{where} cannot be read as FEN or EPD: {error}") from None
    if parts and parts[2]:
        board.halfmove_clock, board.fullmove_number = int(parts[2]), max(int(parts[3] or 1), 1)
    if not board.is_valid():
        raise UsageError(f"{where} is not a legal position")
    claim = operations.get("dm")
    return board, isinstance(claim, int) and claim > LONGEST_MATE
