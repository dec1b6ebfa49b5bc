"""Cheap tests that most wrong edits fail, the fault's own case first. Passing one shows nothing."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, islice
from random import Random
from typing import Any, Protocol

import msgspec

from plyproof.checker.program import judgement_of
from plyproof.checker.recognition.sources import locate
from plyproof.checker.repair.budget import START, RepairBudget
from plyproof.checker.repair.candidates import Blame
from plyproof.checker.repair.copies import Copy
from plyproof.checker.tested.batches import BatchTester
from plyproof.checker.tested.examiner import Examiner
from plyproof.checker.tested.probes import probe
from plyproof.core.cases import Case, Counterexample
from plyproof.core.errors import UsageError
from plyproof.core.parts import Fault
from plyproof.core.progress import silent
from plyproof.core.settings import Settings
from plyproof.core.targets import Target
from plyproof.games.generated.sketch import Sketch, sketch_of
from plyproof.games.generated.stream import larger, with_oracles
from plyproof.games.generated.tiny import tiny
from plyproof.harness.runners.defaults import settings_for
from plyproof.harness.runners.python import PythonRunner
from plyproof.programs.erasing.messages import Obstacle
from plyproof.programs.finding import find_program
from plyproof.programs.request import Judgement, Request

_RELATIVES, _TINY_GAMES, _LARGER_GAMES = 300, 100, 200
_FORK = 0.01  # the work of a worker's start, and of one small game
_SHARES = (0.1, 0.4, 1.0)  # of a program's check
_NOT_THE_SAME = "a copy in another folder does not fail as it does"


def _work(share: float, settings: Settings) -> float:
    return START + share * settings.games / Settings().games


class Screen(Protocol):
    """Each tests the copy as it is at the time. Making one needs the copy unedited."""

    def objection(self) -> Blame | None:
        """None if it passes."""

    def trips(self) -> bool:
        """Whether its process ends while it searches."""


class SolverScreen:
    def __init__(
        self, copy: Copy, target: str, found: Counterexample, options: Mapping[str, Any],
        budget: RepairBudget,
    ) -> None:  # fmt: skip
        adapter = found.settings.adapter
        self._options = {**options, "adapter": adapter} if adapter else options
        self._target = Target(copy.address(target), shared=copy.originals)
        self._found, self._budget = found, budget
        self._cases: list[Case] = []  # on which earlier edits failed
        with self._loaded() as examiner:
            self._contract = examiner.settings, examiner.takes
            if not self._fails_as_before(examiner):
                raise UsageError(_NOT_THE_SAME)

    def objection(self) -> Blame | None:
        return None if self._passes() else Blame()

    def _passes(self) -> bool:
        with self._loaded() as examiner:
            if (examiner.settings, examiner.takes) != self._contract:
                return False
            if self._fails_as_before(examiner):
                return False
            examiner, suspect = probe(examiner)
            if suspect or any(map(replace(examiner, patience="hasty").fails, self._cases)):
                return False
            settings = examiner.settings
            self._budget.reserve((_RELATIVES + _TINY_GAMES + _LARGER_GAMES) / Settings().games)
            self._budget.spend(_RELATIVES / Settings().games)
            relatives = islice(_relatives(self._found), _RELATIVES)
            if relative := examiner.first_failing(relatives, hangs=True):
                self._cases.append(relative.case(examiner.takes, settings))
                return False
            for source, games in ((tiny, _TINY_GAMES), (larger, _LARGER_GAMES)):
                tester = BatchTester(examiner, with_oracles(source(settings)), games)
                suspect = tester.run()
                self._budget.spend(tester.tested / Settings().games)
                if suspect:
                    self._cases.append(suspect.sketch.case(examiner.takes, settings))
                    return False
            return True

    def trips(self) -> bool:
        with self._loaded() as examiner:
            hasty = replace(examiner, patience="hasty")
            sketches = [*islice(larger(examiner.settings), _LARGER_GAMES)]
            violations = (violation for _, _, violation in hasty.examine(sketches))
            self._budget.spend(len(sketches) / Settings().games)
            return any(violation and violation.kind == "crash" for violation in violations)

    def _fails_as_before(self, examiner: Examiner) -> bool:
        again = Examiner(examiner.runner, self._found.settings, examiner.takes, "hasty")
        return bool(again.judge(self._found.case, again.answer(self._found.case)))

    @contextmanager
    def _loaded(self) -> Iterator[Examiner]:
        self._budget.reserve(_FORK)
        self._budget.spend(_FORK)
        runner = PythonRunner(self._target)
        try:
            settings = settings_for(runner, self._options)
            yield Examiner(runner, settings, runner.takes(settings))
        finally:
            runner.stop()


def _relatives(found: Counterexample) -> Iterator[Sketch]:
    """The same game with other scores. An edit that only moves a rare fault fails one of them."""
    sketch, dice = sketch_of(found.case), Random(found.settings.seed)
    scores = sorted({node.score + step for node in sketch.nodes for step in (-1, 0, 1)})
    for number in count():
        stretch, share = 1 + number % 2, dice.random()
        nodes = (
            node._replace(
                score=dice.choice(scores) if dice.random() < share else node.score * stretch
            )
            for node in sketch.nodes
        )
        yield sketch._replace(nodes=tuple(nodes))


class ProgramScreen:
    """The least share of the program's check that shows its fault.

    A check forgives a crash outside the search, so a new one in a `suspect` function fails here.
    It also forgives what unknown rules might explain, so a search must fit some rules here.
    """

    def __init__(
        self, copy: Copy, target: str, fault: Fault, suspect: Collection[str], settings: Settings,
        budget: RepairBudget,
    ) -> None:  # fmt: skip
        self._path, self._fault, self._budget = copy.path(locate(target)[0]), fault, budget
        self._suspect, self._copy = suspect, copy
        for share in _SHARES:
            self._request = Request(0, settings, share, until=fault.part)
            self._before = self._judge(self._request)
            if self._before.parts[fault.part].fault:
                return
        raise UsageError(_NOT_THE_SAME)

    def objection(self) -> Blame | None:
        settings = msgspec.structs.replace(self._request.settings, up_to="proved")
        after = self._judge(msgspec.structs.replace(self._request, settings=settings))
        crashing = {function for function, _ in {*after.raised} - {*self._before.raised}}
        if after.how != self._before.how or not crashing.isdisjoint(self._suspect):
            return Blame()
        if after.failed and (fault := after.parts[after.failed].fault):
            file = self._copy.original(find_program(self._path).folder / fault.file)
            return Blame(fault.kind, (file, fault.line), fault.part)
        if isinstance(after.for_proof, Obstacle) and after.for_proof.looks_wrong:
            return Blame()
        return None

    def trips(self) -> bool:
        try:
            self._judge(msgspec.structs.replace(self._request, until=None))
        except UsageError:
            return True
        return False

    def _judge(self, request: Request) -> Judgement:
        self._budget.reserve(_work(request.share, request.settings))
        self._budget.spend(START)
        program = find_program(self._path)
        names = [search.name for search in program.searches]
        if self._fault.search not in names:
            raise UsageError("its search is gone")
        request = msgspec.structs.replace(request, search=names.index(self._fault.search))
        judgement = judgement_of(program, request, silent)
        self._budget.spend(judgement.work)
        return judgement
