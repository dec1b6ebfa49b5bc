"""z3, spoken to in SMT-LIB and bounded by its own count of work, so that runs repeat."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache

import z3

from plyproof.proofs.claims import Budget, Domain, OutOfBudget
from plyproof.proofs.logic.games import declarations

QUERY_COST = 300  # for the Python around it
QUERY_LIMIT = 1_000_000
_CHECK = f"(set-option :rlimit {QUERY_LIMIT})(check-sat)(set-option :rlimit 0)(get-info :rlimit)"
_NUMBER = re.compile(r"\d+")


class Solver:
    def __init__(self, domain: Domain, budget: Budget, cores: bool = False) -> None:
        self._context, self._budget, self._spent = z3.Context(), budget, 0
        self.send(f"(set-option :produce-unsat-cores {str(cores).lower()}){declarations(domain)}")

    def send(self, commands: str) -> str:
        return str(z3.Z3_eval_smtlib2_string(self._context.ref(), commands))

    @contextmanager
    def scope(self, commands: str) -> Iterator[None]:
        self.send(f"(push){commands}")
        yield
        self.send("(pop)")

    def satisfiable(self) -> bool:
        answer, _, total = self.send(_CHECK).split()
        spent = int(total.rstrip(")"))
        self._budget.spend(QUERY_COST + spent - self._spent)
        self._spent = spent
        if answer not in ("sat", "unsat"):
            raise OutOfBudget
        return answer == "sat"

    def allows(self, commands: str) -> bool:
        with self.scope(commands):
            return self.satisfiable()

    def values(self, terms: list[str]) -> list[Fraction | int]:
        """In the last model. Truth is 1."""
        answer = self.send("".join(f"(eval {term} :completion true)" for term in terms))
        return list(map(_number, answer.replace("\n ", " ").splitlines()))  # a long one wraps


@lru_cache(maxsize=4096)
def _number(text: str) -> Fraction | int:
    numerator, *denominator = map(int, _NUMBER.findall(text.replace(".0", "")) or ["true" in text])
    size = Fraction(numerator, *denominator) if denominator else numerator
    return -size if "-" in text else size
