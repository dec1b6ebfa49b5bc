"""The translation's heuristics. They only propose: any answer of theirs gives sound clauses."""

from collections.abc import Sequence, Set

from plyproof.proofs.library.certainties import CERTAINTIES
from plyproof.proofs.source import ir
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.values import NONE, Form, Record, Ref, Value, tuple_items

_UNROLLED = 2


def also_summarised(cycle: Sequence[ir.Code]) -> set[ir.Code]:
    """The functions of a recursion that get a relation too, or else their loops would nest."""
    loopers = {code for code in cycle if _is_plain_loop(code)}
    return loopers if len(loopers) > 1 else set()


def _is_plain_loop(code: ir.Code) -> bool:
    loops = any(isinstance(instruction, ir.Advance) for instruction in code.instructions)
    return loops and not code.is_model and not code.is_generator


def forgotten(cut: str, is_outermost: bool) -> tuple[str, ...]:
    """What to forget of the tables. Fewer facts, fewer shapes."""
    kept = {"call": ["_blank"], "return": ["_last"], "loop": ["_blank", "_last"]}[cut]
    return tuple(name for name in CERTAINTIES if not (is_outermost and name in kept))


def cuts_on_entry(path: Path) -> bool:
    """Whether to cut before a loop's first lap, where many paths are likely to meet."""
    return path.has_recalled


def cuts_lap(path: Path, head: ir.Instruction) -> bool:
    """A lap that has yielded need not be cut, as whatever took the item is in a loop too."""
    frame = path.frames[-1]
    if frame.code.is_model and frame.code.name == "_opened":
        return True
    if frame.resumed or not isinstance(head, ir.Advance):
        return not frame.resumed
    sources = _suspended(path, frame.locals[head.generator])
    names = {source.kind.code.name if source.kind.code.is_model else "" for source in sources}
    if "walk_tuple" in names and names <= {"walk_tuple", "_each"}:  # a few killer moves, say
        rests = (tuple_items(source.fields.get("items", NONE)) or () for source in sources)
        return max(map(len, rests)) > _UNROLLED
    return "_opened" not in names  # a loop that opens nodes is best cut between two of them


def _suspended(path: Path, generator: Value) -> list[Record]:
    """The frames of the generator, and of those that it draws on."""
    whole = path.heap[generator.address] if isinstance(generator, Ref) else None
    if not whole or whole.kind is not Form.GENERATOR:
        return []
    frames = [frame for frame in whole.items if isinstance(frame, Record)]
    inner = (part for frame in frames for part in frame.items if part != generator)
    return frames + [frame for part in inner for frame in _suspended(path, part)]


def may_count_up(label: str, quantities: Set[str]) -> bool:
    """Whether a parameter is worth trying as the reason that a recursion ends."""
    return label == "start" or label in quantities  # a list's tail has a start
