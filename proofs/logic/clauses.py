"""Constrained Horn clauses: if the body holds, so does the head."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from plyproof.proofs.claims import Place
from plyproof.proofs.logic.terms import Term, Var


@dataclass(frozen=True, eq=False)
class Relation:
    """The values that can occur at a call, at a return, at the head of a loop or in a table."""

    name: str
    kind: Literal["call", "return", "loop", "table"]
    title: str
    place: Place
    columns: tuple[Var, ...]


class Atom(NamedTuple):
    relation: Relation
    args: tuple[Term, ...]


class Goal(NamedTuple):
    """What has to be shown. `risk` says what could happen otherwise."""

    term: Term
    risk: str
    # That nothing goes wrong; that the value is right; or that no run leaves the subset.
    kind: Literal["safety", "value", "subset"] = "safety"


class Origin(NamedTuple):
    """Where a path came to know something."""

    given: Atom | Term
    place: Place
    model: str = ""  # the function of the library that said so


class Clause(NamedTuple):
    """One path through the source, which ends at `place` and passes `lines`."""

    atoms: tuple[Atom, ...]
    facts: tuple[Term, ...]
    head: Atom | Goal
    place: Place
    lines: frozenset[Place]
    origins: tuple[Origin, ...] = ()  # the body, in the order of the path
    running: bool = True  # the solver is; or else its answer is being judged


Measure: TypeAlias = tuple[str, int]  # a variable, and +1 if it only rises or -1 if it only falls


class Lap(NamedTuple):
    """A path that goes round a `while` loop, with what would make each measure hold or gain."""

    clause: Clause
    holds: dict[Measure, Term]
    gains: dict[Measure, Term]


@dataclass
class System:
    """If some invariants meet every clause, and every lap gains, then the claim is true."""

    clauses: list[Clause] = field(default_factory=list)
    laps: list[Lap] = field(default_factory=list)
    endings: list[Clause] = field(default_factory=list)  # the paths on which the call returns
    detours: list[Clause] = field(default_factory=list)  # side paths, which go no further
    depths: list[Var] = field(default_factory=list)  # the depth that the claim asks for, if any
    lines: frozenset[Place] = frozenset()  # in the bodies of the functions that were entered
    constants: dict[int, Place] = field(default_factory=dict)  # the solver's own, by their size
    landmarks: list[Term] = field(default_factory=list)  # 0, and the integers of a user's claim
    time_limits: set[Place] = field(default_factory=set)  # tests that are taken to find time left
    orders_moves: bool = False  # it compares moves, so the claim is for moves that have an order
    copies_states: bool = False  # so the claim is for games and states that equal their copies
    has_tables: bool = False  # beside those that stand for lists
    has_frames: bool = False  # on an explicit stack

    @property
    def all_paths(self) -> list[Clause]:
        return [*self.clauses, *self.endings, *self.detours]


Invariants: TypeAlias = dict[Relation, list[Term]]  # conjuncts, over the relation's columns
