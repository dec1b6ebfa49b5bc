"""Requests and replies of the line protocol. See docs/other-languages.md."""

import json
from typing import Any

from plyproof.core.cases import Answer, Case, Violation
from plyproof.core.errors import UsageError
from plyproof.core.settings import Returns, Settings
from plyproof.core.text import printable
from plyproof.games.formats.counterexample import case_to_json
from plyproof.games.formats.game_json import number_from_json
from plyproof.spec.explicit import ExplicitGame, Move, Position
from plyproof.spec.game import MIN, Payoff

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_FORMS: dict[tuple[bool, bool], Returns] = {
    (True, False): "value",
    (False, True): "move",
    (True, True): "value,move",
}
_STRAY = "Is it a stray print? Standard output is for replies alone: log to standard error."


class BadReply(Exception):
    """A line that is not the reply that was due."""

    def __init__(self, line: str, cause: str) -> None:
        self.violation = Violation("protocol", f"It wrote `{printable(line)}`, {cause}")
        super().__init__(self.violation.detail)


def request(case: Case, tag: str, settings: Settings) -> dict[str, Any]:
    """The game, depth and window. Each position's name ends in `tag`, and each move is text."""
    positions = {
        name + tag: Position(player, score, {str(move): to + tag for move, to in moves.items()})
        for name, (player, score, moves) in case.game.positions.items()
    }
    window = case.window
    if window and settings.viewer(case.mover) == MIN:
        window = (0 - window[1], 0 - window[0])  # `turned` could give -0.0
    probabilities = {name + tag: each for name, each in case.game.probabilities.items()}
    game = ExplicitGame(positions, case.game.start + tag, probabilities)
    return case_to_json(Case(game, case.depth, window))


def read_envelope(line: str, request_id: int) -> dict[str, Any]:
    """The JSON object on a line, if it answers that request."""
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError) as error:
        if not line.startswith("{"):
            raise BadReply(line, f"which is not JSON. {_STRAY}") from None
        flaw = getattr(error, "msg", "too large")
        cause = f"which is not valid JSON ({flaw}). A reply is one whole object on one line."
        raise BadReply(line, cause) from None
    if not isinstance(reply, dict):
        raise BadReply(line, f'but a reply is an object with an "id". {_STRAY}')
    if "id" not in reply:
        raise BadReply(line, f'which lacks the request\'s "id", {request_id}. {_STRAY}')
    if reply["id"] != request_id:
        raise BadReply(
            line,
            f"which has the wrong id: the request's was {request_id}. Copy it as a number, and "
            "reply once to each request.",
        )
    return reply


def read_reply(line: str, request_id: int, case: Case, settings: Settings) -> Answer:
    """The answer on a line, with the value from Max's view. A null counts as left out."""
    reply = read_envelope(line, request_id)
    if error := reply.get("error"):
        return Answer(violation=Violation("exception", f"It reported: {printable(error)}"))
    value, move = reply.get("value"), reply.get("move")
    form = _FORMS.get((value is not None, move is not None))
    form = form or _FORMS.get(("value" in reply, "move" in reply))
    if isinstance(value, bool) and (settings.is_yes_or_no or not settings.returns):
        value, form = int(value), "wins,move" if "move" in reply else "wins"
    if not (form or settings.returns):
        raise BadReply(line, 'which has neither a "value" nor a "move".')
    if value is not None:
        value = settings.viewer(case.mover) * _value(value, line)
    return Answer(value, _move(move, case.game), form=form, text=printable(line))


def _value(value: object, line: str) -> Payoff:
    if isinstance(value, float):  # an infinity is a number here, and the judge weighs it
        return value
    try:
        return number_from_json(value)
    except UsageError:
        raise BadReply(line, 'but a "value" is a number, or a fraction such as "1/3".') from None


def _move(move: object, game: ExplicitGame) -> Move | None:
    """The start's move of that name, whether a number came back as 2, 2.0 or "2"."""
    if move is None:
        return None
    if isinstance(move, float) and move.is_integer():
        move = int(move)
    name = move if isinstance(move, str) else encode(move)
    return next((own for own in game.moves(game.start) if str(own) == name), name)
