"""A temporary copy of the user's code, on which edits are tried."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from plyproof.checker.recognition.sources import locate
from plyproof.checker.repair.candidates import Candidate
from plyproof.core.errors import UsageError
from plyproof.programs.driving.sandbox import copied
from plyproof.programs.finding import Program


class Copy:
    def __init__(self, program: Program, folder: Path) -> None:
        self._program, self._folder, self._times = program, folder, count(1)
        self.originals = tuple(str(program.folder / module) for module in program.modules)

    def path(self, original: Path) -> Path:
        if not original.is_relative_to(self._program.folder):
            raise UsageError(f"{original} lies outside the program's folder")
        return self._folder / original.relative_to(self._program.folder)

    def original(self, path: Path) -> Path:
        """Of a file in the copy; any other stays as it is."""
        is_here = path.is_relative_to(self._folder)
        return self._program.folder / path.relative_to(self._folder) if is_here else path

    def address(self, original: str) -> str:
        path, name = locate(original)
        return f"{self.path(path)}:{name}" if name else str(self.path(path))

    @contextmanager
    def edited(self, candidate: Candidate) -> Iterator[None]:
        source = candidate.source
        self._write(source.path, candidate.data)
        try:
            yield
        finally:
            self._write(source.path, source.text.encode(source.encoding))

    def _write(self, original: Path, data: bytes) -> None:
        """Python would use stale bytecode for a file of the same size and the same second."""
        file, time = self.path(original), next(self._times)
        file.write_bytes(data)
        os.utime(file, (time, time))


@contextmanager
def temporary_copy(program: Program) -> Iterator[Copy]:
    with copied(program) as (_, folder):
        yield Copy(program, folder)
