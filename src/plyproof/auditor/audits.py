"""The three audits of a game that plyproof can map: its rules, a certificate, and an engine."""

from dataclasses import replace
from math import ceil, inf
from pathlib import Path
from random import Random

from plyproof.auditor.answers import EngineAnswers
from plyproof.auditor.best_response import best_response
from plyproof.auditor.engines import Conditions, Engine
from plyproof.auditor.game.referee import Referee
from plyproof.auditor.game.solved import SolvedSurvey
from plyproof.auditor.game.survey import START, GameFlaw
from plyproof.auditor.notes import broken_promise, notes_on
from plyproof.auditor.result import AuditFault, AuditResult, SideResult
from plyproof.core.cases import Violation
from plyproof.core.domain import starters
from plyproof.core.errors import UsageError
from plyproof.core.progress import Progress
from plyproof.core.settings import Settings
from plyproof.core.text import count, number
from plyproof.games.certificates import file

ALL_UP_TO, SAMPLE, LATE_SAMPLE = 20_000, 1_000, 200


class Auditor:
    def __init__(self, game: str, referee: Referee, settings: Settings, progress: Progress) -> None:
        self._game, self._referee = game, referee
        self._settings, self._progress = settings, progress

    def rules(self, sample: int | None) -> AuditResult:
        survey = self._referee.survey(
            sample or LATE_SAMPLE, evaluated=True, progress=self._progress
        )
        if isinstance(survey, GameFlaw):
            return self._broken_rules(None, survey)
        size, extent = len(survey.game.positions), "all"
        if survey.late is not None:
            size, extent = len(survey.routes), "a sample of"
        summary = f"its rules are sound at {extent} {count(size, 'position')}"
        return AuditResult(game=self._game, target=None, summary=summary, positions=size)

    def certificate(self, path: Path) -> AuditResult:
        steps, value, made_for, cut_short = file.load(path)
        if value is None:
            raise UsageError(f"{path} claims no value: audit it as a TARGET, without --certificate")
        found = self._referee.confirm(value, steps)
        if isinstance(found, int) and not cut_short:
            summary = f"confirms the value {number(value)}, from {count(found, 'position')}"
            return AuditResult(
                game=self._game, target=str(path), summary=summary, value=value, positions=found
            )
        flaw = (
            found
            if isinstance(found, GameFlaw)
            else GameFlaw("The list of steps is never closed.", ())
        )
        notes = [f"The file is cut short after {count(len(steps), 'step')}."] * cut_short
        notes += [f"It was written for {made_for}."] * (made_for not in ("", self._game))
        return AuditResult(
            game=self._game,
            target=str(path),
            summary=f"is refused: it does not show that the value is {number(value)}",
            fault=self._fault("bad-certificate", *flaw),
            notes=tuple(notes),
        )

    def engine(self, engine: Engine, depth: int | None, sample: int | None) -> AuditResult:
        settings, takes_depth = self._settings, engine.takes_depth()
        if depth is not None and not takes_depth:
            raise UsageError(f"{engine.label} takes no depth. For a program, add --takes depth")
        late = (sample or LATE_SAMPLE) * 2 // len(starters(settings))
        survey = self._referee.survey(late, evaluated=takes_depth, progress=self._progress)
        if isinstance(survey, GameFlaw):
            return self._broken_rules(engine.label, survey)
        self._progress("solving")
        solved = SolvedSurvey(survey, settings, engine.own_scores)
        if settings.adapter and (promise := broken_promise(solved, settings)):
            raise UsageError(f"--as {settings.adapter} cannot show it this game: {promise}")
        turns = [n for n in solved.unfinished if solved.game.to_move(n) in starters(settings)]
        names = self._choose(solved, [n for n in turns if self._suits(solved, n)], sample)
        guesses = depth is not None or not (takes_depth and solved.repeats)
        if takes_depth and depth is None:
            depth = ceil(max(map(solved.horizon, solved.unfinished)) / settings.plies_per_depth)
        conditions = Conditions(solved, depth, guesses, settings.seed)
        asked = EngineAnswers(engine, conditions, settings, self._progress)
        asked.begin(names)
        sides = self._sides(solved, asked)
        judged, wrong = len(asked.answers()), asked.wrong()
        extent = _extent(solved, judged, len(turns), settings.seed)
        answered = judged > 0 and asked.replies.keys() >= set(names)
        return AuditResult(
            game=self._game,
            target=engine.label,
            summary=_summary(len(wrong), sides, extent) if judged else "gave no answer to judge",
            value=solved.label(START).value if solved.whole else None,
            positions=judged,
            wrong=len(wrong),
            fault=self._wrong_answer(solved, *next(iter(wrong.items()))) if wrong else None,
            sides=sides,
            complete=answered and not asked.leftovers,
            notes=tuple(notes_on(solved, asked, settings, depth)),
        )

    def _choose(self, solved: SolvedSurvey, candidates: list[str], sample: int | None) -> list[str]:
        if not candidates and solved.whole:
            raise UsageError(f"{self._game} has no position that the engine can be asked about")
        if not candidates:
            raise UsageError(
                f"{self._game} is too big to solve, and random play reached no position small "
                "enough. Audit a smaller board, or start the game later"
            )
        size = sample or (len(candidates) if len(candidates) <= ALL_UP_TO else SAMPLE)
        return Random(self._settings.seed).sample(candidates, min(size, len(candidates)))

    def _suits(self, solved: SolvedSurvey, name: str) -> bool:
        """An adapter may stand in only for so many moves and plies."""
        limits = {"max_moves": inf, "max_plies": inf} | self._settings.changes()
        moves, plies = len(solved.positions[name].moves), solved.heights[name]
        return bool(moves <= limits["max_moves"] and plies <= limits["max_plies"])

    def _sides(self, solved: SolvedSurvey, asked: EngineAnswers) -> tuple[SideResult, ...]:
        """Those where it gives moves, if the game is known from its start."""
        movers = {
            solved.game.to_move(name)
            for name, answer in asked.answers().items()
            if answer.move is not None
        }
        return tuple(
            replace(best_response(solved, asked, player), varies=asked.varies)
            for player in starters(self._settings)
            if solved.whole and player in movers and self._suits(solved, START)
        )

    def _broken_rules(self, target: str | None, flaw: GameFlaw) -> AuditResult:
        sequel = ", so the engine was not judged" if target else ""
        return AuditResult(
            game=self._game,
            target=target,
            summary=f"the game's rules are broken{sequel}",
            fault=self._fault("broken-rules", *flaw),
        )

    def _wrong_answer(self, solved: SolvedSurvey, name: str, violation: Violation) -> AuditFault:
        return replace(self._fault(*violation, solved.line(name)), player=solved.game.to_move(name))

    def _fault(self, kind: str, detail: str, line: tuple[str, ...]) -> AuditFault:
        return AuditFault(violation=kind, detail=detail, line=line, board=self._referee.board(line))


def _summary(wrong: int, sides: tuple[SideResult, ...], extent: str) -> str:
    if wrong:
        return f"is wrong at {wrong:,} of {extent}"
    if any(one.falls_short for one in sides):
        return f"can be beaten, though it keeps the value at {extent}"
    return f"is right at {extent}"


def _extent(solved: SolvedSurvey, judged: int, candidates: int, seed: int) -> str:
    if not solved.whole:
        return f"{count(judged, 'late position')} (seed {seed}) of a game too big to solve whole"
    if judged == candidates:
        return f"all {judged:,} positions" if judged > 1 else "the 1 position"
    return f"{count(judged, 'position')} asked, out of {candidates:,}"
