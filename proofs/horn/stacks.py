"""Lists that recursive calls share.

Of a history, a call sees at most the top, and it must leave the stack as high as it found it.
"""

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.library.runs import Built, Buried, Filling, Stacked, Unread
from plyproof.proofs.library.sequences import List
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.shapes import Abstraction, reachable
from plyproof.proofs.symbols.values import NONE, Const, Record, Value, tuple_of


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
