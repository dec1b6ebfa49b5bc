"""Proves the project's own theorems again, from the installed source."""

from collections.abc import Iterator
from dataclasses import replace
from time import process_time

from plyproof.checker.proved.result import ProveResult
from plyproof.core.text import count, side
from plyproof.games.formats.game_json import game_to_json
from plyproof.proofs.claims import Domain
from plyproof.proofs.prover import EFFORT, Proof, prove_solver
from plyproof.proofs.theorems.listing import Theorem
from plyproof.proofs.writing.blocks import Block
from plyproof.proofs.writing.document import written
from plyproof.spec.explicit import ExplicitGame, Move


def prove_theorem(theorem: Theorem, write: bool = False) -> ProveResult:
    began = process_time()
    result = ProveResult(target=theorem.name, verdict="unknown", claim=theorem.words)
    found = prove_solver(theorem.function, theorem.claim, effort=4 * EFFORT, hasty=not write)
    if theorem.counterexample:
        result = _refutation(result, theorem, theorem.counterexample, isinstance(found, Proof))
    elif isinstance(found, Proof):
        assert not found.system.orders_moves, "the theorems are for moves of any kind"
        result = replace(
            result,
            verdict="pass",
            steps=tuple(_steps(theorem, found)),
            obligations=len(found.obligations),
            smtlib=found.smtlib(),
        )
    else:
        result = replace(result, reason=str(found), source=(*found.place,))
    result = replace(result, seconds=process_time() - began)
    if write:
        steps = written(found.concise() if isinstance(found, Proof) else found)
        result = replace(
            result, written=(Block("paragraph", _domain(theorem.claim.domain)), *steps)
        )
    return result


def _domain(domain: Domain) -> str:
    turns = "players who alternate" if domain.alternating else "any turn order"
    starters = " or ".join(map(side, domain.starters))
    start = "any position" if domain.terminal_start else "a position that is not terminal"
    return f"Domain: {turns}; all {domain.numbers} as payoffs; {start}, with {starters} to move."


def _steps(theorem: Theorem, proof: Proof) -> Iterator[str]:
    """Each step of the induction is the obligations of the paths through one `return`."""
    file = theorem.function.__code__.co_filename
    lines = sorted(place for place in proof.reachable_lines if place.file == file)
    returns = [place for place in lines if place.is_return]
    for words, place in zip(theorem.steps, returns, strict=False):
        discharged = sum(place in step.lines for step in proof.obligations)
        yield f"{words} ({place}, {count(discharged, 'obligation')} discharged by z3)"


def _refutation(
    result: ProveResult, theorem: Theorem, game: ExplicitGame, proved: bool
) -> ProveResult:
    """Runs the search on the game, with an oracle that has no answer where the game is over."""

    def oracle(state: str) -> Move:
        if game.is_terminal(state):
            raise LookupError(state)
        return game.moves(state)[0]

    try:
        theorem.function(game, game.start, oracle)
    except LookupError as error:
        if not proved:
            [(move, end)] = game.positions[game.start].moves.items()
            story = f"Max's only move, {move}, leads from {game.start} to the leaf {end}"
            case = {"game": game_to_json(game), "depth": None, "window": None}
            return replace(
                result,
                verdict="refuted",
                steps=(f"{story}, and the oracle is asked at {error}",),
                counterexample=case | {"violation": "oracle-misuse"},
            )
    return replace(result, reason="the counterexample and the prover do not agree that it is false")
