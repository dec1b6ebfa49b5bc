"""Starts from `false`, and weakens each guess by z3's counterexamples until every clause holds."""

from collections import defaultdict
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
from plyproof.proofs.logic.terms import FALSE, App, Term, and_, smtlib, substitute, subterms


class Found(NamedTuple):
    invariants: Invariants
    vocabulary: Invariants  # the terms that each guess could speak of


def search(system: System, domain: Domain, solver: Solver) -> Found:
    rules = [clause for clause in system.clauses if isinstance(clause.head, Atom)]
    guesses = _guesses(system, rules, domain)
    vocabulary = {relation: guess.numbers + guess.truths for relation, guess in guesses.items()}
    users = defaultdict(list)
    for number, rule in enumerate(rules):
        for atom in rule.atoms:
            users[atom.relation].append(number)
    contexts: dict[int, str] = {}
    pending = list(range(len(rules)))
    while pending:
        rule = rules[number := heappop(pending)]
        assert isinstance(rule.head, Atom)
        if any(guesses[atom.relation].conjuncts == [FALSE] for atom in rule.atoms):
            continue
        guess = guesses[rule.head.relation]
        if number not in contexts:
            contexts[number] = premises(rule, vocabulary, domain) + _probes(
                rule.head, guess, domain
            )
        known = (instance(atom, and_(*guesses[atom.relation].conjuncts)) for atom in rule.atoms)
        with solver.scope(contexts[number] + "".join(f"(assert {text})" for text in known)):
            weakened = False
            while _weaken(guess, rule.head, solver):
                weakened = True
        if weakened:
            for user in users[rule.head.relation]:
                if user not in pending:
                    heappush(pending, user)
    return Found({relation: guess.conjuncts for relation, guess in guesses.items()}, vocabulary)


def _weaken(guess: Guess, head: Atom, solver: Solver) -> bool:
    with solver.scope(f"(assert (not {instance(head, and_(*guess.conjuncts))}))"):
        if broken := solver.satisfiable():
            guess.admit(solver.values(len(guess.numbers) + len(guess.truths)))
        return broken


def _probes(head: Atom, guess: Guess, domain: Domain) -> str:
    """Names the head's features f0, f1 and so on, for `Solver.values`."""
    values = dict(zip(head.relation.columns, head.args, strict=True))
    number = games.payoff_sort(domain)
    sorted_terms = [(number, term) for term in guess.numbers] + [("Bool", t) for t in guess.truths]
    return "".join(
        f"(define-fun f{index} () {sort} {smtlib(substitute(term, values))})"
        for index, (sort, term) in enumerate(sorted_terms)
    )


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
