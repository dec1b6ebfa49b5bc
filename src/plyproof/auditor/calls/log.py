"""The lines of a search log, and how to read them. See docs/trace.md."""

import gzip
import io
import json
import sys
import zlib
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta

from plyproof.core.errors import UsageError
from plyproof.core.records import checked
from plyproof.core.text import printable

FORMAT = "plyproof-trace/1"
MAX_LINE = 2**20
_BLOCK = 2**13  # bytes

Key: TypeAlias = str | int
Number: TypeAlias = int | float
Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]

_HEADER = f'{{"format": "{FORMAT}", "view": "mover"}}'


class Header(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The engine's conventions. Each header starts a log that owes nothing to the one before."""

    format: str
    view: Literal["mover", "max"]
    range: tuple[Number, Number] | None = None
    mate: tuple[Number, Number] | None = None  # the scores of the slowest and the fastest win
    mate_from: Literal["root", "node"] = "root"
    reductions: bool = False

    def __post_init__(self) -> None:
        if self.range and not self.range[0] < self.range[1]:
            raise ValueError('"range" runs from the lowest score to the highest')
        if self.mate and not 0 < self.mate[0] < self.mate[1]:
            raise ValueError('"mate" runs from the least winning score to the greatest')


class Event(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Any later line: it has one of `enter`, `exit`, `assume` and `abort`."""

    enter: Key | None = None
    exit: Number | None = None
    assume: str | None = None
    abort: bool = False
    move: Key | None = None
    side: Literal[1, -1] | None = None
    depth: Number | None = None
    ply: Count | None = None
    alpha: Number | None = None
    beta: Number | None = None
    moves: Count | None = None
    leaf: bool = False
    null: bool = False


_decode = msgspec.json.Decoder(Event).decode


class BadLine(Exception):
    """What is wrong with the line that is being read."""


def read(path: Path) -> Iterator[tuple[int, Header | list[Event]]]:
    """Each header, and each run of events with no other line among them, with the number of its
    first line. A header comes first; `-` is stdin."""
    started = False
    for number, record in _records(path):
        if not (started := started or isinstance(record, Header)):
            raise UsageError(f"{path}:{number}: a log starts with a header: {_HEADER}")
        yield number, record


def _records(path: Path) -> Iterator[tuple[int, Header | list[Event]]]:
    first = 1
    for block in _blocks(path):
        if events := _read_at_once(block):
            yield first, events
        else:
            for number, line in enumerate(io.StringIO(block), first):
                if not line.isspace():
                    yield number, _read_line(line, f"{path}:{number}")
        first += len(events) or block.count("\n")


def _blocks(path: Path) -> Iterator[str]:
    """The text, a few whole lines at a time. It ends at a line that is over the limit."""
    text = io.IncrementalNewlineDecoder(getincrementaldecoder("utf-8-sig")(), translate=True)
    rest = ""
    try:
        with _open(path) as file:
            while len(rest) < MAX_LINE and (data := file.read1(_BLOCK)):
                lines, end, rest = (rest + text.decode(data)).rpartition("\n")
                yield lines + end
            yield rest if len(rest) >= MAX_LINE else rest + text.decode(b"", final=True)
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise UsageError(f"cannot unpack {path}: {error}") from None
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text: unpack it, or save it as UTF-8") from None


def _open(path: Path) -> io.BufferedIOBase:
    if path.suffix == ".gz":
        return gzip.open(path)
    source = sys.stdin.fileno() if str(path) == "-" else path
    return open(source, "rb", closefd=source is path)


def _read_at_once(block: str) -> list[Event]:
    """No events, unless each line is a plain one."""
    try:
        return [*map(_decode, block.split("\n")[:-1])]
    except msgspec.DecodeError:
        return []


def _read_line(line: str, place: str) -> Header | list[Event]:
    try:
        record = _read_slowly(line)
    except BadLine as error:
        raise UsageError(f"{place}: {error}: {printable(line.strip(), 120)}") from None
    return record if isinstance(record, Header) else [record]


def _read_slowly(line: str) -> Header | Event:
    if len(line) >= MAX_LINE:
        raise BadLine(f"the line is over the limit of {MAX_LINE:,} characters")
    with suppress(msgspec.DecodeError):  # as for a header, or an infinite number
        return _decode(line)
    try:
        data = json.loads(line, parse_constant=_infinity)
    except (ValueError, RecursionError):
        if not line.lstrip().startswith("{"):
            raise BadLine("not a JSON object (keep other output out of the log)") from None
        if not line.endswith("\n") and not line.rstrip().endswith("}"):
            raise BadLine("the log is cut short within this line") from None
        raise BadLine("not one valid JSON object (infinity is null, or 1e999)") from None
    is_header = isinstance(data, dict) and "format" in data
    if is_header and data["format"] != FORMAT:
        raise BadLine(f"this version reads the format {FORMAT} only")
    try:
        return checked(data, Header) if is_header else checked(data, Event)
    except UsageError as error:
        raise BadLine(error) from None


def _infinity(word: str) -> float:
    if word == "NaN":
        raise BadLine("NaN is no score, depth or bound")
    return float(word)
