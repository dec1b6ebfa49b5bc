"""Times and rates. Each is a float of which only its role is known, so it cannot become a score.

A test of a time may go either way, unless it is a time limit. That is taken not to have expired,
and the proof says so.
"""

from typing import Literal, TypeAlias, cast

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.logic.terms import INF, Term, and_, boolean, eq, lt, not_, or_
from plyproof.proofs.symbols import numbers
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.values import (
    Const,
    Form,
    Record,
    Value,
    condition,
    flag,
    is_text,
    sort_of,
)

# An "amount" is above zero, and owes nothing to a clock.
Role: TypeAlias = Literal["instant", "deadline", "elapsed", "left", "amount", "zero", "any"]
_RESULTS: dict[tuple[Role, str, Role], Role] = {
    ("instant", "-", "instant"): "elapsed",
    ("instant", "+", "amount"): "deadline",
    ("amount", "+", "instant"): "deadline",
    ("deadline", "-", "instant"): "left",
    ("amount", "-", "elapsed"): "left",
    **{(role, "*", "amount"): role for role in ("elapsed", "left", "amount")},
    **{("amount", "*", role): role for role in ("elapsed", "left")},
}
# While a limit has not expired, the first is less than the second.
_IN_TIME = {("instant", "deadline"), ("elapsed", "amount"), ("zero", "left")}


def seconds(role: Role, *known: Value) -> Value:
    """An instant or a deadline also has the name of its clock. Any other may have its truth."""
    return Record(Form.SECONDS, (Const(role), *known))


def unknown(path: Path, role: Role = "any") -> Value:
    return seconds(role, path.fresh("bool", "nonzero"))


def _clocks(*values: Value) -> set[Value]:
    parts = (part for value in values if isinstance(value, Record) for part in value.items[1:])
    return set(filter(is_text, parts))


def is_nonzero(path: Path, value: Value) -> Term:
    if not is_seconds(value):
        return not_(eq(numbers.number(value).term, 0))
    last = cast(Record, value).items[-1]
    return condition(path.fresh("bool", "nonzero") if is_text(last) else last)


def larger(path: Path, left: Value, right: Value) -> Value:
    """As `max(elapsed, 1e-9)` keeps a divisor from zero."""
    return seconds("any", Const(True)) if FRACTION in (left, right) else unknown(path)


FRACTION = seconds("amount", Const(True))  # a constant


def is_seconds(value: Value) -> bool:
    return isinstance(value, Record) and value.kind is Form.SECONDS


def _role(value: Value) -> Role:
    if is_seconds(value):
        return cast(Role, cast(Const, cast(Record, value).items[0]).obj)
    term = numbers.number(value).term
    if isinstance(term, int):
        return "amount" if term > 0 else "zero" if term == 0 else "any"
    return "amount"  # where that matters, it has to be shown


def _require_amounts(path: Path, *values: Value) -> None:
    for value in values:
        if not is_seconds(value) and _role(value) == "amount":
            path.require(lt(0, numbers.number(value).term), "may set a time limit of zero or less")


def _is_known(value: Value) -> bool:
    return is_seconds(value) or isinstance(term := numbers.number(value).term, int) or term == INF


def combine(path: Path, left: Value, sign: str, right: Value) -> Value:
    """`+`, `-` or `*`. On floats, none of them raises."""
    roles = _role(left), _role(right)
    if {*roles} == {"amount"} and not (sign == "*" and _is_known(left) and _is_known(right)):
        raise unmodelled("arithmetic with a fraction")
    for value in (left, right):
        if not is_seconds(value):
            numbers.require_fit(path, numbers.fits_float(numbers.number(value).term))
    role, clocks = _RESULTS.get((roles[0], sign, roles[1])), _clocks(left, right)
    if not role or len(clocks) > 1:
        return unknown(path)
    _require_amounts(path, left, right)
    return seconds(role, *clocks) if role == "deadline" else unknown(path, role)


def divide(path: Path, left: Value, right: Value) -> Value:
    divisor = None if is_seconds(right) else numbers.number(right).term
    if is_seconds(left) and isinstance(divisor, int) and divisor > 0:
        return combine(path, left, "*", right)
    for number in (numbers.number(value) for value in (left, right) if not is_seconds(value)):
        if sort_of(number) != "Int":
            raise unmodelled("`/` on a payoff that may not be whole")
        numbers.require_fit(path, numbers.fits_float(number.term))
    path.require(is_nonzero(path, right), "may divide by zero")
    return unknown(path)


def precedes(path: Path, left: Value, right: Value, strict: bool) -> Value:
    roles = _role(left), _role(right)
    if {*roles} == {"amount"}:
        raise unmodelled("a comparison with a fraction")
    if path.in_model or len(_clocks(left, right)) > 1 or not {roles, roles[::-1]} & _IN_TIME:
        sooner = path.fresh("bool", "sooner").term
        if "zero" not in roles:
            return flag(sooner)
        differ = is_nonzero(path, right if roles[0] == "zero" else left)
        return flag(and_(differ, sooner) if strict else or_(not_(differ), sooner))
    _require_amounts(path, left, right)
    path.translation.system.time_limits.add(path.place)
    return flag(boolean(roles in _IN_TIME))
