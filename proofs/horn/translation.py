"""The relations that stand for loops, recursion and tables; and the translation as a whole."""

import inspect
from collections.abc import Callable, Collection, Hashable
from dataclasses import replace
from enum import Enum
from functools import partial
from typing import Literal, TypeAlias

from plyproof.proofs.claims import Budget, Claim, Declined, Place, unmodelled
from plyproof.proofs.horn import choices, entries, live
from plyproof.proofs.horn.calls import resolve
from plyproof.proofs.horn.machine import Machine, packed, unpacked
from plyproof.proofs.horn.stacks import bury, dig_up, hide_callers, share_lists
from plyproof.proofs.horn.summaries import Channel, Reader, Summary, require_descent
from plyproof.proofs.library.certainties import forget, set_aside, take_back
from plyproof.proofs.library.claiming import judge_claim
from plyproof.proofs.library.judging import judge
from plyproof.proofs.library.owning import before_call
from plyproof.proofs.logic.clauses import Atom, Relation, System
from plyproof.proofs.logic.terms import Term, Var
from plyproof.proofs.source import ir
from plyproof.proofs.symbols.comparing import equal
from plyproof.proofs.symbols.paths import (
    OUTSIDE,
    Activation,
    DeadEnd,
    Findings,
    Frame,
    Path,
    Restart,
    Translation,
)
from plyproof.proofs.symbols.shapes import Abstraction, HeapShape, instantiate
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Descend,
    Form,
    Invoke,
    Outcome,
    Publish,
    Recall,
    Record,
    Ref,
    Remember,
    Symbol,
    Value,
    describe,
    record,
    sort_of,
    tuple_items,
    tuple_of,
)

MAX_RELATIONS = 160
MAX_RESTARTS = 40
_MISUSED = "a stack of frames that is popped from outside its loop"
_FLAGS = (Enum, int, str, type(None))

Resumption: TypeAlias = Callable[[Path, Value], None]


class TooLarge(Exception):
    """There are too many shapes."""


def translate(
    first_call: Callable[[Path], Invoke], claim: Claim, home: Place, fineness: int, budget: Budget
) -> System:
    """At a `fineness` of 1, the outermost search is kept apart, and more is known there of the
    tables. At 2, each call also knows what a table holds for its own state.
    """
    findings = Findings()
    for _ in range(MAX_RESTARTS):
        translation = Translation(claim, home, findings, fineness)
        machine = Translator(budget, fineness > 0)
        machine.schedule(Path(translation), partial(_begin, first_call))
        quantities = len(findings.quantities)
        try:
            machine.run()
        except Restart:
            continue
        except (TooLarge, RecursionError):
            if len(findings.quantities) == quantities:
                break
        if len(findings.quantities) == quantities:
            lines = {Place(code.file, line) for code in translation.codes for line in code.lines}
            headings = {Place(code.file, code.line) for code in translation.codes}
            return replace(translation.system, lines=frozenset(lines - headings))
    raise Declined("has more paths or more kinds of value than the prover can follow", home)


def judged_call(function: Callable[..., object], path: Path) -> Invoke:
    """Arguments go by position, up to the last that the claim gives; then by keyword."""
    if not callable(function):
        raise unmodelled(f"a call of {describe(Const(function))}")
    claim, parameters = path.translation.claim, inspect.signature(function).parameters.values()
    plans: dict[str, Value] = {name: Const(role) for name, role in claim.roles.items()}
    plans |= {name: tuple_of(live.lift(path, value)) for name, value in claim.constants.items()}
    in_order = [p for p in parameters if p.kind < p.VAR_POSITIONAL]
    while in_order and in_order[-1].name not in plans:
        in_order.pop()
    args = [
        plans.pop(p.name) if p.name in plans else tuple_of(live.lift(path, p.default))
        for p in in_order
    ]
    solver = live.lift(path, function)
    first = judge_claim if claim.returns == "truth" else judge
    return Invoke(Const(first), (solver, tuple_of(*args), record(Form.BUNDLE, plans)))


def _begin(first_call: Callable[[Path], Invoke], path: Path) -> None:
    live.begin(path)
    call: Frame | Outcome = first_call(path)
    while isinstance(call, Invoke):
        call = resolve(path, call)
    assert isinstance(call, Frame)
    path.frames.append(call)


class Translator(Machine):
    def __init__(self, budget: Budget, fine: bool) -> None:
        super().__init__(budget)
        self._fine, self._count = fine, 0
        self._loops: dict[Hashable, Relation] = {}
        self._summaries: dict[Hashable, tuple[Relation, Summary]] = {}
        self._tables: dict[Value, Channel] = {}

    # Loops: the relation holds of all that is live whenever the loop jumps back.

    def cut_loop(self, path: Path) -> None:
        path.has_effects()
        summary, symbols, objects = path.activation
        forget(path, *choices.forgotten("loop", self._fine and not summary))
        root = Record(Form.BUNDLE, (symbols, objects, *map(packed, path.frames)))
        self._retire(path, kept=entries.being_read(path, root))
        found = Abstraction(path, root, [OUTSIDE.address])
        if (key := (summary, found.shape)) not in self._loops:
            self._loops[key] = self._relation("loop", path, found.shape)
            self.schedule(Path(path.translation), partial(self._next_lap, *key, self._loops[key]))
        path.conclude(Atom(self._loops[key], tuple(found.terms)))
        raise DeadEnd

    def _next_lap(
        self, summary: Hashable, shape: HeapShape, relation: Relation, path: Path
    ) -> None:
        symbols, objects, *frames = _start(path, shape, relation).items
        assert isinstance(symbols, Record)
        assert isinstance(objects, Record)
        path.activation = Activation(summary, symbols, objects)
        path.frames = list(map(unpacked, frames))
        jump = path.frames[-1].code.instructions[path.frames[-1].position]
        assert isinstance(jump, ir.Jump)
        path.frames[-1].position = jump.to.position

    # Recursion: one relation holds of the arguments, and others tie each kind of result to them.

    def cut_call(self, path: Path, frame: Frame) -> None:
        arguments = record(frame.code, frame.locals)
        self._before_call(path, arguments)
        outermost = self._fine and path.activation.summary is None
        forget(path, *choices.forgotten("call", outermost))
        hidden = bury(path)

        def resume(path: Path, result: Value) -> None:
            dig_up(path, hidden)
            self.settle(path, result)

        self._call(path, arguments, frame, Summary(outermost=outermost), resume)

    def cut_push(self, path: Path, push: Descend) -> None:
        *outer, loop = path.frames
        progress, loop.position = loop.locals[push.progress], push.head
        state, below = hide_callers(path, push.stack)
        arguments = record(
            Form.BUNDLE, {"state": state, "stack": push.stack, "loop": packed(loop, suspended=True)}
        )
        self._before_call(path, arguments)
        forget(path, *choices.forgotten("call", False))

        def resume(path: Path, result: Value) -> None:
            stack, *frames = tuple_items(result) or ()
            if stack != push.stack:
                raise unmodelled(_MISUSED)
            path.frames[len(outer) :] = map(unpacked, frames)
            path.frames[len(outer)].locals[push.progress] = progress
            path.set_field(push.stack, "_run", below)
            self.settle(path, NONE)

        self._call(path, arguments, loop, Summary(progress=push.progress), resume)

    def _before_call(self, path: Path, arguments: Value) -> None:
        path.has_effects()
        self._retire(path)
        before_call(path, arguments)
        share_lists(path, arguments)

    def _call(
        self, path: Path, arguments: Record, frame: Frame, new: Summary, resume: Resumption
    ) -> None:
        tables = set_aside(path)
        found = Abstraction(path, arguments, [OUTSIDE.address])
        if (key := (new.outermost, found.shape)) not in self._summaries:
            relation = self._relation("call", Path(path.translation, [frame]), found.shape)
            self._summaries[key] = relation, new
            self.schedule(Path(path.translation), partial(self._body, new, found.shape, relation))
        relation, summary = self._summaries[key]
        require_descent(path, summary, found)
        path.conclude(Atom(relation, tuple(found.terms)))
        self._read(summary, path, partial(self._returned, found, tables, resume))

    def _body(self, summary: Summary, shape: HeapShape, relation: Relation, path: Path) -> None:
        variables = _start(path, shape, relation)
        names = tuple(f"{column.label}.entry" for column in relation.columns)
        objects = Record(Form.BUNDLE, tuple(map(Ref, path.heap)))
        path.activation = Activation(summary, Record(Form.BUNDLE, shape.columns, names), objects)
        if summary.progress:
            path.frames = [unpacked(variables.fields["loop"])]
        else:
            path.frames = [Frame(variables.kind, variables.fields)]

    def cut_return(self, path: Path, result: Value) -> None:
        if getattr(path.activation.summary, "progress", ""):
            raise unmodelled("a return while a stack of frames has more than one")
        self._leave(path, result)

    def cut_pop(self, path: Path) -> None:
        path.has_effects()
        if not (progress := getattr(path.activation.summary, "progress", "")):
            raise unmodelled(_MISUSED)
        path.frames[0].locals.pop(progress, None)
        self._leave(path, tuple_of(path.frames[-1].locals["self"], *map(packed, path.frames)))

    def _leave(self, path: Path, result: Value) -> None:
        self._retire(path)
        summary, symbols, objects = path.activation
        if isinstance(summary, Summary):
            forget(path, "_present", *choices.forgotten("return", summary.outermost))
            shared = [ref.address for ref in objects.items if isinstance(ref, Ref)]
            root = record(Form.BUNDLE, {"": symbols, "result": result})
            self._write(summary, "return", path, Abstraction(path, root, shared))
        raise DeadEnd

    def _returned(
        self,
        call: Abstraction,
        tables: dict[int, Record],
        resume: Resumption,
        shape: HeapShape,
        relation: Relation,
        path: Path,
    ) -> None:
        """The first columns are the arguments, and the first objects are the caller's own."""
        terms = call.terms + [_fresh(path, column) for column in shape.columns[len(call.terms) :]]
        path.rely_on(Atom(relation, tuple(terms)))
        result = instantiate(path, shape, terms, call.addresses).items[1]
        take_back(path, tables, is_level=call.state == path.own_state)
        path.marks = {}
        resume(path, result)

    # Tables: the relation holds of every key and entry that are ever stored together.

    def use_table(self, path: Path, use: Recall | Remember | Publish) -> None:
        if isinstance(use, Publish):
            return self._retire(path)
        if isinstance(use, Recall):
            self._retire(path, use.site)
            table = self._tables.setdefault(use.site, Channel())
            return self._read(table, path, partial(self._recalled, use))
        if not entries.is_editable(path, use.site, use.entry):
            return self._store(path, use)
        self._retire(path, use.site, kept=[use.entry])
        return entries.adopt(path, use)

    def _retire(self, path: Path, site: Value | None = None, kept: Collection[Value] = ()) -> None:
        for store in entries.retire(path, site, kept):
            self._store(path, store)

    def _store(self, path: Path, store: Remember) -> None:
        table = self._tables.setdefault(store.site, Channel())
        self._write(table, "table", path, entries.frozen_row(path, store))

    def _recalled(self, lookup: Recall, shape: HeapShape, relation: Relation, path: Path) -> None:
        known = dict(_matches(shape.root.items[0], NONE if lookup.key is None else lookup.key))
        terms = [known[c] if c in known else _fresh(path, c) for c in shape.columns]
        stored_key, entry = instantiate(path, shape, terms).items
        if lookup.key is not None:
            path.assume(equal(path, lookup.key, stored_key))
        path.rely_on(Atom(relation, tuple(terms)))
        entries.make_current(path, lookup, entry)
        if not lookup.into:
            self.settle(path, stored_key if lookup.key is None else entry)

    def _read(self, channel: Channel, path: Path, reader: Reader) -> None:
        channel.readers.append((path, reader))
        for shape, relation in channel.relations.items():
            self.schedule(path.fork(), partial(reader, shape, relation))
        raise DeadEnd

    def _write(
        self, channel: Channel, kind: Literal["return", "table"], path: Path, found: Abstraction
    ) -> None:
        if found.shape not in channel.relations:
            relation = channel.relations[found.shape] = self._relation(kind, path, found.shape)
            for waiting, reader in channel.readers:
                self.schedule(waiting.fork(), partial(reader, found.shape, relation))
        path.conclude(Atom(channel.relations[found.shape], tuple(found.terms)))

    def _relation(
        self, kind: Literal["call", "return", "loop", "table"], path: Path, shape: HeapShape
    ) -> Relation:
        self._count += 1
        if self._count > MAX_RELATIONS:
            raise TooLarge
        owners = [frame.code for frame in path.frames if not frame.code.is_model]
        place = Place(owners[0].file, owners[0].line) if kind in ("call", "return") else path.place
        title = f"{kind} in {owners[-1].name if owners else 'the call'}{_marks(kind, shape)}"
        columns = tuple(column.term for column in shape.columns if isinstance(column.term, Var))
        return Relation(f"{kind}{self._count}", kind, title, place, columns)


def _marks(kind: str, shape: HeapShape) -> str:
    """What tells a relation from its siblings: who moves, and the flags in an entry or a result."""
    sides = [
        f"{c.kind.removesuffix('_state').title()} to move"
        for c in shape.columns
        if sort_of(c) == "State"
    ]
    parts = getattr(shape.root.items[-1], "items", ()) if kind in ("table", "return") else ()
    constants = [part.obj for part in parts if isinstance(part, Const)]
    flags = [c.name if isinstance(c, Enum) else repr(c) for c in constants if isinstance(c, _FLAGS)]
    return "".join(f", {mark}" for mark in [*sides[:1], *(f"with {flag}" for flag in flags)])


def _start(path: Path, shape: HeapShape, relation: Relation) -> Record:
    path.rely_on(Atom(relation, relation.columns))
    return instantiate(path, shape, relation.columns)


def _fresh(path: Path, column: Symbol) -> Term:
    assert isinstance(column.term, Var)
    return path.fresh(column.kind, column.term.label).term


def _matches(pattern: Value, value: Value) -> list[tuple[Symbol, Term]]:
    """The columns of a stored key that can simply be the terms of the key that is asked for."""
    if isinstance(pattern, Symbol) and isinstance(value, Symbol) and pattern.kind == value.kind:
        return [(pattern, value.term)]
    if isinstance(pattern, Record) and isinstance(value, Record):
        return [
            m for pair in zip(pattern.items, value.items, strict=False) for m in _matches(*pair)
        ]
    return []
