"""Notices when users' code replaces plyproof's own, in the process that the two share."""

import builtins
import sys
from collections.abc import Iterator
from types import FunctionType, ModuleType

from plyproof.core.errors import UsageError

_HARMLESS = {"print", "input", "open", "breakpoint"}  # builtins that no verdict rests on


class OwnCode:
    """The functions, classes and constants of plyproof's modules, and the builtins, as they are."""

    def __init__(self) -> None:
        own = [module for name, module in sys.modules.items() if name.startswith("plyproof.")]
        self._modules = [builtins, *own]
        self._before = dict(self._parts())

    def refuse_changes(self) -> None:
        now = dict(self._parts())
        changed = [name for name, part in self._before.items() if now.get(name) is not part]
        hiding = [n for n in now.keys() - self._before.keys() if _hides_a_builtin(n)]
        if changed or hiding:
            raise UsageError(f"It changes `{min(changed + hiding)}`, which the check relies on.")

    def _parts(self) -> Iterator[tuple[str, object]]:
        for module in self._modules:
            yield from _parts_of(module, module.__name__)


def _parts_of(holder: ModuleType | type, prefix: str) -> Iterator[tuple[str, object]]:
    for name, part in list(vars(holder).items()):
        is_code = callable(part) or hasattr(type(part), "__get__") or type(part) is ModuleType
        if not (is_code or name.isupper()) or (holder is builtins and name in _HARMLESS):
            continue
        yield f"{prefix}.{name}", part
        if type(part) is FunctionType:
            yield f"{prefix}.{name}.__code__", part.__code__
        elif type(part) is dict:
            yield from ((f"{prefix}.{name}[{key!r}]", entry) for key, entry in part.items())
        elif isinstance(part, type) and holder is not builtins and part.__module__ == prefix:
            yield from _parts_of(part, f"{prefix}.{name}")


def _hides_a_builtin(name: str) -> bool:
    module, _, last = name.rpartition(".")
    return module.startswith("plyproof.") and last[0] != "_" and hasattr(builtins, last)
