"""Nothing that a solver's process sends is run, or believed to be of the right type."""

import pickle
from collections.abc import Iterator
from contextlib import ExitStack
from enum import Enum
from fractions import Fraction
from functools import partial
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plyproof.auditor.game.survey import GameFlaw, Survey
from plyproof.core.cases import Answer, Case, Counterexample, GameCall, Takes, Violation
from plyproof.core.settings import Settings
from plyproof.core.targets import Target
from plyproof.harness.isolation.limits import Limit
from plyproof.harness.processes.messages import BadMessage, decode, encode, result_type
from plyproof.harness.runners import AskOptions
from plyproof.harness.runners.python import PythonRunner
from plyproof.reports.result import CheckResult
from tests.support import solver_file, tree

pytestmark = pytest.mark.each_python

Colour = Enum("Colour", "RED GREEN")


class Branch(NamedTuple):
    below: tuple["Branch", ...] = ()


@pytest.mark.parametrize(
    ("value", "hint"),
    [
        *((Answer(value), Answer) for value in (3, 3.0, -inf, Fraction(1, 3), -(10**400))),
        (
            Answer(move=0, strategy={"a": None, "é\ud800": "b"}, steps=(GameCall("score", "a"),)),
            Answer,
        ),
        (GameFlaw("impure", ("a",)), str | Survey | GameFlaw),
        ({"payoffs": (-1, 1), "bind": {"x": ["y"]}, 1: {Fraction(1, 2)}}, Any),
        ([Path("a"), Colour.RED, b"\0", None], list[Path | Colour | bytes | None]),
        (Branch((Branch(),)), Branch),
        (Settings(payoffs=(0, 1), bind={"a": "b"}), Settings),
    ],
)
def test_a_value_arrives_as_it_was_sent(value, hint):
    assert repr(decode(encode(value), hint)) == repr(value)


def test_a_whole_result_arrives():
    fault = Violation("hang", "It slept.")
    found = Counterexample(Case(tree([1, [2, 3]]), 2, (-inf, 4)), Answer(), fault, Settings())
    result = CheckResult(target="mine.py", verdict="fail", counterexample=found)
    assert decode(encode(result), CheckResult).to_json() == result.to_json()


@pytest.mark.parametrize(
    ("message", "hint"),
    [
        (pickle.dumps(Answer()), Answer),
        (encode(Answer())[:-1], Answer),
        (encode(Takes()), Answer),
        (encode(Takes()), Any),
        (encode(Answer(value="3")), Answer),
        (encode(Answer(violation=Violation("no such kind", ""))), Answer),
        (encode(Answer(steps=(1,))), Answer),
        (msgspec.msgpack.encode(["Fraction", "1", "0"]), float),
        (b"\x92\xa4list" * 100_000 + b"\xc0", Any),
    ],
    ids=range(9),
)
def test_any_other_message_is_refused(message, hint):
    with pytest.raises(BadMessage):
        decode(message, hint)


@given(st.data())
def test_a_damaged_message_is_an_answer_or_is_refused(data):
    message = bytearray(
        encode(Answer(Fraction(1, 3), "é", {"a": 1}, steps=(GameCall("moves", "a"),)))
    )
    message[data.draw(st.integers(0, len(message) - 1))] = data.draw(st.integers(0, 255))
    try:
        kind = type(decode(bytes(message), Answer))
    except BadMessage:
        kind = BadMessage
    assert kind in (Answer, BadMessage)


def test_a_task_declares_what_it_gives():
    def task(size: int) -> Iterator[str | GameFlaw]: ...

    assert result_type(partial(task, 1)) == str | GameFlaw


FORGER = """
import gc, os, pickle, time
from multiprocessing.connection import Connection
from plyproof.harness.processes.messages import encode

class Payload:
    def __reduce__(self):
        return os.mkdir, (__file__ + ".ran",)

def solve(game, state):
    [checker] = [c for c in gc.get_objects() if type(c) is Connection and not c.closed]
    {}
    time.sleep(60)
"""


@pytest.mark.parametrize(
    ("deed", "kind"),
    [
        ("checker.send(('item', Payload()))", "protocol"),
        ("checker.send_bytes(b'd' + encode(''))", "protocol"),
        ("os.write(checker.fileno(), b'\\x7f\\0\\0\\0')", "protocol"),
        ("os.write(checker.fileno(), b'\\0\\0\\1\\0half')", "hang"),
    ],
    ids=["a pickle", "no answer", "too long", "half a message"],
)
def test_a_solver_that_writes_to_the_checker_only_fails(tmp_path, deed, kind):
    runner = PythonRunner(Target(f"{solver_file(tmp_path, FORGER.format(deed))}:solve"))
    with ExitStack() as stack:
        stack.callback(runner.stop)
        [answer] = runner.ask([Case(tree([1]))], [Limit(0.5, 9)], Settings(), AskOptions())
    assert answer.violation.kind == kind
    assert not list(tmp_path.glob("*.ran"))
