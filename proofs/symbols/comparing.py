"""Python's `==`, `is` and `<`. States and moves may be any hashable objects but None."""

from enum import Enum
from typing import Any

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.logic.terms import FALSE, TRUE, Term, and_, boolean, eq, le, lt, not_, or_
from plyproof.proofs.symbols.numbers import as_number, operands
from plyproof.proofs.symbols.paths import HOME, Path
from plyproof.proofs.symbols.stock import goes_by_identity
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Form,
    Record,
    Ref,
    Symbol,
    Value,
    condition,
    describe,
    sort_of,
    tuple_items,
)

UNORDERED = "may compare states, or a move with what is no move; give max, min or sort a key"


def is_token(value: Value) -> bool:
    """Whether it is the game's own object, of which nothing is known but what it equals."""
    return sort_of(value) in ("State", "Move")


def _is_sentinel(value: Value) -> bool:
    return value == NONE or (isinstance(value, Const) and type(value.obj) is object)


def is_plain_data(value: Value) -> bool:
    """Whether it is hashable, and `==` on it runs no code of the solver's."""
    if (items := tuple_items(value)) is not None:
        return all(map(is_plain_data, items))
    if isinstance(value, Const):
        kind: Any = type(value.obj)
        plain = value == NONE or kind in (bool, int, str) or issubclass(kind, Enum)
        return plain or goes_by_identity(kind)
    return isinstance(value, Symbol)


def equal(path: Path, left: Value, right: Value) -> Term:
    if not (is_plain_data(left) and is_plain_data(right)):
        culprit = path.contents(right if is_plain_data(left) else left)
        raise unmodelled(f"== on {describe(culprit)}")
    if _is_sentinel(left) or _is_sentinel(right):
        return boolean(left == right)
    if isinstance(left, Symbol) and isinstance(right, Symbol) and left.kind == right.kind:
        return eq(left.term, right.term)
    if sort_of(left) == sort_of(right) == "State":
        return FALSE  # different players move
    if is_token(left) or is_token(right):
        return path.fresh("bool").term
    if as_number(left) and as_number(right):
        a, b = operands(path, left, right)
        return eq(a.term, b.term)
    if isinstance(left, Record) and isinstance(right, Record):
        pairs = zip(left.items, right.items, strict=False)
        return and_(boolean(len(left.items) == len(right.items)), *(equal(path, *p) for p in pairs))
    return boolean(isinstance(left, Const) and isinstance(right, Const) and left.obj == right.obj)


def identical(path: Path, left: Value, right: Value) -> Term:
    if _is_sentinel(left) or _is_sentinel(right):
        return boolean(left == right)
    if is_token(left) or is_token(right):
        return and_(equal(path, left, right), path.fresh("bool").term)
    for one, other in ((left, right), (right, left)):
        if isinstance(one, Const) and type(one.obj) not in (int, str):
            if sort_of(other) == "Bool" and isinstance(one.obj, bool):
                return condition(other) if one.obj else not_(condition(other))
            if isinstance(other, Const):
                return boolean(one == other)
    records = [path.heap[side.address] for side in (left, right) if isinstance(side, Ref)]
    if len(records) == 2 and (left == right or all(map(_is_unique, records))):
        return boolean(left == right)
    raise unmodelled(f"`is` on {describe(path.contents(left))}", "compare with ==")


def _is_unique(contents: Record) -> bool:
    """Whether no other record stands for this object. `tuple(t)` is `t`, but its model is new."""
    kind = contents.kind
    is_shared = kind is Form.GENERATOR or (isinstance(kind, type) and "_shared" in vars(kind))
    return not (contents.frozen or is_shared or HOME in contents.names)


def precedes(path: Path, left: Value, right: Value, strict: bool, asked: Term = TRUE) -> Term:
    """`<` or `<=`. Tuples compare their later items only when `asked`, by a tie before them."""
    lefts, rights = tuple_items(left), tuple_items(right)
    if lefts is None or rights is None:
        if sort_of(left) == sort_of(right) == "Move":
            path.translation.system.orders_moves = True
            return path.fresh("bool", "earlier").term
        if is_token(left) or is_token(right):
            path.require(not_(asked), UNORDERED)
            return FALSE
        a, b = operands(path, left, right)
        return (lt if strict else le)(a.term, b.term)
    if not lefts or not rights:
        return (lt if strict else le)(len(lefts), len(rights))
    tie = equal(path, lefts[0], rights[0])
    first = precedes(path, lefts[0], rights[0], strict, and_(asked, not_(tie)))
    rest = precedes(
        path, Record(tuple, lefts[1:]), Record(tuple, rights[1:]), strict, and_(asked, tie)
    )
    return or_(and_(not_(tie), first), and_(tie, rest))
