"""One path through the source: its stack, its heap and what is known on it."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from plyproof.proofs.claims import Claim, Doubt, Place, unmodelled
from plyproof.proofs.logic import games
from plyproof.proofs.logic.clauses import Atom, Clause, Goal, Origin, System
from plyproof.proofs.logic.terms import FALSE, INF, TRUE, Term, Var, eq, is_index, not_, spelled
from plyproof.proofs.source.ir import Apply, Code
from plyproof.proofs.symbols.values import (
    MOVERS,
    SORTS,
    Const,
    Form,
    Kind,
    Record,
    Ref,
    Symbol,
    Value,
    sort_of,
)

OUTSIDE = Ref(0)  # holds the variables and tables that outlive the call
# Fields of an entry that is changed in place. See horn/entries.py.
HOME, EDITED, STALE = "%home", "%edited", "%stale"
# Fields of a node of a tree. See library/owning.py.
OWNED, SNAPSHOT = "%owned", "%snapshot"
_DROPPED = Record(Form.BUNDLE)


class Holds(Enum):
    NUMBER = auto()
    ANYTHING = auto()


class Survivor(NamedTuple):
    """Something that the solver changes, and that earlier calls may have changed too."""

    name: str  # in OUTSIDE
    holds: object  # one of `Holds`, or else the live table or cache


@dataclass
class Findings:
    """What has to be known from the start. Each new finding starts the translation again."""

    recursive: set[Code] = field(default_factory=set)
    # Where a small integer is a quantity. Elsewhere it is a flag or a side, and is part of a shape.
    quantities: set[str] = field(default_factory=set)
    counted: set[str] = field(default_factory=set)  # those that are seen to go up by one
    needs: set[tuple[Value, Value]] = field(default_factory=set)  # a site, and how it is used
    survivors: dict[Hashable, Survivor] = field(default_factory=dict)

    def need(self, site: Value, use: str) -> None:
        """Asks for the model that allows this use, which is dearer than the usual one."""
        if not self.needed(site, use):
            self.needs.add((site, Const(use)))
            raise Restart

    def needed(self, site: Value, use: str) -> bool:
        return (site, Const(use)) in self.needs


class Restart(Exception):
    """There is a new finding."""


class Stale(Exception):
    """The instruction has to run again, once this entry has been read from its table."""

    def __init__(self, entry: Ref) -> None:
        self.entry = entry


class DeadEnd(Exception):
    """No run takes this path any further."""


@dataclass
class Translation:
    """What all the paths share."""

    claim: Claim
    home: Place  # of the solver
    findings: Findings
    fineness: int = 0
    system: System = field(default_factory=System)
    codes: set[Code] = field(default_factory=set)  # the solver's functions that were entered
    habits: dict[Hashable, object] = field(default_factory=dict)

    def keeps_habit(self, who: Hashable, habit: object) -> bool:
        """Whether this is how `who` was first seen to behave, on any path."""
        return self.habits.setdefault(who, habit) == habit


@dataclass
class Frame:
    code: Code
    locals: dict[str, Value]
    position: int = 0
    generator: Ref | None = None  # whose body this is
    resumed: bool = False  # it has yielded since it last jumped backwards

    def live_locals(self, suspended: bool = False) -> dict[str, Value]:
        """What may be read later. The arguments of a call that is under way will not be."""
        live, instruction = self.code.live[self.position], self.code.instructions[self.position]
        if isinstance(instruction, Apply) and not suspended:
            live = self.code.live[self.position + 1] - {instruction.target}
        return {name: self.locals[name] for name in sorted(live) if name in self.locals}


class Spot(NamedTuple):
    """The kind of a record that holds a frame."""

    code: Code
    position: int
    resumed: bool


class Activation(NamedTuple):
    """The call of a recursive function that a path is in, as it was on entry."""

    summary: Hashable = None  # None outside all recursion
    symbols: Record = Record(Form.BUNDLE)
    objects: Record = Record(Form.BUNDLE)


class Trial(NamedTuple):
    """A side path, which shows that some code raises nothing and changes nothing."""

    site: Value
    heap: dict[int, Record]  # at its start
    outer: "Trial | None"


@dataclass
class Path:
    translation: Translation
    frames: list[Frame] = field(default_factory=list)
    heap: dict[int, Record] = field(default_factory=dict)
    activation: Activation = field(default_factory=Activation)
    atoms: tuple[Atom, ...] = ()
    facts: tuple[Term, ...] = ()
    origins: tuple[Origin, ...] = ()
    lines: frozenset[Place] = frozenset()
    variables: int = 0
    trial: Trial | None = None
    counts: tuple[Term, ...] = ()
    answers: Mapping[Hashable, Value] = field(default_factory=dict)  # to questions about lists
    marks: Mapping[Hashable, "Mark"] = field(default_factory=dict)
    hints: int = 0  # how often it has used a table that is not about states

    def fork(self) -> "Path":
        frames = [replace(frame, locals=frame.locals.copy()) for frame in self.frames]
        return replace(self, frames=frames, heap=self.heap.copy())

    @property
    def place(self) -> Place:
        """The line that is running, outside the library."""
        for frame in reversed(self.frames):
            if not frame.code.is_model:
                return Place(frame.code.file, frame.code.lines[frame.position])
        return self.translation.home

    @property
    def in_model(self) -> bool:
        return self.frames[-1].code.is_model

    @property
    def has_recalled(self) -> bool:
        return any(atom.relation.kind == "table" for atom in self.atoms)

    def fresh(self, kind: Kind, label: str = "any") -> Symbol:
        self.variables += 1
        name = spelled(re.sub(r"\W", "", label).lstrip("0123456789"))
        # Paths count alike, and one query may join several. So the name tells the sort too.
        sort = SORTS[kind]
        return self.introduce(Symbol(kind, Var(f"{name}!{self.variables}{sort[0]}", sort)))

    def introduce(self, symbol: Symbol) -> Symbol:
        """Tells the logic who moves, if it is a state."""
        if SORTS[symbol.kind] == "State":
            self.assume(eq(games.mover(symbol.term), MOVERS[symbol.kind]))
        if symbol.kind == "count":
            self.counts += (symbol.term,)
            self.assume(is_index(symbol.term, INF))
        if symbol.kind == "chance_state":
            self.assume(not_(games.terminal(symbol.term)))
        return symbol

    def assume(self, fact: Term) -> None:
        if fact == FALSE or any(not_(form) in self.facts for form in games.forms_of(fact)):
            raise DeadEnd
        if fact != TRUE and fact not in self.facts:
            self.facts += (fact,)
            model = self.frames[-1].code.name if self.frames and self.in_model else ""
            self.origins += (Origin(fact, self.place, model),)

    def rely_on(self, atom: Atom) -> None:
        self.atoms += (atom,)
        self.origins += (Origin(atom, self.place),)

    def require(self, fact: Term, risk: str) -> None:
        if fact == FALSE:
            raise Doubt(risk)
        if fact != TRUE and fact not in self.facts:
            self.conclude(Goal(fact, risk))
            self.assume(fact)

    def clause(self, head: Atom | Goal) -> Clause:
        running = any(not frame.code.is_model for frame in self.frames)
        return Clause(self.atoms, self.facts, head, self.place, self.lines, self.origins, running)

    def conclude(self, head: Atom | Goal) -> None:
        self.translation.system.clauses.append(self.clause(head))

    def end_detour(self) -> None:
        self.translation.system.detours.append(self.clause(Goal(FALSE, "ends")))

    def has_effects(self) -> None:
        """The code that is running cannot be left out, so it must not be on trial."""
        if self.trial:
            self.translation.findings.need(self.trial.site, "effects")
            raise unmodelled("a loop or a change in a method that gives text, a length or a truth")

    def allocate(self, contents: Record) -> Ref:
        self.heap[address := len(self.heap)] = contents
        return Ref(address)

    def contents(self, value: Value) -> Value:
        if not isinstance(value, Ref):
            return value
        if STALE in (contents := self.heap[value.address]).names:
            raise Stale(value)
        return contents

    def class_of(self, value: Value) -> type | None:
        if isinstance(value, Const):
            return type(value.obj)
        whole = self.heap[value.address] if isinstance(value, Ref) else value
        return whole.kind if isinstance(whole, Record) and isinstance(whole.kind, type) else None

    def fields(self, value: Value) -> dict[str, Value]:
        contents = self.contents(value)
        return contents.fields if isinstance(contents, Record) else {}

    def overwrite(self, ref: Ref, contents: Record) -> None:
        if frozen := self.heap[ref.address].frozen:
            if isinstance(frozen, Const):
                self.translation.findings.need(frozen, "edits")
            raise unmodelled("a change to a part of a table's entry, or to a module's data")
        self.heap[ref.address] = contents

    def set_field(self, ref: Ref, name: str, value: Value) -> None:
        if OWNED in self.fields(ref) and name[0] not in "%_":
            self.translation.findings.need(Const(name), "changes")
        if HOME in self.fields(ref):
            if self.trial:
                self.translation.findings.need(self.trial.site, "stores")
            self.overwrite(ref, self.heap[ref.address].having(EDITED, Const(True)))
        self.overwrite(ref, self.heap[ref.address].having(name, value))

    def link(self, kind: type, name: str, value: Value) -> Value:
        """What a field keeps. A link to a parent makes chains, so it goes unless it is read."""
        is_link = isinstance(value, Ref) and self.class_of(value) is kind and not self.in_model
        return (
            _DROPPED
            if is_link and not self.translation.findings.needed(Const(name), "read")
            else value
        )

    def read_field(self, owner: Value, name: str) -> Value:
        if (value := self.fields(owner)[name]) == _DROPPED:
            self.translation.findings.need(Const(name), "read")
        return value

    @property
    def own_state(self) -> Term | None:
        """That of the running recursive call. Each call within it is on this one or a later one."""
        states = (s for s in self.activation.symbols.items if sort_of(s) == "State")
        return next((state.term for state in states if isinstance(state, Symbol)), None)


@dataclass
class Mark:
    """A path as it was at the start of a statement."""

    start: Path
    is_taken: bool = False  # some path has gone on from there
