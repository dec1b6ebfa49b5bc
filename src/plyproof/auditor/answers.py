"""Puts positions to an engine, from the end of the game back, and keeps what it said."""

from collections.abc import Iterable
from contextlib import closing
from itertools import groupby
from math import inf
from time import monotonic

from plyproof.auditor.engines import Conditions, Engine, Readings
from plyproof.core.cases import Answer, Violation
from plyproof.core.errors import UsageError
from plyproof.core.graph import SHORT_PLAY
from plyproof.core.progress import Progress
from plyproof.core.settings import Settings
from plyproof.core.text import count

# A right solver may have no table, so its time grows with a position's unfolded tree.
_SMALL_TREE = 1_000  # nodes, that no solver can be too slow or weak for if the play is short
_NODES_A_TIMEOUT, _MOST_TIMEOUTS = 50_000, 20
_TIMEOUTS_IN_ALL = 120
_ASKED_AGAIN = 50


class EngineAnswers:
    """`unanswered` says why some positions were left out, through no fault of the engine."""

    def __init__(
        self, engine: Engine, conditions: Conditions, settings: Settings, progress: Progress
    ) -> None:
        self._engine, self._terms, self._settings = engine, conditions, settings
        self._solved, self._progress = conditions.solved, progress
        self.replies: dict[str, Readings] = {}
        self.unanswered: list[str] = []
        self.leftovers = 0  # answers that were wrong only after other questions
        self.varies = False
        self._reading = 0
        self._ended = False
        self._confirmed = settings.keep != "nothing"
        self._too_big: float | None = None  # the least tree that it could not search
        self._deadline = monotonic() + _TIMEOUTS_IN_ALL * settings.timeout

    def begin(self, names: Iterable[str]) -> None:
        """Asks the first questions, and reads all replies in the way that fits them best."""
        self.replies = self._question(list(names), self._terms)
        ways = max(map(len, self.replies.values()), default=0)
        self._reading = min(range(ways), key=self._total_oddness, default=0)
        self._confirm(self.replies, self._terms)
        self._ask_again()

    def ask(self, names: Iterable[str]) -> None:
        new = self._question([name for name in names if name not in self.replies], self._terms)
        self.replies |= new
        self._confirm(new, self._terms)

    def answer(self, name: str) -> Answer | None:
        return self._read(self.replies.get(name, ()), self._reading)

    def fault(self, name: str) -> Violation | None:
        return self._judge(name, self.answer(name))

    def answers(self) -> dict[str, Answer]:
        return {name: answer for name in self.replies if (answer := self.answer(name))}

    def wrong(self) -> dict[str, Violation]:
        """The positions that it got wrong, the nearest to the end first."""
        in_order = sorted(self.replies, key=self._solved.nearness)
        return {name: fault for name in in_order if (fault := self.fault(name))}

    def sees_the_end(self, name: str) -> bool:
        depth, plies = self._terms.depth, self._settings.plies_per_depth
        if depth is None or not self._terms.guesses:
            return True
        return depth * plies >= self._solved.heights[name]

    def _confirm(self, names: Iterable[str], conditions: Conditions) -> None:
        """A fault must show in a fresh process too, unless what it keeps is to be checked."""
        wrong = sorted(filter(self.fault, names), key=self._solved.nearness)
        if not wrong or self._confirmed or conditions.isolated:
            return
        self._engine.stop()
        ended, self._ended = self._ended, False
        first = wrong[0]
        again = self._question([first], conditions).get(first, self.replies[first])
        if self._judge(first, self._read(again, self._reading)):
            self._confirmed, self._ended = True, ended
            return
        self._engine.stop()
        self._terms = self._terms._replace(isolated=True)
        self.replies |= self._question(wrong, conditions._replace(isolated=True))
        self.leftovers += sum(not self.fault(name) for name in wrong)

    def _ask_again(self) -> None:
        """Under another seed, shows whether it picks among moves at random."""
        solved, conditions = self._solved, self._terms._replace(seed=self._terms.seed + 1)
        choices = [n for n in self.replies if len(solved.positions[n].moves) > 1]
        quick = [n for n in choices if solved.sizes[n] <= _SMALL_TREE and not self.fault(n)]
        again = self._question(quick[:: len(quick) // _ASKED_AGAIN + 1], conditions)
        for name, readings in again.items():
            before, now = self.answer(name), self._read(readings, self._reading)
            self.varies |= bool(before and now and before.move != now.move)
            if self._judge(name, now):
                self.replies[name] = readings
        self._confirm(again, conditions)

    def _question(self, names: list[str], conditions: Conditions) -> dict[str, Readings]:
        replies: dict[str, Readings] = {}
        in_order = sorted(names, key=lambda name: (self._solved.sizes[name], int(name)))
        for seconds, group in groupby(in_order, self._seconds_for):
            if not (asked := [*filter(self._may_ask, group)]):
                continue
            with closing(self._engine.ask(asked, seconds, conditions)) as stream:
                for readings, name in zip(stream, asked, strict=False):
                    self._progress(f"answered {len(self.replies) + len(replies):,} positions")
                    if self._admit(name, self._read(readings, 0)):
                        replies[name] = readings
                    if not self._may_ask(name):
                        return replies
        return replies

    def _admit(self, name: str, answer: Answer | None) -> bool:
        """Whether a reply is to be judged. It may also end the questions, or narrow them."""
        solved, violation = self._solved, answer and answer.violation
        size, height = solved.sizes[name], solved.heights[name]
        large = size > _SMALL_TREE or height > SHORT_PLAY
        if answer and violation and _ran_out(answer) and large:
            tree = "play can repeat" if size == inf else f"the tree has {count(int(size), 'node')}"
            self.unanswered.append(f"it could not finish where {tree}. {violation.detail}")
            self._too_big = size
            return False
        if violation and violation.is_fatal:
            self._ended = True
        elif monotonic() > self._deadline and not self._ended:
            seconds = _TIMEOUTS_IN_ALL * self._settings.timeout
            self.unanswered.append(f"the questions stopped after {seconds:g} s (see --timeout).")
            self._ended = True
        return True

    def _may_ask(self, name: str) -> bool:
        too_big = self._too_big is not None and self._solved.sizes[name] >= self._too_big
        return not (self._ended or too_big)

    def _seconds_for(self, name: str) -> float:
        size = self._solved.sizes[name]
        more = 0 if size == inf else min(size // _NODES_A_TIMEOUT, _MOST_TIMEOUTS)
        return self._settings.timeout * (1 + more)

    def _judge(self, name: str, answer: Answer | None) -> Violation | None:
        violation = answer and self._solved.judge(name, answer, self.sees_the_end(name))
        if violation and answer and answer.doubt:
            raise UsageError(answer.doubt)
        return violation

    def _total_oddness(self, reading: int) -> int:
        answers = {name: self._read(readings, reading) for name, readings in self.replies.items()}
        return sum(self._oddness(name, answer) for name, answer in answers.items() if answer)

    def _oddness(self, name: str, answer: Answer) -> int:
        """A reply that makes no sense when read this way weighs more than a wrong one."""
        has_value, has_move = (part in (answer.form or "") for part in ("value", "move"))
        if has_value and answer.value is None:
            return 4
        if has_move and answer.move not in self._solved.positions[name].moves:
            return 3
        inexact = has_value and not self._solved.is_exact(name, answer.value)
        return int(inexact or self._solved.judge(name, answer, exact=False) is not None)

    @staticmethod
    def _read(readings: Readings, way: int) -> Answer | None:
        return readings[min(way, len(readings) - 1)] if readings else None


def _ran_out(answer: Answer) -> bool:
    """Of time, stack or memory."""
    return answer.out_of_memory or bool(answer.violation and answer.violation.kind == "hang")
