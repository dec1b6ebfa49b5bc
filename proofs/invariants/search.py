"""Starts from `false`, and weakens each guess by z3's counterexamples until every clause holds."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from plyproof.proofs.claims import Domain
from plyproof.proofs.invariants.aliases import find_aliases
from plyproof.proofs.invariants.features import Habits, features, label
from plyproof.proofs.invariants.guesses import Guess
from plyproof.proofs.invariants.units import Units, infer_units
from plyproof.proofs.logic import games
from plyproof.proofs.logic.clauses import Atom, Clause, Goal, Invariants, Relation, System
from plyproof.proofs.logic.obligations import instance, premises
from plyproof.proofs.logic.solver import Solver
from plyproof.proofs.logic.terms import (
    FALSE,
    App,
    Term,
    Var,
    and_,
    eq,
    neg,
    not_,
    or_,
    smtlib,
    substitute,
    subterms,
)

_VARIED_MODELS = "(set-option :smt.phase_selection 5)(set-option :smt.relevancy 0)"
_SIMPLEX = "(set-option :smt.arith.solver 2)"  # quicker than the default on such small queries
_ANY = Goal(FALSE, "")
_NUMBERS = ("Int", "Real", "Bool")


class Found(NamedTuple):
    invariants: Invariants
    vocabulary: Invariants  # the terms that each guess could speak of


@dataclass
class JoinedClauses:
    """The clauses that lead from the same relations to the same one, as a single query."""

    atoms: tuple[Atom, ...]
    head: Relation
    clauses: list[Clause]
    joint: Atom | None = None
    text: str = ""


@dataclass
class JoinedGoals:
    """The goals that rest on the same relations, as a query for a way to miss one."""

    atoms: tuple[Atom, ...]
    misses: list[Term]
    text: str = ""


def search(system: System, domain: Domain, solver: Solver, hasty: bool = False) -> Found:
    """Guesses only get weaker, so a `hasty` search stops as soon as it sees a goal missed."""
    rules = [clause for clause in system.clauses if isinstance(clause.head, Atom)]
    guesses = _guesses(system, rules, domain)
    vocabulary = {relation: guess.numbers + guess.truths for relation, guess in guesses.items()}
    steps = _steps(rules)
    solver.send(_VARIED_MODELS + _SIMPLEX)
    pending, watched = list(range(len(steps))), _watched(system) if hasty else []

    def is_missed(goals: JoinedGoals) -> bool:
        if (known := _known(goals.atoms, guesses)) is None:
            return False
        clause = system.clauses[0]._replace(atoms=goals.atoms, facts=(or_(*goals.misses),))
        goals.text = goals.text or premises(clause._replace(head=_ANY), vocabulary, domain)
        return solver.allows(goals.text + known)

    while pending:
        step = steps[heappop(pending)]
        if (known := _known(step.atoms, guesses)) is None:
            continue
        step.joint = step.joint or _joint_head(step)
        step.text = step.text or _premises(step, step.joint, vocabulary, domain)
        with solver.scope(step.text + known):
            weakened = False
            while _weaken(guesses[step.head], step.joint, solver):
                weakened = True
        if not weakened:
            continue
        if any(is_missed(goals) for goals in watched if _rests_on(goals.atoms, step.head)):
            break
        for number, other in enumerate(steps):
            if _rests_on(other.atoms, step.head) and number not in pending:
                heappush(pending, number)
    return Found({relation: guess.conjuncts for relation, guess in guesses.items()}, vocabulary)


def _rests_on(atoms: tuple[Atom, ...], relation: Relation) -> bool:
    return any(atom.relation is relation for atom in atoms)


def _known(atoms: tuple[Atom, ...], guesses: dict[Relation, Guess]) -> str | None:
    """The guesses about these, as assertions. None if nothing has reached one of them yet."""
    parts = [(atom, guesses[atom.relation].conjuncts) for atom in atoms]
    if any(conjuncts == [FALSE] for _, conjuncts in parts):
        return None
    return "".join(f"(assert {instance(atom, and_(*conjuncts))})" for atom, conjuncts in parts)


def is_decisive(clause: Clause) -> bool:
    """Whether it is a part of the contract, or says that a line is never reached."""
    return isinstance(clause.head, Goal) and (clause.head.term == FALSE or not clause.running)


def _watched(system: System) -> list[JoinedGoals]:
    found: dict[Hashable, JoinedGoals] = {}
    for clause in system.clauses:
        atoms, facts, goal, *_ = clause
        if isinstance(goal, Goal) and is_decisive(clause):
            joined = found.setdefault(atoms, JoinedGoals(atoms, []))
            joined.misses.append(and_(*facts, not_(goal.term)))
    return list(found.values())


def _steps(rules: list[Clause]) -> list[JoinedClauses]:
    steps: dict[Hashable, JoinedClauses] = {}
    for rule in rules:
        assert isinstance(rule.head, Atom)
        # States and moves stay as they are written, since they call up the axioms.
        pairs = zip(rule.head.relation.columns, rule.head.args, strict=True)
        tokens = tuple(arg for column, arg in pairs if column.sort not in _NUMBERS)
        key = rule.atoms, rule.head.relation, tokens
        steps.setdefault(key, JoinedClauses(rule.atoms, rule.head.relation, [])).clauses.append(
            rule
        )
    return list(steps.values())


def _joint_head(step: JoinedClauses) -> Atom:
    """A new variable stands for each argument that the clauses differ on."""
    heads = [clause.head.args for clause in step.clauses if isinstance(clause.head, Atom)]
    args = (
        terms[0] if len(set(terms)) == 1 else Var(f"joint!{column.name}", column.sort)
        for column, *terms in zip(step.head.columns, *heads, strict=True)
    )
    return Atom(step.head, tuple(args))


def _premises(step: JoinedClauses, head: Atom, vocabulary: Invariants, domain: Domain) -> str:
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
    units, aliases = infer_units(system), find_aliases(rules)
    terms = subterms(fact for clause in system.clauses for fact in clause.facts)
    functions = {term.op for term in terms if isinstance(term, App)}
    steps, offsets = dict(_depth_steps(rules, units)), _offsets(system)
    halves = any(isinstance(term, App) and term[0] == "*" and -2 in term.args for term in terms)
    habits = Habits(
        functions, bool(system.depths), steps, system.landmarks, offsets, halves, system.has_frames
    )
    for part in (part for clause in system.all_paths for part in (*clause.atoms, clause.head)):
        if isinstance(part, Atom) and part.relation not in aliases:  # no rule reaches it
            aliases[part.relation] = {column: column for column in part.relation.columns}
    return {
        relation: Guess(
            features(relation, known, units, habits),
            [eq(column, alias) for column, alias in known.items() if column != alias],
            games.payoff_range(domain),
        )
        for relation, known in aliases.items()
    }


def _offsets(system: System) -> list[Term]:
    """The integers of a claim that some goal adds to a number, or takes from one."""
    goals = ((*c.facts, c.head.term) for c in system.clauses if isinstance(c.head, Goal))
    terms = subterms(term for goal in goals for term in goal)
    signed = [
        term
        for landmark in system.landmarks
        if isinstance(landmark, App)
        for term in (landmark, neg(landmark))
    ]
    sums = [term for term in terms if isinstance(term, App) and term.op == "+"]
    return [offset for offset in signed if any(offset in term.args for term in sums)]


def _depth_steps(rules: list[Clause], units: Units) -> Iterator[tuple[str, int]]:
    for _, facts, head, *_ in rules:
        if isinstance(head, Atom) and head.relation.kind == "call":
            parameters = dict(zip(head.args, head.relation.columns, strict=True))
            for fact in facts:
                match fact:
                    case App("=", (arg, App("ite", (_, App("+", (Var() as old, int(step))), _)))):
                        column = parameters.get(arg)
                        if (
                            column
                            and label(column) == label(old)
                            and units.get((head.relation, column)) == ("depth", 1)
                        ):
                            yield label(column), step
