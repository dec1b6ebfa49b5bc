"""A solver in any language, behind the line protocol of docs/other-languages.md."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any

from plyproof.core.cases import Answer, Case, Takes
from plyproof.core.errors import UsageError
from plyproof.core.settings import Settings
from plyproof.core.text import count, printable
from plyproof.harness.isolation.limits import Limit
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.lines import LineProcess
from plyproof.harness.runners import AskOptions
from plyproof.harness.runners.line_protocol import BadReply, encode, read_reply, request


class CommandRunner:
    """Sends one request at a time, so that a crash or a silence belongs to a known game."""

    def __init__(
        self, command: str, describe: Callable[[Case, str, Settings], dict[str, Any]] = request
    ) -> None:
        """`describe` gives the request for a case, whose positions' names are to end in a tag."""
        self.label, self._describe = command, describe
        self._process: LineProcess | None = None
        self._requests = 0  # to this process
        self._warm_up: float | None = None  # what a process's first reply may take beyond its limit
        self._late_loss = ""  # how a process was lost that had been answering

    def takes(self, settings: Settings) -> Takes:
        if settings.must_prune:
            raise UsageError("--must-prune needs a Python solver: a command's search is not seen")
        if settings.adapter or settings.bind or settings.roles:
            raise UsageError("--as, --bind and --roles are for Python solvers, not for a command")
        return Takes("depth" in settings.takes, "window" in settings.takes)

    def ask(
        self,
        cases: Sequence[Case],
        limits: Sequence[Limit],
        settings: Settings,
        options: AskOptions,
    ) -> list[Answer]:
        if options.isolated and self._late_loss:
            # A process for each game would hide the fault, and one long-lived process is the rule.
            raise UsageError(
                f"{self._late_loss} A fresh process answers that game, so the cause lies in "
                "earlier requests. One process must answer each line with exactly one line, until "
                "its input ends."
            )
        answers = []
        for case, limit in zip(cases, limits, strict=True):
            if options.isolated:
                self.stop()
            try:
                answers.append(self._answer(case, limit.seconds, settings))
            except ProcessLost as lost:
                if self._requests > len(case.earlier) + 1:
                    replies = count(self._requests - 1, "reply")
                    self._late_loss = f"it failed after {replies}. {lost}"
                self.stop()
                return [*answers, Answer(violation=lost.violation)]
        return answers

    def stop(self) -> None:
        if self._process:
            self._process.stop()
        self._process, self._requests = None, 0

    def _answer(self, case: Case, seconds: float, settings: Settings) -> Answer:
        """Games share names only within a case, so a table keyed by name is no fault."""
        tag = f"#{self._requests + 1}"
        for game in (*case.earlier, case.game):
            answer = self._exchange(Case(game, case.depth, case.window), tag, seconds, settings)
            if answer.violation:
                break
        return answer

    def _exchange(self, case: Case, tag: str, seconds: float, settings: Settings) -> Answer:
        process = self._process = self._process or LineProcess(self.label, 12 * settings.timeout)
        self._requests += 1
        process.send(
            question := encode({"id": self._requests, **self._describe(case, tag, settings)})
        )
        try:
            line = self._receive(process, seconds, settings)
        except ProcessLost as lost:
            if lost.violation.kind == "hang":  # one long wait for a mute program is enough
                self._warm_up = self._warm_up or 0
            detail = f"It was sent `{printable(question, 240)}`. {lost}"
            raise process.lost(lost.violation.kind, detail) from None
        try:
            return read_reply(line, self._requests, case, settings)
        except BadReply as bad:
            raise process.lost(*bad.violation) from None

    def _receive(self, process: LineProcess, seconds: float, settings: Settings) -> str:
        """Some programs read at once and load afterwards. The last start shows how long that is."""
        if self._requests > 1:
            return process.receive(seconds)
        warm_up = 2 * settings.timeout if self._warm_up is None else self._warm_up
        line = process.receive(seconds + warm_up)
        assert process.started
        self._warm_up = 2 * (monotonic() - process.started)
        return line
