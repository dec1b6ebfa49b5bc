"""`plyproof.claim`, and the claims that a file holds."""

from collections.abc import Callable
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from plyproof.checker.targets import check
from plyproof.core.errors import UsageError
from plyproof.core.settings import Settings
from plyproof.core.targets import address_of, load, split_address
from plyproof.harness.processes.child import ProcessLost
from plyproof.harness.processes.tasks import TaskProcess
from plyproof.harness.worker.claims.subject import PREFIX, refuse_without_assertions
from plyproof.reports.result import CheckResult, combined


def claim(target: Callable[..., object] | ModuleType | str | Path, **options: Any) -> CheckResult:
    """Checks a claim: a function, or `file.py:name`. For a file or a module, it checks each
    function whose name starts with `claim_`. The options are those of `check`."""
    options["claim"] = True
    return each_claim(target, options, partial(check, **options))


def each_claim(
    target: object, options: dict[str, Any], check_one: Callable[[object], CheckResult]
) -> CheckResult:
    refuse_without_assertions()
    address = address_of(target) if isinstance(target, str | Path | ModuleType) else None
    if address is None:
        return check_one(target)
    claims = claims_in(address, Path.cwd(), options.get("timeout"))
    return combined(address, [check_one(one) for one in claims])


def claims_in(address: str, folder: Path, timeout: object = None) -> list[str]:
    """The address of each. A file with none stands for itself, and its check will say why."""
    place, name = split_address(address)
    if name:
        return [address]
    given = isinstance(timeout, int | float) and 0 < timeout <= 86_400
    seconds = (Settings(timeout=timeout) if given else Settings()).load_seconds  # type: ignore[arg-type]
    with chdir(folder), suppress(ProcessLost, UsageError), TaskProcess() as process:
        names = process.call(partial(_names, place), seconds)
        return [f"{place}:{name}" for name in names] or [address]
    return [address]


def _names(place: str) -> list[str]:
    return [
        n for n, member in vars(load(place)).items() if n.startswith(PREFIX) and callable(member)
    ]
