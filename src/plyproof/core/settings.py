"""Every option of a check. One name serves as a keyword, a flag and a key in pyproject.toml."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta

from plyproof.core.errors import UsageError
from plyproof.core.records import checked
from plyproof.spec.game import MAX

Level: TypeAlias = Literal["tested", "exhausted", "proved"]
Returns: TypeAlias = Literal["value", "move", "value,move", "move,value", "wins", "wins,move"]
Types: TypeAlias = Literal["any", "text", "integers", "tuples"]
Chance: TypeAlias = Literal["none", "any", "uniform", "opponent"]
ChanceDepth: TypeAlias = Literal["ply", "free", "beyond"]
Extreme: TypeAlias = Annotated[int, Meta(ge=-(10**15), le=10**15)]  # floats hold these exactly

LEVELS: tuple[Level, ...] = ("tested", "exhausted", "proved")
# Of no use in the replay of a case.
SEARCH_OPTIONS = ("seed", "games", "exhaust", "up_to", "require", "repair")
_NOT_WITH_AGAINST: tuple[str, ...] = ("must_prune", "keep")
_NOT_FOR_CLAIMS = (*_NOT_WITH_AGAINST, "against", "adapter", "bind", "call", "takes", "returns")
_NOT_FOR_CLAIMS += ("view", "distance", "plies_per_depth", "selective", "types")


def _flag(text: str, metavar: str | None = None, **limits: Any) -> Meta:
    """An option's help, the word that stands for its value there, and its limits."""
    return Meta(description=text, title=metavar, **limits)


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The flags and their help are made from these fields. docs/options.md says more."""

    # How to call the solver.
    adapter: Annotated[
        str | None, _flag("The solver's shape: a preset's name, or a binding file.", "ADAPTER")
    ] = None
    bind: Annotated[
        dict[str, str], _flag("Give a parameter a role or a Python literal.", "PARAMETER=ROLE")
    ] = {}
    roles: Annotated[
        dict[str, str], _flag("Say which of its names has a role in the rules.", "ROLE=NAME")
    ] = {}
    call: Annotated[
        str | None, _flag("A call of a whole program's search, if it cannot be driven.", "EXPR")
    ] = None
    takes: Annotated[
        tuple[Literal["depth", "window"], ...], _flag("What a command takes beside the game.")
    ] = ()

    # What it is held to, if not to the spec.
    against: Annotated[
        str | None, _flag("Another solver, whose every answer it must give.", "TARGET")
    ] = None
    claim: Annotated[bool, _flag("The target is a claim, as for `plyproof claim`.")] = False

    # How to read its answer.
    returns: Annotated[Returns | None, _flag("What it returns. Default: as it answers.")] = None
    view: Annotated[Literal["max", "mover", "root"], _flag("Whose view its scores take.")] = "max"
    window: Annotated[
        Literal["knuth-moore", "fishburn", "clamped", "full"],
        _flag("What it must return in a window; `full` gives it none."),
    ] = "knuth-moore"
    plies_per_depth: Annotated[int, _flag("Plies in one unit of depth.", ge=1, le=4)] = 1
    chance_depth: Annotated[
        ChanceDepth,
        _flag("Chance uses a ply; or none; or none, and moves even beyond the depth limit."),
    ] = "ply"
    distance: Annotated[
        Literal["none", "outcome", "quick-wins"],
        _flag("Judge the signs of its scores only, or also that it takes the quickest win."),
    ] = "none"
    strict_witness: Annotated[bool, _flag("Refuse a value between two witnesses.")] = False
    must_prune: Annotated[bool, _flag("Fail if it scores more than plain alpha-beta.")] = False
    prune_ties: Annotated[bool, _flag("Under --must-prune, it must cut off at a tie too.")] = True

    # The domain: the games that it is promised.
    payoffs: Annotated[tuple[Extreme, Extreme], _flag("The range of payoffs.", "LOW..HIGH")] = (
        -1000,
        1000,
    )
    numbers: Annotated[
        Literal["integers", "floats", "fractions"], _flag("The type of the payoffs.")
    ] = "integers"
    win_draw_loss: Annotated[
        bool, _flag("Three payoffs only: -1, 0, 1, or the ends of --payoffs.")
    ] = False
    last_mover_wins: Annotated[bool, _flag("Only the player who just moved can have won.")] = False
    starts: Annotated[Literal["either", "max", "min"], _flag("Who starts.")] = "either"
    turns: Annotated[Literal["alternate", "any"], _flag("`any` allows passes and extra turns.")] = (
        "alternate"
    )
    chance: Annotated[
        Chance,
        _flag("Add chance: `any` (if bare), equally likely outcomes, or those in Min's place."),
    ] = "none"
    transpositions: Annotated[
        Literal["none", "same-ply", "any-ply"], _flag("Where move orders may meet.")
    ] = "any-ply"
    types: Annotated[Types, _flag("The type of the states and the moves.")] = "any"
    selective: Annotated[
        Literal["none", "extensions", "reductions", "any"],
        _flag("It searches some lines deeper; or also late moves, or any, less deep."),
    ] = "none"
    max_depth: Annotated[int, _flag("The greatest depth limit tested.", ge=1, le=100)] = 12
    max_plies: Annotated[int, _flag("The longest play tested.", ge=1, le=100)] = 40
    max_moves: Annotated[int, _flag("The most moves at one position tested.", ge=2, le=100)] = 40
    keep: Annotated[
        Literal["nothing", "moves", "games"], _flag("Check tables kept between moves or games.")
    ] = "nothing"

    # How hard to look.
    seed: Annotated[int, _flag("The same seed gives the same report.", ge=0)] = 0
    games: Annotated[int, _flag("How many games to test.", ge=1)] = 5_000
    exhaust: Annotated[int, _flag("The most positions that `exhausted` covers.", ge=2, le=12)] = 8
    up_to: Annotated[Level, _flag("The level to stop at.")] = "proved"
    require: Annotated[Level, _flag("Exit with 3 unless this level is reached.")] = "tested"
    repair: Annotated[
        bool | None, _flag("Look for an edit that mends a fault. Default: only if that is quick.")
    ] = None
    timeout: Annotated[
        float, _flag("Processor time for one search of a small game.", "SECONDS", gt=0, le=86_400)
    ] = 5.0
    memory: Annotated[int, _flag("The solver's memory.", "MB", ge=64, le=2**30)] = 2048

    def __post_init__(self) -> None:
        low, high = self.payoffs
        if low >= high:
            raise ValueError(f"payoffs must run from low to high, not {low}..{high}")
        if (self.distance != "none" or self.last_mover_wins) and not low < 0 < high:
            raise ValueError("distance and last-mover-wins need payoffs on both sides of 0")
        if self.selective in ("reductions", "any") and self.distance == "quick-wins":
            raise ValueError("a reduced search owes no quickest win: give distance outcome")
        if self.chance != "none" and (clash := self._without_chance()):
            raise ValueError(f"{clash} has no meaning in games with chance")
        if self.adapter and self.types not in ("any", "text"):
            raise ValueError("an adapter has its own types of states and moves")
        for name in _NOT_FOR_CLAIMS if self.claim else _NOT_WITH_AGAINST if self.against else ():
            if getattr(self, name) != getattr(Settings(), name):
                what = "a claim" if self.claim else "--against"
                raise ValueError(f"--{flag_of(name)} does not go with {what}")
        if LEVELS.index(self.require) > LEVELS.index(self.up_to):
            raise ValueError(f"{self.require} is required, but up-to stops at {self.up_to}")

    def _without_chance(self) -> str:
        """An option in force that is only for games without chance."""
        clashes = {
            "distance": self.distance != "none",
            "must-prune": self.must_prune,
            "last-mover-wins": self.last_mover_wins,
            "a yes-or-no search": self.is_yes_or_no,
            "selective": self.selective != "none",
            "starts min": self.starts == "min" and self.chance == "opponent",
        }
        return next(filter(clashes.get, clashes), "")

    def changes(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        default = msgspec.structs.asdict(Settings())
        return {k: v for k, v in msgspec.structs.asdict(self).items() if v != default[k]}

    def viewer(self, mover: int) -> int:
        """The player from whose side the solver scores a root where `mover` moves."""
        return MAX if self.view == "max" else mover

    @property
    def judges_itself(self) -> bool:
        """Whether a fault shows as the subject runs, so that the spec has nothing to add."""
        return self.claim or self.against is not None

    @property
    def is_yes_or_no(self) -> bool:
        return self.returns in ("wins", "wins,move")

    @property
    def success(self) -> str:
        """The word for what a pass shows of the subject."""
        return "true" if self.claim else "the same" if self.against else "right"

    @property
    def load_seconds(self) -> float:
        """How long importing users' code may take."""
        return 3 * self.timeout + 2

    @property
    def three_outcomes(self) -> bool:
        """Whether every payoff is the lowest, a draw or the highest."""
        return self.win_draw_loss or self.distance != "none"


def for_claims(options: Mapping[str, Any]) -> dict[str, Any]:
    """Without the options that only a solver has."""
    return {name: value for name, value in options.items() if name not in _NOT_FOR_CLAIMS}


def settings_from(options: Mapping[str, Any]) -> Settings:
    """Checks the options, whoever wrote them."""
    if options.get("win_draw_loss"):
        options = {"payoffs": (-1, 1), **options}
    if isinstance(options.get("chance"), bool):
        options = {**options, "chance": "any" if options["chance"] else "none"}
    if options.get("roles") and not options.get("adapter"):
        options = {**options, "adapter": "roles"}
    return checked(options, Settings, "bad option: ")


def as_keyword(name: str, value: Any) -> Any:
    """Lets a value be written as its flag takes it, or as TOML's own number, boolean or list."""
    if name == "payoffs" and isinstance(value, str):
        ends = re.fullmatch(r"\s*([-+]?\d{1,20})\s*(?:\.\.|,|:)\s*([-+]?\d{1,20})\s*", value)
        if not ends:
            raise UsageError(f"--payoffs takes two whole numbers, as in -1..1, not {value!r}")
        return int(ends[1]), int(ends[2])
    if name in ("bind", "roles") and isinstance(value, dict):
        return {
            key: ", ".join(map(str, text)) if name == "roles" and type(text) is list else str(text)
            for key, text in value.items()
        }
    return [value] if name == "takes" and isinstance(value, str) else value


def flag_of(name: str) -> str:
    """A keyword's flag, without the leading dashes."""
    return "as" if name == "adapter" else name.replace("_", "-")


def as_flags(options: Mapping[str, Any]) -> list[str]:
    """The command-line words that set these options."""
    words = []
    for name, value in options.items():
        flag = flag_of(name)
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        elif isinstance(value, Mapping):
            words += [word for pair in value.items() for word in (f"--{flag}", "=".join(pair))]
        elif name == "payoffs":
            words.append(f"--payoffs={value[0]}..{value[1]}")
        else:
            for item in value if isinstance(value, tuple | list) else [value]:
                words += [f"--{flag}", str(item)]
    return words
