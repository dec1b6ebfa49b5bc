"""Backward induction over a game that is stored as arrays, for any turn order."""

from collections.abc import MutableSequence, Sequence

from plyproof.spec.game import MAX, Payoff


def induce(
    players: Sequence[int],
    offsets: Sequence[int],
    children: Sequence[int],
    values: MutableSequence[Payoff],
) -> None:
    """Fills in `values`, which holds the leaves' payoffs. One pass reads each move once.

    Position p leads to `children[offsets[p]:offsets[p + 1]]`, each of them later than p.
    """
    for position in range(len(values) - 1, -1, -1):
        first, end = offsets[position], offsets[position + 1]
        if first < end:
            least = greatest = values[children[first]]
            for move in range(first + 1, end):
                value = values[children[move]]
                least, greatest = min(least, value), max(greatest, value)
            values[position] = greatest if players[position] == MAX else least
