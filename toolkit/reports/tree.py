"""Draws a counterexample in the terminal."""

from collections.abc import Iterator
from itertools import islice

from plyproof.core.cases import Counterexample
from plyproof.core.graph import parent_counts
from plyproof.core.judge import accepted_moves, describe, owes_move
from plyproof.core.text import number, printable, side
from plyproof.core.truth import Truth
from plyproof.spec.explicit import Move

_MAX_LINES = 120


def draw_tree(found: Counterexample) -> list[str]:
    """A line a move, with true values and what the solver did. A shared position is drawn once."""
    rows = list(islice(_Drawing(found).rows(), _MAX_LINES + 1))
    width = max(len(figure) for figure, _ in rows) + 3
    lines = [
        f"{figure:<{width}}{'   '.join(filter(None, notes))}".rstrip() for figure, notes in rows
    ]
    return (
        lines if len(lines) <= _MAX_LINES else [*lines[:-1], "... (`plyproof show` draws it all)"]
    )


class _Drawing:
    def __init__(self, found: Counterexample) -> None:
        self._found, case = found, found.case
        self._game, self._truth = case.game, Truth(case, found.settings)
        self._optimal = accepted_moves(case, self._truth) if owes_move(case, self._truth) else []
        self._parents = parent_counts(case.game)
        steps = found.answer.steps
        self._played = {(step.position, step.move) for step in steps if step.action == "play"}
        self._drawn: set[str] = set()
        self._name_all = "position " in found.violation.detail or bool(case.earlier)

    def rows(self) -> Iterator[tuple[str, list[str]]]:
        return self._rows(self._game.start, self._truth.plies, "", "", [], seen=True)

    def _rows(
        self, name: str, plies: int | None, lead: str, indent: str, marks: list[str], seen: bool
    ) -> Iterator[tuple[str, list[str]]]:
        player, score, moves = self._game.positions[name]
        named = self._name_all or (self._parents[name] > 1 and bool(moves))
        title = f" [{printable(name, 30)}]" if named else ""
        if not moves:
            yield f"{lead}{number(score)}{title}", marks
            return
        value = describe(self._truth.accepted(name, plies), self._truth, self._found.settings)
        facts = [f"value {value}"]
        if plies is not None:
            facts.append(f"evaluation {number(score)}")
        if plies == 0:
            facts.append("no depth left")
        if name in self._drawn:
            yield f"{lead}{side(player)}{title}", [*facts, "as above", *marks]
            return
        self._drawn.add(name)
        yield f"{lead}{side(player)}{title}", [*facts, *marks]
        for index, (move, child) in enumerate(moves.items()):
            last, label = index == len(moves) - 1, f"{printable(move, 30)} → "
            skipped = bool(self._played) and (name, move) not in self._played
            notes = self._marks(move) if name == self._game.start else []
            yield from self._rows(
                child,
                plies and plies - 1,
                f"{indent}{'└' if last else '├'}─ {label}",
                f"{indent}{' ' if last else '│'}  {' ' * len(label)}",
                [*notes, "never looked at" if skipped and seen else ""],
                seen and not skipped,
            )

    def _marks(self, move: Move) -> list[str]:
        optimal = "the only optimal move" if len(self._optimal) == 1 else "optimal"
        has_choice = len(self._game.moves(self._game.start)) > 1
        return [
            optimal if move in self._optimal and has_choice else "",
            "← your solver plays this" if move == self._found.answer.move else "",
        ]
