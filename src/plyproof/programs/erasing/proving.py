"""Proves a search with its rules erased. The program's own code never runs in this process."""

import random
from collections.abc import Iterator

from plyproof.programs.erasing.messages import Observations, Obstacle, SearchProof
from plyproof.programs.erasing.names import Names
from plyproof.programs.erasing.skeleton import Skeleton, erase
from plyproof.programs.erasing.solver import GOES_ON, Roles, Span, infinity_for, load, span_text
from plyproof.programs.erasing.syntax import Refused
from plyproof.programs.explaining.source import Source
from plyproof.programs.finding import Program, Search
from plyproof.proofs.claims import Claim, Domain, Refusal, Role
from plyproof.proofs.prover import EFFORT, Proof, prove_solver

# Times the prover's usual effort: a skeleton that gets this far is nearly always right.
_PATIENCE, _WHEN_REQUIRED = 3, 6


def prove_search(
    program: Program, search: Search, observed: Observations, patient: bool
) -> SearchProof | Obstacle:
    source, span = Source(program), Span(*map(int, observed.span))
    try:
        names = Names(source, search)
        skeleton = erase(
            source, search, names, observed.conventions, lambda name: observed.values.get(name, "")
        )
        patience = _WHEN_REQUIRED if patient else _PATIENCE
        proof = prove_skeleton(skeleton, observed.roles, span, patience)
    except Refused as refused:
        return Obstacle(refused.file, refused.line, refused.reason)
    premises = tuple(_premises(skeleton, observed.roles, span))
    return SearchProof(premises, len(proof.obligations), proof.smtlib() if patient else "")


def prove_skeleton(
    skeleton: Skeleton, roles: Roles, span: Span, patience: int = _PATIENCE
) -> Proof:
    solve = load(skeleton, roles, _maybe, infinity_for(skeleton, span))["solve"]
    parameters: list[Role] = ["game", "state"]
    parameters += ["alpha", "beta"] if skeleton.conventions.window else []
    is_unbounded = span == (1 - skeleton.horizon, skeleton.horizon - 1)
    claim = Claim(
        roles={name: name for name in parameters},
        returns="value",
        view="mover" if roles.is_negamax else "max",
        domain=Domain(
            payoffs=None if is_unbounded else (span.low, span.high),
            numbers="integers" if skeleton.adds else "fractions",
            alternating=not roles.first,
            terminal_start=True,
        ),
    )
    found = prove_solver(solve, claim, effort=patience * EFFORT)
    if isinstance(found, Refusal):
        line = found.place.line if found.place.file == solve.__code__.co_filename else 1
        reason = found.reason
        if reason.startswith("may "):
            reason = f"was not shown never to {reason.removeprefix('may ')}"
        if (
            line <= len(skeleton.places)
            and "assert" in skeleton.text.splitlines()[line - 1].split()
        ):
            reason = GOES_ON
        raise skeleton.refusal(line, reason)
    return found


def _maybe() -> bool:
    """The prover follows both answers."""
    return random.choice([False, True])


def _premises(skeleton: Skeleton, roles: Roles, span: Span) -> Iterator[str]:
    yield "moves are undone"
    yield "moves and scores depend on the position alone"
    yield "the turn passes as it was seen to" if roles.first else "the sides always alternate"
    yield "every position but a leaf has a move"
    if skeleton.asks_for_none:
        yield "no move is None"
    whole = "whole, " * skeleton.adds + "for the side to move, " * roles.is_negamax
    yield f"leaves' scores are {whole}{'and ' * bool(whole)}{span_text(skeleton, span)}"
