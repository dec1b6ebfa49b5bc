"""The checker's end of a worker process."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from plyproof.core.cases import Answer, Case, Shape
from plyproof.core.errors import UsageError
from plyproof.core.settings import Settings
from plyproof.core.sources import shorten
from plyproof.core.targets import Target, slow_import, split_address
from plyproof.harness.isolation.limits import Limit
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.messages import result_type
from plyproof.harness.processes.tasks import MAX_MESSAGE, TaskProcess, broke_protocol, only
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

    def shape(self, settings: Settings) -> Shape:
        return self.inquire(_shape, settings)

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
        # The worker times itself. This is for a solver that sleeps, or cannot be interrupted.
        seconds = 2 * max(limit.seconds for limit in limits) + 1
        answers: list[Answer] = []
        try:
            for answer in self._answers(cases, limits, settings, options, seconds):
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
        seconds: float,
    ) -> Iterator[Answer]:
        hides = settings.must_prune and not self.shape(settings).oracle
        if hides and options.meanwhile:  # the solver would only wait for its scores
            options.meanwhile()
        sent = [*map(hide_scores, cases)] if hides else cases
        task = worker.answers, sent, limits, options.record, options.isolated
        replies = self.stream(*task, settings=settings, seconds=seconds, limit=_MAX_ANSWER)
        if options.meanwhile and not hides:
            options.meanwhile()
        assert self._process
        for case in cases:
            revealed: dict[str, Payoff] = {}
            while isinstance(reply := next(replies, None), HiddenScore):
                if not (position := case.game.positions.get(reply.position)):
                    self.stop()
                    raise broke_protocol("a position of no game")
                revealed[reply.position] = position.score
                self._process.reply(position.score, seconds)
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
        results = self.stream(task, *arguments, settings=settings, seconds=seconds)
        return only(results)  # type: ignore[no-any-return]

    def stream(
        self,
        task: Callable[..., Any],
        *arguments: Any,
        settings: Settings,
        seconds: float,
        limit: int = MAX_MESSAGE,
    ) -> Iterator[Any]:
        """As `TaskProcess.stream`. The task's return annotation says what may come back."""
        if self._process is None or self._process.stopped:
            self._process = self._start(settings, task)
        request = partial(worker.run, task, settings, *arguments)
        return self._process.stream(request, result_type(task), seconds, limit)

    def stop(self) -> None:
        self._cleanup.close()

    def has_news(self) -> bool:
        """Whether the running task has sent something, or has died."""
        return self._process is None or self._process.has_news()

    def _start(self, settings: Settings, task: object) -> TaskProcess:
        self.stop()
        seconds, address, scratch = settings.load_seconds, self.target.address, None
        with ExitStack() as stack:
            if self.target.shared:
                scratch = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            stack.callback((process := TaskProcess()).stop)
            guarded = task if self._guarded else None
            loading = partial(worker.load, self.target, settings, scratch, guarded)
            try:
                name = only(process.stream(loading, str, seconds, _MAX_ANSWER))
            except ProcessLost as lost:
                if lost.violation.kind == "hang":
                    raise slow_import(address, seconds) from None
                raise UsageError(f"{shorten(address)} could not be loaded. {lost}") from None
            self._cleanup = stack.pop_all()
        if name.isidentifier():
            self.label = f"{split_address(address)[0]}:{name}"
        return process


def _shape(subject: Subject) -> Shape:
    return subject.shape
