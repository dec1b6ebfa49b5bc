"""Formatting. Its text is not followed, so all that matters is that it cannot raise."""

import re
from fractions import Fraction
from string import Formatter

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.library.observing import joined, padded, plain, show
from plyproof.proofs.library.primitives import Primitive
from plyproof.proofs.library.sequences import Sequence
from plyproof.proofs.symbols import numbers
from plyproof.proofs.symbols.clock import is_seconds
from plyproof.proofs.symbols.comparing import is_token
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.values import (
    Const,
    Form,
    Invoke,
    Record,
    Value,
    is_text,
    raises,
    tuple_items,
)

_TEXT = Record(Form.TEXT)
_SPECIFICATION = re.compile(r"([^{}]?[<>^])?[-+ ]?\d{0,3},?(\.\d{1,2})?(?P<type>[defg%s]?)", re.A)
_CONVERSION = re.compile(r"%%|%[-+ ]?\d{0,3}(?:\.\d{1,2})?([srdiefg])|(%)", re.A)
# A number of each type that a symbol may have. Whether `format` raises depends on no more.
_SAMPLES = {"int": (0,), "float": (0, 0.0), "real": (0, 0.0, Fraction(0))}


def formatted(path: Path, value: Value, specification: str) -> Invoke:
    """`format(value, specification)`"""
    if specification:
        _check(path, value, specification)
    return Invoke(Const(show), (value,))


def _check(path: Path, value: Value, specification: str) -> None:
    if not (parts := _SPECIFICATION.fullmatch(specification)):
        raise unmodelled(f"the format {specification!r}")
    samples: tuple[object, ...] = ("",) if is_text(value) else (0.0,)
    if not is_text(value) and not is_seconds(value):
        number = numbers.number(value)
        samples = _SAMPLES.get(number.kind, _SAMPLES["real"])
        if parts["type"] == "d":
            path.require(numbers.finite(number.term), "may format infinity as an integer")
        elif parts["type"] or number.kind != "int":
            numbers.require_fit(path, numbers.fits_float(number.term))
    try:
        for sample in samples:
            format(sample, specification)
    except (TypeError, ValueError) as error:
        raise raises(type(error).__name__, str(error)) from None


def _template(template: Value) -> str:
    if not isinstance(template, Const):
        raise unmodelled("a template that is not a constant")
    return str(template.obj)


@Primitive
def format_method(path: Path, template: Value, /, *args: Value, **named: Value) -> Invoke:
    try:
        fields = [field[1:] for field in Formatter().parse(_template(template))]
    except ValueError as error:
        raise raises("ValueError", str(error)) from None
    fields = [field for field in fields if field[0] is not None]
    given = {name: value for name, value in named.items() if name.isidentifier()}
    if not any(name == "" for name, _, _ in fields):
        given |= {str(index): value for index, value in enumerate(args)}
    unnamed, values = iter(args), []
    for name, specification, conversion in fields:
        value = given.get(name) if name else next(unnamed, None)
        if value is None or conversion not in (None, "r", "s"):
            raise unmodelled("a field of a template that is not plainly one of its arguments")
        formatted(path, _TEXT if conversion else value, specification or "")
        values.append(value)
    return Invoke(Const(show), tuple(values))


def percent(path: Path, template: Value, given: Value) -> Invoke:
    """`template % given`"""
    found = _CONVERSION.findall(_template(template))
    if any(other for _, other in found):
        raise unmodelled("a % that is not one of %s, %r, %d, %i, %e, %f and %g")
    if is_token(given):
        raise raises("TypeError", "a move or a state may be a tuple, which % would spread")
    if path.class_of(given) is Sequence:
        raise raises("TypeError", "% would spread a tuple whose length is not known")
    letters, values = [letter for letter, _ in found if letter], tuple_items(given)
    if len(letters) != len(values := (given,) if values is None else values):
        raise raises("TypeError", "% is given the wrong number of values")
    for letter, value in zip(letters, values, strict=True):
        if letter in "di":
            path.require(numbers.finite(numbers.number(value).term), "may format infinity with %d")
        elif letter in "efg" and not is_seconds(value):
            numbers.require_fit(path, numbers.fits_float(numbers.number(value).term))
    return Invoke(Const(show), values)


TEXT_METHODS = {
    "format": format_method,
    "join": joined,
    **dict.fromkeys(("lower", "upper", "title", "capitalize", "strip", "rstrip"), plain),
    **dict.fromkeys(("ljust", "rjust", "center"), padded),
}
