import pytest

from plyproof.core.cases import Case
from plyproof.core.errors import UsageError
from plyproof.games.formats.counterexample import read_case
from tests.harness.adapters.shapes import (
    EXAMPLES,
    SHAPED,
    checked,
    fault_on,
    first_fault,
    subject,
    variant,
)
from tests.support import tree

pytest.importorskip("chess")
ENGINE, CLASS = EXAMPLES / "engine.py", SHAPED / "chess_class.py"
CHESS = {"adapter": "python-chess"}
KEY = "chess.polyglot.zobrist_hash(board)"


def fault(tmp_path, *edits, more="", name="negamax", **options):
    return first_fault(f"{variant(tmp_path, ENGINE, *edits, more=more)}:{name}", **CHESS | options)


def fault_in_class(tmp_path, *edits, games=60, **options):
    return first_fault(f"{variant(tmp_path, CLASS, *edits)}:Engine.think", games, **CHESS | options)


def test_the_example_passes_a_whole_check():
    assert checked(f"{ENGINE}:negamax", games=20, **CHESS) == (None, None)


def test_an_infinite_score_is_shown_as_it_was_given(tmp_path):
    more = "def hopeless(board, depth): board.is_checkmate(); return float('inf')"
    found = subject(f"{variant(tmp_path, ENGINE, more=more)}:hopeless", view="max", **CHESS)
    assert found.ask(Case(tree([0]), depth=1)).text == "inf"


def test_the_view_of_its_scores_is_found_out():
    assert subject(f"{ENGINE}:negamax", **CHESS).settings.view == "mover"


@pytest.mark.parametrize("distance", ["none", "quick-wins"])
def test_an_engine_with_its_own_board_and_depth_passes(tmp_path, distance):
    assert fault_in_class(tmp_path, distance=distance) is None


@pytest.mark.parametrize(
    "key",
    [
        "board.fen()",
        "board.fen().split()[0]",
        "str(board)",
        "board._transposition_key()",
        "tuple(board.piece_map().items())",
        "hash(frozenset(board.piece_map().items()))",
    ],
)
def test_any_key_of_a_position_will_do(tmp_path, key):
    assert fault_in_class(tmp_path, (KEY, key), games=15) is None


def test_a_global_board_and_depth_and_a_root_that_adds_a_ply(tmp_path):
    more = """
    board, DEPTH = chess.Board(), 2

    def play():
        def worth(move):
            after = board.copy()
            after.push_san(board.san(move))
            return negamax(after, DEPTH, -inf, inf, 1 if after.turn else -1)[0]

        board.push(min(board.legal_moves, key=worth))
    """
    assert fault(tmp_path, more=more, name="play") is None


@pytest.mark.parametrize(
    "reply",
    ["dict(score=score, move=move)", "Result(move, score)", "score, move, 0", "[move, move]"],
)
def test_the_move_is_found_in_any_reply(tmp_path, reply):
    more = f"""
    class Result:
        def __init__(self, move, score):
            self.move, self.score = move, score

    def think(board, depth):
        score, move = negamax(board, depth, -inf, inf, 1 if board.turn else -1)
        return {reply}
    """
    assert fault(tmp_path, more=more, name="think", games=8) is None


def test_an_evaluation_that_is_a_default_argument(tmp_path):
    edits = [("color):", "color, guess=evaluate):"), ("-color)", "-color, guess)")]
    assert fault(tmp_path, *edits, ("* evaluate(", "* guess(")) is None


def test_outcomes_as_the_library_gives_them(tmp_path):
    ends = """    if not board.legal_moves.count():
        assert board.outcome().result() == board.result()
        return color * MATE * {"1-0": 1, "0-1": -1, "1/2-1/2": 0}[board.result()], None
    if depth == 0:
"""
    assert fault(tmp_path, ("    if depth == 0 or board.is_game_over():\n", ends)) is None


def test_negamax_over_whites_evaluation(tmp_path):
    assert fault(tmp_path, ("color * evaluate", "evaluate")) in ("wrong-value", "window-contract")


def test_a_mate_of_the_wrong_sign_in_the_evaluation(tmp_path):
    edit = ("board.turn == chess.WHITE", "board.turn == chess.BLACK")
    assert fault(tmp_path, edit) in ("wrong-value", "window-contract")


@pytest.mark.no_cover
def test_bounds_cached_as_exact(tmp_path):
    edit = ("if floor < best < beta:", "if True:")
    assert fault_in_class(tmp_path, edit, games=2000) == "suboptimal-move"


def test_mate_scores_adjusted_by_ply_but_not_the_window():
    target = f"{SHAPED}/chess_mate_distance.py:best_move"
    game = read_case(SHAPED / "chess_mate_distance.json").game
    assert fault_on(game, target, 8, **CHESS) is None
    assert fault_on(game, target, 8, distance="quick-wins", **CHESS) == "suboptimal-move"


def test_a_move_that_is_not_undone(tmp_path):
    edit = (
        "        board.pop()\n",
        "        if score >= beta:\n            return score, move\n        board.pop()\n",
    )
    assert fault(tmp_path, edit) == "board-changed"


def test_an_evaluation_inside_the_search_is_not_accused(tmp_path):
    edit = ("color * evaluate(board)", "len(board.pieces(1, True)) - len(board.pieces(1, False))")
    assert "reads `pieces`" in fault(tmp_path, edit)


def test_terms_that_are_added_up_in_the_search_are_not_accused(tmp_path):
    edit = ("* evaluate(board)", "* sum((evaluate(board), queens(board)))")
    more = "\ndef queens(b):\n    return len(b.pieces(5, True)) - len(b.pieces(5, False))\n"
    assert "several evaluations (evaluate, queens)" in fault(tmp_path, edit, more=more)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("depth - 1, -beta", "max(0, depth - 1 - (choice is not None)), -beta", "another depth"),
        (
            "    best, choice = -inf",
            "    if depth == 1:\n        return -9, None\n    best, choice = -inf",
            "another depth",
        ),
        (
            "        board.pop()\n",
            "        board.pop()\n        score += 9 * (move.to_square == 21)\n",
            "a bonus",
        ),
        ("reverse=True):", "reverse=True)[:1]:", "only some of the moves"),
        ("if score > best:", "if score > best or __import__('random').random() < 0.3:", "chance"),
        (
            "    if depth == 0 or",
            "    if board.is_stalemate():\n        return -20, None\n    if depth == 0 or",
            "a score of its own",
        ),
    ],
    ids=["reduction", "futility", "bonus", "beam", "noise", "contempt"],
)
def test_a_selective_search_gets_no_verdict(tmp_path, old, new, words):
    assert words in fault(tmp_path, (old, new))


def test_quiescence_that_finds_a_mate_beyond_the_depth_is_not_accused(tmp_path):
    more = """
    def quiesce(board, color):
        for move in board.legal_moves:
            board.push(move)
            checks = board.is_check()
            board.pop()
            if checks:
                return MATE
        return color * evaluate(board)
    """
    edit = ("return color * evaluate(board), None", "return quiesce(board, color), None")
    assert "beyond its depth" in fault(tmp_path, edit, more=more, games=300)


ONE_SIDED = """
def for_black(board, depth):
    return negamax(board, depth, -inf, inf, -1)[1]

class Player:
    def __init__(self, color):
        self.color = color

    def judge(self, board):
        return evaluate(board) * (1 if self.color else -1)

    def value(self, board, depth):
        if depth == 0 or board.is_game_over():
            return self.judge(board), None
        scored = []
        for move in board.legal_moves:
            board.push(move)
            scored.append((self.value(board, depth - 1)[0], move))
            board.pop()
        return (max if board.turn == self.color else min)(scored, key=lambda pair: pair[0])

    def choose(self, board, depth):
        return self.value(board, depth)[1]
"""


@pytest.mark.parametrize(("name", "starts"), [("for_black", "min"), ("Player.choose", "either")])
def test_an_engine_is_checked_for_the_sides_that_it_plays(tmp_path, name, starts):
    target = f"{variant(tmp_path, ENGINE, more=ONE_SIDED)}:{name}"
    assert subject(target, **CHESS).settings.starts == starts
    assert first_fault(target, 20, **CHESS) is None


def test_a_root_that_asks_whose_turn_it_is_must_be_right_for_both(tmp_path):
    more = ONE_SIDED.replace("inf, -1)", "inf, -1 if board.turn else -1)")
    assert fault(tmp_path, more=more, name="for_black") == "suboptimal-move"


def test_an_evaluation_may_pass_to_count_the_other_sides_moves(tmp_path):
    passes = "    board.push(chess.Move.null())\n    board.pop()\n    return sum("
    assert fault(tmp_path, ("    return sum(", passes)) is None


def test_a_key_updated_by_each_move_is_not_accused(tmp_path):
    edit = ("position_key(self.board), depth", "self.board.piece_type_at(0) ^ ply, depth")
    assert "which a generated game cannot answer" in fault_in_class(tmp_path, edit)


def test_an_evaluation_that_is_not_found_is_not_escaped_by_a_depth_of_0(tmp_path):
    root = "\ndef root(board, depth):\n    return negamax(board, depth - 1, -inf, inf, 1)[1]\n"
    path = variant(tmp_path, ENGINE, ("return sum(", "return None + sum("), more=root)
    assert subject(f"{path}:root", **CHESS).takes.depth


def test_a_null_move_is_refused(tmp_path):
    edit = ("    best, choice = -inf", "    board.push(chess.Move.null())\n    best, choice = -inf")
    with pytest.raises(UsageError, match="null moves are not modelled"):
        fault(tmp_path, edit)


def test_an_inner_search_points_to_the_function_that_sets_it_up(tmp_path):
    edit = ("    if depth == 0 or", "    stats['nodes'] += 1\n    if depth == 0 or")
    more = (
        "\nstats = {}\ndef think(board):\n    stats['nodes'] = 0\n    negamax(board, 2, 0, 1, 1)\n"
    )
    assert "what `think` sets up" in fault(tmp_path, edit, more=more)
