"""What Gambit's two formats share: their tokens, their first line and their payoffs.

They follow the chapter "Game representation formats" of Gambit's manual. Fractions and decimals
stay exact. A label that is empty or repeated gains its place in its list, as in `left@2`.
"""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from plyproof.core.errors import UsageError
from plyproof.core.text import count, number, printable
from plyproof.games.formats.game_json import within_limit
from plyproof.games.formats.numerals import parse_number
from plyproof.spec.game import Payoff

T = TypeVar("T")

# A quote after a backslash is part of its label. Commas only separate.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\"?)*+"?|[{}]|[^\s{}",]+')


class Tokens:
    """A file read from the front. `ahead` is the next token, and empty at the end."""

    def __init__(self, text: str) -> None:
        self._text, self._matches = text, _TOKEN.finditer(text)
        self.ahead, self._ahead_at, self._at = "", 0, 0
        self.take()

    @contextmanager
    def located(self) -> Iterator[None]:
        """Adds the line to an error."""
        try:
            yield
        except UsageError as error:
            line = self._text.count("\n", 0, self._at) + 1
            raise UsageError(f"line {line}: {error}") from None

    def take(self) -> str:
        token, self._at = self.ahead, self._ahead_at
        match = next(self._matches, None)
        self.ahead, self._ahead_at = (match[0], match.start()) if match else ("", self._at)
        return token

    def word(self, *choices: str) -> str:
        if self.ahead not in choices:
            raise self._unexpected(" or ".join(choice or "the end" for choice in choices))
        return self.take()

    def at_label(self) -> bool:
        return self.ahead.startswith('"')

    def label(self) -> str:
        if not (self.at_label() and self.ahead[1:].endswith('"')):
            raise self._unexpected("a label in double quotes")
        return self.take()[1:-1].replace('\\"', '"')

    def index(self) -> int:
        if not (self.ahead.isdecimal() and len(self.ahead) < 20):
            raise self._unexpected("a whole number")
        return int(self.take())

    def number(self) -> Payoff:
        if not self.ahead:
            raise self._unexpected("a number")
        return parse_number(self.take(), exact=True)

    def braced(self, item: Callable[[], T]) -> list[T]:
        self.word("{")
        items = []
        while self.ahead != "}":
            items.append(item())
            within_limit(len(items))
        self.take()
        return items

    def prologue(self, kind: str, version: str) -> int:
        """Reads as far as the list of players, and says how many there are."""
        self.word(kind)
        self.word(version)
        self.word("R", "D")
        self.label()
        return len(self.braced(self.label))

    def skip_comment(self) -> None:
        if self.at_label():
            self.label()

    def _unexpected(self, wanted: str) -> UsageError:
        found = printable(self.take(), 40) or "the end of the file"
        return UsageError(f"expected {wanted}, but found {found}")


def refuse_outside_theory(players: int, sums: Iterable[Payoff], *others: str) -> None:
    """Names every way in which a game is not one of two players with opposed interests."""
    faults = [*others]
    if players != 2:
        faults.append(count(players, "player"))
    elif len(totals := set(sums)) > 1:
        low, high = number(min(totals)), number(max(totals))
        faults.append(f"a non-constant sum (payoffs add up to {low} and to {high})")
    if faults:
        raise UsageError(f"this game has {' and '.join(faults)}, which plyproof does not solve")


def quoted(label: object) -> str:
    """Gambit takes no control character, and no space at an end or beside another.

    The format has no way to end a label with a backslash.
    """
    text = printable(" ".join(str(label).split()), sys.maxsize).replace('"', '\\"')
    return f'"{text}_"' if text.endswith("\\") else f'"{text}"'


def listed(labels: Iterable[object]) -> str:
    return f"{{ {' '.join(map(quoted, labels))} }}"
