"""Guesses what each number is for, from what it is compared with and where it is passed."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple, TypeAlias, get_args

from plyproof.proofs.logic.clauses import Atom, Relation, System
from plyproof.proofs.logic.games import PAYOFFS
from plyproof.proofs.logic.terms import App, Term, Var, subterms

Unit: TypeAlias = Literal["payoff", "index", "depth"]
Units: TypeAlias = dict[tuple[Relation, Var], tuple[Unit, int]]  # -1 for a payoff from Min's view

_INDICES = ("count", "size", "pick", "place", "index_of")


class Link(NamedTuple):
    one: Hashable
    other: Hashable
    sign: int
    use: str = "plain"


def infer_units(system: System) -> Units:
    """Spreads out from the game's own numbers. The first guess for a number is the one kept."""
    found: dict[Hashable, tuple[Unit, int]] = {unit: (unit, 1) for unit in get_args(Unit)}
    neighbours: defaultdict[Hashable, list[tuple[Hashable, int]]] = defaultdict(list)

    def join(links: list[Link]) -> None:
        for one, other, sign, _ in links:
            neighbours[one].append((other, sign))
            neighbours[other].append((one, sign))
        pending = deque(dict.fromkeys(end for link in links for end in link[:2] if end in found))
        while pending:
            unit, sign = found[current := pending.popleft()]
            for other, flip in neighbours[current]:
                if other not in found:
                    found[other] = unit, sign * flip
                    pending.append(other)

    links = [list(_links(system, number)) for number in range(len(system.clauses))]
    join([link for group in links for link in group if link.use == "plain"])
    # A table may serve both players, so let one store settle all its columns.
    for use, group in product(("store", "lookup"), links):
        join([link for link in group if link.use == use])
    return {key: unit for key, unit in found.items() if isinstance(key, tuple)}


def _links(system: System, number: int) -> Iterator[Link]:
    def node(term: Term) -> Hashable:
        if isinstance(term, App) and term.op != "hint":
            return "payoff" if term.op in PAYOFFS else "index"
        return "depth" if term in system.depths else (number, term)

    atoms, facts, head, *_ = system.clauses[number]
    for atom in (*atoms, head) if isinstance(head, Atom) else atoms:
        relation, args = atom
        use = "plain" if relation.kind != "table" else "store" if atom is head else "lookup"
        for column, arg in zip(relation.columns, args, strict=True):
            if column.name.startswith(("cursor", "length", "tally")):  # the library's
                yield Link((relation, column), "index", 1)
            for core, sign in _cores(arg):
                yield Link((relation, column), node(core), sign, use)
    for fact in reversed(facts if isinstance(head, Atom) else (*facts, head.term)):
        for one, other, sign in _alike(fact):
            yield Link(node(one), node(other), sign)


@lru_cache(maxsize=1 << 12)
def _alike(fact: Term) -> list[tuple[Term, Term, int]]:
    return [
        (one, other, sign * other_sign)
        for left, right in _pairs([fact])
        for (one, sign), (other, other_sign) in product(_cores(left), _cores(right))
    ]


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
        case App(op, _) if op in (*PAYOFFS, *_INDICES, "hint"):
            return [(term, 1)]
    return []


def orders_depths(system: System) -> bool:
    """Whether it asks if the depth of some entry is at least another depth."""
    tests = [
        (relation, column)
        for clause in (system.clauses if system.has_tables and system.depths else ())
        for relation, args in clause.atoms
        if relation.kind == "table"
        for column, arg in zip(relation.columns, args, strict=True)
        if not column.name.startswith("key") and any(arg in _ordered(f) for f in clause.facts)
    ]
    units = infer_units(system) if tests else {}
    return any(units.get(test, ("",))[0] == "depth" for test in tests)


def _ordered(fact: Term) -> tuple[Term, ...]:
    match fact:
        case App("<=", pair) | App("not", (App("<=", pair),)):
            return pair
    return ()
