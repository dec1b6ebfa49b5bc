"""Audits a UCI chess engine on forced mates. It is accused only of what is certain."""

from collections import Counter
from enum import Enum
from itertools import islice

import chess
from chess.engine import Limit, SimpleEngine

from plyproof.auditor.chess.engine import UciReply, ask, started
from plyproof.auditor.chess.mates import (
    LONGEST_MATE,
    ForcedMate,
    after,
    mates_within,
    mating_move,
    random_mates,
)
from plyproof.auditor.chess.positions import read_positions
from plyproof.auditor.result import AuditFault, AuditResult
from plyproof.core.cases import Violation
from plyproof.core.progress import Progress
from plyproof.core.settings import Settings
from plyproof.core.text import count

DEPTH, SAMPLE = 8, 20
_MATED = -9_000  # centipawns: no guess about material, but an engine's way to say "I am mated"


class _Remark(Enum):
    """What is no certain fault. Each is a note, about so many positions."""

    ASKED_AGAIN = "At {}, it missed the mate at its depth, and found it under `go mate`."
    SLOWER = "At {}, it announces a slower mate than the quickest, which is no false claim."
    BEHIND = "At {}, it plays the mate but scores itself behind. UCI wants the mover's view."
    NO_MATE = "At {}, there is no short mate: it owes only a legal move, and no false mate score."
    UNCHECKED = "Not judged: {}, where it plays for a mate that is too long to check."


def audit_uci(
    game: str,
    command: str,
    depth: int | None,
    sample: int | None,
    settings: Settings,
    progress: Progress,
) -> AuditResult:
    source = "" if game == "chess" else game.removeprefix("chess:").strip()
    limit = Limit(depth=depth or DEPTH, time=settings.timeout)
    mates = islice(random_mates(settings.seed), sample or SAMPLE)
    positions, skipped = read_positions(source, sample) if source else (mates, 0)
    asked, wrong, remarks = 0, list[tuple[int, AuditFault]](), Counter[_Remark]()
    with started(command, settings.timeout) as engine:
        for asked, position in enumerate(positions, 1):
            progress(f"asking about position {asked:,}")
            if isinstance(position, ForcedMate):
                board, moves = position
                violation = _judge(engine, position, limit, settings, remarks)
            else:
                board, moves = position, LONGEST_MATE + 1
                violation = _judge_without_a_mate(ask(engine, board, limit))
                remarks[_Remark.NO_MATE] += 1
            if violation:
                wrong.append((moves, _fault(board, violation)))
                if violation.kind in ("hang", "crash"):
                    break
    judged = asked - remarks[_Remark.UNCHECKED]
    extent = count(judged, "position" if remarks[_Remark.NO_MATE] else "forced mate")
    extent += "" if source else f" (seed {settings.seed})"
    right = "makes no provable error" if remarks[_Remark.NO_MATE] else "is right"
    notes = [remark.value.format(count(times, "position")) for remark, times in remarks.items()]
    if skipped:
        notes.append(f"Left out: {count(skipped, 'position')} with the game over or a long `dm`.")
    slack = "only the quickest" if settings.distance == "quick-wins" else "a slower"
    terms = f"it was given depth {limit.depth} and {limit.time:g} s; {slack} mate is accepted"
    return AuditResult(
        game=game,
        target=command,
        summary=f"is wrong at {len(wrong):,} of {extent}" if wrong else f"{right} at {extent}",
        positions=judged,
        wrong=len(wrong),
        fault=min(wrong, key=lambda pair: pair[0])[1] if wrong else None,
        complete=judged == asked,
        notes=(*notes, f"Terms: {terms}."),
    )


def _judge(
    engine: SimpleEngine,
    mate: ForcedMate,
    limit: Limit,
    settings: Settings,
    remarks: Counter[_Remark],
) -> Violation | None:
    """A selective search owes no mate at any nominal depth, so a miss is asked for by name."""
    quickest = settings.distance == "quick-wins"
    longest = mate.moves if quickest else min(mate.moves + 1, LONGEST_MATE)
    for question in (limit, Limit(mate=mate.moves, time=limit.time)):
        reply = ask(engine, mate.board, question)
        if isinstance(reply, Violation):
            return reply
        if any(mates_within(mate.board, reply.move, n) for n in range(mate.moves, longest + 1)):
            if question is not limit:
                remarks[_Remark.ASKED_AGAIN] += 1
            return _judge_score(mate, reply, remarks)
    assert isinstance(reply, UciReply)
    board, announced = mate.board, (reply.score and reply.score.mate()) or 0
    if announced > longest and not quickest and not after(board, reply.move).is_game_over():
        remarks[_Remark.UNCHECKED] += 1
        return None
    best = mating_move(board, mate.moves) or reply.move
    return Violation(
        "suboptimal-move",
        f"Even under `go mate {mate.moves}` it plays {board.san(reply.move)}, which forces no mate "
        f"in {longest}, but {board.san(best)} mates in {mate.moves}.",
    )


def _judge_score(mate: ForcedMate, reply: UciReply, remarks: Counter[_Remark]) -> Violation | None:
    if reply.score is None:
        return None
    moves, centipawns = reply.score.mate(), reply.score.score() or 0
    if centipawns <= _MATED or (moves is not None and moves < mate.moves):
        score = f"cp {centipawns}" if moves is None else f"mate {moves}"
        return Violation(
            "wrong-value", f"It scores {score}, but it mates in {mate.moves}, and no sooner."
        )
    if centipawns < 0 or (moves or 0) > mate.moves:
        remarks[_Remark.SLOWER if moves else _Remark.BEHIND] += 1
    return None


def _judge_without_a_mate(reply: UciReply | Violation) -> Violation | None:
    if isinstance(reply, Violation):
        return reply
    moves = reply.score and reply.score.mate()
    if moves is not None and 0 <= moves <= LONGEST_MATE:
        return Violation("wrong-value", f"It scores mate {moves}, but there is no such mate.")
    return None


def _fault(board: chess.Board, violation: Violation) -> AuditFault:
    kind, detail = violation.kind, violation.detail
    return AuditFault(violation=kind, detail=detail, line=(), board=str(board), fen=board.fen())
