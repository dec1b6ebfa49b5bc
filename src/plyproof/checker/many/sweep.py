"""Runs jobs, with each of their seeds. The results do not depend on where they ran."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from plyproof.checker.many.job import Job
from plyproof.checker.repair.run import Listener, unheard
from plyproof.core.progress import Progress
from plyproof.core.settings import Settings
from plyproof.core.text import count
from plyproof.harness.pools.cluster import Cluster
from plyproof.harness.pools.cores import Cores, core_count
from plyproof.reports.result import CheckResult

Pending: TypeAlias = Callable[..., CheckResult]  # of `progress`, and perhaps `before_repair`

_SHORT_EXHAUST = Settings().exhaust  # up to here, shards cost more to start than they save


@contextmanager
def running(
    jobs: Sequence[Job], cores: int | str = 1, cluster: str | None = None
) -> Iterator[list[Pending]]:
    """For each job, a function that waits for its result. Leaving ends whatever is unfinished."""
    workers = core_count(cores)
    files = {file for job in jobs for file in job.files()}
    if len(jobs) > 1:
        shared = sorted(files | {job.folder / job.save_in for job in jobs if job.save_in})
        jobs = [job.among(shared) for job in jobs]
    long = all(job.options.get("exhaust", 0) > _SHORT_EXHAUST for job in jobs)
    divisible = long or sum(job.seeds for job in jobs) > 1
    if cluster is None and (workers == 1 or not divisible):
        yield [_start(job, None, sharded=False) for job in jobs]
        return
    inputs = [*files, *(job.folder / job.name for job in jobs)]  # a target may be a folder
    with Cores(workers) if cluster is None else Cluster(cluster, inputs) as executor:
        sharded = long and len(jobs) < max(executor.workers, 2)
        yield [_start(job, executor, sharded) for job in jobs]


def _start(job: Job, executor: Executor | None, sharded: bool) -> Pending:
    """The first seed gets the whole check, and the others only test. A `sharded` check is led
    from this process, which sends out the shards of its `exhausted` level."""
    first = job.options.get("seed", Settings().seed)
    seeds = range(first, first + job.seeds)
    sent = replace(job, folder=Path(os.path.relpath(job.folder)))  # a worker may have a copy
    whole = None
    if executor and not sharded:
        whole = executor.submit(sent.run_in_temp_dir, job.saved_cases())
    futures = [executor.submit(_test, sent, seed) for seed in seeds[1:]] if executor else []
    tests = (f.result() for f in futures) if executor else (_test(job, s) for s in seeds[1:])

    def finish(progress: Progress, before_repair: Listener = unheard) -> CheckResult:
        def tell(failure: CheckResult) -> None:
            before_repair(job.seen_from_here(failure))

        try:
            progress("waiting for a worker's answer")
            if whole:
                result = job.save_counterexample(whole.result())
            else:
                result = job.run(executor=executor, progress=progress, before_repair=tell)
            if result.verdict == "pass" and job.seeds > 1:
                result = _merge(result, map(job.save_counterexample, tests), seeds[1:], progress)
        except Exception as error:  # the executor lost it
            result = job.failed_with(error)
        for future in futures:
            future.cancel()
        return job.seen_from_here(result)

    return finish


def _test(job: Job, seed: int) -> CheckResult:
    options = {**job.options, "seed": seed, "up_to": "tested", "require": "tested"}
    return replace(job, options=options).run_in_temp_dir({})


def _merge(
    passed: CheckResult, tests: Iterable[CheckResult], seeds: range, progress: Progress
) -> CheckResult:
    """The failure with the lowest seed, or else one pass for them all."""
    games, notes = 0, dict.fromkeys(passed.notes)
    progress("testing more seeds")
    for seed, test in zip(seeds, tests, strict=True):
        if test.verdict != "pass":
            return replace(test, notes=(*test.notes, f"Found with --seed {seed}."))
        progress(f"tested up to seed {seed} of {seeds[-1]}")
        games += test.games
        notes |= dict.fromkeys(test.notes)
    which = f"seeds {seeds[0]} to {seeds[-1]}" if len(seeds) > 1 else f"seed {seeds[0]}"
    evidence = (*passed.evidence, f"also tested on {count(games, 'generated game')} ({which})")
    return replace(passed, evidence=evidence, notes=tuple(notes), games=passed.games + games)
