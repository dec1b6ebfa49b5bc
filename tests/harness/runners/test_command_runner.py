import json
import shlex
import sys
from contextlib import contextmanager
from math import inf

import pytest

import plyproof
from plyproof.core.cases import Case
from plyproof.core.errors import UsageError
from plyproof.core.settings import Settings
from plyproof.harness.isolation.limits import Limit
from plyproof.harness.runners import AskOptions
from plyproof.harness.runners.command import CommandRunner
from plyproof.harness.runners.line_protocol import BadReply, read_reply, request
from plyproof.spec.explicit import ExplicitGame
from tests.support import quick_check, run_plyproof, tree, violation

# Right, with one table for its whole life, until a test's line of code says otherwise.
PROGRAM = """
import json, os, sys, time
table = {}

def value(name):
    if name not in table:
        position = positions[name]
        below = [value(child) for child in position.get("moves", {}).values()]
        table[name] = (max if position["player"] == "max" else min)(below or [position["payoff"]])
    return table[name]

for line in sys.stdin:
    request = json.loads(line)
    positions, start = request["game"]["positions"], request["game"]["start"]
    moves = positions[start]["moves"]
    move = next(move for move in moves if value(moves[move]) == value(start))
    reply = {"id": request["id"], "value": value(start), "move": move}
    %s
    print(json.dumps(reply), flush=True)
"""
GAME = tree([[3, 1], 2])
MIN_STARTS = ExplicitGame(GAME.positions, "P1")


@pytest.fixture
def program(tmp_path):
    def command(code="pass"):
        (tmp_path / "my solver.py").write_text(PROGRAM % code)
        return shlex.join([sys.executable, "-IS", str(tmp_path / "my solver.py")])

    return command


@contextmanager
def running(command):
    runner = CommandRunner(command)
    try:
        yield lambda cases, seconds=30, **options: runner.ask(
            cases, [Limit(seconds, 0)] * len(cases), Settings(), AskOptions(**options)
        )
    finally:
        runner.stop()


def test_a_table_keyed_by_name_is_no_fault(program):
    result = plyproof.check(command=program(), games=200)
    assert (result.level, result.games) == ("tested", 200)
    assert result.contract.startswith("value and optimal move")
    assert "earlier" not in str(result)
    assert "fresh process" not in str(result)


def test_a_table_kept_between_games_fails_on_request(program):
    assert violation(quick_check(None, command=program(), keep="games")) == "wrong-value"


def test_the_searches_of_one_case_share_names(program):
    with running(program("reply['value'] = len(table)")) as ask:
        answers = ask([Case(MIN_STARTS, earlier=(GAME,)), Case(MIN_STARTS)])
    assert [answer.value for answer in answers] == [5, 5 + 3]


def test_an_isolated_case_gets_its_own_process(program):
    with running(program("reply['value'] = os.getpid()")) as ask:
        assert len({answer.value for answer in ask([Case(GAME)] * 3)}) == 1
        assert len({answer.value for answer in ask([Case(GAME)] * 3, isolated=True)}) == 3


@pytest.mark.parametrize(
    ("code", "kind", "words"),
    [
        ("1 / 0", "crash", ['sent `{"id":1,', "status 1", "ZeroDivisionError"]),
        ("print('thinking')", "protocol", ["`thinking`", "stray print"]),
        ("reply['id'] += 7", "protocol", ['`{"id": 8,', "wrong id"]),
        ("reply['log'] = 'x' * 2**21", "protocol", ['`{"id": 1,', "too long"]),
        ("reply['error'] = 'no table'", "exception", ["no table"]),
        ("reply['move'] = None", "missing-move", ['"move": null']),
    ],
)
def test_a_fault_is_shrunk_quoted_and_explained(program, code, kind, words):
    result = quick_check(
        None, command=program(f"if len(positions) > 3: {code}"), games=2000, starts="max"
    )
    assert violation(result) == kind
    assert len(result.counterexample.case.game.positions) == 4
    assert [word for word in words if word not in str(result)] == []


def test_silence_is_a_hang(program):
    result = quick_check(None, command=program("continue"), timeout=0.5)
    assert violation(result) == "hang"
    assert "flush" in str(result)


def test_loading_after_the_first_request_is_no_hang(program):
    with running(program("if request['id'] == 1: time.sleep(1.2)")) as ask:
        answers = ask([Case(GAME)] * 2, seconds=1, isolated=True)
    assert [answer.value for answer in answers] == [2, 2]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("if request['id'] == 30: sys.exit(3)", r"after 29 replies.*status 3"),
        ("print(json.dumps(reply))", r"after 1 reply.*wrong id"),
    ],
)
def test_a_fault_that_needs_earlier_requests_is_not_passed(program, code, words):
    with pytest.raises(UsageError, match=words):
        quick_check(None, command=program(code))


@pytest.mark.parametrize("options", [{"must_prune": True}, {"bind": {"a": "1"}}])
def test_options_for_python_solvers_are_declined(options):
    with pytest.raises(UsageError, match="Python solver"):
        plyproof.check(command="cat", **options)


def test_the_command_line_saves_a_case_that_replays(program, tmp_path):
    command = program("reply['value'] += 1")
    first = run_plyproof("check", "--command", command, "--json", cwd=tmp_path)
    again = run_plyproof(*shlex.split(json.loads(first.stdout)["replay"])[1:], cwd=tmp_path)
    assert (first.returncode, again.returncode) == (1, 1)
    assert "returns the wrong value" in again.stdout


def test_numbered_moves_are_sent_as_an_object():
    sent = request(Case(GAME), "#7", Settings())
    assert sent["game"]["positions"]["P0#7"]["moves"] == {"0": "P1#7", "1": "P2#7"}
    assert (sent["game"]["start"], sent["depth"], sent["window"]) == ("P0#7", None, None)


@pytest.mark.parametrize(
    ("view", "window", "value"), [("max", [2, None], 5), ("mover", [None, -2], -5)]
)
def test_the_view_turns_the_window_and_the_value(view, window, value):
    case, settings = Case(MIN_STARTS, 3, (2, inf)), Settings(view=view)
    assert request(case, "", settings)["window"] == window
    assert read_reply('{"id": 1, "value": 5}', 1, case, settings).value == value


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ('"value": 2, "move": "1", "nodes": 4', (2, 1, "value,move")),
        ('"move": 0', (None, 0, "move")),
        ('"move": 1.0, "value": null', (None, 1, "move")),
        ('"move": true', (None, "true", "move")),
        ('"value": "1/2", "move": null, "error": null', (0.5, None, "value")),
        ('"value": -Infinity', (-inf, None, "value")),
        ('"value": null', (None, None, "value")),
    ],
)
def test_replies_are_read(fields, expected):
    answer = read_reply(f'{{"id": 1, {fields}}}', 1, Case(GAME), Settings())
    assert (answer.value, answer.move, answer.form) == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3", "is an object"),
        ("{", "on one line"),
        ('{"id": 1, "value": -inf}', "not valid JSON"),
        pytest.param('{"id":' + "[" * 500_000, "not valid JSON", id="deep"),
        ('{"value": 1}', "lacks"),
        ('{"id": "1", "value": 1}', "as a number"),
        ('{"id": 1, "score": 1}', "neither"),
        ('{"id": 1, "value": [1]}', "is a number"),
    ],
)
def test_bad_replies_are_quoted(line, cause):
    with pytest.raises(BadReply, match=cause) as bad:
        read_reply(line, 1, Case(GAME), Settings())
    assert line[:50] in bad.value.violation.detail
