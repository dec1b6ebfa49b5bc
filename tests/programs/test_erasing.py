"""A search is proved as written, and nothing that could be wrong is."""

import builtins

import pytest

import plyproof
from plyproof.programs.erasing.flow import BUILTIN
from plyproof.programs.erasing.names import Names
from plyproof.programs.erasing.proving import prove_skeleton
from plyproof.programs.erasing.skeleton import Conventions, erase
from plyproof.programs.erasing.solver import fit, span_text
from plyproof.programs.erasing.syntax import Refused
from plyproof.programs.explaining.source import Source
from plyproof.programs.finding import find_program

SQUARES = """\
import math

board = [[0, 0, 0], [0, 0, 0]]


def points(side):
    return sum(3 * r + c for r in range(2) for c in range(3) if board[r][c] == side) % 5


def search(depth, alpha, beta, maximizing):
    if all(map(all, board)):
        return points(1) - points(2)
    best = -math.inf if maximizing else math.inf
    for r in range(2):
        for c in range(3):
            if board[r][c] == 0:
                board[r][c] = 1 if maximizing else 2
                score = search(depth + 1, alpha, beta, not maximizing)
                board[r][c] = 0
                if maximizing:
                    best = max(best, score)
                    alpha = max(alpha, best)
                else:
                    best = min(best, score)
                    beta = min(beta, best)
                if alpha >= beta:
                    return best
    return best


print(search(0, -math.inf, math.inf, True))
"""
LAGGING = """\
import math


def search(board, player, depth, alpha, beta):
    moves = legal_moves(board, player)
    if not moves and not legal_moves(board, -player):
        return 100 * lead(board, player)
    if depth == 0:
        return lead(board, player)
    if not moves:
        return -search(board, -player, depth - 1, -beta, -alpha)
    best = -9999
    for move in moves:
        alpha = max(alpha, best)
        best = max(best, -search(after(board, move, player), -player, depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return best
"""
NEGAMAX = """\
import math


def search(pile, alpha, beta):
    if pile == 0:
        return None, -1
    best, choice = -math.inf, None
    for take in range(1, min(pile, 3) + 1):
        score = -search(pile - take, -beta, -alpha)[1]
        if score > best:
            best, choice = score, take
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return choice, best
"""
PAIR = """\
import math


def high(state):
    if state.over():
        return state.lead()
    best = -math.inf
    for child in state.children():
        best = max(best, low(child))
    return best


def low(state):
    if state.over():
        return state.lead()
    best = math.inf
    for child in state.children():
        best = min(best, high(child))
    return best
"""
LISTS = """\
def search(state):
    if state.over():
        return state.lead()
    scores = [search(child) for child in state.children()]
    return max(scores) if state.turn() == 1 else min(scores)
"""
PAIRS = """\
def search(state):
    if state.over():
        return state.lead()
    return max((-search(child), child) for child in state.children())[0]
"""
PASSING = NEGAMAX.replace(
    "    best, choice = -",
    "    if pile == 5:\n        return None, -search(4, -beta, -alpha)[1]\n    best, choice = -",
)
COUNTING = """\
class Stats:
    seen = 0


def search(state, stats):
    if state.over():
        return state.lead(), None, 1
    scores = []
    nodes = 0
    for index, child in enumerate(state.children()):
        score, _, below = search(child, stats)
        scores.append(score)
        nodes += below
        stats.seen += below
    best = max(scores) if state.turn() == 1 else min(scores)
    return best, scores.index(best), nodes + 1
"""
CUT = "if alpha >= beta:\n                    return best"
UNDO = "                board[r][c] = 0\n"
CALL = "score = search(depth + 1, alpha, beta, not maximizing)"
LEAF = "        return points(1) - points(2)\n"
START = "    best = -math.inf if maximizing else math.inf\n"


def edited(text, *edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def look_up(name):
    return "inf" if name == "math.inf" else BUILTIN * hasattr(builtins, name)


def proved_span(tmp_path, text, scores=(-4, 4)):
    """All but the premises, which need the program to run."""
    (tmp_path / "game.py").write_text(text)
    program = find_program(tmp_path / "game.py")
    source, search = Source(program), program.searches[0]
    window, key = ("alpha", "beta") if "alpha" in text else None, 1 if "choice" in text else None
    key = 0 if "nodes" in text else key
    conventions = Conventions(tuple(function.name for function in search.cycle), window, key)
    skeleton = erase(source, search, Names(source, search), conventions, look_up)
    roles, span = fit(skeleton, set(scores))
    prove_skeleton(skeleton, roles, span)
    return span_text(skeleton, span)


def after_call(*lines):
    return edited(SQUARES, UNDO, UNDO + "".join(f"{' ' * 16}{line}\n" for line in lines))


def rare_leaf(result):
    test = "    if pile == 0"
    return edited(NEGAMAX, test, f"    if pile == 99:\n        return {result}\n{test}")


RIGHT = {
    "negamax with a move": NEGAMAX,
    "two functions": PAIR,
    "a pass": PASSING,
    "a list of scores": LISTS,
    "counts of nodes, and the best score's index": COUNTING,
    "pairs with the score first": PAIRS,
    "a break out of both loops": edited(
        SQUARES,
        CUT,
        CUT.replace("return best", "break\n        if beta <= alpha:\n            break"),
    ),
    "aliases": edited(
        SQUARES,
        START,
        f"{START}    pick = max if maximizing else min\n",
        "= max(best",
        "= pick(best",
        "= min(best",
        "= pick(best",
    ),
    "an undo on both ways out, and a quicker win": edited(
        SQUARES,
        UNDO,
        "",
        CUT,
        f"if alpha >= beta:\n    {UNDO}{' ' * 20}return best\n{UNDO}",
        "points(2)\n",
        "points(2) - depth\n",
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_search_is_proved(tmp_path, name):
    assert proved_span(tmp_path, RIGHT[name]) == "finite"


def test_a_starting_value_limits_the_scores(tmp_path):
    text = edited(NEGAMAX, "-math.inf", "-10")
    assert proved_span(tmp_path, text) == "within -10..10"
    with pytest.raises(Refused):
        proved_span(tmp_path, text, scores=(-11, 4))


def test_infinite_scores_are_covered(tmp_path):
    text = edited(NEGAMAX, "None, -1", "None, -math.inf")
    assert proved_span(tmp_path, text) == "any numbers"
    unset = edited(text, "best, choice = -math.inf, None", "best = -math.inf")
    with pytest.raises(Refused, match="UnboundLocalError"):
        proved_span(tmp_path, unset)


# Each is wrong, under some rules that meet the premises. Most are right in almost every run.
WRONG = {
    "a cut-off skips the undo": (
        edited(SQUARES, UNDO, "", CUT, f"{CUT}\n{UNDO}"),
        "which rules run",
    ),
    "a rare score skips the undo": (
        edited(SQUARES, UNDO, f"{' ' * 16}if score != 777:\n    {UNDO}"),
        "which rules run",
    ),
    "a return skips what follows the loop": (
        edited(SQUARES, "best\n    return", "best\n    board.reverse()\n    return"),
        "after it",
    ),
    "a rule is handed a score": (after_call("points(score)"), "mixes scores"),
    "a score goes on the board": (after_call("board[0][0] = score"), "could reach a score"),
    "a score goes through a global": (
        edited(after_call("last = score"), START, f"    global last\n{START}", "% 5", "% last"),
        "could reach a score",
    ),
    "a rule reads a counter": (COUNTING + "def lead(stats):\n    return stats.seen\n", "mixes"),
    "a count is added to the score": (edited(COUNTING, "(score)", "(score + nodes)"), "game.py"),
    "a count is the rules' own list": (edited(COUNTING, "nodes = 0", "nodes = state.log"), "score"),
    "a score goes through an alias": (after_call("row = board[0]", "row[0] = score"), "game.py"),
    "a rule writes the best score": (
        after_call("if depth == 9:", "    best = points(1)"),
        "game.py",
    ),
    "a closure writes the best score": (
        after_call(
            "def reset():", "    nonlocal best", "    best = 0", "if depth == 9:", "    reset()"
        ),
        "could reach a score",
    ),
    "a walrus writes a bound": (after_call("print(depth == 9 and (alpha := 5))"), "mixes scores"),
    "an import writes a bound": (after_call("from math import pi as alpha"), "mixes scores"),
    "a handler unbinds a bound": (
        after_call("try:", "    points(1)", "except KeyError as alpha:", "    pass"),
        "mixes scores",
    ),
    "a lambda reads a score later": (
        edited(SQUARES, START, f"{START}    board.append(lambda: best)\n"),
        "could reach a score",
    ),
    "a list of scores is shared": (
        edited(LISTS, "    return max", "    state.keep(scores)\n    return max"),
        "mixes scores",
    ),
    "a rule reads the caller's frame": (
        edited(SQUARES, "% 5", "% sys._getframe(1).f_locals['alpha']"),
        "could reach",
    ),
    "the search reads its own variables": (after_call("points(locals())"), "could reach"),
    "printing changes the board": (after_call("print(f'{board.pop()}', score)"), "mixes scores"),
    "an index changes the board": (
        SQUARES + "class Odd:\n    def __getitem__(self, score):\n        board[0][0] = score\n",
        "calls unasked",
    ),
    "a bound decides the depth": (
        edited(SQUARES, "depth + 1", "depth + 1 + (alpha > 777)"),
        "`depth`",
    ),
    "a bound decides the moves": (
        edited(SQUARES, "for c in range(3):", "for c in range(3 - (alpha > 777)):"),
        "game.py",
    ),
    "a bound decides a leaf": (
        edited(SQUARES, LEAF, "        return points(1) + (alpha > 777)\n"),
        "what a leaf returns",
    ),
    "a bound decides a leaf at one remove": (
        edited(
            SQUARES, "    if all(", "    edge = alpha\n    if all(", LEAF, "        return edge\n"
        ),
        "what a leaf returns",
    ),
    "a bound decides a leaf through a shared list": (
        edited(
            SQUARES,
            "    if all(",
            "    one = [0]\n    two = one\n    two[0] = alpha\n    one[0] = one[0]\n    if all(",
            LEAF,
            "        return one[0]\n",
        ),
        "game.py",
    ),
    "another object has a method of that name": (
        edited(
            SQUARES, CALL, f"if depth == 9: {CALL.replace('= ', '= book.')}\n{' ' * 16}else: {CALL}"
        ),
        "another function",
    ),
    "a pass keeps the sign": (edited(PASSING, "None, -search", "None, search"), "game.py"),
    "a pass keeps the window": (edited(PASSING, "4, -beta, -alpha", "4, alpha, beta"), "game.py"),
    "pairs have the move first": (
        edited(PAIRS, "-search(child), child", "child, -search(child)", "[0]", "[1]"),
        "TypeError",
    ),
    "a rule that seems to call the search reads a score": (
        edited(
            after_call("last = score"),
            START,
            f"    global last\n{START}",
            "% 5",
            "% len(re.search('.', str(last))[0])",
        ),
        "game.py",
    ),
    "a rule stops the loop": (after_call("if depth == 9:", "    break"), "inner loop"),
    "a rule drops a score": (after_call("if depth == 9:", "    continue"), "some rules at most"),
    "a rule returns from the loop": (after_call("if depth == 9:", "    return 0"), "some rules"),
    "a rare score is changed": (after_call("if score == 777:", "    score = 0"), "game.py"),
    "a row starts afresh": (
        edited(SQUARES, "        for c in", f"    {START}        for c in"),
        "no move",
    ),
    "a win leaves only the inner loop": (
        edited(SQUARES, CUT, "if best == 777:\n                    break"),
        "inner loop",
    ),
    "a cut-off leaves only the inner loop": (
        edited(SQUARES, CUT, CUT.replace("return best", "break")),
        "inner loop",
    ),
    "only the first row is searched": (
        edited(SQUARES, "best\n    return", "best\n        break\n    return"),
        "no move",
    ),
    "two positions pass for one": (
        edited(SQUARES, CALL, f"{CALL}\n{' ' * 16}{CALL.replace('+ 1', '+ 2')}"),
        "twice",
    ),
    "a position changes between two searches": (after_call(CALL), "twice"),
    "a second loop has other moves": (
        edited(
            LISTS, "    return max", "    scores = [search(c) for c in rest(state)]\n    return max"
        ),
        "twice",
    ),
    "the side changes within a call": (
        edited(SQUARES, UNDO, f"{UNDO}{' ' * 16}maximizing = maximizing != (depth == 9)\n"),
        "game.py",
    ),
    "a rare leaf is beyond the starting value": (
        edited(rare_leaf("None, 11"), "-math.inf", "-10"),
        "not right for all rules",
    ),
    "a rare leaf has no move beside its score": (rare_leaf("1"), "another form"),
    "a rare leaf has its parts swapped": (rare_leaf("1, None"), "`None`"),
    "a rare leaf returns nothing": (
        edited(SQUARES, START, f"    if depth == 9:\n        return\n{START}"),
        "no score",
    ),
    "the move is compared before the score": (
        edited(NEGAMAX, "score > best", "(take, score) > (choice, best)"),
        "TypeError",
    ),
    "a move of 0 is taken for none": (
        edited(NEGAMAX, "score > best", "not choice or score > best"),
        "game.py",
    ),
    "max is the program's own": (
        edited(NEGAMAX, "    best, choice = -", "    max = pile.max\n    best, choice = -"),
        "mixes scores",
    ),
    "the starting value is changed elsewhere": (
        edited(NEGAMAX, "-math.inf", "-math.inf") + "def reset():\n    math.inf = 0\n",
        "game.py",
    ),
    "alpha lags a move behind": (LAGGING, "wrong value"),
    "it is wrapped in a table": (
        "import functools\n" + edited(NEGAMAX, "def ", "@functools.cache\ndef "),
        "wraps",
    ),
    "it is replaced by a table": (NEGAMAX + "search = remembered(search)\n", "also assigns"),
    "it stops by the clock": (edited(SQUARES, "all(map(all, board))", "time.time() > 9"), "clock"),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_search_that_may_be_wrong_is_refused(tmp_path, name):
    text, words = WRONG[name]
    with pytest.raises(Refused) as refused:
        proved_span(tmp_path, text)
    assert words in f"{refused.value.file} {refused.value.reason}"
    assert refused.value.line


def checked(tmp_path, text, **options):
    (tmp_path / "game.py").write_text(text)
    return plyproof.check(tmp_path / "game.py", games=100, **options)


def test_check_climbs_to_a_proof_and_states_the_premises(tmp_path):
    search = checked(tmp_path, SQUARES).parts["search"]
    assert search.level == "proved"
    assert "moves are undone" in search.words


def test_up_to_stops_before_the_proof(tmp_path):
    result = checked(tmp_path, SQUARES, up_to="tested")
    assert result.parts["search"].level == "tested"
    assert not any("proved" in note for note in result.notes)


def test_prove_takes_a_whole_program(tmp_path):
    (tmp_path / "game.py").write_text(SQUARES)
    result = plyproof.prove(tmp_path / "game.py", games=100)
    assert result.level == "proved"
    assert "check-sat" in result.smtlib


BROKEN_PREMISES = {
    "no move": edited(SQUARES, "all(map(all, board))", "all(map(all, board)) and points(1) != 2"),
    "changed": edited(
        SQUARES,
        "import math\n",
        "import math\nused = 0\n",
        "    if all(map(all, board)):",
        "    global used\n    used += 1\n    if all(map(all, board)) or used > 10**9:",
    ),
    "pass the turn": edited(SQUARES, "not maximizing)", "True)"),
}


@pytest.mark.parametrize("words", BROKEN_PREMISES)
def test_a_broken_premise_stops_the_proof(tmp_path, words):
    result = checked(tmp_path, BROKEN_PREMISES[words])
    assert result.parts["search"].level != "proved"
    assert result.verdict == "fail" or any(words in note for note in result.notes)
