"""Starts from `false`, and weakens each guess by z3's counterexamples until every clause holds."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from plyproof.proofs.claims import Domain
from plyproof.proofs.invariants.features import Habits, features
from plyproof.proofs.invariants.guesses import Guess
from plyproof.proofs.invariants.units import infer_units
from plyproof.proofs.logic import games
from plyproof.proofs.logic.clauses import Atom, Clause, Invariants, Relation, System
from plyproof.proofs.logic.obligations import instance, premises
from plyproof.proofs.logic.solver import Solver
from plyproof.proofs.logic.terms import (
    FALSE,
    App,
    Term,
    Var,
    and_,
    eq,
    or_,
    smtlib,
    substitute,
    subterms,
)

_NUMBERS = ("Int", "Real", "Bool")


class Found(NamedTuple):
    invariants: Invariants
    vocabulary: Invariants  # the terms that each guess could speak of


@dataclass
class Step:
    """The clauses that lead from the same relations to the same one, as a single query."""

    atoms: tuple[Atom, ...]
    head: Relation
    clauses: list[Clause]
    text: str = ""


def search(system: System, domain: Domain, solver: Solver) -> Found:
    rules = [clause for clause in system.clauses if isinstance(clause.head, Atom)]
    guesses = _guesses(system, rules, domain)
    vocabulary = {relation: guess.numbers + guess.truths for relation, guess in guesses.items()}
    steps = _steps(rules)
    pending = list(range(len(steps)))
    while pending:
        step = steps[heappop(pending)]
        if any(guesses[atom.relation].conjuncts == [FALSE] for atom in step.atoms):
            continue
        head = _joint_head(step)
        step.text = step.text or _premises(step, head, vocabulary, domain)
        known = (instance(atom, and_(*guesses[atom.relation].conjuncts)) for atom in step.atoms)
        with solver.scope(step.text + "".join(f"(assert {text})" for text in known)):
            weakened = False
            while _weaken(guesses[step.head], head, solver):
                weakened = True
        for number, other in enumerate(steps if weakened else ()):
            if number not in pending and any(atom.relation is step.head for atom in other.atoms):
                heappush(pending, number)
    return Found({relation: guess.conjuncts for relation, guess in guesses.items()}, vocabulary)


def _steps(rules: list[Clause]) -> list[Step]:
    steps: dict[Hashable, Step] = {}
    for rule in rules:
        assert isinstance(rule.head, Atom)
        # States and moves stay as they are written, since they call up the axioms.
        tokens = tuple(
            a
            for c, a in zip(rule.head.relation.columns, rule.head.args, strict=True)
            if c.sort not in _NUMBERS
        )
        key = rule.atoms, rule.head.relation, tokens
        steps.setdefault(key, Step(rule.atoms, rule.head.relation, [])).clauses.append(rule)
    return list(steps.values())


def _joint_head(step: Step) -> Atom:
    """A new variable stands for each argument that the clauses differ on."""
    heads = [clause.head.args for clause in step.clauses if isinstance(clause.head, Atom)]
    args = (
        terms[0] if len(set(terms)) == 1 else Var(f"joint!{column.name}", column.sort)
        for column, *terms in zip(step.head.columns, *heads, strict=True)
    )
    return Atom(step.head, tuple(args))


def _premises(step: Step, head: Atom, vocabulary: Invariants, domain: Domain) -> str:
    cases = (
        and_(*clause.facts, *map(eq, head.args, clause.head.args))
        for clause in step.clauses
        if isinstance(clause.head, Atom)
    )
    return premises(step.clauses[0]._replace(facts=(or_(*cases),), head=head), vocabulary, domain)


def _weaken(guess: Guess, head: Atom, solver: Solver) -> bool:
    with solver.scope(f"(assert (not {instance(head, and_(*guess.conjuncts))}))"):
        if broken := solver.satisfiable():
            guess.admit(solver.values(_probes(head, guess)))
        return broken


@lru_cache(maxsize=1)
def _probes(head: Atom, guess: Guess) -> list[str]:
    values = dict(zip(head.relation.columns, head.args, strict=True))
    return [smtlib(substitute(term, values)) for term in guess.numbers + guess.truths]


def _guesses(system: System, rules: list[Clause], domain: Domain) -> dict[Relation, Guess]:
    units = infer_units(system)
    relations = dict.fromkeys(rule.head.relation for rule in rules if isinstance(rule.head, Atom))
    terms: list[Term] = [fact for clause in system.clauses for fact in clause.facts]
    depth_columns = (
        sum(units.get((relation, column), ("",))[0] == "depth" for column in relation.columns)
        for relation in relations
        if relation.kind == "call"
    )
    habits = Habits(
        functions={term.op for term in subterms(terms) if isinstance(term, App)},
        has_depth=bool(system.depths),
        counts_plies=max(depth_columns, default=0) > 1,
    )
    return {r: Guess(features(r, units, habits), games.payoff_range(domain)) for r in relations}
