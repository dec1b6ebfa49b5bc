"""The translation's heuristics. They only propose: any answer of theirs gives sound clauses."""

from collections.abc import Sequence, Set

from plyproof.proofs.library.certainties import CERTAINTIES
from plyproof.proofs.library.trees import is_opening
from plyproof.proofs.source import ir
from plyproof.proofs.symbols.paths import Path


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
    draws = isinstance(head, ir.Advance) and is_opening(path, frame.locals[head.generator])
    return not (frame.resumed or draws)


def may_count_up(label: str, quantities: Set[str]) -> bool:
    """Whether a parameter is worth trying as the reason that a recursion ends."""
    return label == "start" or label in quantities  # a list's tail has a start
