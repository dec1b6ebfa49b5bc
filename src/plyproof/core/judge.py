"""Holds one answer to the contracts of `spec`."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import cache

from plyproof.core.cases import FULL_WINDOW, Answer, Case, Violation, Window
from plyproof.core.domain import draw_payoff
from plyproof.core.pruning import wasted_work
from plyproof.core.settings import Settings
from plyproof.core.text import count, number, printable, side
from plyproof.core.truth import Truth
from plyproof.spec import contracts
from plyproof.spec.explicit import Move
from plyproof.spec.game import CHANCE, Payoff
from plyproof.spec.minimax import best_for, outcome

_MARGINS_IN_RANGE = 20  # 100 points of -1000..1000, which covers an aspiration window

WINDOW_CONTRACTS = {
    "knuth-moore": contracts.knuth_moore,
    "fishburn": contracts.fishburn,
    "clamped": contracts.clamped,
    "full": contracts.knuth_moore,
}


def judge(case: Case, answer: Answer, settings: Settings) -> Violation | None:
    """The first thing that is wrong with an answer, if anything is."""
    if answer.violation or settings.judges_itself:
        return answer.violation
    truth, returns = Truth(case, settings), settings.returns or answer.form or "value"
    violation = None
    if "wins" in returns:
        violation = _judge_win(case, answer, truth, settings)
    elif "value" in returns:
        violation = _judge_value(case, answer.value, truth, settings)
    if not violation and "wins" in returns:
        violation = (
            _judge_winning_move(case, answer, truth, settings) if "move" in returns else None
        )
    elif not violation and answer.strategy is not None:
        violation = _judge_strategy(answer.strategy, truth, settings)
    elif not violation and "move" in returns and owes_move(case, truth):
        violation = _judge_move(case, answer.move, truth, settings)
    if violation:
        return violation._replace(detail=f"It returned {answer.text}. {violation.detail}")
    if settings.must_prune:
        return wasted_work(case, answer, truth.plies, settings.prune_ties)
    return None


def owes_move(case: Case, truth: Truth) -> bool:
    mover, window = case.mover, case.window or FULL_WINDOW
    if mover == CHANCE:
        return False
    if truth.tolerance:
        window = window[0] + truth.tolerance, window[1] - truth.tolerance
    return all(contracts.owes_move(mover, value, *window) for value in truth.at_start())


def accepted_moves(case: Case, truth: Truth) -> list[Move]:
    """The moves that are optimal in some witness, as far as the window can tell."""
    mover, window = case.mover, case.window or FULL_WINDOW
    return best_moves(mover, truth.after_each_move(), window, truth.tolerance)


def best_moves(
    mover: int, worths: Mapping[Move, Collection[Payoff]], window: Window, tolerance: Payoff
) -> list[Move]:
    """Those that may be optimal, if each move may have any of its `worths`."""
    assured = best_for(mover, [best_for(-mover, worth) for worth in worths.values()])
    hopes = {move: best_for(mover, worth) for move, worth in worths.items()}
    return [
        move
        for move, hope in hopes.items()
        if contracts.keeps_value(hope, best := best_for(mover, (hope, assured)), *window)
        or (tolerance and _is_near(hope, best, window, tolerance))
    ]


def _is_near(first: Payoff, second: Payoff, window: Window, tolerance: Payoff) -> bool:
    gap = contracts.clamp(first, *window) - contracts.clamp(second, *window)
    return -tolerance <= gap <= tolerance


def describe(values: Iterable[Payoff], truth: Truth, settings: Settings) -> str:
    """True values in words: `3`, `1 or 4`, `a win for Max in 2 plies`."""

    def words(value: Payoff) -> str:
        if settings.distance == "none":
            return number(value)
        if value == 0:
            return "a draw"
        timed = settings.distance == "quick-wins"
        when = f" in {count(truth.plies_to_end(value), 'ply')}" if timed else ""
        return f"a win for {side(outcome(value))}{when}"

    return " or ".join(map(words, sorted(values)))


def _judge_value(
    case: Case, result: Payoff | None, truth: Truth, settings: Settings
) -> Violation | None:
    values, window = truth.at_start(), case.window or FULL_WINDOW
    if result is not None and result == result:  # NaN slips through min and max
        if settings.distance != "none":
            result, candidates = outcome(result), {float(outcome(value)) for value in values}
        else:
            candidates = set(values)
        meets = WINDOW_CONTRACTS[settings.window]
        if any(meets(result, value, *window) for value in candidates):
            return None
        if truth.tolerance and _meets_roughly(result, case, truth, settings):
            return None
        between = not settings.strict_witness and min(candidates) < result < max(candidates)
        if between and meets(result, result, *window) and _may_be_a_bound(result, case, settings):
            return None
    fact = f"The value is {describe(values, truth, settings)}"
    if window == FULL_WINDOW or result is None:
        return Violation("wrong-value", f"{fact}.")
    allowed = _allowed_results(min(values), max(values), *window, settings)
    return Violation("window-contract", f"{fact}, so under this window it must give {allowed}.")


def _judge_win(case: Case, answer: Answer, truth: Truth, settings: Settings) -> Violation | None:
    """A yes counts 1 for the player whom the question is about."""
    player, result = settings.viewer(case.mover), answer.value
    draw, values = draw_payoff(settings), truth.at_start()
    if result is None or not (result == 0 or result == player):
        return Violation("wrong-value", "The answer to a yes-or-no search is True or False.")
    if any(contracts.wins(player, value - draw) == (result == player) for value in values):
        return None
    able = "cannot" if result == player else "can"
    fact = f"The value is {describe(values, truth, settings)}"
    return Violation("wrong-value", f"{fact}, so {side(player)} {able} force a win.")


def _judge_winning_move(
    case: Case, answer: Answer, truth: Truth, settings: Settings
) -> Violation | None:
    """A move is owed where the answer favours the mover, and it must keep that answer."""
    player, worths = settings.viewer(case.mover), truth.after_each_move()
    yes, draw = answer.value == player, draw_payoff(settings)
    if yes != (case.mover == player):
        return None
    if answer.move is None or answer.move not in worths:
        return not_a_move(answer.move, "here")
    if any(contracts.wins(player, worth - draw) == yes for worth in worths[answer.move]):
        return None
    then = f"{side(player)} {'cannot' if yes else 'can'} force a win"
    return Violation("suboptimal-move", f"After move {printable(answer.move)}, {then}.")


def _meets_roughly(result: Payoff, case: Case, truth: Truth, settings: Settings) -> bool:
    """With chance: whether it is right but for rounding, for any value between the witnesses.

    A fraction that the solver worked out is exact. One that it only picked may have won a close
    comparison with a float.
    """
    window, values = case.window or FULL_WINDOW, truth.at_start()
    given = (*window, *(position.score for position in case.game.positions.values()))
    slack = 0 if isinstance(result, Fraction) and result not in given else truth.tolerance
    value = contracts.clamp(result, min(values) - slack, max(values) + slack)
    edges = (edge for edge in window if edge - slack <= result <= edge + slack)
    meets = WINDOW_CONTRACTS[settings.window]
    return any(meets(meant, value, *window) for meant in (result, *edges))


def _may_be_a_bound(result: Payoff, case: Case, settings: Settings) -> bool:
    """Whether a table that joins bounds from searches of different depths could give it.

    A bound is a score of the game, or the edge of a window, which a search sets near a score.
    """
    low, high = settings.payoffs
    margin = max((high - low) // _MARGINS_IN_RANGE, 1)
    scores = [position.score for position in case.game.positions.values()]
    return any(near - margin <= result <= near + margin for near in (*scores, *(case.window or ())))


def _allowed_results(
    least: Payoff, most: Payoff, alpha: Payoff, beta: Payoff, settings: Settings
) -> str:
    low, high = contracts.clamp(least, alpha, beta), contracts.clamp(most, alpha, beta)
    if settings.window == "fishburn":
        low, high = min(least, beta), max(most, alpha)
    elif settings.window != "clamped" and least <= alpha:
        return f"at most {number(high)}"
    elif settings.window != "clamped" and most >= beta:
        return f"at least {number(low)}"
    return number(low) if low == high else f"from {number(low)} to {number(high)}"


def _judge_move(
    case: Case, move: Move | None, truth: Truth, settings: Settings
) -> Violation | None:
    worths = truth.after_each_move()
    if move not in worths:
        return not_a_move(move, "here")
    if move in (accepted := accepted_moves(case, truth)):
        return None
    best = accepted[0]
    played, better = (describe(worths[m], truth, settings) for m in (move, best))
    link = "is worth" if settings.distance == "none" else "leaves"
    return Violation(
        "suboptimal-move",
        f"Move {printable(move)} {link} {played}, but {printable(best)} {link} {better}.",
    )


def _judge_strategy(
    strategy: Mapping[str, Move | None], truth: Truth, settings: Settings
) -> Violation | None:
    """A strategy must secure the value against every reply."""
    game = truth.game
    player = game.to_move(game.start)
    if player == CHANCE:
        return None
    value = truth.value(game.start, truth.plies)
    gaps: list[Violation] = []

    @cache
    def secured(name: str, plies: int | None) -> Payoff:
        mover, _, moves = game.positions[name]
        if truth.stops(name, plies) or not moves:
            return truth.value(name, plies)
        left = truth.left_after(name, plies)
        if mover != player:
            return truth.step(name, [secured(child, left) for child in moves.values()])
        move = strategy.get(name)
        if move is None or move not in moves:
            gaps.append(not_a_move(move, f"at position {printable(name)}"))
            return value
        return secured(moves[move], left)

    worth = secured(game.start, truth.plies)
    if gaps:
        return gaps[0]
    if worth == value or (settings.distance != "none" and outcome(worth) == outcome(value)):
        return None
    if truth.tolerance and _is_near(worth, value, FULL_WINDOW, truth.tolerance):
        return None
    return Violation(
        "suboptimal-move",
        f"The value is {describe([value], truth, settings)}, but the best reply to this strategy "
        f"holds it to {describe([worth], truth, settings)}.",
    )


def not_a_move(move: Move | None, where: str) -> Violation:
    if move is None:
        return Violation("missing-move", f"It names no move {where}, though the game is not over.")
    return Violation("illegal-move", f"There is no move {printable(move)} {where}.")
