"""What the prover showed."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from plyproof.checker.proved import typesetting
from plyproof.core.display import Displayed
from plyproof.core.errors import UsageError
from plyproof.core.grounds import Grounds
from plyproof.core.result import Result, Status
from plyproof.core.text import count, printable
from plyproof.proofs.writing.blocks import Block

_WORDS = {"pass": "PASS", "refuted": "FALSE", "unknown": "SHORT", "error": "ERROR"}


class Attempt(NamedTuple):
    grounds: Grounds | None = None  # of the proof, if there is one
    reason: str = ""  # why not
    source: tuple[str, int] | None = None  # the file and line that the reason is about
    obligations: int = 0
    seconds: float = 0.0  # of processor time
    invariants: tuple[str, ...] = ()
    smtlib: str = ""
    written: tuple[Block, ...] = ()

    @property
    def proved(self) -> bool:
        return self.grounds is not None


@dataclass(frozen=True, kw_only=True)
class ProveResult(Result):
    """`str()` gives the report. "unknown" means no proof, and does not mean a fault.

    "refuted" is for a claim of the project's own that is kept because it is false.
    """

    target: str
    verdict: Literal["pass", "refuted", "unknown", "error"]
    claim: str = ""
    reason: str = ""  # why there is no proof
    source: tuple[str, int] | None = None  # the file and line that the reason is about
    grounds: Grounds | None = None  # of a solver's proof
    steps: tuple[str, ...] = ()
    invariants: tuple[str, ...] = ()
    obligations: int = 0
    seconds: float = field(default=0.0, compare=False)
    counterexample: dict[str, Any] | None = None
    smtlib: str = field(default="", repr=False)  # the obligations, for any SMT solver
    written: tuple[Block, ...] = field(default=(), repr=False)  # the steps, under `written=True`

    @property
    def level(self) -> Literal["proved"] | None:
        return "proved" if self.verdict == "pass" else None

    @property
    def exit_status(self) -> Status:
        return {"error": Status.ERROR, "unknown": Status.SHORT}.get(self.verdict, Status.PASS)

    @property
    def headline(self) -> str:
        return {
            "pass": f"proved: {count(self.obligations, 'obligation')} in {self.seconds:.1f} s"
            + (f", {self.grounds.payoffs()}" if self.grounds else ""),
            "refuted": f"refuted in {self.seconds:.1f} s",
        }.get(self.verdict, f"not proved: {self.reason}")

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "target": self.target,
            "verdict": self.verdict,
            "level": self.level,
        }
        if self.verdict == "error":
            return record | {"error": self.reason}
        details = ("reason", "source", "steps", "invariants", "obligations", "counterexample")
        record |= {"claim": self.claim, "seconds": round(self.seconds, 2)}
        record |= {"proof": self.grounds.to_json()} if self.grounds and self.level else {}
        return record | {name: getattr(self, name) for name in details if getattr(self, name)}

    def to_markdown(self) -> str:
        """The proof for people to read, or the step at which it failed."""
        return typesetting.markdown(self._document())

    def to_latex(self) -> str:
        """As `to_markdown`, as a whole LaTeX document."""
        return typesetting.latex(self._document())

    def _document(self) -> list[Block]:
        if self.verdict == "pass" and not self.written:
            raise UsageError("this proof was not written out: give `prove` written=True")
        statement = "Called on any finite game of the domain, it ends and raises nothing."
        if self.verdict == "pass":
            title, notes = "Theorem", self.grounds.notes() if self.grounds else ()
            said = [*([f"It holds {self.grounds.payoffs()}."] if self.grounds else []), *notes]
        elif self.verdict == "refuted":
            title, said = "False claim", [f"Counterexample: {step}." for step in self.steps]
        else:
            title, said = "Unproved claim", [f"It is not proved: {self.reason}."]
        paragraphs = f"{title}. {statement}", self.claim[:1].upper() + self.claim[1:], *said
        head = (Block("paragraph", text) for text in paragraphs)
        return [Block("title", f"{title}: {self.target}"), *head, *self.written]

    def __str__(self) -> str:
        notes = self.grounds.notes() if self.grounds else ()
        details = [*notes, self.claim, *(f"  {step}" for step in self.steps)]
        if self.invariants:
            details += ["invariants, with values from Max's view:"]
            details += [f"  {line}" for line in self.invariants]
        if self.verdict == "unknown":
            details.append("This is no counterexample: `plyproof check` looks for one.")
        lines = [f"{_WORDS[self.verdict]:<5} {self.target}  {self.headline}"]
        lines += [f"      {line}" for line in details if line]
        return "\n".join(printable(line, 2_000) for line in lines)


class ProveResults(Displayed, tuple[ProveResult, ...]):
    """Those of all the project's theorems."""

    def __str__(self) -> str:
        return "\n".join([count(len(self), "theorem"), *map(str, self)])
