"""What a game and a table may promise, so that a search can go faster."""

from collections.abc import Hashable, Iterable
from typing import Protocol, TypeVar

from plyproof.spec.game import Game, M, S

K_contra = TypeVar("K_contra", bound=Hashable, contravariant=True)


class HintedGame(Game[S, M], Protocol[S, M]):
    """A game with integer payoffs and alternating turns that knows something of its values."""

    def bounds(self, state: S, /) -> tuple[int, int]:
        """`(low, high)` around the value from the mover's view; equal if the game is over."""

    def candidates(self, state: S, /) -> Iterable[M]:
        """Legal moves, the likeliest first, one of them optimal. Asked only if `low < high`."""


class ForgetfulTable(Protocol[K_contra]):
    """Bounds by position. It may drop any entry at any time, but it never invents one."""

    def recall(self, state: K_contra, low: int, high: int, /) -> tuple[int, int]:
        """Some pair that was stored for a position of the same value, or else `(low, high)`."""

    def store(self, state: K_contra, low: int, high: int, /) -> None:
        """Offers a pair of bounds to be kept."""
