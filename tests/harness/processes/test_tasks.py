"""A task's progress and results reach its caller, and a task that breaks its terms is stopped."""

from collections.abc import Iterator
from functools import partial

import pytest

from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.tasks import TaskProcess, send_progress


def busy(steps: int) -> str:
    for step in range(steps):
        send_progress(f"step {step}")
    return "done"


def count_to(end: int) -> Iterator[int]:
    yield from range(end)


def test_progress_is_thinned_and_never_taken_for_the_result():
    news = []
    with TaskProcess() as process:
        assert process.call(partial(busy, 1_000), 60, news.append) == "done"
        assert list(process.start(partial(count_to, 3), int, 60).results()) == [0, 1, 2]
    assert news[0] == "step 0"
    assert len(news) < 1_000
    assert process.stopped


@pytest.mark.parametrize("task", [partial(busy, 1), partial(count_to, 2)])
def test_unasked_progress_or_a_second_result_stops_the_process(task):
    with TaskProcess() as process:
        with pytest.raises(ProcessLost):
            process.call(task, 60)
        assert process.stopped
