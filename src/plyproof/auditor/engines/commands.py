"""Programs in any language: those that are sent whole games, and those that know the rules."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import Any

from plyproof.auditor.engines import Conditions, Readings
from plyproof.auditor.game.source import promised
from plyproof.core.cases import Answer, Case
from plyproof.core.graph import reachable
from plyproof.core.settings import Returns, Settings
from plyproof.core.text import side
from plyproof.games.naming import name_to_json
from plyproof.harness.isolation.limits import Limit
from plyproof.harness.runners import AskOptions
from plyproof.harness.runners.command import CommandRunner
from plyproof.spec.explicit import ExplicitGame, Position


class GameCommand:
    """A solver as `check --command` takes it. Each request holds the rest of the game."""

    own_scores = False

    def __init__(self, command: str, settings: Settings) -> None:
        self.label, self._runner, self._settings = command, CommandRunner(command), settings

    def takes_depth(self) -> bool:
        return self._runner.takes(self._settings).depth

    def ask(
        self, positions: Sequence[str], seconds: float, conditions: Conditions
    ) -> Generator[Readings, None, None]:
        for name in positions:
            if conditions.isolated:
                self.stop()
            case, limit = Case(self._rest(name, conditions), conditions.depth), Limit(seconds, 0)
            [answer] = self._runner.ask([case], [limit], self._settings, AskOptions())
            yield (_in_form(answer, self._settings),)

    def stop(self) -> None:
        self._runner.stop()

    def _rest(self, root: str, conditions: Conditions) -> ExplicitGame:
        positions = {}
        for name in reachable(ExplicitGame(conditions.solved.positions, root)):
            player, score, moves = conditions.solved.positions[name]
            score = score if conditions.guesses or not moves else 0
            positions[name] = Position(player, promised(score, self._settings), moves)
        return replace(conditions.solved.game, positions=positions, start=root)


class MovesCommand(GameCommand):
    """An engine with the rules wired in. Each request holds the moves played so far."""

    own_scores = True

    def __init__(self, command: str, settings: Settings) -> None:
        super().__init__(command, settings)
        self._runner = CommandRunner(command, self._request)

    def _rest(self, root: str, conditions: Conditions) -> ExplicitGame:
        self._line = conditions.solved.line(root)
        return replace(conditions.solved.game, start=root)

    def _request(self, case: Case, *_: object) -> dict[str, Any]:
        return {
            "moves": list(map(name_to_json, self._line)),
            "player": side(case.mover).lower(),
            "legal": [name_to_json(str(move)) for move in case.game.moves(case.game.start)],
            "depth": case.depth,
        }


def _in_form(answer: Answer, settings: Settings) -> Answer:
    """An audit judges values, so true and false count as 1 and 0."""
    as_values: dict[Returns | None, Returns] = {"wins": "value", "wins,move": "value,move"}
    return answer._replace(form=settings.returns or as_values.get(answer.form, answer.form))
