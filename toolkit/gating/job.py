"""One solver to check, in a form that can travel to another process or machine."""

import os
import re
import shlex
from collections.abc import Mapping
from concurrent.futures import CancelledError
from contextlib import chdir, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from plyproof.checking.result import CheckResult
from plyproof.checking.run import check
from plyproof.checking.saved import file_for
from plyproof.errors import UsageError
from plyproof.formats.counterexample import write_counterexample
from plyproof.formats.files import read_bytes
from plyproof.running.targets import split_address


@dataclass(frozen=True, kw_only=True)
class Job:
    """The arguments of one `check`. Its paths are relative to `folder`, where it runs."""

    target: object = None
    command: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    seeds: int = 1
    save_in: Path | None = None
    folder: Path = field(default_factory=Path.cwd)

    @property
    def name(self) -> str:
        return self.command or str(getattr(self.target, "__qualname__", self.target))

    def run(self, **hooks: Any) -> CheckResult:
        """Checks one seed. Whatever goes wrong is this job's result, and stops no other."""
        try:
            with chdir(self.folder):
                return check(
                    self.target, command=self.command, save_in=self.save_in, **hooks, **self.options
                )
        except Exception as error:
            return self.failed_with(error)

    def failed_with(self, error: Exception) -> CheckResult:
        if isinstance(error, CancelledError):
            error = UsageError("the cluster went away before it was checked")
        cause = error if isinstance(error, UsageError) else f"the check broke off with {error!r}"
        return CheckResult(target=self.name, verdict="error", notes=(str(cause),))

    def saved_cases(self) -> dict[str, bytes]:
        """The files that `run` may try first, by name."""
        if self.save_in is None:
            return {}
        # A bare `file.py` gets its function's name only once it is loaded, so try each one saved.
        folder, cases = self.folder / self.save_in, {}
        stems = "\n".join(file.stem for file in folder.glob("*.json"))
        functions = set(re.findall(r"-(\w+)(?:-[0-9a-f]{6})?$", stems, re.MULTILINE))
        for label in (self.name, *(f"{self.name}:{function}" for function in functions)):
            with chdir(self.folder), suppress(UsageError):
                file = file_for(folder, label, self.options.get("adapter"))
                cases[file.name] = read_bytes(file)
        return cases

    def run_away(self, saved_cases: Mapping[str, bytes]) -> CheckResult:
        """As `run`, but with no use of `save_in`. The result is for `bring_home`."""
        with TemporaryDirectory() as scratch:
            for name, content in saved_cases.items():
                Path(scratch, name).write_bytes(content)
            return replace(self, save_in=self.save_in and Path(scratch)).run()

    def bring_home(self, result: CheckResult) -> CheckResult:
        """Saves what `run_away` found, so that the result is the one that `run` gives."""
        if not (self.save_in and result.counterexample and result.saved and result.replay):
            return result
        file = self.save_in / Path(result.saved).name
        try:
            with chdir(self.folder):
                write_counterexample(file, result.counterexample)
        except UsageError as error:
            notes = (*result.notes, f"Not saved: {error}")
            return replace(result, saved=None, replay=None, notes=notes)
        replay = result.replay.replace(shlex.quote(result.saved), shlex.quote(str(file)))
        return replace(result, saved=str(file), replay=replay)

    def seen_from_here(self, result: CheckResult) -> CheckResult:
        """The result, with paths and a replay command that work in the current folder."""
        way, file = os.path.relpath(self.folder), split_address(self.name)[0]
        if result.source is None and os.path.isfile(self.folder / file):
            result = replace(result, source=(file, 1))
        if way == ".":
            return result
        return replace(
            result,
            saved=result.saved and os.path.join(way, result.saved),
            replay=result.replay and f"(cd {shlex.quote(way)} && {result.replay})",
            source=result.source and (os.path.join(way, result.source[0]), result.source[1]),
        )
