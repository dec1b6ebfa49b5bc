"""Suspects why a solver failed, and puts each suspicion to the solver before it is reported."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice

from plyproof.checker.tested.examiner import Examiner
from plyproof.core.cases import FULL_WINDOW, Case, Counterexample
from plyproof.core.graph import as_tree, height_and_size, parent_counts
from plyproof.core.settings import Settings
from plyproof.core.text import printable
from plyproof.core.truth import Truth
from plyproof.games.generated.stream import larger
from plyproof.spec.contracts import knuth_moore
from plyproof.spec.explicit import ExplicitGame
from plyproof.spec.game import CHANCE, MAX, MIN, Payoff

_GAMES, _MAX_SIZE = 60, 300
_MISREADINGS = {
    "it takes chance for Min.": MIN,
    "it takes chance for Max.": MAX,
    "it averages the outcomes without their probabilities.": CHANCE,
}


def tested_cause(examiner: Examiner, found: Counterexample) -> str:
    """Nothing, unless the cause accounts for its answers on other games too."""
    kinds = ("wrong-value", "window-contract", "suboptimal-move")
    if found.settings.distance != "none" or found.violation.kind not in kinds:
        return ""
    if found.settings.is_yes_or_no:
        return _reused_result(examiner, found)
    for cause, predict in _accounts(found):
        if _predicts(predict, examiner, found.case, found.answer.value) and all(
            _predicts(predict, examiner, case, examiner.answer(case).value)
            for case in _others(examiner, found)
        ):
            return cause
    return _reused_result(examiner, found)


def _accounts(found: Counterexample) -> Iterator[tuple[str, Callable[[Truth], Payoff]]]:
    """Each cause, and the value that it would lead to."""

    def searching(more: int) -> Callable[[Truth], Payoff]:
        return lambda truth: truth.value(truth.game.start, (truth.plies or 0) + more)

    if found.violation.kind == "suboptimal-move":
        return
    if found.case.depth is not None:
        yield "its results are those of a search one ply deeper.", searching(1)
        yield "its results are those of a search one ply shallower.", searching(-1)
        yield "it ignores the depth.", lambda truth: truth.value(truth.game.start, None)
    if found.case.game.probabilities:
        for words, way in _MISREADINGS.items():
            yield words, partial(_misread, way, found.settings)
    flipped = "the sign is flipped, so some score is taken from the wrong player's view."
    yield flipped, lambda truth: -truth.value(truth.game.start, truth.plies)


def _misread(player: int, settings: Settings, truth: Truth) -> Payoff:
    """The value if `player` moved in the place of chance; chance itself plays evenly."""
    game = truth.game
    even = {name: (Fraction(1, len(p)),) * len(p) for name, p in game.probabilities.items()}
    taken = {name: game.positions[name]._replace(player=player) for name in even}
    other = ExplicitGame({**game.positions, **taken}, game.start, even)
    return Truth(Case(other), settings).value(game.start, truth.plies)


def _predicts(
    predict: Callable[[Truth], Payoff], examiner: Examiner, case: Case, result: Payoff | None
) -> bool:
    value = predict(truth := Truth(case, examiner.settings))
    if result is not None and abs(result - value) <= truth.tolerance:
        return True
    return result is not None and knuth_moore(result, value, *(case.window or FULL_WINDOW))


def _others(examiner: Examiner, found: Counterexample) -> Iterator[Case]:
    """Small games with the same starter, in which no table can reuse a deeper result."""
    settings = examiner.under(transpositions="same-ply", keep="nothing").settings
    first = found.case.game.to_move(found.case.game.start)
    alike = (s for s in islice(larger(settings), 10 * _GAMES) if s.nodes[0].player == first)
    small = (sketch for sketch in alike if sketch.unfolded_size() <= _MAX_SIZE)
    return (sketch.case(examiner.takes, settings) for sketch in islice(small, _GAMES))


def _reused_result(examiner: Examiner, found: Counterexample) -> str:
    """The suspicion holds if it is right once no two move orders meet."""
    case, game, steps = found.case, found.case.game, found.answer.steps
    reached = [game.play(s.position, s.move) for s in steps if s.move is not None]
    searched = [step.position for step in steps if step.action == "moves"]
    shared = (name for name, parents in parent_counts(game).items() if parents > 1)
    name = next((n for n in shared if 0 < searched.count(n) < reached.count(n)), None)
    if name is None or case.earlier or height_and_size(game)[1] > _MAX_SIZE:
        return ""
    if examiner.fails(case._replace(game=as_tree(game))):
        return ""
    return (
        f"position {printable(name)} was reached again but not searched again, and what "
        "was stored for it does not hold there (a bound, or another depth)."
    )
