"""Checks a whole program on its own game: each search in a process of its own."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from plyproof.checker import saved
from plyproof.checker.search_proof import with_proof
from plyproof.core.errors import UsageError
from plyproof.core.parts import Fault, PartVerdict
from plyproof.core.progress import Progress
from plyproof.core.records import checked
from plyproof.core.settings import LEVELS, Settings, as_flags, settings_from
from plyproof.core.targets import split_address
from plyproof.core.text import count
from plyproof.programs.driving.sandbox import run_in_copy
from plyproof.programs.finding import Program, Search, find_program
from plyproof.programs.finding.uses import called_searches
from plyproof.programs.request import Judgement, Request
from plyproof.reports.result import CheckResult

MAX_SEARCHES = 12
_OF_SOLVERS = ("view", "returns", "window", "must_prune", "payoffs", "starts", "turns", "keep")
_AT_ONCE = 2
_SECONDS = 28  # of processor time, for a process that does not stop by itself


def check_program(
    address: str,
    fault: Fault | None,
    options: dict[str, Any],
    save_in: Path | None,
    progress: Progress,
    is_needed: bool,
) -> list[CheckResult]:
    """A result for each search, or for the one with this `fault`. None at all, if the target may
    yet be a solver that was not recognised."""
    place, name = (address, "") if os.path.exists(address) else split_address(address)
    if not os.path.exists(place):
        return []
    progress("looking for its search")
    program = find_program(Path(place))
    searches = [search for search in program.searches if _goes_by(search, name, fault)]
    if not searches and is_needed and (fault or not name):
        raise UsageError(_no_search(place, program))
    if len(searches) > MAX_SEARCHES:
        raise UsageError(
            f"{place} has {len(searches)} searches, and the limit is {MAX_SEARCHES} at a time. "
            f"Name its files, or one search as in FILE:{searches[0].cycle[0].name}"
        )

    def one(search: Search) -> CheckResult:
        label = _label(place, program, search)
        file = save_in and saved.file_for(save_in, label, None)
        settings = settings_from({**options, **(fault.options if fault else {})})
        # A saved fault says where to look. What counts as one is decided by this check.
        earlier = [
            settings_from({**options, **f.options, "distance": settings.distance})
            for f in (saved.faults(file) if file else ())
        ]
        try:
            # The last is the one that was asked for; the others found a fault before.
            for tried in [*(other for other in earlier if other != settings), settings]:
                if (result := _check(label, program, search, tried, progress)).fault:
                    return (
                        saved.save(result, file, ["plyproof", "check", place]) if file else result
                    )
        except UsageError as error:
            return CheckResult(target=label, verdict="error", notes=(str(error),))
        return result

    if len(searches) < 2:
        return list(map(one, searches))  # in this thread, where an interrupt stops its process
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        results = dict(zip(searches, pool.map(one, searches), strict=True))
    return list(results.values()) if name else _without_dead_code(program, results)


def _without_dead_code(program: Program, results: dict[Search, CheckResult]) -> list[CheckResult]:
    """Beside a search that the program plays by, one that nothing calls cannot fail it."""
    unsound = [search for search, result in results.items() if result.verdict != "pass"]
    called = called_searches(program) if unsound else []
    if not any(search in results for search in called):
        return list(results.values())
    dead = [results.pop(search) for search in unsound if search not in called]
    words = {"fail": "has a fault", "error": "got no verdict"}
    notes = [f"nothing calls {r.target}, which {words[r.verdict]}; check it by name" for r in dead]
    first, *others = results.values()
    return [replace(first, notes=(*first.notes, *notes)), *others]


def _goes_by(search: Search, name: str, fault: Fault | None) -> bool:
    if fault:
        return search.name == fault.search
    names = [function.name.split(".") for function in (*search.cycle, *search.roots)]
    return not name or any(name in (".".join(parts), *parts) for parts in names)


def _no_search(place: str, program: Program) -> str:
    if program.searches:
        return f"{place} no longer has the search that this fault was found in"
    return (
        f"{place} has no search: no function in it loops over calls to itself and compares what "
        "they return. A solver for any game is `solve(game, state)`, or is named as FILE:NAME"
    )


def _check(
    label: str, program: Program, search: Search, settings: Settings, progress: Progress
) -> CheckResult:
    share = max(min(1, _AT_ONCE / len(program.searches)), 0.4)
    request = Request(program.searches.index(search), settings, share)
    judgement = with_proof(program, search, judgement_of(program, request, progress), settings)
    parts = dict(judgement.parts)
    result = CheckResult(
        target=label,
        verdict="fail",
        required=settings.require,
        contract=f"a whole program; {judgement.how}",
        notes=(*judgement.notes, *_unused(settings)),
        parts=parts,
    )
    if judgement.failed:
        progress("confirming the fault in a fresh process")
        again = judgement_of(
            program, msgspec.structs.replace(request, until=judgement.failed), progress
        )
        if not again.parts[judgement.failed].fault:
            raise UsageError("it does not do the same on every run, so no verdict would be a fact")
        parts |= {
            name: _from_here(verdict, program, search, settings) for name, verdict in parts.items()
        }
        fault = parts[judgement.failed].fault
        assert fault
        result = replace(result, work=judgement.work + again.work)
        return replace(result, parts=parts, fault=fault, source=(fault.file, fault.line), notes=())
    if not parts["search"].level:
        raise UsageError(f"{parts['search'].words}, so there is no verdict")
    level = min((part.level for part in parts.values() if part.level), key=LEVELS.index)
    shown = f"no fault in {count(judgement.positions, 'position')} of its own game"
    evidence = f"{level}: {shown} (seed {settings.seed})"
    return replace(result, verdict="pass", level=level, evidence=(evidence,))


def judgement_of(program: Program, request: Request, progress: Progress) -> Judgement:
    settings = request.settings
    seconds = _SECONDS * max(1, settings.games / Settings().games)
    reply = run_in_copy(
        program,
        "plyproof.programs.run:judge",
        msgspec.to_builtins(request),
        memory=settings.memory,
        seconds=seconds,
        progress=progress,
    )
    return checked(reply, Judgement, "the program broke its checker's reply: ")


def _unused(settings: Settings) -> list[str]:
    unused = {name: value for name, value in settings.changes().items() if name in _OF_SOLVERS}
    flags = " ".join(as_flags(unused))
    return [f"{flags} has no meaning for a program on its own game"] if unused else []


def _label(place: str, program: Program, search: Search) -> str:
    if len(program.searches) == 1:
        return place
    function = search.cycle[0]
    return f"{_path(program, function.file) if os.path.isdir(place) else place}:{function.name}"


def _path(program: Program, file: str) -> str:
    """As the user would type it."""
    path = program.folder / file
    return min(os.path.relpath(path), str(path), key=len)


def _from_here(
    verdict: PartVerdict, program: Program, search: Search, settings: Settings
) -> PartVerdict:
    if not (fault := verdict.fault):
        return verdict
    file, options = _path(program, fault.file), settings.changes()
    found: Fault = msgspec.structs.replace(
        fault,
        file=file,
        place=file + fault.place.removeprefix(fault.file),
        search=search.name,
        options={
            name: options[name] for name in ("seed", "games", "call", "distance") if name in options
        },
    )
    return PartVerdict(verdict.words, fault=found)
