"""The process that holds users' code. It loads one target, then runs tasks on it."""

import os
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from multiprocessing.reduction import ForkingPickler
from time import perf_counter
from typing import Any

from plyproof.core.cases import Answer, Case
from plyproof.core.settings import Settings
from plyproof.core.sources import pin_working_folder
from plyproof.core.targets import Target
from plyproof.harness.adapters import adapter_named
from plyproof.harness.isolation.confinement import confine
from plyproof.harness.isolation.limits import Limit, each_in_a_fork, limit_memory, time_limit
from plyproof.harness.isolation.neighbours import keep_apart
from plyproof.harness.isolation.tampering import OwnCode
from plyproof.harness.shown.hidden_scores import HiddenScore
from plyproof.harness.worker.claims.compared import ComparedSubject, load_other
from plyproof.harness.worker.claims.subject import ClaimSubject
from plyproof.harness.worker.retyped import retyped_call
from plyproof.harness.worker.subject import Subject
from plyproof.spec.explicit import ExplicitGame, Position

_loaded: list[object] = []
_subjects: list[Subject] = []
_guards: list[Callable[[], None]] = []


def load(target: Target, settings: Settings, scratch: str | None, guarded: object) -> str:
    """The first task of a worker. It gives the solver's name, if the target left that open.

    `guarded` is a task, or None. Sending it here imports its code before the users' can run.
    """
    limit_memory(settings.memory)
    pin_working_folder()
    if scratch:
        keep_apart(target.shared, scratch)
        if settings.adapter:  # so it is someone's whole program
            confine(os.path.realpath(scratch), may_fork=True)
    guards = [OwnCode().refuse_changes] if guarded else []  # out of reach while users' code loads
    if settings.adapter and (folder := adapter_named(settings.adapter).modules):
        sys.path.append(str(folder))
    _loaded[:] = [target.load()]
    if settings.against is not None:
        _loaded.append(load_other(settings.against))
    name = str(_subject(settings).name)
    for guard in guards:
        guard()
    _guards[:] = guards
    return name


def run(task: Callable[..., Any], settings: Settings, *arguments: Any) -> Iterator[Any]:
    guards = tuple(_guards)
    results = task(_subject(settings), *arguments)
    for result in results if isinstance(results, Generator) else [results]:
        for guard in guards:
            guard()
        yield result


def _subject(settings: Settings) -> Subject:
    if not _subjects or _subjects[0].settings != settings:
        if settings.against is not None:
            _subjects[:] = [ComparedSubject(_loaded[0], _loaded[1], settings)]
        else:
            _subjects[:] = [(ClaimSubject if settings.claim else Subject)(_loaded[0], settings)]
    return _subjects[0]


def answers(
    subject: Subject, cases: Sequence[Case], limits: Sequence[Limit], record: bool, isolated: bool
) -> Iterator[Answer | HiddenScore]:
    """One answer a case, up to the first that was cut short. The game asks for hidden scores."""
    questions = zip(cases, limits, strict=True)
    for case, limit in each_in_a_fork(questions) if isolated else questions:
        began = perf_counter()
        with time_limit(limit.seconds):
            answer = subject.ask(case, limit.calls, record, retyped_call(subject, case))
        yield answer._replace(seconds=perf_counter() - began)
        if answer.violation and not isolated:
            return


def _packed(game: ExplicitGame) -> tuple[Any, ...]:
    """Plain tuples pickle several times faster than named ones."""
    rows = [*map(tuple, game.positions.values())]
    return _unpacked, ([*game.positions], rows, game.start, game.probabilities)


def _unpacked(names: list[str], rows: list[Any], *rest: Any) -> ExplicitGame:
    return ExplicitGame(dict(zip(names, map(Position._make, rows), strict=True)), *rest)


ForkingPickler.register(ExplicitGame, _packed)
