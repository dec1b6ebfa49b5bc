"""The checker's end of a worker process."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from plyproof.core.cases import Answer, Case, Takes
from plyproof.core.errors import UsageError
from plyproof.core.settings import Settings
from plyproof.core.sources import shorten
from plyproof.core.targets import Target, slow_import, split_address
from plyproof.harness.isolation.limits import Limit, longest_silence
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.messages import result_type
from plyproof.harness.processes.tasks import MAX_MESSAGE, TaskProcess, broke_protocol
from plyproof.harness.runners import AskOptions
from plyproof.harness.shown.hidden_scores import HiddenScore, hide_scores, with_scored
from plyproof.harness.worker import main as worker
from plyproof.harness.worker.subject import Subject
from plyproof.spec.game import Payoff

T = TypeVar("T")

_MAX_ANSWER = 32 << 20  # bytes


class PythonRunner:
    """Runs tasks, which are importable functions of a `Subject`, where the target is loaded.

    A task whose own findings are believed is `guarded`: it fails if users' code changes ours.
    """

    def __init__(self, target: Target, guarded: bool = False) -> None:
        self.target, self._guarded = target, guarded
        self.label = target.address
        self._process: TaskProcess | None = None
        self._cleanup = ExitStack()

    def takes(self, settings: Settings) -> Takes:
        return self.inquire(_takes, settings)

    def inquire(self, task: Callable[[Subject], T], settings: Settings) -> T:
        """Asks something about the target that needs it loaded, and no more."""
        try:
            return self.call(task, settings=settings, seconds=settings.load_seconds)
        except ProcessLost as lost:
            raise UsageError(f"{shorten(self.label)} could not be loaded. {lost}") from None

    def ask(
        self,
        cases: Sequence[Case],
        limits: Sequence[Limit],
        settings: Settings,
        options: AskOptions,
    ) -> list[Answer]:
        answers: list[Answer] = []
        try:
            for answer in self._answers(cases, limits, settings, options):
                answers.append(answer)  # one by one, to keep those before a crash
            if not answers:
                raise broke_protocol("no answer")
        except ProcessLost as lost:
            answers[len(cases) - 1 :] = []
            answers.append(Answer(violation=lost.violation))
        return answers

    def _answers(
        self,
        cases: Sequence[Case],
        limits: Sequence[Limit],
        settings: Settings,
        options: AskOptions,
    ) -> Iterator[Answer]:
        hides = settings.must_prune and not self.takes(settings).oracle
        if hides and options.meanwhile:  # the solver would only wait for its scores
            options.meanwhile()
        sent = [*map(hide_scores, cases)] if hides else cases
        task = worker.answers, sent, limits, options.record, options.isolated
        seconds = longest_silence(max(limit.seconds for limit in limits))
        process = self.start(*task, settings=settings, seconds=seconds, limit=_MAX_ANSWER)
        if options.meanwhile and not hides:
            options.meanwhile()
        replies = process.results()
        for case in cases:
            revealed: dict[str, Payoff] = {}
            while isinstance(reply := next(replies, None), HiddenScore):
                if not (position := case.game.positions.get(reply.position)):
                    self.stop()
                    raise broke_protocol("a position of no game")
                revealed[reply.position] = position.score
                process.reply(position.score)
            if reply is None:
                return
            yield with_scored(reply, revealed)
            if hides and reply.violation:  # it may have been cut short in the middle of a request
                return self.stop()
        if next(replies, None):
            self.stop()
            raise broke_protocol("one answer too many")

    def call(
        self, task: Callable[..., T], *arguments: Any, settings: Settings, seconds: float
    ) -> T:
        """The result of `task(subject, *arguments)`."""
        return self.start(task, *arguments, settings=settings, seconds=seconds).result()  # type: ignore[no-any-return]

    def start(
        self,
        task: Callable[..., Any],
        *arguments: Any,
        settings: Settings,
        seconds: float,
        limit: int = MAX_MESSAGE,
    ) -> TaskProcess:
        """As `TaskProcess.start`. The task's return annotation says what may come back."""
        if self._process is None or self._process.stopped:
            self._process = self._load(settings, task)
        request = partial(worker.run, task, settings, *arguments)
        return self._process.start(request, result_type(task), seconds, limit)

    def stop(self) -> None:
        self._cleanup.close()

    def _load(self, settings: Settings, task: object) -> TaskProcess:
        self.stop()
        seconds, address, scratch = settings.load_seconds, self.target.address, None
        with ExitStack() as stack:
            if self.target.shared:
                scratch = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            process = stack.enter_context(TaskProcess())
            guarded = task if self._guarded else None
            loading = partial(worker.load, self.target, settings, scratch, guarded)
            try:
                name = process.start(loading, str, seconds, _MAX_ANSWER).result()
            except ProcessLost as lost:
                raise not_loaded(address, lost, seconds) from None
            self._cleanup = stack.pop_all()
        if name.isidentifier():
            self.label = f"{split_address(address)[0]}:{name}"
        return process


def not_loaded(address: str, lost: ProcessLost, seconds: float) -> UsageError:
    """The error for a process that was lost as it imported users' code."""
    if lost.violation.kind == "hang":
        return slow_import(address, seconds)
    return UsageError(f"{shorten(address)} could not be loaded. {lost}")


def _takes(subject: Subject) -> Takes:
    return subject.takes
