"""The first questions to a solver, which show what it returns and how fast it is."""

from dataclasses import replace

from plyproof.checker.tested.examiner import Examiner, Suspect, pace_of
from plyproof.core.domain import draw_payoff, starters
from plyproof.core.errors import UsageError
from plyproof.games.generated.sketch import Node, Sketch


def probe(examiner: Examiner) -> tuple[Examiner, Suspect | None]:
    """The examiner with `returns` and `pace` settled, and the failure if there was one.

    A worker that can fork is left unused, so that each fork of it is a fresh process.
    """
    settings = examiner.settings
    first, draw = starters(settings)[0], draw_payoff(settings)
    root, leaf = Node(first, draw, (1,)), Node(-first, draw, ())
    probes = [Sketch((root, leaf)), Sketch((root._replace(children=(1, 2)), leaf, leaf))]
    cases = [sketch.case(examiner.takes, settings) for sketch in probes]
    asker = replace(examiner, isolated=examiner.isolated or examiner.can_fork)
    if settings.types != "any":  # a move that is a number would be taken for a value
        asker = asker.under(types="text")
    answers = asker.ask(cases[:1], [2])
    if not answers[0].violation:
        answers += asker.ask(cases[1:], [3])
    elif examiner.can_fork and answers[0].violation.kind != "exception":
        answers = examiner.ask(cases, [2, 3])  # a fork lacks the threads that an import started
    if not settings.returns:
        if forms := [answer.form for answer in answers if answer.form]:
            if settings.chance != "none" and any("wins" in form for form in forms):
                raise UsageError("it answers yes or no, which has no meaning in games with chance")
            examiner = examiner.under(returns=max(forms, key=len))
        elif not (answers[0].violation or answers[0].is_blank):
            raise UsageError(
                f"it returned {answers[0].text}, but a solver returns a value, a move, or both"
            )
    for sketch, answer in zip(probes, answers, strict=False):
        if answer.violation:
            return examiner, Suspect(sketch, answer.violation)
    return replace(examiner, pace=pace_of(answers)), None
