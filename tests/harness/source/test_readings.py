"""What a native solver's parameters and values mean is read from its source."""

import re
from textwrap import dedent

import pytest

from plyproof import UsageError
from plyproof.core.settings import Settings
from plyproof.core.targets import load
from plyproof.harness.runners.defaults import own_defaults
from plyproof.harness.worker.subject import Subject
from tests.harness.adapters.shapes import first_fault
from tests.support import quick_check, samples

FLAG = """
def solve(game, state, {}):
    if game.is_terminal(state):
        return game.payoff(state)
    scores = [solve(game, game.play(state, m), not {flag}) for m in game.moves(state)]
    return {choice}
"""
COUNTDOWN = """
def solve(game, state, d=4):
    if d == 0 or game.is_terminal(state):
        return game.evaluate(state)
    scores = [solve(game, game.play(state, m), d - 1) for m in game.moves(state)]
    return max(scores) if game.to_move(state) == 1 else min(scores)
"""
COUNTER = """
def solve(game, state, depth, limit):
    if depth == limit or game.is_terminal(state):
        return game.evaluate(state)
    scores = [solve(game, game.play(state, m), depth + 1, limit) for m in game.moves(state)]
    return max(scores) if game.to_move(state) == 1 else min(scores)
"""
NEGAMAX = """
def solve(g, s, a, b, color, seen):
    if g.is_terminal(s):
        return color * g.payoff(s)
    if (s, a, b) not in seen:
        best = -10**6
        for m in g.moves(s):
            below = solve(g, g.play(s, m), -b, -max(a, best), -color, seen)
            best = max(best, -below)
            if best >= b:
                break
        seen[s, a, b] = best
    return seen[s, a, b]
"""
FOR_THE_ROOT = """
def solve(game, state, me):
    if game.is_terminal(state):
        return me * game.payoff(state)
    scores = [solve(game, game.play(state, m), me) for m in game.moves(state)]
    return max(scores) if game.to_move(state) == me else min(scores)
"""
CALLED = """
def solve(game, state, up):
    if game.is_terminal(state):
        return game.payoff(state)
    scores = [solve(game, game.play(state, m), not up) for m in game.moves(state)]
    return sorted(scores)[-1 if up else 0]

def start(game):
    return solve(game, game.start, game.to_move(game.start) == 1)
"""
AGENT = """
class Agent:
    def __init__(self, game, plies=3):
        self.game, self.plies = game, plies

    def value(self, s, left):
        g = self.game
        if not left or g.is_terminal(s):
            return g.to_move(s) * g.evaluate(s)
        return max(-self.value(g.play(s, m), left - 1) for m in g.moves(s))

    def choose(self, state):
        g = self.game
        scores = {m: -self.value(g.play(state, m), self.plies - 1) for m in g.moves(state)}
        return {"score": max(scores.values()), "move": max(scores, key=scores.get), "nodes": 0}
"""
WRAPPED = """
def search(game, state):
    if game.is_terminal(state):
        return game.to_move(state) * game.payoff(state)
    return max(-search(game, game.play(state, m)) for m in game.moves(state))

def solve(game, state):
    value = search(game, state)
    return {}
"""


def flagged(parameter, choice="max(scores) if {0} else min(scores)"):
    flag = parameter.partition("=")[0]
    return FLAG.format(parameter, flag=flag, choice=choice.format(flag))


def written(folder, source):
    (folder / "mine.py").write_text(dedent(source))
    return f"{folder}/mine.py:{'Agent.choose' if 'class' in source else 'solve'}"


@pytest.mark.parametrize(
    ("source", "bind", "view"),
    [
        (flagged("maximizing"), "maximizing=max_to_move", None),
        (flagged("mine=True"), "mine=max_to_move", None),
        (flagged("theirs", "min(scores) if {} else max(scores)"), "theirs=min_to_move", None),
        (COUNTDOWN, "d=depth", None),
        (
            COUNTDOWN.replace("    scores", "    d -= 1\n    scores", 1).replace("d - 1", "d"),
            "d=depth",
            None,
        ),
        (
            flagged("up=True").replace("not up", "game.to_move(game.play(state, m)) > 0"),
            "up=max_to_move",
            None,
        ),
        (COUNTER, "depth=0 limit=depth", None),
        (NEGAMAX, "a=alpha b=beta color=side seen=table", "mover"),
        (re.sub(r"\ba\b", "floor", NEGAMAX), "b=beta color=side floor=alpha seen=table", "mover"),
        (FOR_THE_ROOT, "me=side", "root"),
        (CALLED, "up=max_to_move", None),
        (AGENT, "plies=depth", "mover"),
        (WRAPPED.format("value"), "", "mover"),
        (WRAPPED.format("value if game.to_move(state) == 1 else -value"), "", None),
    ],
)
def test_a_right_solver_needs_no_option(tmp_path, source, bind, view):
    target = written(tmp_path, source)
    own = own_defaults(Subject(load(target), Settings()))
    assert sorted(map("=".join, own["bind"].items())) == bind.split()
    assert own.get("view") == view
    assert first_fault(target, 30) is None


@pytest.mark.parametrize(
    "source",
    [
        flagged("maximizing", "min(scores) if {} else max(scores)"),
        WRAPPED.format("value if game.to_move(state) != 0 else -value"),
        NEGAMAX.replace("color * g", "-color * g"),
        COUNTDOWN.replace("d == 0", "d == 1"),
    ],
    ids=["branches swapped", "never converted", "leaf of the wrong sign", "a ply short"],
)
def test_no_reading_is_chosen_to_excuse_a_fault(tmp_path, source):
    assert first_fault(written(tmp_path, source))


def test_no_faulty_sample_is_read_another_way():
    for path in samples("faulty"):
        assert own_defaults(Subject(load(str(path)), Settings())) == {"bind": {}}, path.name


def test_two_readings_are_named(tmp_path):
    target = written(tmp_path, CALLED.partition("def start")[0])
    with pytest.raises(UsageError, match="--bind up=max_to_move, or --bind up=min_to_move"):
        first_fault(target)
    assert first_fault(target, 10, bind={"up": "max_to_move"}) is None


def test_players_under_names_of_its_own_are_no_fault(tmp_path):
    source = flagged("turn=0", "max(scores) if {} == 0 else min(scores)").replace("not", "1 -")
    with pytest.raises(UsageError, match="--bind turn=0 --starts max"):
        first_fault(written(tmp_path, source))


def test_the_contract_says_what_was_read_and_an_option_wins(tmp_path):
    target = written(tmp_path, NEGAMAX)
    contract = quick_check(target, games=20).contract
    assert "from the mover's view" in contract
    assert "color=side" in contract
    assert first_fault(target, view="max")


def test_values_that_come_back_as_maxs_keep_the_default_contract(tmp_path):
    source = WRAPPED.format("__import__('operator').mul(value, game.to_move(state))")
    assert quick_check(written(tmp_path, source), games=20).contract.startswith("value;")
