"""Places a figure from left to right, by Sugiyama's method.

Each move gets a vertex of its own for its label, so that no label hides another.
"""

from typing import NamedTuple

from fast_sugiyama import from_edges

from plyproof.drawing.figure import Figure

ROW = 42
_MAX_BENDS = 4_000  # past this, a long line runs straight and may cross a box


class Spot(NamedTuple):
    column: int
    y: float


class Layout(NamedTuple):
    """A route starts at a line's label, and runs right as far as the column before its end."""

    boxes: list[Spot]
    routes: list[list[Spot]]


def lay_out(figure: Figure) -> Layout:
    if not figure.lines:
        return Layout([Spot(0, 0)], [])
    labels = range(len(figure.boxes), len(figure.boxes) + len(figure.lines))
    spans = [sorted((line.source, line.target)) for line in figure.lines]
    edges = [(left, label) for label, (left, _) in zip(labels, spans, strict=True)]
    edges += [
        (label, right) for label, (left, right) in zip(labels, spans, strict=True) if left < right
    ]
    [(places, width, _, routed)] = from_edges(
        edges,
        vertex_spacing=ROW,
        ranking_type="up",
        dummy_vertices=_bends(spans, len(figure.boxes)) <= _MAX_BENDS,
        check_layout=False,
    )
    # The library draws downwards, with the first move last.
    levels = sorted({level for _, (_, level) in places}, reverse=True)
    columns = {level: column for column, level in enumerate(levels)}
    spots = {
        int(vertex): Spot(columns[level], width - across) for vertex, (across, level) in places
    }
    onward = {int(vertex): int(after) for vertex, after in routed or ()}

    def route(vertex: int) -> list[Spot]:
        passed = []
        while vertex >= len(figure.boxes):
            passed.append(spots[vertex])
            vertex = onward.get(vertex, 0)
        return passed

    return Layout([spots[box] for box in range(len(figure.boxes))], list(map(route, labels)))


def _bends(spans: list[list[int]], boxes: int) -> int:
    """How many columns the lines pass through, beyond their labels."""
    ranks = [0] * boxes
    for left, right in sorted(spans):
        ranks[right] = max(ranks[right], ranks[left] + (left < right))
    return sum(2 * (ranks[right] - ranks[left] - 1) for left, right in spans if left < right)
