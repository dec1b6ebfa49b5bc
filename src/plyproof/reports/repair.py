"""An edit with which a failed target passes its whole check."""

import os
import re
import shlex
from pathlib import PurePath
from typing import Any, Literal, NamedTuple, TypeAlias

from plyproof.core.settings import Level
from plyproof.core.text import printable

Shortcut: TypeAlias = Literal["pruning", "table"]

_LONGEST_LINE = 2_000
_HARMLESS = re.compile(r"([\t\xa0\u3000\ufeff]|\r$)")


class Repair(NamedTuple):
    file: str
    hunks: str  # a unified diff, without the two lines that name the file
    encoding: str  # of the file, and so of the diff that `patch` needs
    level: Level  # that the edited copy reached
    outcome: str  # its headline
    switches_off: Shortcut | None = None  # so the fault is avoided, and not mended

    @property
    def diff(self) -> str:
        name = _quoted(self.file)
        return f"--- {name}\n+++ {name}\n{self.hunks}"

    @property
    def sentence(self) -> str:
        passes = f"an edited copy passes the whole check ({printable(self.outcome, 500)})"
        if not self.switches_off:
            return f"Repair: {passes}."
        return f"Workaround: this only switches off {self.switches_off} code, but {passes}."

    def diff_lines(self) -> list[str]:
        return printed(self.diff)

    @property
    def advice(self) -> str:
        """How to apply the printed report. `patch` takes no name from it that leads outside."""
        if self.diff_lines() != self.diff.split("\n")[:-1]:
            return "Some characters are spelled out below. --json has the exact diff."
        is_outside = os.path.isabs(self.file) or os.pardir in PurePath(self.file).parts
        command = shlex.join(["patch", self.file if is_outside else "-p0"])
        if self.hunks.encode(self.encoding) != self.hunks.encode():
            command = f"iconv -c -f utf-8 -t {shlex.quote(self.encoding)} | {command}"
        return printable(f"To apply it, pipe this report to: {command}", 1_000)

    def seen_from(self, way: str) -> "Repair":
        """From the folder whose `way` leads to the check's own."""
        return self._replace(file=os.path.normpath(os.path.join(way, self.file)))

    def to_json(self) -> dict[str, Any]:
        names = ("diff", "file", "encoding", "level", "switches_off")
        return {name: getattr(self, name) for name in names}


def printed(diff: str) -> list[str]:
    """Its lines, safe to print. They keep the white space and the BOM that `patch` must match."""
    lines = []
    for line in diff.split("\n")[:-1]:
        pieces = _HARMLESS.split(line)
        pieces[::2] = (printable(piece, _LONGEST_LINE) for piece in pieces[::2])
        lines.append("".join(pieces))
    return lines


def _quoted(file: str) -> str:
    """As `patch` reads a name: a C string, unless it is plain."""
    if re.fullmatch(r"[\w./+-]+", file, re.ASCII):
        return file
    data = file.encode(errors="surrogateescape")
    spelled = (chr(b) if 32 <= b < 127 and chr(b) not in '"\\' else f"\\{b:03o}" for b in data)
    return f'"{"".join(spelled)}"'
