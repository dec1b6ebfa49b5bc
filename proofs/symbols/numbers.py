"""Python's arithmetic on integers, infinities and whole floats. What would give NaN is a goal."""

from math import isinf

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.logic import chance, games, terms
from plyproof.proofs.logic.terms import (
    FALSE,
    INF,
    MINUS_INF,
    TRUE,
    App,
    Term,
    and_,
    between,
    eq,
    implies,
    ite,
    le,
    lt,
    not_,
    or_,
)
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.values import (
    NONE,
    SORTS,
    Const,
    Kind,
    Symbol,
    Value,
    describe,
    raises,
    sort_of,
)

EXACT = 2**53  # floats hold every integer up to here
MAX_COUNT = 2**40  # where a count becomes a float, it is taken to be no more
SMALL = 4  # a constant up to here may be a flag or a side, so it stays in the shape
TEMPORARY = "_number"  # the label of a variable that names a result
KINDS: tuple[Kind, ...] = ("int", "float", "real", "mixed")


def payoff_kind(path: Path) -> Kind:
    return "int" if path.translation.claim.domain.numbers == "integers" else "real"


def literal(path: Path, number: float) -> Value:
    if isinstance(number, int):
        if number.bit_length() > 1000:
            raise unmodelled("an integer too large for a float")
        return Const(number) if abs(number) <= SMALL else Symbol("int", number)
    if isinf(number):
        return Symbol(payoff_kind(path), INF if number > 0 else MINUS_INF)
    if not number.is_integer():
        raise unmodelled(f"the fraction {number}")
    return Symbol("float", int(number))


def written(path: Path, number: float) -> Value:
    """A constant of the solver's, which may turn out to stand for infinity."""
    found = literal(path, number)
    if not isinf(number):
        path.translation.system.constants.setdefault(abs(int(number)), path.place)
    return found


def as_number(value: Value) -> Symbol | None:
    match value:
        case Const(obj=int(whole)):
            return Symbol("int", int(whole))
        case Symbol("bool", term):
            return Symbol("int", ite(term, 1, 0))
        case Symbol("count", term):
            return Symbol("int", term)
        case Symbol(kind) if kind in KINDS:
            return value
    return None


def number(value: Value) -> Symbol:
    if found := as_number(value):
        return found
    if value == Const(None):
        raise raises("TypeError", "None is used as a number")
    raise unmodelled(f"{describe(value)} as a number")


def operands(path: Path, left: Value, right: Value, summed: bool = False) -> tuple[Symbol, Symbol]:
    """Notes the small constants that turn out to be quantities."""
    a, b = number(left), number(right)
    if summed or not (isinstance(a.term, int) and isinstance(b.term, int)):
        labels = (value.label for value in (left, right) if isinstance(value, Const))
        path.translation.findings.quantities.update(filter(None, labels))
    return a, b


def integer(path: Path, value: Value) -> Term:
    """As an index or a bound of a range."""
    found = number(value)
    if found.kind != "int":
        raise raises("TypeError", "a float is used as an integer")
    path.require(finite(found.term), "may use infinity as an integer")
    return found.term


def finite(term: Term) -> Term:
    if isinstance(term, App) and term.op in (*games.PAYOFFS, "count"):
        return TRUE
    return and_(lt(MINUS_INF, term), lt(term, INF))


def fits_float(term: Term) -> Term:
    return or_(not_(finite(term)), between(-EXACT, term, EXACT))


def require_fit(path: Path, fits: Term, risk: str = "may overflow a float") -> None:
    if fits not in (TRUE, FALSE):
        if path.translation.findings.counted:
            path.translation.findings.need(NONE, "counts")
        fits = or_(fits, *(lt(MAX_COUNT, count) for count in path.counts))
    path.require(fits, risk)


def _kind(*operands: Symbol) -> Kind:
    kinds = {operand.kind for operand in operands}
    return "mixed" if {"float", "real"} <= kinds else max(kinds, key=KINDS.index)


def _named(path: Path, kind: Kind, term: Term) -> Symbol:
    """Gives a choice a variable of its own, so that terms do not double at each step."""
    if not (isinstance(term, App) and term.op == "ite"):
        return Symbol(kind, term)
    symbol = path.fresh(kind, TEMPORARY)
    is_real = SORTS[kind] == "Real"
    path.assume(_is_one_of(symbol.term, term) if is_real else eq(symbol.term, term))
    return symbol


def _is_one_of(variable: Term, choice: Term) -> Term:
    """SMT-LIB has no choice between an integer and a real."""
    match choice:
        case App("ite", (test, then, otherwise)):
            return ite(test, _is_one_of(variable, then), _is_one_of(variable, otherwise))
    return eq(variable, choice)


def _computed(path: Path, exact: Term, otherwise: Term, *operands: Symbol) -> Symbol:
    """The result is `exact` if every operand is finite."""
    kind, all_finite = _kind(*operands), and_(*(finite(operand.term) for operand in operands))
    if kind == "mixed" or (kind == "real" and path.translation.claim.domain.numbers == "floats"):
        raise unmodelled("arithmetic that rounds", "compare and negate payoffs, and no more")
    path.assume(implies(all_finite, finite(exact)))  # infinity is beyond every number so far
    fit = and_(*(fits_float(operand.term) for operand in operands))
    if kind == "float":
        require_fit(
            path, and_(fit, implies(all_finite, fits_float(exact))), "may round a large float"
        )
    elif (
        sum(not isinstance(operand.term, int) or abs(operand.term) > EXACT for operand in operands)
        > 1
    ):
        path.require(or_(all_finite, fit), "may overflow, by mixing infinity with a huge integer")
    return _named(path, kind, ite(all_finite, exact, otherwise))


def negate(path: Path, value: Value) -> Value:
    operand = number(value)
    if isinstance(value, Const):
        return Const(-int(value.obj), value.label)
    return Symbol(operand.kind, terms.neg(operand.term))


def add(path: Path, left: Value, right: Value) -> Value:
    if right == Const(1) and isinstance(left, Symbol) and left.kind == "count":
        return path.introduce(Symbol("count", terms.add(left.term, 1)))
    if right == Const(1) and isinstance(left, Const) and left.label and not path.in_model:
        path.translation.findings.counted.add(left.label)
    a, b = (number(left), number(right)) if path.in_model else operands(path, left, right, True)
    if not isinstance(a.term, int) and not isinstance(b.term, int):
        defined = or_(finite(a.term), finite(b.term), eq(le(0, a.term), le(0, b.term)))
        path.require(defined, "may subtract infinity from itself")
    return _computed(path, terms.add(a.term, b.term), ite(finite(a.term), b.term, a.term), a, b)


def subtract(path: Path, left: Value, right: Value) -> Value:
    return add(path, left, negate(path, right))


def multiply(path: Path, left: Value, right: Value) -> Value:
    a, b = number(left), number(right)
    for sign, other in ((a, right), (b, left)):  # so that a side stays a constant
        if sign == Symbol("int", 1):
            return negate(path, negate(path, other))
        if sign == Symbol("int", -1):
            return negate(path, other)
    a, b = (a, b) if isinstance(a.term, int) else (b, a)
    if isinstance(a.term, int) and a.term != 0:
        infinite = b.term if a.term > 0 else terms.neg(b.term)
        return _computed(path, terms.times(a.term, b.term), infinite, a, b)
    path.require(and_(finite(a.term), finite(b.term)), "may multiply infinity by zero")
    product = 0 if a.term == 0 else path.fresh(_kind(a, b), "product").term
    if path.translation.claim.domain.chance and a.kind == b.kind == "real":
        product = chance.product(a.term, b.term)
    return _computed(path, product, product, a, b)


def _divide(path: Path, op: str, left: Value, right: Value) -> Value:
    a, b = number(left), number(right)
    if _kind(a, b) != "int" or not isinstance(b.term, int) or b.term <= 0:
        raise unmodelled("a division, other than of an integer by a positive constant")
    path.require(finite(a.term), "may divide infinity")
    if isinstance(a.term, int):
        return Symbol("int", a.term // b.term if op == "div" else a.term % b.term)
    # Python and SMT-LIB agree when the divisor is positive.
    quotient = path.fresh("int", "quotient").term
    remainder = terms.add(a.term, terms.times(-b.term, quotient))
    path.assume(terms.is_index(remainder, b.term))
    return Symbol("int", quotient if op == "div" else remainder)


def floor_divide(path: Path, left: Value, right: Value) -> Value:
    return _divide(path, "div", left, right)


def modulo(path: Path, left: Value, right: Value) -> Value:
    return _divide(path, "mod", left, right)


def power(path: Path, left: Value, right: Value) -> Value:
    match number(left), number(right):
        case Symbol("int", int(base)), Symbol("int", int(exponent)) if 0 <= exponent <= 1000:
            return (literal if path.in_model else written)(path, base**exponent)
        case _, Symbol("int", 2):
            return multiply(path, left, left)
    raise unmodelled("a power that is not a constant")


def shift_left(path: Path, left: Value, right: Value) -> Value:
    return multiply(path, Symbol("int", integer(path, left)), power(path, Const(2), right))


def shift_right(path: Path, left: Value, right: Value) -> Value:
    return floor_divide(path, left, power(path, Const(2), right))


def masked(path: Path, left: Value, right: Value) -> Value:
    """`& 1023` and its like."""
    kinds = {type(v.obj) if isinstance(v, Const) else sort_of(v) for v in (left, right)}
    mask = number(right).term
    if kinds <= {int, "Int"} and isinstance(mask, int) and mask > 0 and not mask & (mask + 1):
        return modulo(path, left, Symbol(number(right).kind, mask + 1))
    raise unmodelled("& on anything but an integer and a mask of low bits")


def exclusive_or(path: Path, left: Value, right: Value) -> Value:
    """As it flips a side or a flag."""
    match left, right:
        case Const(obj=int(one)), Const(obj=int(other)) if type(one) is type(other):
            return Const(one ^ other)
    raise unmodelled("^ on anything but two small constants")


def extreme(path: Path, left: Value, right: Value, greatest: bool) -> Value:
    a, b = operands(path, left, right, True)
    keeps_left = le(b.term, a.term) if greatest else le(a.term, b.term)
    return _named(path, _kind(a, b), ite(keeps_left, a.term, b.term))


def to_float(path: Path, value: Value) -> Value:
    if isinstance(value, Const) and type(value.obj) is str:
        try:
            return literal(path, float(value.obj))
        except ValueError as error:
            raise raises("ValueError", str(error)) from None
    operand = number(value)
    if SORTS[operand.kind] == "Real":
        raise unmodelled("float() of a number that may not be whole")
    require_fit(path, fits_float(operand.term), "may round a large number to a float")
    return Symbol("float", operand.term)
