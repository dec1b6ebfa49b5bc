"""What an audit found."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from plyproof.core.result import Result, Status
from plyproof.core.text import count, number, printable, side
from plyproof.games.formats.game_json import value_to_json
from plyproof.games.naming import name_to_json
from plyproof.spec.game import Payoff

_LONGEST_LINE, _TALLEST_BOARD, _MOVES_SHOWN = 2_000, 60, 100


@dataclass(frozen=True, kw_only=True)
class AuditFault:
    """What is wrong at the position that `line` leads to."""

    violation: str  # as in `check`, or "broken-rules" or "bad-certificate"
    detail: str
    line: tuple[str, ...]
    board: str = ""
    player: int | None = None  # to move
    fen: str = ""  # of a chess position, which has no line

    def to_json(self) -> dict[str, Any]:
        moves = list(map(name_to_json, self.line))
        return {
            "violation": self.violation,
            "detail": self.detail,
            "line": moves,
            "board": self.board,
        } | ({"fen": self.fen} if self.fen else {})

    def lines(self) -> Iterator[str]:
        mover = f", with {side(self.player)} to move" if self.player else ""
        board = self.board.strip("\n").splitlines()[:_TALLEST_BOARD]
        place = f"After {_played(self.line)}" if self.line else f"At {self.fen or 'the start'}"
        yield f"{place}{mover}:"
        yield from ["", *(f"    {row}" for row in board), ""] if board else []
        yield self.detail


@dataclass(frozen=True, kw_only=True)
class SideResult:
    """How the engine fares as one player, from the start, against the best response to it."""

    player: int
    outcome: Literal["holds", "beaten", "circles", "forfeits", "unknown"]
    value: Payoff  # of the game, from Max's view
    secures: Payoff | None = None
    line: tuple[str, ...] = ()
    varies: bool = False
    expected: bool = False  # the game has chance, so the line ends where that moves

    @property
    def falls_short(self) -> bool:
        return self.outcome not in ("holds", "unknown")

    def to_json(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome,
            "secures": _payoff_to_json(self.secures),
            "line": list(map(name_to_json, self.line)),
        }

    def __str__(self) -> str:
        who, line, value = f"As {side(self.player)}", _played(self.line), number(self.value)
        match self.outcome:
            case "unknown":
                return f"{who} it was not played against every reply, so nothing is claimed."
            case "forfeits":
                where = f"after {line}" if self.line else "at the start"
                return f"{who} it is beaten: it has no legal move to give {where}."
            case "circles":
                return f"{who} it can be kept from its win for ever: {line}, and round again."
            case "beaten" if self.expected:
                gets = f"{number(self.secures or 0)}, where the game's value is {value}"
                return f"{who} the best reply holds it to an expected {gets}."
            case "holds" if self.expected and not self.varies:
                return f"{who} it can expect the game's value of {value}, against every reply."
            case "beaten":
                gets = f"{number(self.secures or 0)}, where the game's value is {value}"
                fate = "beaten" if self.player * (self.secures or 0) < 0 else "held back"
                return f"{who} it is {fate} by the line {line}, which pays {gets}."
        if self.player * self.value < 0:
            return f"{who} it concedes only what best play must, the game's value of {value}."
        if self.varies:
            return f"{who} no line beats the moves that it gave, but it does not always give them."
        return f"{who} it cannot be beaten, as long as it answers as it did here."


@dataclass(frozen=True, kw_only=True)
class AuditResult(Result):
    """`str()` gives the report."""

    game: str
    target: str | None  # None where only the game's rules were checked
    summary: str
    value: Payoff | None = None  # from Max's view, where the whole game is known
    positions: int = 0  # that were judged; for a certificate, visited
    wrong: int = 0
    fault: AuditFault | None = None  # the one nearest to the end
    sides: tuple[SideResult, ...] = ()
    complete: bool = True  # nothing was left unanswered, or in doubt
    notes: tuple[str, ...] = ()

    @property
    def verdict(self) -> Literal["pass", "fail"]:
        return "fail" if self.fault or any(one.falls_short for one in self.sides) else "pass"

    @property
    def exit_status(self) -> Status:
        if self.verdict == "fail":
            return Status.FAIL
        return Status.PASS if self.complete else Status.SHORT

    @property
    def subject(self) -> str:
        return f"{self.target} on {self.game}" if self.target else self.game

    @property
    def headline(self) -> str:
        return self.summary

    @property
    def violation(self) -> str:
        return self.fault.violation if self.fault else ""

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "target": self.target,
            "verdict": self.verdict,
            "summary": self.summary,
            "value": _payoff_to_json(self.value),
            "positions": self.positions,
            "wrong": self.wrong,
            "fault": self.fault and self.fault.to_json(),
            "sides": {side(one.player).lower(): one.to_json() for one in self.sides},
            "complete": self.complete,
            "notes": list(self.notes),
        }

    def __str__(self) -> str:
        rest = [*map(str, self.sides), *self.notes]
        if self.fault:
            body = [f"  {line}".rstrip() for line in ("", *self.fault.lines(), *rest)]
        else:
            body = [f"      {line}" for line in rest]
        lines = [f"{self.exit_status.name:<5} {self.subject}  {self.summary}", *body]
        return "\n".join(printable(line, _LONGEST_LINE) for line in lines)


def _payoff_to_json(payoff: Payoff | None) -> Payoff | str | None:
    return None if payoff is None else value_to_json(payoff)


def _played(line: tuple[str, ...]) -> str:
    gap = "; " if any(" " in move for move in line) else " "
    more = f" ... ({count(len(line), 'move')} in all)" if len(line) > _MOVES_SHOWN else ""
    return gap.join(line[:_MOVES_SHOWN]) + more
