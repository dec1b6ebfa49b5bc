"""What was found of each part, in words."""

from contextlib import suppress

from plyproof.core.parts import PARTS, Fault, Part, PartVerdict
from plyproof.core.settings import Settings
from plyproof.core.text import count, printable
from plyproof.programs.judging.findings import Finding
from plyproof.programs.judging.judges import Judges
from plyproof.programs.judging.move.wins import scores_all_wins_alike
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.nodes import STOPS

_LEAST = 10  # calls, for a verdict
_NO_STEP = "was not seen to return the best of its moves' scores"


def verdicts(study: Study, judges: Judges | None, found: list[Finding]) -> dict[Part, PartVerdict]:
    parts = dict.fromkeys(PARTS, PartVerdict("the fault hides it"))
    if judges and not judges.broken:
        parts = {"search": _search(study, judges), "move": _move(judges), "rules": _rules(judges)}
        _add_notes(study, judges)
    for finding in reversed(found):
        parts[finding.flaw.part] = PartVerdict(finding.flaw.headline, fault=_fault(study, finding))
    return parts


def _search(study: Study, judges: Judges) -> PartVerdict:
    tree, forms, searches = study.tree, judges.search.forms, judges.search.searches
    name = tree.watcher.search.name
    if not (searches and judges.search.is_mostly_best and judges.search.is_understood):
        why = "is too slow to follow" if study.budget.ran_out_of_time else _NO_STEP
        return PartVerdict(f"{name} {why}")
    # Someone who asks for less work than the default has asked for less evidence too.
    if judges.search.is_thin and searches < _LEAST * min(
        study.settings.games / Settings().games, 1
    ):
        more = f"try --games {4 * study.settings.games}"
        return PartVerdict(f"{name} was compared in only {count(searches, 'call')} ({more})")
    kind = "expectimax" if forms["average"] else "alpha-beta" if tree.window else "minimax"
    kind += " with a table" * tree.watcher.has_table
    return PartVerdict(f"{name} is {kind}, and was right in {count(searches, 'call')}", "tested")


def _move(judges: Judges) -> PartVerdict:
    if turns := judges.move.turns:
        return PartVerdict(f"it chose a best-scoring move at {count(turns, 'turn')}", "tested")
    return PartVerdict("no function was seen to choose a move by the scores")


def _rules(judges: Judges) -> PartVerdict:
    if judges.rules and judges.rules.name:
        return PartVerdict(judges.rules.name, "tested")
    if judges.rules:
        return PartVerdict("too few of its endings were met to tell which game it is")
    return PartVerdict("it is not a game that plyproof knows")


def _add_notes(study: Study, judges: Judges) -> None:
    if judges.search.is_thin:
        calls = count(judges.search.searches, "call")
        study.note(f"only {calls} of its search could be compared; more --games compares more")
    if judges.search.forms["average"]:
        study.note("it has chance; its weights add up to 1, but the game's own odds are not known")
    if study.words.marks and judges.move.turns and not study.wants_quick_wins:
        with study.budget.confirming(), suppress(*STOPS):
            if scores_all_wins_alike(study.tree):
                study.note("it may take a slower win (--distance quick-wins judges that)")
    if study.budget.ran_out_of_time:
        study.note("it is so slow that time ended the check, so the counts may not repeat")


def _fault(study: Study, finding: Finding) -> Fault:
    source, place = study.source, finding.cause.place
    function = source.function(place)
    return Fault(
        part=finding.flaw.part,
        kind=finding.flaw.kind,
        headline=finding.flaw.headline,
        board=tuple(study.words.draw(finding.node)),
        story=tuple(printable(sentence, 500) for sentence in finding.story),
        file=place.file,
        line=place.line,
        place=source.program.place(*place),
        function=function.name if function else "",
        code=printable(source.line(place)),
        cause=printable(finding.cause.words, 500),
    )
