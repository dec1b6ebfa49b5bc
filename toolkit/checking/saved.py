"""The folder of counterexamples, which the next check tries first."""

import re
from hashlib import blake2b
from pathlib import Path

from plyproof.checking.examiner import Examiner
from plyproof.core.cases import Counterexample
from plyproof.core.domain import why_outside
from plyproof.core.text import printable
from plyproof.errors import UsageError
from plyproof.formats.counterexample import read_case
from plyproof.running.targets import shorten


def file_for(folder: Path, label: str, adapter: str | None) -> Path:
    """`mine.py:solve` gives `mine-solve.json`. Other labels add a digest, to stay distinct."""
    label = shorten(label)
    if not adapter and (plain := re.fullmatch(r"([a-z0-9_]{1,60})\.py:([a-z0-9_]{1,60})", label)):
        return folder / f"{plain[1]}-{plain[2]}.json"
    words = re.findall(r"[A-Za-z0-9_]+", label.rpartition("/")[2].replace(".py", ""))
    digest = blake2b(printable((label, adapter), 9999).encode(), digest_size=3).hexdigest()
    return folder / f"{'-'.join(words)[-80:]}-{digest}.json"


def retry(examiner: Examiner, file: Path) -> Counterexample | None:
    """The saved case, if the solver is still promised it and still fails it."""
    try:
        case = read_case(file)
    except UsageError:
        return None
    takes = (case.depth is not None, case.window is not None)
    if takes != examiner.shape[:2] or why_outside(case, examiner.settings):
        return None
    return examiner.confirm(case)
