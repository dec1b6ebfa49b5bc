"""The `tested` level: looks for a fault among generated games."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from plyproof.checker.tested.batches import BatchTester
from plyproof.checker.tested.confirming import TooSlow, shrink_and_confirm
from plyproof.checker.tested.examiner import Examiner, Suspect
from plyproof.checker.tested.first_calls import FirstCalls, try_first_calls
from plyproof.checker.tested.probes import probe
from plyproof.core.cases import Counterexample
from plyproof.core.errors import UsageError
from plyproof.core.graph import SHORT_PLAY
from plyproof.core.progress import Progress
from plyproof.core.text import count

WORK_AHEAD_AFTER = 1_000  # games, which expose most faults
_ISOLATED_GAMES = 1_000  # each needs a process of its own

_LEFTOVERS = (
    "it answered a game wrongly after other games, but rightly in a fresh process, so each game "
    "got its own; it keeps something between calls (see --keep)"
)
_SHORT = (
    f"tested only on games of up to {SHORT_PLAY} plies: its time grows so fast with the length of "
    "a game that it could not finish a longer one. Does it search a move twice?"
)
_UNFINISHED = "it did not finish some large cases, so it was given smaller ones"
_HURRIED = "it is slow, so it was given smaller games, or fewer; a larger --timeout allows more"


class Tested(NamedTuple):
    """No fault was found."""

    games: int
    isolated: bool  # but only once each game had a fresh process
    notes: tuple[str, ...]
    unmet: int = 0  # further games, which did not meet the premises


def find_fault(
    examiner: Examiner,
    suspect: Suspect | None,
    progress: Progress,
    work_ahead: Callable[[], object],
) -> Counterexample | Tested:
    """A confirmed counterexample, or else how many games were answered rightly.

    A suspect that a fresh process does not confirm starts the search again, with more care.
    `work_ahead` is called now and then, once a pass has become likely.
    """
    first, first_calls_are_due = FirstCalls(), True
    domain, games = examiner.settings, examiner.settings.games

    def on_batch(tested: int) -> None:
        progress(f"tested {tested:,} of {count(games, 'game')}")
        if tested >= WORK_AHEAD_AFTER:
            work_ahead()

    while True:
        if suspect is None:
            tester = BatchTester(examiner, examiner.sketches(domain), games)
            suspect = tester.run(on_batch)
            if suspect is None and first_calls_are_due:
                first, first_calls_are_due = try_first_calls(examiner, progress), False
                if first.found:
                    return first.found
                suspect = first.suspect
            examiner = tester.examiner
        if suspect is None:
            short = domain.max_plies < examiner.settings.max_plies
            notes = {_LEFTOVERS: examiner.isolated, _SHORT: short, _HURRIED: tester.hurried}
            notes[_UNFINISHED] = bool(tester.undecided["time"])
            said = (*first.notes, *filter(notes.get, notes))
            decided = tester.tested - tester.undecided.total()
            return Tested(decided, examiner.isolated, said, tester.undecided["premise"])
        try:
            if found := shrink_and_confirm(examiner, suspect, progress):
                return found
            examiner = _more_careful(examiner, suspect)
            games = min(games, _ISOLATED_GAMES) if examiner.isolated else games
        except TooSlow:
            domain = examiner.under(max_plies=SHORT_PLAY).settings
        examiner.runner.stop()
        examiner, suspect = probe(examiner)


def _more_careful(examiner: Examiner, unconfirmed: Suspect) -> Examiner:
    if unconfirmed.violation.kind == "hang" and examiner.patience != "full":
        return replace(examiner, patience="full")
    if not examiner.isolated:
        return replace(examiner, isolated=True)
    raise UsageError(
        f"its answers do not repeat, so no verdict would be a fact. On one game: "
        f"{unconfirmed.violation.detail} Asked again, it was right. Does it read a clock, a "
        "file, or a source of chance other than `random`?"
    )
