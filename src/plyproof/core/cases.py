"""One question to a solver, what it takes, and what came back."""

from math import inf
from typing import Literal, NamedTuple, TypeAlias

from plyproof.core.settings import Returns, Settings
from plyproof.spec.explicit import ExplicitGame, Move
from plyproof.spec.game import Payoff

Window: TypeAlias = tuple[Payoff, Payoff]
FULL_WINDOW: Window = (-inf, inf)


def turned(window: Window, sign: int) -> Window:
    """From the other player's view, if the sign is negative."""
    return window if sign > 0 else (-window[1], -window[0])


ViolationKind: TypeAlias = Literal[
    "wrong-value",
    "suboptimal-move",
    "illegal-move",
    "missing-move",
    "window-contract",
    "exception",
    "hang",
    "crash",
    "protocol",
    "oracle-misuse",
    "board-changed",
    "wasted-work",
    "false-claim",
    "disagreement",
]
Choices: TypeAlias = tuple[tuple[str, str], ...]  # positions, each with one that it leads to


class Variable(NamedTuple):
    """A parameter of a claim that no solver has."""

    name: str
    kind: Literal["int", "bool", "strategy"]


class Takes(NamedTuple):
    """What a solver takes beside a game and a state. With the settings, it is the contract."""

    depth: bool = False
    window: bool = False
    oracle: bool = False
    variables: tuple[Variable, ...] = ()
    numbers: tuple[int, ...] = ()  # that a claim's source mentions, and so are worth trying


class Case(NamedTuple):
    """A game to solve from its start.

    `depth` is in the solver's own units, and `window` is from Max's view; each is None for a
    solver that does not take it. The solver first answers `earlier`, unjudged, with equal names
    as equal states: that is how tables kept between moves or between games are checked.

    An oracle names the first optimal move, unless `preferred` pairs the position with another
    that an optimal move leads to. `arguments` has a value for each variable of a claim; a strategy
    takes the first move wherever it has no choice listed.
    """

    game: ExplicitGame
    depth: int | None = None
    window: Window | None = None
    earlier: tuple[ExplicitGame, ...] = ()
    preferred: Choices = ()
    arguments: tuple[tuple[str, int | Choices], ...] = ()
    loose: bool = False  # it may be changed to meet a claim's premises

    @property
    def mover(self) -> int:
        """At the start."""
        return self.game.to_move(self.game.start)


def fits(case: Case, takes: Takes) -> bool:
    """Whether the case has a value of the right kind for each variable."""
    kinds = {int: "int", bool: "bool", tuple: "strategy"}
    return {(name, kinds[type(given)]) for name, given in case.arguments} >= set(takes.variables)


class Violation(NamedTuple):
    """What is wrong, with the particulars in a sentence or two."""

    kind: ViolationKind
    detail: str

    @property
    def is_fatal(self) -> bool:
        """Whether it costs a time limit or a process, so that to meet it again is dear."""
        return self.kind in ("hang", "crash", "protocol")


class GameCall(NamedTuple):
    """The solver asked for a position's `moves`, played one, or asked for its `score`."""

    action: Literal["moves", "play", "score"]
    position: str
    move: Move | None = None


class Answer(NamedTuple):
    """A solver's reply, with the value from Max's view; or the `violation` that cut it short."""

    value: Payoff | None = None
    move: Move | None = None
    strategy: dict[str, Move | None] | None = None  # in place of a move
    form: Returns | None = None  # which of them came, and in what order
    text: str = ""  # what it returned, as it would print
    is_blank: bool = False  # it returned None, or a pair of them
    violation: Violation | None = None
    doubt: str = ""  # why an adapter's stand-in for the rules may have misled the solver
    calls: int = 0  # of `moves` and `play`: a measure of work that is the same on every run
    steps: tuple[GameCall, ...] = ()  # recorded only on request
    seconds: float = 0.0  # by the clock; it may set how much is tested, and never a verdict
    out_of_memory: bool = False  # or of stack: in an audit, no fault on a large game
    skipped: Literal["", "premise", "time"] = ""  # why the case shows nothing, either way
    fitted: Case | None = None  # what a loose case had become when it failed


class StopSolver(BaseException):
    """Raised under a solver's feet to end its call with a violation that it can hardly catch."""

    def __init__(self, kind: ViolationKind, detail: str) -> None:
        self.violation = Violation(kind, detail)


class Counterexample(NamedTuple):
    """A case that a solver failed, with its answer and the settings that it was judged under."""

    case: Case
    answer: Answer
    violation: Violation
    settings: Settings
    cause: str = ""  # one that further questions to the solver have borne out
