"""One clause as numbered statements. z3 picks the premises that it needs, and checks each step."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from plyproof.proofs.claims import Budget, Domain
from plyproof.proofs.logic.clauses import Atom, Clause, Invariants, Origin
from plyproof.proofs.logic.games import axioms
from plyproof.proofs.logic.obligations import declared, said_of, terms_in_play
from plyproof.proofs.logic.solver import Solver
from plyproof.proofs.logic.terms import TRUE, App, Term, Var, and_, not_, or_, smtlib, subterms
from plyproof.proofs.symbols.numbers import TEMPORARY
from plyproof.proofs.writing.formulas import Names, column_names

_EFFORT = 10**12  # each query is a part of one that has been answered


class Statement(NamedTuple):
    term: Term
    source: Atom | str | None  # an invariant, a law of games, or else the code
    origin: Origin | None = None  # unless it is a law
    by: tuple[int, ...] = ()  # the numbers of earlier statements, which rule out its other cases


def known(clause: Clause, invariants: Invariants) -> list[Statement]:
    """What holds on the path, in its order. Temporaries and tosses are left out."""
    found = []
    for origin in clause.origins:
        if isinstance(given := origin.given, Atom):
            parts = invariants[given.relation]
            found += [Statement(said_of(given, part), given, origin) for part in parts]
        elif not _definition(given) and not _is_a_toss(given):
            found.append(Statement(given, None, origin))
    return list(_split(found))


class Arguer:
    def __init__(self, invariants: Invariants, vocabulary: Invariants, domain: Domain) -> None:
        self._invariants, self._vocabulary, self._domain = invariants, vocabulary, domain
        self._solver = Solver(domain, Budget(_EFFORT), cores=True)
        self._solver.send("(set-option :smt.core.minimize true)")

    def argument(self, clause: Clause, conclusion: Term) -> list[Statement]:
        """Statements that imply the conclusion, which the recheck has confirmed."""
        terms = terms_in_play(clause, self._vocabulary)
        laws = [Statement(*law) for law in reversed(axioms(terms, self._domain).items())]
        given = [*known(clause, self._invariants), *_split(laws)]
        silent = [
            f"(assert {smtlib(fact)})"
            for fact in clause.facts
            if _definition(fact) or _is_a_toss(fact)
        ]
        with self._solver.scope("".join(declared(terms) + silent)):
            statements: list[Statement] = []
            for number in self._reasons(given, conclusion) or ():
                statements.append(self._sharpened(given[number - 1], statements))
            if self._reasons(statements, conclusion) is None:
                raise AssertionError("the statements that would be shown do not imply the step")
        return statements

    def _reasons(self, given: list[Statement], conclusion: Term) -> list[int] | None:
        """The numbers of some statements that imply it, or None if all of them do not."""
        named = (f"(assert (! {smtlib(s.term)} :named s!!{n}))" for n, s in enumerate(given, 1))
        with self._solver.scope(f"{''.join(named)}(assert (not {smtlib(conclusion)}))"):
            if self._solver.satisfiable():
                return None
            core = self._solver.send("(get-unsat-core)").strip("()\n").split()
        return sorted(int(name.removeprefix("s!!")) for name in core)

    def _sharpened(self, statement: Statement, earlier: list[Statement]) -> Statement:
        """Without the cases that earlier statements rule out."""
        cases, by = [], set[int]()
        for case in _cases(statement.term):
            reasons = self._reasons(earlier, not_(case))
            cases += [case] if reasons is None else []
            by.update(reasons or ())
        return statement._replace(term=or_(*cases), by=(*sorted(by),)) if cases else statement


def _cases(term: Term) -> list[Term]:
    """Its disjuncts."""
    match term:
        case App("or", parts):
            return [case for part in parts for case in _cases(part)]
        case App("not", (App("and", parts),)):
            return [case for part in parts for case in _cases(not_(part))]
    return [term]


def _conjuncts(term: Term) -> list[Term]:
    match term:
        case App("and", parts):
            return [conjunct for part in parts for conjunct in _conjuncts(part)]
        case App("not", (App("or", parts),)):
            return _conjuncts(and_(*map(not_, parts)))
        case App("ite", (test, then, otherwise)):
            return _conjuncts(and_(or_(not_(test), then), or_(test, otherwise)))
        case App("or", (*others, App("and" | "ite", _) as last)):
            return [or_(*others, conjunct) for conjunct in _conjuncts(last)]
    return [] if term == TRUE else [term]


def _split(statements: Iterable[Statement]) -> Iterator[Statement]:
    return (each._replace(term=part) for each in statements for part in _conjuncts(each.term))


def _is_a_toss(fact: Term) -> bool:
    """A model's free choice between two paths."""
    toss = fact if isinstance(fact, Var) else not_(fact)
    return isinstance(toss, Var) and toss.name.startswith("bool!")


def _definition(fact: Term) -> dict[Var, Term]:
    """The temporary that this fact names, if any: a sum, a product, a maximum or a minimum."""
    match fact:
        case App("=", (Var() as variable, App("ite", _) as meaning)):
            pass
        case App("ite", (test, App("=", (Var() as variable, then)), App("=", (_, otherwise)))):
            meaning = App("ite", (test, then, otherwise))
        case _:
            return {}
    return {variable: meaning} if variable.name.startswith(f"{TEMPORARY}!") else {}


def names_in(clause: Clause) -> dict[Var, str | Term]:
    """The solver's names. What a call returns or a table holds is numbered: `result1`."""
    names: dict[Var, str | Term] = {}
    uses: Counter[str] = Counter()
    for fact in clause.facts:
        names |= _definition(fact)
    for relation, args in clause.atoms:
        is_start = args == relation.columns
        uses[relation.kind] += not is_start
        for arg, (column, name) in zip(args, column_names(relation).items(), strict=True):
            if is_start:
                names[column] = name
            elif isinstance(arg, Var) and arg not in names and _is_made_for(arg, column):
                stem, bracket, rest = name.partition("[")
                names[arg] = unused(f"{stem}{uses[relation.kind]}{bracket}{rest}", names)
    arguments = (part.args for part in (*clause.atoms, clause.head) if isinstance(part, Atom))
    goal = () if isinstance(clause.head, Atom) else (clause.head.term,)
    for term in subterms([*chain(*arguments), *clause.facts, *goal][::-1]):
        if isinstance(term, Var) and term not in names:
            names[term] = unused(term.label.partition("!")[0], names)
    return names


def _is_made_for(variable: Var, column: Var) -> bool:
    is_argument = column.label.endswith(".entry")
    return not is_argument and variable.label.partition("!")[0] == column.label.replace(".", "")


def unused(name: str, names: Names) -> str:
    return unused(f"{name}'", names) if name in names.values() else name
