"""Guesses what each number is for, from what it is compared with and where it is passed."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from typing import Literal, TypeAlias

from plyproof.proofs.logic.clauses import Atom, Clause, Relation, System
from plyproof.proofs.logic.games import PAYOFFS
from plyproof.proofs.logic.terms import App, Term, Var, subterms

Unit: TypeAlias = Literal["payoff", "index", "depth"]
Units: TypeAlias = dict[tuple[Relation, Var], tuple[Unit, int]]  # -1 for a payoff from Min's view

_INDICES = ("count", "size", "pick", "place", "index_of")


def infer_units(system: System) -> Units:
    links: defaultdict[Hashable, list[tuple[Hashable, int]]] = defaultdict(list)

    def link(one: Hashable, other: Hashable, sign: int) -> None:
        links[one].append((other, sign))
        links[other].append((one, sign))

    for number, clause in enumerate(system.clauses):

        def node(term: Term, number: int = number) -> Hashable:
            if isinstance(term, App):
                return "payoff" if term.op in PAYOFFS else "index"
            return "depth" if term in system.depths else (number, term)

        for relation, args in _atoms(clause):
            for column, arg in zip(relation.columns, args, strict=True):
                if column.name.startswith(("cursor", "length")):  # the library's
                    link((relation, column), "index", 1)
                for core, sign in _cores(arg):
                    link((relation, column), node(core), sign)
        head = () if isinstance(clause.head, Atom) else (clause.head.term,)
        for left, right in _pairs([*clause.facts, *head]):
            for (one, sign), (other, other_sign) in (
                (a, b) for a in _cores(left) for b in _cores(right)
            ):
                link(node(one), node(other), sign * other_sign)

    seeds: tuple[Unit, ...] = ("payoff", "index", "depth")
    found: dict[Hashable, tuple[Unit, int]] = {unit: (unit, 1) for unit in seeds}
    pending: deque[Hashable] = deque(seeds)
    while pending:
        unit, sign = found[current := pending.popleft()]
        for other, flip in links[current]:
            if other not in found:
                found[other] = unit, sign * flip
                pending.append(other)
    return found  # type: ignore[return-value]


def _atoms(clause: Clause) -> list[Atom]:
    return [*clause.atoms, clause.head] if isinstance(clause.head, Atom) else [*clause.atoms]


def _pairs(facts: list[Term]) -> Iterator[tuple[Term, Term]]:
    """Terms that are in the same unit."""
    for term in subterms(facts):
        match term:
            case App("<=" | "=", (left, right)):
                yield left, right
            case App("move_at" | "pick", (_, index)):
                yield index, App("count")
            case App("entry", indices):
                yield from ((index, App("count")) for index in indices)


def _cores(term: Term) -> list[tuple[Term, int]]:
    """The variable or function that a number is, give or take an offset and a sign."""
    match term:
        case Var(_, "Int" | "Real"):
            return [(term, 1)]
        case App("-", (inner,)):
            return [(core, -sign) for core, sign in _cores(inner)]
        case App("+", (first, _)) | App("ite", (_, App("+", (first, _)), _)):
            return _cores(first)
        case App("*", (int(factor), inner)):
            return [(core, sign if factor > 0 else -sign) for core, sign in _cores(inner)]
        case App("ite", (_, then, otherwise)):
            return _cores(then) + _cores(otherwise)
        case App(op, _) if op in PAYOFFS or op in _INDICES:
            return [(term, 1)]
    return []
