"""Has the search of a whole program proved, in a process that never holds the program's code."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from plyproof.core.errors import UsageError
from plyproof.core.parts import PartVerdict
from plyproof.core.settings import Settings
from plyproof.core.text import printable
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.tasks import TaskProcess
from plyproof.programs.erasing.messages import Observations, Obstacle, SearchProof
from plyproof.programs.finding import Program, Search
from plyproof.programs.request import Judgement

_HANG_SECONDS = 600  # the prover bounds its own work, so this only guards against a hang


def with_proof(
    program: Program, search: Search, judgement: Judgement, settings: Settings
) -> Judgement:
    """With its search proved, or with a note that says why not."""
    if not judgement.for_proof:
        return judgement
    found = attempt(program, search, judgement.for_proof, settings)
    if isinstance(found, Obstacle):
        note = f"its search is not proved: {why_not(program, found)}"
        return replace(judgement, notes=(*judgement.notes, note))
    proved = PartVerdict(claim(search, found), "proved")
    return replace(judgement, parts=judgement.parts | {"search": proved})


def attempt(
    program: Program, search: Search, observed: Observations | Obstacle, settings: Settings
) -> SearchProof | Obstacle:
    if isinstance(observed, Obstacle):
        return observed
    task = partial(_prove, program, search, observed, settings.require == "proved")
    try:
        with TaskProcess() as prover:
            return prover.call(task, _HANG_SECONDS)
    except (ProcessLost, UsageError) as error:
        home = search.cycle[0]
        return Obstacle(home.file, home.line, f"stopped the prover. {error}")


def claim(search: Search, proof: SearchProof) -> str:
    *premises, last = proof.premises
    return (
        f"{search.name} returns the minimax value for any rules in which {', '.join(premises)}, "
        f"and {last}"
    )


def why_not(program: Program, obstacle: Obstacle) -> str:
    place = (
        program.place(obstacle.file, obstacle.line) if obstacle.file in program.modules else "it"
    )
    return printable(f"{place} {obstacle.reason}", 500)


def _prove(*arguments: Any) -> SearchProof | Obstacle:
    from plyproof.programs.erasing.proving import prove_search  # only that process loads z3

    return prove_search(*arguments)
