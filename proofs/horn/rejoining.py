"""A statement that only changes hints, such as killer moves, is left off the path.

Every way through it is still followed, so its goals and its stores are among the clauses. But
where a way ends with all else as it was, the path goes on as from the start, and only once. To
know less is always sound.
"""

from plyproof.proofs.library.certainties import CERTAINTIES, is_table
from plyproof.proofs.library.sequences import List
from plyproof.proofs.symbols.paths import EDITED, HOME, STALE, DeadEnd, Mark, Path
from plyproof.proofs.symbols.values import Const, Publish, Record, record


def mark(path: Path, statement: int) -> None:
    path.marks = {**path.marks, (len(path.frames), statement): Mark(path.fork())}


def publish(path: Path, statement: int) -> Publish | None:
    """The edits to lists in tables are stored first, as the path will not keep them."""
    return Publish() if _changed_only_hints(path, statement) else None


def rejoin(path: Path, statement: int) -> None:
    if not (found := _changed_only_hints(path, statement)):
        return
    assert not any(EDITED in whole.names for whole in path.heap.values())
    path.end_detour()
    if found.is_taken:
        raise DeadEnd
    found.is_taken, frames, start = True, path.frames, found.start
    vars(path).update(vars(start), frames=frames, variables=path.variables, hints=path.hints)
    path.heap = {address: _without_hints(path, whole) for address, whole in start.heap.items()}


def _changed_only_hints(path: Path, statement: int) -> Mark | None:
    found = path.marks.get((len(path.frames), statement))
    if not found or path.hints == found.start.hints or path.trial:
        return None
    start = found.start
    live = path.frames[-1].live_locals()
    is_same = (
        all(atom.relation.kind == "table" for atom in path.atoms[len(start.atoms) :])
        and live.items() <= start.frames[-1].locals.items()
        and all(
            _without_hints(path, path.heap[address]) == _without_hints(path, before)
            for address, before in start.heap.items()
        )
        and all(whole.kind is List for whole in path.heap.values() if HOME in whole.names)
    )
    return found if is_same else None


def _without_hints(path: Path, whole: Record) -> Record:
    if whole.kind is List and HOME in whole.names:
        return record(List, {HOME: whole.fields[HOME], STALE: Const(True)})
    if is_table(whole) and (whole.fields.get("_site"), "hints") in path.translation.habits:
        return whole.without(*CERTAINTIES)
    return whole
