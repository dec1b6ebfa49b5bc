"""A slice of the differential fuzzer, and the models against the things that they stand for."""

import inspect
import pkgutil
import random
import re
from collections import Counter, OrderedDict
from pathlib import Path

import pytest

from bench.fuzz import grammar
from bench.fuzz.programs import program
from bench.fuzz.trial import Outcome, trial
from plyproof.proofs.horn import choices, operations
from plyproof.proofs.library import functions, randomness, scores, sequences, tables
from plyproof.proofs.symbols import numbers

pytestmark = [pytest.mark.no_cover, pytest.mark.each_python]

# A claim's premises are no part of Python, and have tests of their own.
MODELS = {n: m for n, m in (functions.MODELS | operations.BUILTINS).items() if "plyproof" not in n}
CLASSES = {
    sequences.List: list,
    sequences.Sequence: tuple,
    tables.Dict: dict,
    scores.Scores: dict,
    tables.Set: set,
    tables.OrderedTable: OrderedDict,
    randomness.Random: random.Random,
}
METHODS = [
    (name, method, getattr(real, name))
    for model, real in CLASSES.items()
    for name, method in inspect.getmembers(model, inspect.isfunction)
    if not name.startswith("_") or name == "__getitem__"
]


def test_the_clauses_allow_what_python_does():
    outcomes = {seed: trial(program(seed), seed) for seed in range(250)}
    faults = [seed for seed, found in outcomes.items() if found in (Outcome.CRASH, Outcome.UNSOUND)]
    assert not faults, program(faults[0])
    tally = Counter(outcomes.values())
    assert min(tally[Outcome.RETURNS], tally[Outcome.RAISES]) > 70


@pytest.mark.parametrize(
    ("operation", "wrong", "line"),
    [
        ("sub", numbers.add, "return (a - 5,)"),
        ("getitem", lambda path, owner, key: key, "return ((1,)[2],)"),
        ("mul", numbers.add, "x = 9\n    for n in range(3):\n        x = x * 2\n    return (x,)"),
    ],
)
def test_the_fuzzer_notices_a_wrong_model(operation, wrong, line, monkeypatch):
    source = f"def run(game, state, a, b):\n    {line}\n"
    assert trial(source, 1) in (Outcome.RETURNS, Outcome.RAISES)
    monkeypatch.setitem(operations.OPERATIONS, operation, wrong)
    assert trial(source, 1) is Outcome.UNSOUND


def test_the_heuristics_only_propose(monkeypatch):
    monkeypatch.setattr(choices, "forgotten", lambda *_: ())
    monkeypatch.setattr(choices, "may_count_up", lambda *_: True)
    monkeypatch.setattr(choices, "also_summarised", lambda cycle: set())
    sources = {seed: program(seed) for seed in range(300)}
    touched = {n: text for n, text in sources.items() if re.search(r"d\[|search|along", text)}
    outcomes = {trial(text, seed) for seed, text in touched.items()}
    assert Outcome.RETURNS in outcomes
    assert not outcomes & {Outcome.CRASH, Outcome.UNSOUND}


def test_the_grammar_calls_every_model():
    words = set(re.findall(r"\w+", Path(grammar.__file__).read_text()))
    names = {name.rpartition(".")[2] for name in MODELS} | {name for name, _, _ in METHODS}
    assert names <= words


def keywords(function):
    parameters = inspect.signature(function).parameters.values()
    return {p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}


def test_no_model_takes_a_keyword_that_the_real_thing_lacks():
    """Where Python gives no signature, the keywords are those of its documentation."""
    documented = {"max": {"key", "default"}, "min": {"key", "default"}, "zip": {"strict"}}
    pairs = [(name, model, pkgutil.resolve_name(name)) for name, model in MODELS.items()]
    for name, model, real in pairs + METHODS:
        if not hasattr(model, "run"):  # a primitive takes no keywords at all
            try:
                allowed = keywords(real)
            except ValueError:
                allowed = documented.get(name.rpartition(".")[2], set())
            assert keywords(model) - {"self"} <= allowed, name
