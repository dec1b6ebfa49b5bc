"""Sorting. The order is arbitrary, but for an end that the solver reads.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from typing import Any

from plyproof.proofs.library.primitives import (
    assume,
    ghost,
    has_recalled,
    is_a,
    need,
    needed,
    sortable,
)
from plyproof.proofs.library.runs import Moves, Permuted
from plyproof.proofs.library.storing import new_site
from plyproof.proofs.library.trials import begin_trial, end_trial, on_trial


def sorted_run(run: Any, key: Any, reverse: bool) -> Any:
    """Any order; but if the solver reads the first or the last item, that one is the true one."""
    site = new_site()
    first = last = None  # each is a rank and its index
    is_walked = needed(site, "first") or needed(site, "last") or needed(site, "effects")
    if has_recalled() and is_a(run, Moves):
        need("moves", "any order")
    if not is_walked and on_trial(site):
        begin_trial(site)
        sortable(site, run._any() if key is None else key(run._any()))
        end_trial()
    for number, item in enumerate(run._walk(0) if is_walked else ()):
        rank = item if key is None else key(item)
        sortable(site, rank)
        if needed(site, "first") and (first is None or _goes_before(rank, first[0], reverse)):
            first = rank, number
        if needed(site, "last") and (last is None or not _goes_before(rank, last[0], reverse)):
            last = rank, number
    result = run._shuffled()
    result._sorted_at = site
    if first is not None and is_a(result, Permuted):
        assume(ghost("pick", result._order, 0) == _unsorted(run, first[1]))
    if last is not None and is_a(result, Permuted):
        assume(ghost("pick", result._order, run._size() - 1) == _unsorted(run, last[1]))
    return result


def _unsorted(run: Any, index: int) -> Any:
    return ghost("pick", run._order, index) if is_a(run, Permuted) else index


def _goes_before(later: Any, earlier: Any, reverse: bool) -> Any:
    """Python's sort is stable, in reverse too."""
    return later > earlier if reverse else later < earlier
