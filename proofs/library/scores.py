"""A dict with a score for each move of a state.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from collections.abc import Iterator
from typing import Any

from plyproof.proofs.library.primitives import arbitrary, assume, integer, is_a, refuse
from plyproof.proofs.library.runs import Column, Moves
from plyproof.proofs.library.sequences import Borrowed, List, Sequence, View, collect, run_of
from plyproof.proofs.library.storing import context

_NOT_MOVES = "a dict that is filled from anything but a list of moves"


class Scores:
    """`{move: ... for move in moves}`, which cannot be changed."""

    def __init__(self, moves: Sequence, scores: Sequence) -> None:
        self._moves, self._scores = moves._run, scores._run

    def __iter__(self) -> Any:
        return self._moves._walk(0)

    def __len__(self) -> Any:
        return self._moves._size()

    def __bool__(self) -> Any:
        return len(self) > 0

    def __contains__(self, move: Any) -> Any:
        return self._moves._has(move)

    def __getitem__(self, move: Any, /) -> Any:
        found = is_a(move, "move") and move in self
        assert found, "may raise KeyError"
        return self._scores._at(self._moves._index_of(move))

    def get(self, move: Any, default: Any = None, /) -> Any:
        return self[move] if move in self else default  # noqa: SIM401

    def keys(self) -> "Shown":
        return Shown(self, 0)

    def values(self) -> "Shown":
        return Shown(self, 1)

    def items(self) -> "Shown":
        return Shown(self, None)


def distinct_moves(source: Any) -> Sequence:
    if not (is_a(source, View) or is_a(source, List)):
        refuse(_NOT_MOVES)
    run = run_of(source)
    if run._owner() is None:
        refuse(_NOT_MOVES)
    return Borrowed(source._source if is_a(source, View) else source, run)


def from_pairs(source: Any) -> Scores:
    """The keys have to be shown to be a state's moves, in order."""
    states, pairs = context("State"), collect((move, score) for move, score in source)._run
    if not states:
        refuse(_NOT_MOVES)
    moves = Moves(states[0])
    if pairs._size() != moves._size():
        refuse(_NOT_MOVES)
    if arbitrary("bool"):
        assume(0 <= (index := arbitrary("int")) < moves._size())
        if not is_a(key := pairs._at(index)[0], "move") or key != moves._at(index):
            refuse(_NOT_MOVES)
        assume(False)
    return Scores(Sequence(moves), Sequence(Column(pairs, 1)))


def dict_comprehension(pairs: Any, source: Any) -> Scores:
    moves = distinct_moves(source)
    return Scores(moves, collect(pair[1] for pair in pairs(iter(moves))))


class Shown:
    """The keys, values or items of `Scores`."""

    def __init__(self, scores: Scores, part: int | None) -> None:
        self._of, self._part = scores, part

    def __iter__(self) -> Iterator[Any]:
        cursor = integer(0)
        while cursor < len(self._of):
            pair = self._of._moves._at(cursor), self._of._scores._at(cursor)
            yield pair if self._part is None else pair[self._part]
            cursor += 1
