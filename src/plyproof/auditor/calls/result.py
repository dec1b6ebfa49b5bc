"""What checking a search log found."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from math import isinf
from typing import Any, Literal

from plyproof.auditor.calls.log import Key
from plyproof.core.result import Result, Status
from plyproof.core.text import count, printable

_PATH_SHOWN = 30


@dataclass(frozen=True, kw_only=True)
class Unjustified:
    """A return that does not follow. Scores are as logged, and None is infinite."""

    line: int  # of its exit
    path: tuple[tuple[int, Key | None, Key | None], ...]  # each open call's line, move and key
    depth: float | None
    window: tuple[float | None, float | None]
    value: float
    leaned_on: int | None  # the line where the earlier search began
    explanation: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class TraceResult(Result):
    """`str()` gives the report."""

    target: str
    calls: int
    unjustified: int
    first: Unjustified | None
    assumed: Mapping[str, int]  # how often each kind of guess was taken on trust
    notes: tuple[str, ...] = ()

    @property
    def verdict(self) -> Literal["pass", "fail"]:
        return "fail" if self.first else "pass"

    @property
    def exit_status(self) -> Status:
        return Status.FAIL if self.first else Status.PASS

    @property
    def headline(self) -> str:
        if self.first:
            return "has a return that is unjustified"
        return f"every return is justified ({count(self.calls, 'call')})"

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {"target": self.target, "verdict": self.verdict, **asdict(self)}
        if self.first:
            path = [dict(zip(("line", "move", "key"), s, strict=True)) for s in self.first.path]
            window = list(map(_finite, self.first.window))
            value, depth = _finite(self.first.value), _finite(self.first.depth)
            record["first"] |= {"path": path, "window": window, "value": value, "depth": depth}
        return record

    def __str__(self) -> str:
        lines = self._failure(self.first) if self.first else self._success()
        return "\n".join(printable(line, 2_000) for line in lines)

    def _success(self) -> Iterator[str]:
        yield f"PASS  {self.target}  {self.headline}"
        unseen = "not checked: the scores of leaves, the rules, and the move that is played"
        yield from (f"      {line}" for line in (*self._caveats(), unseen))

    def _failure(self, first: Unjustified) -> Iterator[str]:
        yield f"FAIL  {self.target}:{first.line}  {self.headline}"
        yield ""
        if hidden := len(first.path[:-_PATH_SHOWN]):
            yield f"  ... {count(hidden, 'call')} above"
        for line, move, key in first.path[-_PATH_SHOWN:]:
            step = "" if move is None else f"{printable(move, 40)} → "
            yield f"  line {line:<{len(str(first.line))}}  {step}{printable(key, 100)}"
        yield ""
        total = (
            f"Unjustified returns: {self.unjustified:,} in {count(self.calls, 'call')}. "
            "Such a value may still be right, by luck."
        )
        yield from (f"  {line}" for line in (*first.explanation, total, *self._caveats()))

    def _caveats(self) -> Iterator[str]:
        if self.assumed:
            guesses = (f"{printable(why, 60)} ({times:,})" for why, times in self.assumed.items())
            yield f"assumed: {', '.join(guesses)}"
        yield from self.notes


def _finite(score: float | None) -> float | None:
    return None if isinstance(score, float) and isinf(score) else score
