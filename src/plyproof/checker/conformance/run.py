"""`plyproof.vectors`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any

from plyproof.checker.conformance import GAMES, OPTIONS
from plyproof.checker.conformance.accepted import accepted
from plyproof.core.cases import Case, Takes
from plyproof.core.errors import UsageError
from plyproof.core.files import write_text
from plyproof.core.settings import Settings, settings_from
from plyproof.games.generated.stream import larger
from plyproof.games.generated.tiny import tiny
from plyproof.harness.runners.line_protocol import encode, request

FORMAT = "plyproof-vectors/1"
MAX_GAMES = 100_000
# Most searches go to the end: table faults are the rarest, and need many plies to show.
_MIXTURE = (*[Takes()] * 4, Takes(depth=True), Takes(window=True), Takes(depth=True, window=True))


@dataclass(frozen=True)
class Vectors:
    """Each line is one JSON object. `str()` gives the whole file."""

    lines: tuple[str, ...] = field(repr=False)

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)


def vectors(*, games: int = GAMES, output: str | Path | None = None, **options: Any) -> Vectors:
    """Cases with every accepted answer, also written to `output` if it is given.

    Some cases have a depth, a window or both, unless `takes` says which all of them have. The
    other options are the domain's, as for `check`.
    """
    if unknown := options.keys() - OPTIONS:
        raise UsageError(f"vectors have no option `{min(unknown)}`")
    settings = settings_from({**options, "games": games})
    if games > MAX_GAMES:
        raise UsageError(f"--games is at most {MAX_GAMES:,} for vectors. For more, vary --seed")
    chosen = [Takes("depth" in settings.takes, "window" in settings.takes)]
    mixture = chosen if "takes" in options else _MIXTURE
    result = Vectors(tuple(_lines(mixture, settings)))
    if output is not None:
        write_text(Path(output), str(result))
    return result


def _lines(mixture: Sequence[Takes], settings: Settings) -> Iterator[str]:
    """Small games come first, so that the first failure is easy to read."""
    small = islice(tiny(settings), settings.games // 7)
    sketches = islice(chain(small, larger(settings)), settings.games)
    number = 0
    for sketch, takes in sorted(zip(sketches, cycle(mixture)), key=lambda pair: len(pair[0].nodes)):
        tag = f"#{number + 1}"
        for case in _in_turn(sketch.case(takes, settings)):
            number += 1
            record = {"format": FORMAT, "id": number, **request(case, tag, settings)}
            yield encode(record | {"accept": accepted(case, settings)})


def _in_turn(case: Case) -> Iterator[Case]:
    """Under `keep`, each earlier search is a case too."""
    games = (*case.earlier, case.game)
    return (case._replace(game=game, earlier=games[:turn]) for turn, game in enumerate(games))
