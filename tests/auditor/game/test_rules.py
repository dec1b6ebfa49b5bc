import pytest

from plyproof import UsageError, audit
from plyproof.auditor.game import survey
from plyproof.auditor.game.survey import GameFlaw, Surveyor
from plyproof.games import load_game
from plyproof.games.soundness import check_rules


class Count:
    """Take one or two from five."""

    start = (5, 1)

    def is_terminal(self, state):
        return state[0] == 0

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        return [n for n in (1, 2) if n <= state[0]]

    def play(self, state, move):
        return state[0] - move, -state[1]

    def payoff(self, state):
        return -state[1]


def count_with(**members):
    return type("Broken", (Count,), members)()


class Box:
    def __init__(self, *items):
        self.items = list(items)

    def __getitem__(self, index):
        return self.items[index]


class HashedBox(Box):
    def __eq__(self, other):
        return self.items == other.items

    def __hash__(self):
        return hash(tuple(self.items))


class ForgetsTurn(Box):
    def __eq__(self, other):
        return self[0] == other[0]

    def __hash__(self):
        return self[0]


def boxed(box):
    return count_with(start=box(5, 1), play=lambda _, s, move: box(s[0] - move, -s[1]))


def in_place(box):
    def play(_, state, move):
        state.items[:] = state[0] - move, -state[1]
        return state

    return count_with(start=box(5, 1), play=play)


def mapped(game, seconds=5):
    return Surveyor(game, seconds, evaluated=True).survey(seed=0, sample=10)


BROKEN = {
    "moves lists some": lambda: count_with(is_terminal=lambda _, state: state[0] <= 1),
    "game goes on": lambda: count_with(is_terminal=lambda _, state: False),
    "to_move gives 0": lambda: count_with(to_move=lambda _, state: max(state[1], 0)),
    "payoff gives None": lambda: count_with(payoff=lambda _, state: None),
    "payoff gives nan": lambda: count_with(payoff=lambda _, state: float("nan")),
    "must be hashable": lambda: count_with(start=[5, 1]),
    "needs __eq__": lambda: boxed(Box),
    "not alike": lambda: boxed(ForgetsTurn),
    "changes the state that": lambda: in_place(HashedBox),
    "changes the state or": lambda: in_place(Box),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_broken_rules_are_named(cause):
    assert cause in mapped(BROKEN[cause]()).detail
    with pytest.raises(UsageError, match=cause):
        check_rules(BROKEN[cause]())


def test_equal_states_that_part_ways_later_are_found():
    class Hides(Box):
        def __eq__(self, other):
            return self.items[:2] == other.items[:2]

        def __hash__(self):
            return hash(tuple(self.items[:2]))

    # Only the play 2, 1, 1, 1 pays 7, and it joins other plays two moves before the end.
    game = count_with(
        start=Hides(5, 1, ""),
        play=lambda _, s, move: Hides(s[0] - move, -s[1], s[2] + str(move)),
        payoff=lambda _, state: 7 if state[2] == "2111" else 0,
    )
    flaw = mapped(game)
    assert "not alike" in flaw.detail
    assert flaw.line == ("2", "1", "1", "1")


def test_rules_that_raise_hang_or_misjudge_the_end_are_flaws():
    def spin(_, state):
        while state[0] == 3:
            pass
        return state[0] == 0

    assert mapped(count_with(is_terminal=spin), seconds=0.05).line == ("2",)
    assert "ZeroDivisionError" in mapped(count_with(payoff=lambda _, state: 1 / 0)).detail
    assert "must agree" in mapped(count_with(evaluate=lambda _, state: 0)).detail


@pytest.mark.parametrize("name", ["kayles:7", "nim:2,3", "finger", "finger:mod5"])
def test_bundled_games_are_sound(name):
    check_rules(load_game(name))
    assert not isinstance(mapped(load_game(name)), GameFlaw)


def test_false_hints_break_the_rules():
    assert "canonical merges" in mapped(count_with(canonical=lambda _, state: state[0])).detail
    loses = {"bounds": lambda *_: (-1, -1), "candidates": Count.moves}
    assert "the value for the mover is 1" in mapped(count_with(**loses)).detail


@pytest.mark.parametrize("name", ["kayles:9", "nim:2,3,3", "misere-nim:1,2,2"])
def test_the_hints_of_bundled_games_are_true(name, monkeypatch):
    monkeypatch.setattr(survey, "has_unknown_hints", lambda _: True)
    assert not isinstance(mapped(load_game(name)), GameFlaw)


def test_a_big_game_gives_the_same_late_positions_each_time(monkeypatch):
    monkeypatch.setattr(survey, "MAX_POSITIONS", 500)
    first, second = mapped(load_game("connect4:")), mapped(load_game("connect4:"))
    assert len(first.late) == 10
    assert first.game.positions == second.game.positions
    children = {to for position in first.game.positions.values() for to in position.moves.values()}
    assert children <= first.game.positions.keys()


def test_a_live_game_is_checked_with_no_engine():
    assert "sound at all 10 positions" in str(audit(Count()))


def test_no_engine_is_blamed_for_a_game_that_ends_its_process(tmp_path):
    source = "import os\nclass G:\n start = 0\n"
    source += " is_terminal = to_move = moves = play = payoff = lambda *_: os._exit(9)"
    (tmp_path / "g.py").write_text(source)
    result = audit(f"{tmp_path}/g.py:G", "plyproof.impl.fail_soft")
    assert (result.exit_status, result.fault.violation) == (1, "broken-rules")
    assert "status 9" in str(result)
    assert "engine was not judged" in str(result)
