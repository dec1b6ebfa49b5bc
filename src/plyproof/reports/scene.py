"""What a drawing shows, whichever way it is drawn."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import TypeAlias

from plyproof.core.cases import Case, Choices, Counterexample, GameCall
from plyproof.core.judge import accepted_moves, describe, owes_move
from plyproof.core.text import number, printable
from plyproof.core.truth import Truth
from plyproof.games.formats.counterexample import MAX_STEPS
from plyproof.spec.explicit import ExplicitGame, Move

Edge: TypeAlias = tuple[str, Move]  # a position, and one of its moves

_BELOW_THE_START = ("exception", "oracle-misuse")  # violations that may name any position


@dataclass(frozen=True, kw_only=True)
class Scene:
    """A game with its true values, and marks on its moves."""

    game: ExplicitGame
    value: Callable[[str, int | None], str]  # of a position, with this many plies left
    plies: int | None = None  # the depth limit at the start
    evaluated: bool = False  # whether evaluations matter, even with no limit
    free: Set[str] = frozenset()  # positions whose moves use none of those plies
    cut: Set[str] = frozenset()  # positions whose moves are left out
    optimal: Set[Edge] = frozenset()
    chosen: Set[Edge] = frozenset()  # by a strategy
    played: Set[Edge] = frozenset()  # by the solver, or by a pair of strategies
    by_solver: bool = False
    steps: Sequence[GameCall] = ()
    pruned: Set[Edge] = frozenset()
    unseen: Set[str] = frozenset()
    named: bool = True  # whether the names of unshared positions matter
    boards: Mapping[str, str] = field(default_factory=dict)

    def is_leaf(self, name: str) -> bool:
        return self.game.is_terminal(name) and name not in self.cut

    def left_after(self, name: str, plies: int | None) -> int | None:
        return plies and plies - (name not in self.free)

    def label(self, edge: Edge, longest: int) -> str:
        """A move's name; for an outcome, with its probability."""
        words = printable(edge[1], longest)
        if edge[0] not in self.game.probabilities:
            return words
        return f"{words} ({printable(number(self.game.probability(*edge)), longest)})"


def scene_of(found: Counterexample) -> Scene:
    case, answer, game = found.case, found.answer, found.case.game
    truth = Truth(case, found.settings)
    optimal = accepted_moves(case, truth) if owes_move(case, truth) else []
    edges = {(name, move) for name in game.positions for move in game.moves(name)}
    answered = answer.strategy or {}
    tried = edges & {(step.position, step.move) for step in answer.steps}
    # A long record may have lost its end, and then it cannot show what was skipped.
    recorded = sum(step.action != "score" for step in answer.steps)
    whole = bool(tried) and (len(answer.steps) < MAX_STEPS or 0 < answer.calls <= recorded)
    reached = {game.start} | {game.play(*edge) for edge in tried}
    strategies = list(strategies_of(case).values())
    scored = (step.position for step in answer.steps if step.action == "score")
    return Scene(
        evaluated=found.settings.claim and not all(map(game.is_terminal, scored)),
        game=game,
        value=lambda name, plies: describe(truth.accepted(name, plies), truth, found.settings),
        plies=truth.plies,
        free=set(truth.free),
        optimal={(game.start, move) for move in optimal},
        chosen=edges & set(strategies[0] if len(strategies) == 1 else answered.items()),
        played=edges & {(game.start, answer.move)},
        by_solver=True,
        steps=answer.steps[:MAX_STEPS],
        pruned=edges - tried if whole else set(),
        unseen=game.positions.keys() - reached if whole else set(),
        named=found.violation.kind in _BELOW_THE_START
        or bool(answered or case.earlier or case.preferred or strategies),
    )


def edges_of(game: ExplicitGame, choices: Choices) -> list[Edge]:
    edges = ((name, move) for name in game.positions for move in game.moves(name))
    return [(name, move) for name, move in edges if (name, game.play(name, move)) in choices]


def strategies_of(case: Case) -> dict[str, list[Edge]]:
    """The moves of each strategy that a claim was given."""
    given = case.arguments
    return {name: edges_of(case.game, each) for name, each in given if not isinstance(each, int)}
