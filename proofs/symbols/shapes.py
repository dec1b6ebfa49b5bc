"""Splits values into a shape, which picks a relation, and terms, which are its arguments.

A shape keeps all that is not a symbol: tuples, None, flags, functions, who moves, aliasing.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.logic.terms import Term, Var, spelled
from plyproof.proofs.symbols.numbers import SMALL
from plyproof.proofs.symbols.paths import Path
from plyproof.proofs.symbols.values import NONE, SORTS, Const, Form, Record, Ref, Symbol, Value

MAX_PARTS = 400
MAX_NESTING = 12


class HeapShape(NamedTuple):
    """Its symbols are the `columns`, and its addresses index `heap`."""

    root: Record
    heap: tuple[Record, ...]
    columns: tuple[Symbol, ...]


class Abstraction:
    """The shape of `root` and of all that it reaches. The `first` addresses keep their order."""

    def __init__(self, path: Path, root: Record, first: Sequence[int] = ()) -> None:
        self.terms: list[Term] = []
        self.addresses = list(first)
        self._labels = dict.fromkeys(first, "")
        self._columns: list[Symbol] = []
        self._parts = 0
        self._quantities = path.translation.findings.quantities
        findings = path.translation.findings
        self._counted = findings.counted if findings.needed(NONE, "counts") else set()
        top = self._record(root, "", 0)
        # The list of addresses grows as it is walked.
        heap = [self._record(path.heap[at], self._labels[at], 0) for at in self.addresses]
        self.shape = HeapShape(top, tuple(heap), tuple(self._columns))

    @property
    def state(self) -> Term | None:
        """The first, by which a recursion must descend."""
        pairs = zip(self._columns, self.terms, strict=True)
        return next((term for column, term in pairs if SORTS[column.kind] == "State"), None)

    def _visit(self, value: Value, label: str, nesting: int) -> Value:
        self._parts += 1
        if self._parts > MAX_PARTS or nesting > MAX_NESTING:
            raise unmodelled("a structure that keeps growing, such as a stack or a line of play")
        match value:
            case Const(obj=number) if type(number) is int:
                if label not in self._quantities:
                    return Const(number, label)
                self._quantities.update(filter(None, [value.label]))
                return self._visit(Symbol("int", number), label, nesting)
            case Symbol("int", int(start)) if label in self._counted and 0 <= start <= SMALL:
                return self._visit(Symbol("count", start), label, nesting)
            case Record(Form.SECONDS, items):  # whether it is zero is not worth a column
                return value._replace(items=tuple(i for i in items if isinstance(i, Const)))
            case Symbol(kind, term):
                if SORTS[kind] == "State" and term in self.terms:
                    return self._columns[self.terms.index(term)]
                name = spelled(re.sub(r"^[\W\d_]+|[^\w.]", "", label)) or "item"
                self._columns.append(Symbol(kind, Var(f"{name}~{len(self.terms)}", SORTS[kind])))
                self.terms.append(term)
                return self._columns[-1]
            case Ref(address):
                if address not in self._labels:
                    self.addresses.append(address)
                    self._labels[address] = label
                return Ref(self.addresses.index(address))
            case Record():
                return self._record(value, label, nesting + 1)
        return value

    def _record(self, whole: Record, label: str, nesting: int) -> Record:
        names = whole.names or [f"{label}.{index}" for index in range(len(whole.items))]
        if whole.kind is Form.CELL:
            names = [label] * len(whole.items)
        items = (self._visit(*part, nesting) for part in zip(whole.items, names, strict=True))
        return whole._replace(items=tuple(items))


def reachable(path: Path, value: Value) -> list[int]:
    return Abstraction(path, Record(Form.BUNDLE, (value,))).addresses


def instantiate(
    path: Path, shape: HeapShape, terms: Sequence[Term], first: Sequence[int] = ()
) -> Record:
    """Builds the shape on the path's heap. Its first objects overwrite those at `first`."""
    addresses = [*first, *(path.allocate(new).address for new in shape.heap[len(first) :])]
    symbols = {
        column: path.introduce(Symbol(column.kind, term))
        for column, term in zip(shape.columns, terms, strict=True)
    }
    for address, contents in zip(addresses, shape.heap, strict=True):
        path.heap[address] = _rebuilt(contents, symbols, addresses)
    return _rebuilt(shape.root, symbols, addresses)


def _rebuilt(whole: Record, symbols: Mapping[Symbol, Symbol], addresses: list[int]) -> Record:
    def part(value: Value) -> Value:
        match value:
            case Symbol():
                return symbols[value]
            case Ref(address):
                return Ref(addresses[address])
            case Record():
                return _rebuilt(value, symbols, addresses)
        return value

    return whole._replace(items=tuple(map(part, whole.items)))
