"""One path through the source: its stack, its heap and what is known on it."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from plyproof.proofs.claims import Claim, Doubt, Place, unmodelled
from plyproof.proofs.logic import games
from plyproof.proofs.logic.clauses import Atom, Clause, Goal, Origin, System
from plyproof.proofs.logic.terms import FALSE, TRUE, Term, Var, eq, not_, spelled
from plyproof.proofs.source.ir import Apply, Code
from plyproof.proofs.symbols.values import MOVERS, SORTS, Form, Kind, Record, Ref, Symbol, Value

OUTSIDE = Ref(0)  # holds the variables and tables that outlive the call


class Survivor(NamedTuple):
    """Something that the solver changes, and that earlier calls may have changed too."""

    name: str  # in OUTSIDE
    holds: Literal["table", "number", "anything"]


@dataclass
class Findings:
    """What has to be known from the start. Each new finding starts the translation again."""

    recursive: set[Code] = field(default_factory=set)
    # Where a small integer is a quantity. Elsewhere it is a flag or a side, and is part of a shape.
    quantities: set[str] = field(default_factory=set)
    sorted_ends: set[tuple[Value, Value]] = field(default_factory=set)  # a sort or a stack; 0 or -1
    survivors: dict[Hashable, Survivor] = field(default_factory=dict)


class Restart(Exception):
    """There is a new finding."""


class DeadEnd(Exception):
    """No run takes this path any further."""


@dataclass
class Translation:
    """What all the paths share."""

    claim: Claim
    home: Place  # of the solver
    findings: Findings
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


class Activation(NamedTuple):
    """The call of a recursive function that a path is in, as it was on entry."""

    summary: Hashable = None  # None outside all recursion
    symbols: Record = Record(Form.BUNDLE)
    objects: Record = Record(Form.BUNDLE)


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

    def fresh(self, kind: Kind, label: str = "any") -> Symbol:
        self.variables += 1
        name = spelled(re.sub(r"\W", "", label).lstrip("0123456789"))
        return self.introduce(Symbol(kind, Var(f"{name}!{self.variables}", SORTS[kind])))

    def introduce(self, symbol: Symbol) -> Symbol:
        """Tells the logic who moves, if it is a state."""
        if SORTS[symbol.kind] == "State":
            self.assume(eq(games.mover(symbol.term), MOVERS[symbol.kind]))
        if symbol.kind == "chance_state":
            self.assume(not_(games.terminal(symbol.term)))
        return symbol

    def assume(self, fact: Term) -> None:
        if fact == FALSE or not_(fact) in self.facts:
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

    def allocate(self, contents: Record) -> Ref:
        self.heap[address := len(self.heap)] = contents
        return Ref(address)

    def contents(self, value: Value) -> Value:
        return self.heap[value.address] if isinstance(value, Ref) else value

    def fields(self, value: Value) -> dict[str, Value]:
        contents = self.contents(value)
        return contents.fields if isinstance(contents, Record) else {}

    def overwrite(self, ref: Ref, contents: Record) -> None:
        if self.heap[ref.address].frozen:
            raise unmodelled("a change to an object that is in a table, or outlives the call")
        self.heap[ref.address] = contents

    def set_field(self, ref: Ref, name: str, value: Value) -> None:
        self.overwrite(ref, self.heap[ref.address].having(name, value))
