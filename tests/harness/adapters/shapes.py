"""What the adapters' tests share."""

from textwrap import dedent

import plyproof
from plyproof.core.cases import Case
from plyproof.core.judge import judge
from plyproof.core.targets import load
from plyproof.games.generated.stream import larger
from plyproof.harness.runners.defaults import own_defaults, resolve
from plyproof.harness.worker.subject import Subject
from tests.support import ROOT, SAMPLES, violation

EXAMPLES = ROOT / "examples" / "adapters"
SHAPED = SAMPLES / "shaped"


def variant(folder, source, *edits, more=""):
    """A copy of a file, with each (old, new) replaced and `more` added."""
    text = source.read_text()
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    path = folder / source.name
    path.write_text(text + dedent(more))
    return path


def subject(target, **options):
    """The adapted solver, in this process: many times quicker than a whole check."""
    solver = load(str(target))
    own = own_defaults(Subject(solver, resolve(options)))
    return Subject(solver, resolve(own | options))


def first_fault(target, games=60, **options):
    """The kind of the first violation on that many games, or the adapter's doubt about it."""
    solver = subject(target, **options)
    sketches = (sketch for sketch in larger(solver.settings) if sketch.unfolded_size() < 200)
    for _, sketch in zip(range(games), sketches, strict=False):
        case = sketch.case(solver.takes, solver.settings)
        answer = solver.ask(case, max_calls=100_000, record=solver.settings.must_prune)
        if found := judge(case, answer, solver.settings):
            return answer.doubt or found.kind
    return None


def fault_on(game, target, depth=None, window=None, **options):
    solver = subject(target, **options)
    case = Case(game, depth, window)
    found = judge(case, solver.ask(case, max_calls=100_000), solver.settings)
    return found and found.kind


def checked(target, **options):
    """The violation that a whole check finds, and the positions that it takes to show it."""
    result = plyproof.check(str(target), **{"games": 300, "up_to": "tested"} | options)
    found = result.counterexample
    return violation(result), found and len(found.case.game.positions)
