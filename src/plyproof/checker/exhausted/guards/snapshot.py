"""Puts back what a solver held before its first call, so that every run can be a first call."""

from collections import deque
from collections.abc import Iterator, Set
from contextlib import contextmanager
from itertools import chain
from operator import is_
from types import CellType, FunctionType, ModuleType
from typing import Any

from plyproof.checker.exhausted.guards.leftovers import parts_of, slots_of
from plyproof.core.sources import is_users

_HOLDERS = (dict, list, set, deque, type, CellType)


class ReachableState:
    """The contents of each container, class and object that the solver can reach."""

    def __init__(self, solver: object) -> None:
        self.namespaces: dict[str, dict[str, Any]] = {}  # the globals of the user's files
        self._saved = [(holder, _contents(holder)) for holder in self._holders(solver)]

    def has_changed(self, apart_from: Set[str]) -> bool:
        """`apart_from` names globals that do not count."""
        for holder, old in self._saved:
            now = _contents(holder)
            if any(holder is names for names in self.namespaces.values()):
                now |= {name: old[name] for name in apart_from if name in old}
            if not _same(now, old):
                return True
        return False

    def restore(self) -> None:
        for holder, old in self._saved:
            _refill(holder, old)

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Afterwards the solver holds what it holds now, whatever was restored in between."""
        present = [(holder, _contents(holder)) for holder, _ in self._saved]
        try:
            yield
        finally:
            for holder, contents in present:
                _refill(holder, contents)

    def _holders(self, solver: object) -> Iterator[Any]:
        """An adapter's own objects are passed through, and left alone."""
        pending, seen = [(solver, True)], dict[int, object]()
        for thing, is_theirs in pending:
            if isinstance(thing, str | int | float) or id(thing) in seen:
                continue
            seen[id(thing)] = thing
            if isinstance(thing, ModuleType):
                if is_users(file := vars(thing).get("__file__")):
                    self.namespaces[str(file)] = vars(thing)
                    pending.append((vars(thing), True))
                continue
            kind = thing if isinstance(thing, type | FunctionType) else type(thing)
            home = str(kind.__module__).partition(".")[0]
            is_theirs = is_theirs if home in ("builtins", "collections") else home != "plyproof"
            inner = list(thing) if isinstance(thing, tuple) else parts_of(thing)
            if isinstance(thing, FunctionType):
                inner = inner or [thing.__closure__]
                if is_users(file := thing.__code__.co_filename) or (thing is solver and is_theirs):
                    self.namespaces[file] = thing.__globals__
                    inner.append(thing.__globals__)
            if isinstance(thing, dict):
                inner = [part for name, part in thing.items() if name != "__builtins__"]
            if inner is None:
                continue
            if not isinstance(thing, type):
                inner += [getattr(thing, "__dict__", None), type(thing)]
            pending += [(part, is_theirs) for part in inner]
            if is_theirs and (isinstance(thing, _HOLDERS) or slots_of(thing)):
                yield thing


def _contents(holder: Any) -> Any:
    """A list, or a dictionary of entries or attributes."""
    if isinstance(holder, dict):
        return dict(holder)
    if isinstance(holder, list | set | deque):
        return list(holder)
    if isinstance(holder, type):
        return {name: part for name, part in vars(holder).items() if name != "__slotnames__"}
    if isinstance(holder, CellType):
        return {} if holder == CellType() else {"cell_contents": holder.cell_contents}
    return {name: getattr(holder, name) for name in slots_of(holder) if hasattr(holder, name)}


def _same(now: Any, old: Any) -> bool:
    """By identity, as a comparison of leftover symbols would branch."""
    if len(now) != len(old):
        return False
    if isinstance(old, dict):
        now, old = chain(now, now.values()), chain(old, old.values())
    return all(map(is_, now, old))


def _refill(holder: Any, contents: Any) -> None:
    now = _contents(holder)
    if _same(now, contents):
        return
    if isinstance(holder, dict | set):
        holder.clear()
        holder.update(contents)
    elif isinstance(holder, list | deque):
        holder.clear()
        holder.extend(contents)
    else:
        for name in now.keys() - contents.keys():
            delattr(holder, name)
        for name, part in contents.items():
            if name not in now or now[name] is not part:
                object_or_class = type if isinstance(holder, type) else object
                object_or_class.__setattr__(holder, name, part)
