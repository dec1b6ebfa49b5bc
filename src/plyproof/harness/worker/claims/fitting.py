"""Changes a generated case until it meets a claim's premises about every position.

To discard the others would leave only tiny games. A premise mostly speaks of a position and of
what lies below it, so the positions are mended from the leaves up.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Any

from plyproof.core.cases import Case
from plyproof.core.domain import allows_score, as_payoff, draw_payoff, why_outside
from plyproof.core.graph import reachable, top_down
from plyproof.core.settings import Settings
from plyproof.core.truth import Truth
from plyproof.harness.shown.watched import WatchedGame
from plyproof.spec.expectimax import expectation
from plyproof.spec.game import CHANCE, Payoff
from plyproof.spec.premises import Unmet

_MAX_CHOICES = 64  # of the strategies' moves at one position


class Fitter:
    """It edits `game` and the strategies' `choices` in place, as the premises refer to them."""

    def __init__(
        self,
        case: Case,
        game: WatchedGame,
        choices: dict[str, dict[str, str]],
        premises: Sequence[Callable[[Any], object]],
        settings: Settings,
    ) -> None:
        self._case, self._game, self._choices = case, game, choices
        self._premises, self._settings = premises, settings
        self._positions = dict(case.game.positions)
        self._edited = replace(case.game, positions=self._positions)
        self._truth = Truth(Case(self._edited), settings)  # asked only of what is mended already

    def fit(self) -> Case | None:
        """None if some position cannot be mended."""
        if not all(map(self._mend, reversed(top_down(self._edited) or []))):
            return None
        kept = {name: self._positions[name] for name in reachable(self._edited)}
        game = replace(self._edited, positions=kept)

        def left(pairs: Any) -> tuple[tuple[str, str], ...]:
            inside = ((name, child) for name, child in pairs if name in game.positions)
            return tuple(p for p in inside if p[1] in game.positions[p[0]].moves.values())

        chosen = {name: left(table.items()) for name, table in self._choices.items()}
        arguments = tuple((name, chosen.get(name, old)) for name, old in self._case.arguments)
        case = self._case._replace(
            game=game, arguments=arguments, preferred=left(self._case.preferred)
        )
        return None if why_outside(case, self._settings) else case

    def _mend(self, name: str) -> bool:
        """By the strategies' moves, or the score; failing those, with fewer moves."""
        while not (self._holds(name) or self._by_choice(name) or self._by_score(name)):
            moves = self._positions[name].moves
            if not moves or name in self._edited.probabilities:
                return False
            self._edit(name, moves=dict(list(moves.items())[:-1]))
        return True

    def _by_choice(self, name: str) -> bool:
        """Takes the worst moves that will do, as those put a claim to the test."""
        position, tables = self._positions[name], list(self._choices.values())
        if not tables or len(position.moves) < 2 or position.player == CHANCE:
            return False
        worth = partial(self._truth.value, plies=None)
        children = sorted(position.moves.values(), key=lambda c: position.player * worth(c))
        for choice in islice(product(children, repeat=len(tables)), _MAX_CHOICES):
            for table, child in zip(tables, choice, strict=True):
                table[name] = child
            if self._holds(name):
                return True
        return False

    def _by_score(self, name: str) -> bool:
        """Ends as near to the old score as it can, which is at the very edge of the premise."""
        old = self._positions[name].score
        good = next((s for s in self._likely_scores(name) if self._holds_with(name, s)), None)
        if good is None:
            self._edit(name, score=old)
            return False
        while step := int((old - good) / 2):
            good, old = (
                (good + step, old) if self._holds_with(name, good + step) else (good, good + step)
            )
        self._edit(name, score=good)
        return True

    def _likely_scores(self, name: str) -> Iterator[Payoff]:
        position, settings = self._positions[name], self._settings
        children = position.moves.values()
        values = [self._truth.value(child, None) for child in children]
        ends = (as_payoff(end, settings) for end in settings.payoffs)
        near = (position.score + step for step in (1, -1, 2, -2))
        scores = (self._positions[child].score for child in children)
        if chances := self._edited.probabilities.get(name):
            values.insert(0, expectation(chances, values))
        if self._edited.probabilities:  # an expectation is seldom a number of the domain
            values = [as_payoff(round(value), settings) for value in values]
        best_first = sorted(values, key=lambda value: -position.player * value)
        return iter(
            dict.fromkeys(
                [*best_first, draw_payoff(settings), 0 - position.score, *near, *scores, *ends]
            )
        )

    def _holds_with(self, name: str, score: Payoff) -> bool:
        self._edit(name, score=score)
        return allows_score(self._positions[name], self._settings) and self._holds(name)

    def _holds(self, name: str) -> bool:
        state = self._game.state(name)
        try:
            return all(premise(state) for premise in self._premises)
        except (Exception, Unmet):  # only the run on the finished case counts
            return False

    def _edit(self, name: str, **changes: Any) -> None:
        self._positions[name] = self._positions[name]._replace(**changes)
        self._game.replace(name, self._positions[name])
