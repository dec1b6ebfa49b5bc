"""A Python file as its author wrote it, and changes to it that touch nothing else."""

import ast
import re
import tokenize
from collections.abc import Iterable
from difflib import unified_diff
from io import BytesIO
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple

from plyproof.core.errors import UsageError
from plyproof.core.files import read_bytes
from plyproof.programs.finding.program import parse
from plyproof.reports.repair import printed

MAX_BYTES = 1_000_000
_BOM = "\ufeff"
_NO_NEWLINE = "\n\\ No newline at end of file\n"
_CONTEXT = 3  # lines

Located = ast.expr | ast.stmt


class Change(NamedTuple):
    """The characters from `start` up to `end` become `text`."""

    start: int
    end: int
    text: str


class SourceFile:
    """Raises `UsageError` for a file that could not be written back byte for byte."""

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        data = read_bytes(path, MAX_BYTES) if data is None else data
        try:
            self.encoding = tokenize.detect_encoding(BytesIO(data).readline)[0].removesuffix("-sig")
            self.text: str = data.decode(self.encoding)
        except (SyntaxError, ValueError, LookupError) as error:
            raise UsageError(f"cannot decode {path.name}: {error}") from None
        if self.text.encode(self.encoding) != data:
            raise UsageError(f"{path.name} would not keep its bytes")
        code = self.text.removeprefix(_BOM)
        self.path, self.tree = path, parse(code, path.name)
        self.lines = re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", code)  # as Python counts them
        self._starts = [*accumulate(map(len, self.lines), initial=len(self.text) - len(code))]
        self.newline = next(iter(re.findall(r"\r\n?|\n", self.lines[0] if code else "")), "\n")

    def span(self, node: Located) -> tuple[int, int]:
        assert node.end_lineno
        assert node.end_col_offset is not None
        return self._at(node.lineno, node.col_offset), self._at(
            node.end_lineno, node.end_col_offset
        )

    def code(self, node: Located) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def indent(self, node: Located) -> str:
        """That of the line on which the node starts."""
        line: str = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def starts_its_line(self, node: Located) -> bool:
        return node.col_offset == len(self.indent(node))

    def line_end(self, node: Located) -> int:
        last = (node.end_lineno or node.lineno) - 1
        return self._starts[last] + len(self.lines[last].rstrip("\r\n"))

    def replace(self, node: Located, text: str) -> Change:
        return Change(*self.span(node), text)

    def replace_line_start(self, node: ast.stmt, text: str) -> Change:
        """Of a statement that starts its line."""
        return Change(self._starts[node.lineno - 1], self.span(node)[0], text)

    def before(self, node: ast.stmt, *lines: str) -> Change:
        start = self.span(node)[0]
        gap = self.newline + self.indent(node) if self.starts_its_line(node) else "; "
        return Change(start, start, "".join(line + gap for line in lines))

    def after(self, node: ast.stmt, *lines: str) -> Change:
        """New lines at the statement's indentation, which leave its comment with it."""
        end = self.line_end(node)
        return Change(end, end, "".join(self.newline + self.indent(node) + line for line in lines))

    def remove(self, node: Located) -> Change:
        """The whole of its lines."""
        return Change(self._starts[node.lineno - 1], self._starts[node.end_lineno or 0], "")

    def changed(self, changes: Iterable[Change]) -> str:
        """A change that overlaps an earlier one is left out."""
        pieces, done = [], 0
        for start, end, text in sorted(set(changes)):
            if start >= done:
                pieces += [self.text[done:start], text]
                done = end
        return "".join(pieces) + self.text[done:]

    def is_python(self, text: str) -> bool:
        try:
            parse(text.removeprefix(_BOM), self.path.name)
        except UsageError:
            return False
        return True

    def hunks(self, text: str) -> str:
        """A unified diff to that text, without the two lines that name the file.

        Context is left out if a printed report would spell it otherwise than the file does.
        """
        old, new = (re.findall(r"[^\n]*\n|[^\n]+", whole) for whole in (self.text, text))
        for context in range(_CONTEXT, -1, -1):
            lines = islice(unified_diff(old, new, n=context), 2, None)
            hunks = "".join(line if line.endswith("\n") else line + _NO_NEWLINE for line in lines)
            shared = "".join(re.findall(r"(?m)^ .*\n", hunks))
            if "".join(f"{line}\n" for line in printed(shared)).encode() == shared.encode(
                self.encoding
            ):
                break
        return hunks

    def _at(self, line: int, column: int) -> int:
        """`ast` counts columns in bytes of UTF-8."""
        return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())
