"""Lists that recursive calls share.

Of a history, a call sees at most the top, and it must leave the stack as high as it found it.

A loop over an explicit stack of frames is read as the recursion that it stands for. A lap that
leaves a new frame on top calls the loop itself, which sees only that frame, and returns at the
`pop()` that takes it off. The rest of that lap runs in the caller.
"""

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.library.runs import Built, Buried, Callers, Filling, Stacked, Unread
from plyproof.proofs.library.sequences import List
from plyproof.proofs.source.ir import Label
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.shapes import Abstraction, reachable
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Descend,
    Record,
    Ref,
    Symbol,
    Value,
    record,
    sort_of,
    tuple_of,
)


def share_lists(path: Path, arguments: Value) -> None:
    """Forgets the items of a list that no call reads. One with slots may be set in any order."""
    findings = path.translation.findings
    for address in reachable(path, arguments):
        kind = path.class_of(run := _run(whole := path.heap[address]))
        if kind is Filling:
            findings.need(path.fields(path.fields(run)["_done"])["_site"], "slots")
        if kind is Built and not findings.needed(site := path.fields(run)["_site"], "items"):
            unread = path.allocate(Record(Unread, (site,), ("_site",)))
            path.heap[address] = whole.having("_run", unread)._replace(frozen=whole.frozen)
            if Abstraction(path, tuple_of(arguments)).state is None:  # only the list knew it
                findings.need(site, "items")


def bury(path: Path) -> dict[int, Value]:
    """Gives every level of a recursion one shape. Returns what is hidden, by address."""
    hidden = {}
    for address, whole in list(path.heap.items()):
        if path.class_of(run := _run(whole)) is Stacked:
            hidden[address] = path.fields(run)["_below"] if _shows_top(path) else run
            _set_bottom(path, address, path.allocate(Record(Buried)))
    return hidden


def dig_up(path: Path, hidden: dict[int, Value]) -> None:
    for address, bottom in hidden.items():
        run = _run(path.heap[address])
        if (
            path.class_of(path.fields(run).get("_below", NONE) if _shows_top(path) else run)
            is not Buried
        ):
            raise unmodelled("a stack that a recursive call does not leave as it found it")
        _set_bottom(path, address, bottom)


def _run(whole: Record) -> Value:
    return whole.fields.get("_run", NONE) if whole.kind is List else NONE


def _shows_top(path: Path) -> bool:
    return path.translation.findings.needed(Const("stacks"), "top")


def _set_bottom(path: Path, address: int, bottom: Value) -> None:
    whole = path.heap[address]
    if _shows_top(path):
        top = path.fields(_run(whole))["_top"]
        bottom = path.allocate(Record(Stacked, (bottom, top), ("_below", "_top")))
    path.heap[address] = whole.having("_run", bottom)._replace(frozen=whole.frozen)


def descend(path: Path, stack: Value, loop: tuple[Label, str]) -> Descend | None:
    below = path.fields(path.fields(stack).get("_run", NONE)).get("_below", NONE)
    if isinstance(stack, Ref) and path.class_of(stack) is List and path.class_of(below) is Stacked:
        return Descend(stack, loop[0].position, loop[1])
    return None


def hide_callers(path: Path, stack: Ref) -> tuple[Value, Value]:
    """Returns the top frame's state, and what was under it."""
    run = path.fields(path.fields(stack)["_run"])
    callers = path.allocate(Record(Callers))
    path.set_field(stack, "_run", path.allocate(record(Stacked, run | {"_below": callers})))
    top = Abstraction(path, tuple_of(run["_top"]))
    kinds = (column.kind for column in top.shape.columns if sort_of(column) == "State")
    path.translation.system.has_frames = True
    return NONE if top.state is None else Symbol(next(kinds), top.state), run["_below"]
