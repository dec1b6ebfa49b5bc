"""What a proof rests on, beyond its contract."""

from pathlib import Path
from typing import Any, NamedTuple

from plyproof.core.text import printable

Line = tuple[str, int]  # a file, and a line of it


class PayoffLimit(NamedTuple):
    """The widest range that was proved, and the line that keeps it from being all payoffs."""

    payoffs: tuple[int, int]
    source: Line | None  # None if all payoffs took more work than the prover was allowed
    constant: int | None  # the number on that line which the range stops at

    def __str__(self) -> str:
        (low, high), cause = self.payoffs, "a wider proof needs more work"
        if self.source:
            why = f"relies on {self.constant}" if self.constant else "stops a wider proof"
            cause = f"{_name(self.source)} {why}"
        return f"for payoffs in {low}..{high} ({cause})"


class Grounds(NamedTuple):
    limit: PayoffLimit | None = None  # None if the proof is for all payoffs
    orders_moves: bool = False  # so the proof is for moves that have an order
    never_run: tuple[Line, ...] = ()  # on any game that it covers
    time_limits: tuple[Line, ...] = ()  # the proof is for runs in which these find time left
    copies_states: bool = False  # so the proof is for states that equal their copies

    def claim(self, success: str = "right") -> str:
        proviso = " and".join(f" whose {premise}" for premise in self.provisos())
        return f"{success} on every finite game of the domain{proviso}, {self.payoffs()}"

    def provisos(self) -> list[str]:
        stated = {"moves have an order": self.orders_moves}
        stated["states equal their copies"] = self.copies_states
        return [premise for premise, is_needed in stated.items() if is_needed]

    def payoffs(self) -> str:
        """And the runs, if the proof is not for all of them."""
        limits = ", ".join(map(_name, self.time_limits))
        runs = f", in runs where the time limit does not expire ({limits})" * bool(limits)
        return f"{self.limit or 'for all payoffs'}{runs}"

    def notes(self) -> tuple[str, ...]:
        places = ", ".join(map(_name, self.never_run))
        return (f"never run in this domain, so not checked: {places}",) if places else ()

    def to_json(self) -> dict[str, Any]:
        payoffs, source, constant = self.limit or (None, None, None)
        return {
            "payoffs": payoffs and list(payoffs),
            "limited_by": source and _located(source) | {"constant": constant},
            "orders_moves": self.orders_moves,
            "copies_states": self.copies_states,
            "never_run": list(map(_located, self.never_run)),
            "time_limits": list(map(_located, self.time_limits)),
        }


def _name(line: Line) -> str:
    return f"{printable(Path(line[0]).name)}:{line[1]}"


def _located(line: Line) -> dict[str, Any]:
    return {"file": line[0], "line": line[1]}
