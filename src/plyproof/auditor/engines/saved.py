"""A certificate's strategies, as an engine that answers wherever they have a move."""

import os
from collections.abc import Generator, Sequence
from pathlib import Path

from plyproof.auditor.engines import Conditions, Readings
from plyproof.auditor.game.solved import SolvedSurvey
from plyproof.core.cases import Answer
from plyproof.core.errors import UsageError
from plyproof.core.files import read_bytes
from plyproof.games.certificates import file
from plyproof.games.certificates.checker import BadCertificate, strategies


def is_saved_strategy(path: Path) -> bool:
    if path.suffix in (".json", ".py"):
        return path.suffix == ".json"
    return os.path.isfile(path) and file.FORMAT.encode() in read_bytes(path)


class SavedStrategy:
    own_scores = False

    def __init__(self, path: Path) -> None:
        self.label, self._steps = str(path), file.load(path).steps
        self._chosen: dict[str, str] | None = None

    def takes_depth(self) -> bool:
        return False

    def ask(
        self, positions: Sequence[str], seconds: float, conditions: Conditions
    ) -> Generator[Readings, None, None]:
        if self._chosen is None:
            self._chosen = self._replay(conditions.solved)
        for name in positions:
            move = self._chosen.get(name)
            yield () if move is None else (Answer(move=move, form="move", text=move),)

    def stop(self) -> None:
        """It has no process."""

    def _replay(self, solved: SolvedSurvey) -> dict[str, str]:
        if not solved.whole:
            raise UsageError("the game is too big to judge a strategy's moves: use --certificate")
        try:
            return strategies(solved.game, self._steps)
        except BadCertificate as refusal:
            reason, line = refusal.args
            where = f"after {' '.join(line)}" if line else "at the start"
            raise UsageError(
                f"{self.label} is no strategy of this game {where}. {reason}"
            ) from None
