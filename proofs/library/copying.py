"""Copies. The game and its objects are taken to equal their copies, and the proof says so."""

from types import FunctionType

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.library import runs
from plyproof.proofs.library.players import GAME
from plyproof.proofs.library.primitives import Primitive
from plyproof.proofs.library.sequences import List
from plyproof.proofs.library.tables import Dict
from plyproof.proofs.symbols.comparing import is_token
from plyproof.proofs.symbols.paths import HOME, Path
from plyproof.proofs.symbols.stock import is_plainly_copied
from plyproof.proofs.symbols.values import NONE, Const, Record, Ref, Site, Value, describe

# The models that hold all of their items themselves.
_WHOLE = (tuple, List, runs.Display, runs.Moves, runs.Permuted, runs.SomeMoves)


@Primitive
def game_copy(path: Path, original: Value) -> Value:
    if not (is_token(original) or original == Const(GAME)):
        raise unmodelled("copy() of anything but a list, a dict, a tuple or a plain instance")
    path.translation.system.copies_states = True
    return original


@Primitive
def deep_copy(path: Path, original: Value) -> Value:
    copies: dict[Value, Ref] = {}

    def copied(value: Value) -> Value:
        if is_token(value) or value == Const(GAME):
            game_copy.run(path, value)
        elif isinstance(value, Ref):
            if value not in copies:
                copies[value] = twin = path.allocate(Record(tuple))
                contents = copied(path.contents(value))
                assert isinstance(contents, Record)
                path.heap[twin.address] = contents._replace(frozen=False)
            return copies[value]
        elif isinstance(value, Record) and _is_copied_by_parts(value):
            return value._replace(items=tuple(map(copied, value.items)))
        elif isinstance(value, Record) or (isinstance(value, Const) and not _is_atom(value)):
            raise unmodelled(f"deepcopy() of {describe(value)}")
        return value

    return copied(original)


def _is_copied_by_parts(whole: Record) -> bool:
    kind = whole.kind
    if HOME in whole.names or whole.frozen:  # two of these may be one object
        return False
    if kind is Dict:
        return "_displayed" in whole.names
    return kind in _WHOLE or (isinstance(kind, type) and is_plainly_copied(kind))


def _is_atom(value: Const) -> bool:
    return value == NONE or type(value.obj) in (bool, int, str, Site, FunctionType)
