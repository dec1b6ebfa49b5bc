"""A number that stands for many: a linear sum of variables, which branches when compared.

It does exactly what the plain number would do, or else gives up. There is no third way.
"""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from numbers import Number
from typing import Any

from plyproof.exhausting.linear import Exact, Terms, added, scaled
from plyproof.exhausting.paths import KEEPS_STATE, Paths
from plyproof.exhausting.regions import Question, question

_FEW = 100  # so many values can be tried one by one
_FLOAT_DIGITS = 2**53


class Symbol:
    """`kind` is the type of the plain number: int, float or Fraction."""

    __slots__ = ("_constant", "_kind", "_paths", "_terms")

    def __init__(self, paths: Paths, terms: Terms, constant: Exact, kind: type) -> None:
        self._paths, self._terms, self._constant, self._kind = paths, terms, constant, kind

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """What `isinstance` falls back on."""
        return self._kind

    def __lt__(self, other: Any) -> Any:
        return self._compare(other, operator.lt, strict=True, expected=True)

    def __le__(self, other: Any) -> Any:
        return self._compare(other, operator.le, strict=False, expected=True)

    def __gt__(self, other: Any) -> Any:
        return self._compare(other, operator.gt, strict=False, expected=False)

    def __ge__(self, other: Any) -> Any:
        return self._compare(other, operator.ge, strict=True, expected=False)

    def __eq__(self, other: Any) -> Any:
        if type(other) in _NUMBERS:
            return self <= other and self >= other
        return self._with_stranger(other, operator.eq)

    def __bool__(self) -> bool:
        return not self == 0  # noqa: SIM201

    def __neg__(self) -> "Symbol":
        return Symbol(self._paths, scaled(self._terms, -1), -self._constant, self._kind)

    def __pos__(self) -> "Symbol":
        return self

    def __abs__(self) -> "Symbol":
        return -self if self < 0 else self

    def __add__(self, other: Any) -> Any:
        if type(other) is float and not math.isfinite(other):
            return other
        if type(other) not in _NUMBERS:
            return self._with_stranger(other, operator.add)
        terms, constant, kind = self._parts(other)
        terms = added(self._terms, terms) if terms else self._terms
        total = self._result(terms, self._constant + constant, other, kind)
        return self._plain(_ROUNDS) + other if total is None else total

    def __sub__(self, other: Any) -> Any:
        if type(other) not in _NUMBERS:
            return self._with_stranger(other, operator.sub)
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        if type(other) not in _NUMBERS:
            return self._with_stranger(other, _reflected(operator.sub))
        return -self + other

    def __mul__(self, other: Any) -> Any:
        if type(other) is int and other in (1, -1):
            return self if other == 1 else -self
        if type(other) not in _NUMBERS:
            return self._with_stranger(other, operator.mul)
        if type(other) is Symbol or not math.isfinite(other):
            return self._plain("does non-linear arithmetic on") * other
        _, by, kind = self._parts(other)
        product = self._result(scaled(self._terms, by), self._constant * by, other, kind)
        return self._plain(_ROUNDS) * other if product is None else product

    def __truediv__(self, other: Any) -> Any:
        if type(other) in (int, float, Fraction) and other and math.isfinite(other):
            by = 1 / Fraction(other)
            if Fraction in (kinds := (self._kind, type(other))) and float not in kinds:
                return self * by
            if float(by) == by and float(other) == other:
                return self * float(by)
        return self._plain(_ROUNDS) / other

    __radd__, __rmul__ = __add__, __mul__

    def __hash__(self) -> int:
        if self._paths.trusted:  # the judge's sets may hold one value twice
            return hash((self._terms, self._constant))
        return hash(self._plain("hashes"))

    def __getattr__(self, name: str) -> Any:
        if not hasattr(self._kind, name):
            raise AttributeError(name)
        return getattr(self._plain(f"uses `{name}` of"), name)

    def __deepcopy__(self, memo: object = None) -> "Symbol":
        return self

    __copy__ = __deepcopy__

    def _compare(
        self, other: Any, compare: Callable[[Any, Any], Any], strict: bool, expected: bool
    ) -> Any:
        """Whether `self < other`, or else `self <= other`, is as expected."""
        if type(other) is float and not math.isfinite(other):
            return compare(0, other)
        if type(other) not in _NUMBERS:
            return self._with_stranger(other, compare)
        return self._paths.decide(self._below(other, strict)) is expected

    def _with_stranger(self, other: Any, operation: Callable[[Any, Any], Any]) -> Any:
        """Like a plain number, it leaves whatever is not a number to that object's methods."""
        if not isinstance(other, Number):
            return NotImplemented
        return operation(self._plain(f"mixes {type(other).__name__} numbers with"), other)

    def _below(self, other: Any, strict: bool) -> Question | bool:
        terms, constant, _ = self._parts(other)
        whole = self._paths.region.whole
        return question(self._terms, terms, constant - self._constant, strict, whole)

    def _parts(self, number: Any) -> tuple[Terms, Exact, type]:
        if type(number) is Symbol:
            if number._paths is not self._paths:
                self._paths.escape(KEEPS_STATE)
            return number._terms, number._constant, number._kind
        if type(number) is float:
            return (), int(number) if number.is_integer() else Fraction(number), float
        return (), number, type(number)

    def _result(self, terms: Terms, constant: Exact, other: Any, other_kind: type) -> Any:
        """What an operation with `other` gives; None if a float might be rounded on the way."""
        kinds = (self._kind, other_kind)
        kind = float if float in kinds else Fraction if Fraction in kinds else int
        result = Symbol(self._paths, terms, constant, kind)
        if kind is float and not all(map(_float_holds, (self, other, result))):
            return None
        return result if terms else kind(constant)

    def _plain(self, deed: str) -> Any:
        """The plain number, on a path of its own for each value, if there are only a few."""
        paths, values = self._paths, {}
        for variable, _ in self._terms:
            span = paths.region.span(variable)
            if not paths.region.whole or len(span) > _FEW:
                paths.escape(f"it {deed} a score")
            alone = Symbol(paths, ((variable, 1),), 0, int)
            values[variable] = next(value for value in span if alone <= value)
        return value_at(self, values)


def assume_below(symbol: Symbol, other: Any) -> None:
    """Leaves only the assignments in which `symbol < other`. There must be some."""
    asked = symbol._below(other, strict=True)
    if not isinstance(asked, bool):
        symbol._paths.assume(asked)


def surely_at_most(left: Any, right: Any) -> bool:
    """Whether `left <= right` all along this path. It does not branch."""
    if type(left) is not Symbol:
        return surely_at_most(-right, -left) if type(right) is Symbol else bool(left <= right)
    if type(right) is float and not math.isfinite(right):
        return right > 0
    asked = left._below(right, strict=False)
    return asked if isinstance(asked, bool) else bool(left._paths.region.settles(asked))


def value_at(number: Any, point: Sequence[Exact] | dict[int, int]) -> Any:
    """The plain number that a symbol is at one assignment. Anything else is itself."""
    if type(number) is not Symbol:
        return number
    total = number._constant
    for variable, factor in number._terms:
        total += factor * point[variable]
    return number._kind(total)


def _float_holds(number: Any) -> bool:
    """Whether a float holds it exactly, whatever its variables are."""
    if type(number) is not Symbol:
        return bool(float(number) == number)
    region, terms, constant = number._paths.region, number._terms, number._constant
    if terms and not region.whole:
        are_floats = number._kind is float and number._paths.floats
        return are_floats and not constant and [abs(factor) for _, factor in terms] == [1]
    unit = math.lcm(constant.denominator, *(factor.denominator for _, factor in terms))
    reach = abs(constant)
    for variable, factor in terms:
        span = region.span(variable)
        reach += abs(factor) * max(-span.start, span.stop)
    return unit.bit_count() == 1 and max(reach, 1) * unit <= _FLOAT_DIGITS


def _on_the_plain_number(deed: str, operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda symbol, *others: operation(symbol._plain(deed), *others)


def _reflected(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda right, left: operation(left, right)


_NUMBERS = frozenset((Symbol, int, bool, float, Fraction))
_ROUNDS = "does arithmetic that may round on"
_BINARY = ("floordiv", "mod", "and_", "or_", "xor", "lshift", "rshift")
_NON_LINEAR: list[Any] = [divmod, pow, *(getattr(operator, name) for name in _BINARY)]
_DEEDS: dict[str, dict[str, Any]] = {
    "converts": {"int": int, "float": float, "complex": complex, "index": operator.index},
    "rounds": {"round": round, "trunc": math.trunc, "floor": math.floor, "ceil": math.ceil},
    "formats": {"str": str, "repr": repr, "format": format},
    "pickles": {"reduce_ex": lambda number, _: (type(number), (number,))},
    "does non-linear arithmetic on": {
        "invert": operator.invert,
        "rtruediv": _reflected(operator.truediv),
        **{op.__name__.rstrip("_"): op for op in _NON_LINEAR},
        **{"r" + op.__name__.rstrip("_"): _reflected(op) for op in _NON_LINEAR},
    },
}
for _deed, _operations in _DEEDS.items():
    for _name, _operation in _operations.items():
        setattr(Symbol, f"__{_name}__", _on_the_plain_number(_deed, _operation))
