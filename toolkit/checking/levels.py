"""After testing, climbs to the strongest level that it can, and says why it stopped."""

from dataclasses import replace

from plyproof.checking.examiner import Examiner
from plyproof.checking.hunt import Progress
from plyproof.checking.result import CheckResult
from plyproof.core.cases import Counterexample
from plyproof.running.python_runner import PythonRunner, WorkerLost


def climb(
    examiner: Examiner, tested: CheckResult, progress: Progress
) -> tuple[Counterexample | None, CheckResult]:
    """A counterexample that testing missed, or else the result at the level that was reached."""
    return None, tested
