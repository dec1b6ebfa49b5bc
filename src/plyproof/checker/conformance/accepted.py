"""Every answer that the judge accepts, written out."""

from math import inf, isinf
from typing import Any

from plyproof.core.cases import FULL_WINDOW, Case
from plyproof.core.judge import WINDOW_CONTRACTS, accepted_moves, owes_move
from plyproof.core.settings import Settings
from plyproof.core.truth import Truth
from plyproof.games.formats.game_json import number_to_json
from plyproof.spec.game import Payoff
from plyproof.spec.minimax import outcome


def accepted(case: Case, settings: Settings) -> dict[str, Any]:
    """The range of the `value`, or of its `sign`, and the `moves`; None stands for any."""
    truth, view = Truth(case, settings), settings.viewer(case.mover)
    moves = list(map(str, accepted_moves(case, truth))) if owes_move(case, truth) else None
    if settings.distance != "none":
        signs = [view * outcome(value) for value in truth.at_start()]
        return {"sign": [min(signs), max(signs)], "moves": moves}
    ends = sorted(view * end for end in _extreme_results(case, truth, settings))
    return {"value": [None if isinf(end) else number_to_json(end) for end in ends], "moves": moves}


def _extreme_results(case: Case, truth: Truth, settings: Settings) -> tuple[Payoff, Payoff]:
    """Each contract allows a range, which ends at a true value, a window's edge or infinity."""
    meets, window = WINDOW_CONTRACTS[settings.window], case.window or FULL_WINDOW
    values = min(truth.at_start()), max(truth.at_start())
    allowed = [
        result
        for result in (*values, *window, -inf, inf)
        if any(meets(result, value, *window) for value in values)
    ]
    return min(allowed), max(allowed)
