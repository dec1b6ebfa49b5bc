"""Programs that were written after public bug reports, and their mended twins."""

from contextlib import suppress

import pytest

import plyproof
from plyproof.core.errors import UsageError
from tests.programs.twins import NEAR, PROGRAMS

# The faulty line, and the function that holds it.
FAULTS = {
    "nim_values": (26, "__str__"),
    "othello_state": (39, "move"),
    "pawn_bot": (35, "Search"),
    "reversi_pruner": (69, "next_state"),
    "ttt_course": (68, "minimax"),
    "ttt_objects": (25, "complete"),
    "ttt_tutorial": (18, "minimax"),
}


def check(state, name, games=200, **options):
    path = PROGRAMS / "reported" / state / f"{name}.py"
    return plyproof.check(path, games=games, up_to="tested", **options)


@pytest.mark.parametrize("name", FAULTS)
def test_the_faulty_line_or_its_function_is_named(name):
    result = check("faulty", name)
    line, function = FAULTS[name]
    assert result.fault, str(result)
    assert abs(result.fault.line - line) <= NEAR or result.fault.function == function, str(result)


@pytest.mark.parametrize("name", FAULTS)
def test_the_mended_twin_passes(name):
    result = check("mended", name)
    assert result.verdict == "pass", str(result)


def test_a_slower_win_is_a_fault_only_when_quick_wins_are_asked_for(tmp_path):
    for state, verdict in (("faulty", "fail"), ("mended", "pass")):
        asked = check(
            state, "connect4_script", 1000, distance="quick-wins", save_in=tmp_path / state
        )
        assert asked.verdict == verdict
    result = check("faulty", "connect4_script", 1000, save_in=tmp_path / "faulty")
    assert result.verdict == "pass", str(result)
    assert any("--distance quick-wins" in note for note in result.notes)


def test_a_right_game_of_chance_is_not_accused():
    with suppress(UsageError):  # no verdict is no accusation
        assert check("mended", "dice_race").verdict == "pass"


APART = """\
def value(places, player, rolling=False):
    if max(places) >= 9:
        return float(places[0] >= 9)
    scores = []
    for steps in (1, 2, 5) if rolling else (2, 3, None):
        if steps is None:
            scores.append(value(places, player, True))
        else:
            after = tuple(place + steps * (side == player) for side, place in enumerate(places))
            scores.append(value(after, 1 - player))
    if rolling:
        return sum(scores) / 3
    return max(scores) if player == 0 else min(scores)


print(value((1, 2), 0))
"""


@pytest.mark.parametrize("apart", [False, True], ids=["dice in the loop", "dice in a call"])
def test_both_sides_may_not_maximise_amid_chance(tmp_path, apart):
    text = APART if apart else (PROGRAMS / "reported/mended/dice_race.py").read_text()
    (path := tmp_path / "race.py").write_text(text.replace("else min", "else max"))
    result = plyproof.check(path, games=200, up_to="tested", repair=False)
    assert result.fault.headline == "plays both sides the same way"
    assert "else max" in result.fault.code


def test_one_player_may_maximise_against_an_opponent_who_plays_by_chance(tmp_path):
    (path := tmp_path / "race.py").write_text(APART.replace("min(scores)", "sum(scores) / 3"))
    assert plyproof.check(path, games=200, up_to="tested").verdict == "pass"
