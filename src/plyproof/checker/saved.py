"""The folder of counterexamples, which the next check tries first. None replaces another.

A solver's first is `mine-solve.json`. Each later one has a digest of its case in its name, as in
`mine-solve.4f1c9a2e.json`, so that two branches which each save one can be merged.
"""

import json
import os
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path

from plyproof.checker.tested.examiner import Examiner
from plyproof.core.cases import Case, Counterexample, fits
from plyproof.core.domain import why_outside
from plyproof.core.errors import UsageError
from plyproof.core.parts import Fault
from plyproof.core.sources import shorten
from plyproof.core.text import printable
from plyproof.games.formats.counterexample import case_to_json, read_case, write_counterexample
from plyproof.games.formats.fault import read_fault, write_fault
from plyproof.reports.result import CheckResult


def file_for(folder: Path, label: str, adapter: str | None) -> Path:
    """`mine.py:solve` gives `mine-solve.json`. Other labels add a digest, to stay distinct."""
    label = shorten(label)
    if not adapter and (plain := re.fullmatch(r"([a-z0-9_]{1,60})\.py:([a-z0-9_]{1,60})", label)):
        return folder / f"{plain[1]}-{plain[2]}.json"
    if not adapter and (program := re.fullmatch(r"([a-z0-9_]{1,60})\.py", label)):
        return folder / f"{program[1]}.json"
    words = re.findall(r"[A-Za-z0-9_]+", label.rpartition("/")[2].replace(".py", ""))
    digest = blake2b(printable((label, adapter), 9999).encode(), digest_size=3).hexdigest()
    return folder / f"{'-'.join(words)[-80:]}-{digest}.json"


def files_for(folder: Path, address: str, adapter: str | None) -> set[Path]:
    """Those that may be a target's. A bare `file.py` learns its function's name only on loading."""
    stems = "\n".join(_first(file).stem for file in folder.glob("*.json"))
    functions = re.findall(r"-(\w+)(?:-[0-9a-f]{6})?$", stems, re.MULTILINE)
    labels = {address, *(f"{address}:{function}" for function in functions)}
    return {file for label in labels for file in _family(file_for(folder, label, adapter))}


def save(result: CheckResult, file: Path, command: Sequence[str]) -> CheckResult:
    """A failure, with its case in `file` or beside it, and the `command` made into its replay."""
    try:
        if result.fault:
            file = _place_for_fault(result.fault, _first(file))
            write_fault(file, result.fault)
        elif result.counterexample:
            file = _place_for(result.counterexample.case, _first(file))
            write_counterexample(file, result.counterexample)
    except UsageError as error:
        notes = (*result.notes, f"Not saved: {error}")
        return replace(result, saved=None, replay=None, notes=notes)
    replay = shlex.join([*command, "--game", str(file)])
    return replace(result, saved=str(file), replay=replay, command=tuple(command))


def retry(examiner: Examiner, file: Path) -> Counterexample | None:
    """The first saved case that the solver is still promised, and still fails."""
    for case in _cases(file).values():
        given = (case.depth is not None, case.window is not None)
        promised = given == examiner.takes[:2] and not why_outside(case, examiner.settings)
        if promised and fits(case, examiner.takes) and (found := examiner.confirm(case)):
            return found
    return None


def faults(file: Path) -> list[Fault]:
    """Those that were saved for one search of a whole program."""
    return [fault for fault in map(read_fault, _family(file)) if fault]


def _first(file: Path) -> Path:
    return file.with_name(f"{file.name.partition('.')[0]}.json")


def _family(first: Path) -> list[Path]:
    return [first, *sorted(first.parent.glob(f"{first.stem}.*.json"))]


def _cases(first: Path) -> dict[Path, Case]:
    cases = {}
    for file in _family(first):
        with suppress(UsageError):
            cases[file] = read_case(file)
    return cases


def _place_for(case: Case, first: Path) -> Path:
    digest = _digest(case)
    holding = (file for file, held in _cases(first).items() if _digest(held) == digest)
    unused = first.with_suffix(f".{digest[:8]}.json") if os.path.lexists(first) else first
    return next(holding, unused)


def _place_for_fault(fault: Fault, first: Path) -> Path:
    """A fault is found again from its search and its options, so those tell two files apart."""
    digest = blake2b(json.dumps([fault.search, fault.options]).encode()).hexdigest()
    held = read_fault(first)
    is_free = (
        (held.search, held.options) == (fault.search, fault.options)
        if held
        else not os.path.lexists(first)
    )
    return first if is_free else first.with_suffix(f".{digest[:8]}.json")


def _digest(case: Case) -> str:
    return blake2b(json.dumps(case_to_json(case)).encode()).hexdigest()
