"""Files in and out: one format a module."""

from pathlib import Path

from plyproof.errors import UsageError
from plyproof.formats.files import read_json
from plyproof.formats.game_json import game_from_json
from plyproof.spec.explicit import ExplicitGame


def read_game(path: Path) -> ExplicitGame:
    """The game in a game file or a counterexample."""
    data = read_json(path)
    try:
        return game_from_json(data.get("game", data) if isinstance(data, dict) else data)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
