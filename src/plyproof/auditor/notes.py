"""What an audit assumed, and the innocent explanations that its faults may have."""

from collections.abc import Iterator

from plyproof.auditor.answers import EngineAnswers
from plyproof.auditor.game.solved import SolvedSurvey
from plyproof.core.cases import Violation
from plyproof.core.domain import alternates, why_other_chance
from plyproof.core.settings import Settings
from plyproof.core.text import count, number, side
from plyproof.spec.game import MIN
from plyproof.spec.minimax import outcome

_FORMS = {
    "value": "a value",
    "move": "a move",
    "value,move": "a value and a move",
    "move,value": "a move and a value",
}


def broken_promise(solved: SolvedSurvey, settings: Settings) -> str | None:
    """How the game lies outside the domain that the options give the engine."""
    low, high = settings.payoffs
    if reason := why_other_chance(solved.game, settings):
        return f"{reason} (see --chance)"
    beyond = [payoff for payoff in solved.payoffs if not low <= payoff <= high]
    if beyond and not settings.three_outcomes:
        return f"it has the payoff {number(max(beyond, key=abs))}, outside --payoffs={low}..{high}"
    if settings.numbers == "integers" and any(payoff % 1 for payoff in solved.payoffs):
        return "its payoffs are not all whole (see --numbers)"
    ends = [position for position in solved.positions.values() if not position.moves]
    if settings.last_mover_wins and any(player * payoff > 0 for player, payoff, _ in ends):
        return "the last to move can lose it (see --last-mover-wins)"
    if settings.turns == "alternate" and not alternates(solved.game, solved.positions, settings):
        return "its players do not alternate (see --turns)"
    return None


def notes_on(
    solved: SolvedSurvey, asked: EngineAnswers, settings: Settings, depth: int | None
) -> Iterator[str]:
    answers, wrong = asked.answers(), asked.wrong()
    yield from (f"Not judged: {reason}" for reason in asked.unanswered)
    if wrong:
        yield from _innocent_causes(solved, asked, settings, wrong)
    if asked.leftovers:
        yield (
            f"It got {count(asked.leftovers, 'position')} wrong, but right in a fresh process: "
            "it keeps something between calls, or is random. --keep moves counts those as wrong."
        )
    right = {name: answer for name, answer in answers.items() if name not in wrong}
    if slow := sum(solved.skips_win(name, answer.move) for name, answer in right.items()):
        yield (
            f"It passes up an immediate win at {count(slow, 'position')} where it still wins. "
            "--distance quick-wins counts that as wrong."
        )
    form = next((answer.form for answer in answers.values() if answer.form), None)
    terms = [f"its replies were read as {_FORMS[form]}"] if form else []
    if form == "value":
        terms.append("with no moves, it could not be played against")
    if form and "value" in form:
        exact = all(solved.is_exact(name, answer.value) for name, answer in right.items())
        if not all(map(asked.sees_the_end, answers)):
            terms.append("values that rest on a guess at the depth limit were not judged")
        elif not exact:
            terms.append("its scores are on another scale, so only who wins was compared")
    if depth is not None:
        enough = all(map(asked.sees_the_end, answers))
        terms.append(f"it was given depth {depth}{', enough for every position' * enough}")
    if settings.adapter:
        terms.append(f"--as {settings.adapter} lent it the rules, so its own were not judged")
    if settings.three_outcomes:
        terms.append("any payoff above 0 counts as a win for Max")
    if terms:
        yield f"Terms: {'; '.join(terms)}."


def _innocent_causes(
    solved: SolvedSurvey, asked: EngineAnswers, settings: Settings, wrong: dict[str, Violation]
) -> Iterator[str]:
    answers, kinds = asked.answers(), {violation.kind for violation in wrong.values()}
    movers, sides = set(map(solved.game.to_move, wrong)), set(map(solved.game.to_move, answers))
    scores = {name: score for name in wrong if (score := answers[name].value) is not None}
    only_scores = kinds == {"wrong-value"} and len(scores) == len(wrong)
    signs = {(outcome(score), outcome(solved.label(name).value)) for name, score in scores.items()}
    if only_scores and movers == {MIN} and all(said == -true != 0 for said, true in signs):
        view = "mover" if settings.view == "max" else "max"
        yield f"Its only faults are the signs of Min's scores. Did you mean --view {view}?"
    elif (
        only_scores and not solved.game.probabilities and all(said == true for said, true in signs)
    ):
        yield (
            "Each of its scores names the right winner. If they count plies, or are on a scale of "
            "their own, say --distance outcome."
        )
    elif len(movers) < len(sides) and len(wrong) > 1:
        [mover] = movers
        yield (
            f"{side(mover)} is to move at every wrong position. If it plays only {side(-mover)}, "
            f"say --starts {side(-mover).lower()}."
        )
    if kinds == {"suboptimal-move"} and not any(map(asked.sees_the_end, wrong)):
        yield "Its depth reaches the end from none of them, so its search may well be sound."
    if promise := broken_promise(solved, settings):
        yield f"This game may be more than it was written for: {promise}."
