"""Each style of program passes as it is written, and fails at the line of a planted fault."""

from textwrap import dedent
from types import SimpleNamespace

import pytest

import plyproof
from plyproof.programs.judging.rules.endings import Ending, Endings
from tests.programs.twins import ORIGINALS, TWINS

GAMES = 200
FAULTS = [
    "best-starts-at-zero",
    "no-undo",
    "loss-test-asks-about-the-wrong-player",
    "draw-declared-early",
    "loop-variable-kept-on-self",
    "negamax-does-not-negate",
    "no-copy",
    "null-window-is-not-searched-again",
    "shallow-copy",
    "holes-are-shared",
    "root-does-not-undo",
    "key-omits-the-mover",
    "flips-are-not-undone",
    "min-keeps-the-greatest",
    "window-is-not-swapped",
    "beta-is-taken-from-alpha",
    "leaf-ignores-the-mover-in-a-notebook",
    "win-test-asks-about-the-mover",
    "no-move-when-all-lose",
    "root-never-makes-the-move",
    "caller-takes-the-pair-for-the-move",
]
RARE_FAULTS = {  # and the games that each needs
    "returns-the-last-score": 500,
    "leaf-ignores-the-mover": 1000,
    "bound-wrong-after-a-pass": 1000,
}


def check(sample, folder, games=GAMES):
    return plyproof.check(sample.write(folder), games=games, call=sample.call, up_to="tested")


@pytest.mark.parametrize("name", ORIGINALS)
def test_a_right_program_passes(name, tmp_path):
    result = check(ORIGINALS[name], tmp_path, GAMES // 2)
    assert result.verdict == "pass", str(result)
    assert result.parts["search"].level


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_found_at_its_line(name, tmp_path):
    result = check(TWINS[name], tmp_path)
    assert result.fault, str(result)
    assert TWINS[name].is_at(result.fault.file, result.fault.line), str(result)


@pytest.mark.parametrize("name", RARE_FAULTS)
def test_a_fault_that_few_positions_show_is_found(name, tmp_path):
    result = check(TWINS[name], tmp_path, RARE_FAULTS[name])
    assert result.fault, str(result)
    assert TWINS[name].is_at(result.fault.file, result.fault.line), str(result)


def test_a_leaf_may_tell_the_mover_from_the_board(tmp_path):
    result = check(TWINS["leaf-is-signed-by-another-variable"], tmp_path, 1000)
    assert result.verdict == "pass", str(result)


def test_a_bonus_for_depth_does_not_pass_for_a_missed_win(tmp_path):
    twin = TWINS["win-test-never-holds"]
    fault = check(twin, tmp_path).fault
    assert fault.headline == "misses a win"
    assert twin.is_at(fault.file, fault.line)


def test_a_search_that_nothing_calls_cannot_fail_the_program(tmp_path):
    path = TWINS["window-is-not-swapped"].write(tmp_path)
    path.write_text(
        path.read_text().replace(' if side == "w" else alphabeta(board, side, -2, 2)', "")
    )
    result = plyproof.check(path, games=GAMES // 2, up_to="tested")
    assert result.verdict == "pass", str(result)
    assert any("hexapawn.py:alphabeta" in note for note in result.notes)


def test_a_search_must_know_the_extra_turn_that_its_game_gives(tmp_path):
    path = ORIGINALS["mancala.py"].write(tmp_path)
    sowing = path.read_text().partition("def alphabeta")[0]
    search = """
        import random

        def minimax(game, depth, player):
            if depth == 0 or game.finished():
                return game.lead(), None
            game.player = player
            results = [
                (minimax(game.sow(pit), depth - 1, 1 - player)[0], pit) for pit in game.legal_pits()
            ]
            return min(results) if player else max(results)

        game = Kalah()
        while not game.finished():
            pit = minimax(game, 3, 1)[1] if game.player else random.choice(game.legal_pits())
            game = game.sow(pit)
        """
    path.write_text(sowing.replace("4, 3", "6, 3") + dedent(search))
    result = plyproof.check(path, games=1000, up_to="tested")
    assert result.fault, str(result)
    assert result.fault.headline == "gives an extra turn to the wrong side"


def test_a_root_may_ask_for_its_own_value_first(tmp_path):
    (path := tmp_path / "marbles.py").write_text(
        dedent("""
        class Node:
            def __init__(self, red, blue, move=None):
                self.left, self.move, self.children = 2 * red + 3 * blue, move, []
                for n in (1, 2) if red and blue else ():
                    if blue >= n:
                        self.children.append(Node(red, blue - n, f"{n} blue"))
                    if red >= n:
                        self.children.append(Node(red - n, blue, f"{n} red"))

        def max_value(node):
            return max(min_value(c) for c in node.children) if node.children else -node.left

        def min_value(node):
            return min(max_value(c) for c in node.children) if node.children else node.left

        def decide(node):
            value = max_value(node)
            for child in node.children:
                if min_value(child) == value:
                    return child.move

        for red in range(2, 5):
            print(decide(Node(red, 3)), decide(Node(3, red)))
        """)
    )
    result = plyproof.check(path, games=GAMES, up_to="tested")
    assert result.verdict == "pass", str(result)


def test_a_win_that_is_scored_with_no_call_is_not_taken_for_another_move(tmp_path):
    (path := tmp_path / "trees.py").write_text(
        dedent("""
        def minimax(tree, side):
            scores = [t if isinstance(t, int) else minimax(t, -side)[0] for t in tree]
            best = max(scores) if side == 1 else min(scores)
            return best, "abcd"[scores.index(best)]

        DRAWN, LOST = ((0, 0), (0, -1, 0), (1, 0)), ((-1, -1), (0, 1), (1, -1))
        print(minimax((DRAWN, LOST, (DRAWN, DRAWN[::-1])), 1))
        print(minimax((DRAWN, 1, LOST), 1))
        print(minimax((DRAWN, DRAWN[::-1], 1, LOST), 1))
        """)
    )
    result = plyproof.check(path, games=GAMES, up_to="tested")
    assert result.verdict == "pass", str(result)


def test_counting_the_lines_of_a_full_board_is_a_house_rule(tmp_path):
    result = check(TWINS["lines-are-counted-on-a-full-board"], tmp_path)
    assert result.verdict == "pass", str(result)
    assert "until the board is full" in result.parts["rules"].words


def test_full_boards_without_a_line_do_not_show_that_lines_are_ignored():
    def level(lines):
        return [Ending(SimpleNamespace(score=0), (1, -1), 0, 1, 1, lines)] * 5

    endings = Endings(geometry=None)
    endings.draws += level([])
    assert not endings.ignore_lines()
    endings.wins += level([(0, 1)])
    assert endings.ignore_lines()


def test_a_number_that_ignores_the_moves_is_not_taken_for_the_score(tmp_path):
    (path := tmp_path / "nodes.py").write_text(
        dedent("""
        class Label:
            value = 0

        class Tree:
            def __init__(self, heap, parent):
                self.label, self.parent, self.visits, self.heap = Label(), parent, 0, [heap]

        def minimax(tree, maximizing):
            above = tree.parent
            while above:
                above.visits += 1
                above = above.parent
            [heap], values = tree.heap, []
            for taken in range(1, min(heap, 3) + 1):
                values.append(minimax(Tree(heap - taken, tree), not maximizing).label.value)
            lost = -1 if maximizing else 1
            tree.label.value = (max if maximizing else min)(values, default=lost)
            return tree

        minimax(Tree(7, None), True)
        """)
    )
    with pytest.raises(plyproof.UsageError, match="no verdict"):
        plyproof.check(path, games=GAMES, up_to="tested")


def test_every_edit_applies_and_every_program_has_a_faulty_twin():
    assert all(twin.line for twin in TWINS.values())
    assert {twin.program for twin in TWINS.values() if twin.part} == ORIGINALS.keys()
