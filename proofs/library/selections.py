"""`[m for m in moves if m in killers]` and its like, whose results add up to all the moves again.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from collections.abc import Iterator
from typing import Any

from plyproof.proofs.library.primitives import (
    arbitrary,
    assume,
    ghost,
    integer,
    is_a,
    need,
    refuse,
    same,
)
from plyproof.proofs.library.runs import Contents, Display, Permuted, SomeMoves, Without, is_empty
from plyproof.proofs.library.sequences import List, Sequence, collect, display


class Among(Contents):
    """The moves of a state that are also in `chosen`, in the order of either."""

    def __init__(self, state: Any, chosen: Contents, has_repeats: bool) -> None:
        self._state, self._chosen, self._has_repeats = state, chosen, has_repeats
        self._length = arbitrary("int")
        assume(self._length >= 0)

    def _size(self) -> Any:
        return self._length

    def _at(self, index: int) -> Any:
        return _any_move(self._state)

    def _has(self, wanted: Any) -> Any:
        return SomeMoves(self._length)._has(wanted)

    def _shuffled(self) -> Contents:
        return self

    def _holds_only_moves(self) -> bool:
        return True


class Outside(Contents):
    """The moves of a state that are not in `chosen`."""

    def __init__(self, run: Contents, chosen: Contents) -> None:
        self._run, self._chosen = run, chosen

    def _walk(self, cursor: int) -> Iterator[Any]:
        if cursor:
            refuse("a slice of a list that has had a move taken out")
        return (move for move in self._run._walk(0) if not self._chosen._has(move))

    def _any(self) -> Any:
        return self._run._any()

    def _shuffled(self) -> Contents:
        return Outside(Permuted(self._run), self._chosen)

    def _after(self, front: Any) -> Any:
        state = self._run._owner()
        if is_a(front, Among) and same(front._state, state):
            if _are_one(front._chosen, self._chosen) and not front._has_repeats:
                need("moves", "any order")
                return Permuted(self._run)
            if _are_one(front._chosen, self._chosen) or same(front, self._chosen):
                return Covering(Permuted(self._run))
        if is_a(front, Display) and _are_one(front, self._chosen) and front._holds_only_moves():
            _require_legal(state, front._tuple)
            return Covering(Permuted(self._run))
        return None


class Covering(Contents):
    """All the moves of a state, some of them more than once."""

    def __init__(self, run: Contents) -> None:
        self._run = run

    def _size(self) -> Any:
        refuse("the length of a list that may repeat a move")

    def _any(self) -> Any:
        return self._run._any()

    def _walk(self, cursor: int) -> Iterator[Any]:
        if cursor:
            refuse("a slice of a list that may repeat a move")
        cursor = integer(0)
        while cursor < self._run._size() or (cursor > 0 and arbitrary("bool")):
            is_new = cursor < self._run._size() and arbitrary("bool")
            yield self._run._at(cursor) if is_new else _any_move(self._run._owner())
            cursor += 1 if is_new else 0


def _any_move(state: Any) -> Any:
    assume(ghost("legal", state, move := arbitrary("move")))
    return move


def _require_legal(state: Any, moves: tuple[Any, ...]) -> None:
    if moves:
        assert ghost("legal", state, moves[0]), "may put a move that is not legal among the moves"
        _require_legal(state, moves[1:])


def _are_one(one: Any, other: Any) -> Any:
    are_displays = is_a(one, Display) and is_a(other, Display)
    return same(one._tuple, other._tuple) if are_displays else same(one, other)


def _few_moves(source: Any) -> Any:
    """Its contents, if they are a few moves, of any states, and perhaps None."""
    if is_a(source, tuple):
        return Display(source) if _are_moves_or_none(source) else None
    if not (is_a(source, List) or is_a(source, Sequence)):
        return None
    run = source._run
    if is_a(run, Display):
        return run if _are_moves_or_none(run._tuple) else None
    return run if is_a(run, SomeMoves) or is_a(run, Among) or is_empty(run) else None


def _are_moves_or_none(items: tuple[Any, ...]) -> Any:
    fits = not items or items[0] is None or is_a(items[0], "move")
    return fits and (not items or _are_moves_or_none(items[1:]))


def _owner(source: Any) -> Any:
    return source._run._owner() if is_a(source, List) or is_a(source, Sequence) else None


def selected(source: Any, other: Any, test: str) -> List:
    """`[m for m in source if m <test> other]`"""
    state = _owner(source)
    if state is not None and test in ("==", "!=") and (other is None or is_a(other, "move")):
        if test == "!=":
            return List(source._run if other is None else Without(source._run, other))
        # The item is equal to `other`, which is all that is ever known of a move.
        return List(Display((other,))) if other in source else display(())
    if state is not None and test in ("in", "not in") and (few := _few_moves(other)) is not None:
        if is_empty(few):
            return List(few if test == "in" else source._run)
        return List(Among(state, few, False) if test == "in" else Outside(source._run, few))
    if test == "in" and _owner(other) is not None and (few := _few_moves(source)) is not None:
        return List(Among(_owner(other), few, True))
    return collect(item for item in source if _passes(item, other, test))


def _passes(item: Any, other: Any, test: str) -> Any:
    if test in ("in", "not in"):
        return item in other if test == "in" else item not in other
    return item == other if test == "==" else item != other
