from math import inf

import pytest

from plyproof.core.cases import FULL_WINDOW
from plyproof.core.errors import UsageError
from plyproof.core.targets import load
from plyproof.harness.runners.defaults import resolve
from plyproof.harness.worker.subject import Subject
from plyproof.spec.explicit import ExplicitGame, Position
from plyproof.spec.game import MAX, MIN
from tests.harness.adapters.shapes import (
    EXAMPLES,
    SHAPED,
    fault_on,
    first_fault,
    subject,
    variant,
)
from tests.support import run_plyproof, tree

FOUR, BINDING = EXAMPLES / "connect_four.py", EXAMPLES / "connect_four.toml"
BOUND = {"adapter": str(BINDING)}
CACHED = """
known, work_out = {}, search

def search(board, depth, alpha, beta, maximizing):
    key = str(board), depth
    if key not in known:
        known[key] = work_out(board, depth, alpha, beta, maximizing)
    return known[key]
"""
OBJECTS = """
def best(node, memo):
    if node.over:
        return node.worth(), None
    if node not in memo:
        scored = [(-best(after, memo)[0], after) for after in node.children()]
        memo[node] = max(scored, key=lambda pair: pair[0])
    return memo[node]
"""
OBJECT_ROLES = {"terminal": "board.over", "mover_score": "worth", "children": "board.children()"}


@pytest.fixture
def objects(tmp_path):
    (tmp_path / "objects.py").write_text(OBJECTS)
    return f"{tmp_path}/objects.py:best"


def test_a_binding_file_runs_from_the_command_line(tmp_path):
    words = ["--as", BINDING, "--games", 20, "--up-to", "exhausted", "--exhaust", 3]
    run = run_plyproof("check", f"{FOUR}:search", *words, cwd=tmp_path)
    assert run.returncode == 0
    assert "exhausted: " in run.stdout
    assert "only the last mover can win" in run.stdout


def test_the_second_players_win_has_the_wrong_sign(tmp_path):
    path = variant(tmp_path, FOUR, ("None, -WIN", "None, WIN"))
    game = ExplicitGame({"A": Position(MIN, 0, {0: "B"}), "B": Position(MAX, -50, {})}, "A")
    assert fault_on(game, f"{FOUR}:search", 1, FULL_WINDOW, **BOUND) is None
    assert fault_on(game, f"{path}:search", 1, FULL_WINDOW, **BOUND) == "wrong-value"


def test_bounds_cached_as_exact(tmp_path):
    positions = {
        "root": Position(MIN, 0, {0: "left", 1: "right"}),
        "left": Position(MAX, 0, {0: "draw", 1: "shared"}),
        "right": Position(MAX, 0, {0: "shared"}),
        "shared": Position(MIN, 0, {0: "even", 1: "loss"}),
        "draw": Position(MIN, 0, {}),
        "even": Position(MAX, 0, {}),
        "loss": Position(MAX, -50, {}),
    }
    game, target = ExplicitGame(positions, "root"), f"{variant(tmp_path, FOUR, more=CACHED)}:search"
    assert fault_on(game, target, 3, FULL_WINDOW, **BOUND) == "wrong-value"


@pytest.mark.parametrize("undo", ["pass", "lift(board, column); lift(board, column)"])
def test_a_wrong_number_of_undos_is_a_violation(tmp_path, undo):
    path = variant(tmp_path, FOUR, ("        lift(board, column)", f"        {undo}"))
    assert first_fault(f"{path}:search", **BOUND) == "board-changed"


def test_moves_that_are_tried_one_by_one(tmp_path):
    edit = (
        "for column in open_columns(board):",
        "for column in (c for c in range(7) if fits(board, c)):",
    )
    path = variant(tmp_path, FOUR, edit, more="\ndef fits(board, column): ...\n")
    assert first_fault(f"{path}:search", roles={"legal": "fits"}, **BOUND) is None


def test_cells_written_in_place_and_a_depth_that_counts_up():
    roles = {"moves": "any_left", "payoff": "outcome", "grid": "3x3", "empty": "_"}
    options = {"roles": roles | {"max": "ME", "min": "YOU"}, "payoffs": (-10, 10)}
    target = f"{SHAPED}/cells_in_place.py:minimax"
    assert first_fault(target, win_draw_loss=True, **options) is None
    assert not subject(target, win_draw_loss=True, **options).takes.depth


def test_a_move_made_on_a_copy_by_slices(tmp_path):
    edits = [
        ("        drop(board,", "        after = [row[:] for row in board]\n        drop(after,"),
        ("search(board, depth - 1", "search(after, depth - 1"),
        ("        lift(board, column)\n", ""),
    ]
    target, options = f"{variant(tmp_path, FOUR, *edits)}:search", {"roles": {"grid": "6x7"}}
    assert first_fault(target, 20, **options, **BOUND) is None
    target = f"{variant(tmp_path, FOUR, *edits, ('not maximizing', 'maximizing'))}:search"
    assert first_fault(target, **options, **BOUND) == "suboptimal-move"


def test_roles_need_no_adapter_and_a_move_may_be_the_next_board(objects):
    assert first_fault(objects, roles=OBJECT_ROLES) is None


def test_roles_come_from_pyproject_and_from_flags(objects, tmp_path):
    (tmp_path / "pyproject.toml").write_text(
        '[tool.plyproof.roles]\nterminal = "board.over"\nchildren = "children"\n'
    )
    words = ["--roles", "mover_score=worth", "--games", 20, "--up-to", "tested"]
    run = run_plyproof("check", objects, *words, cwd=tmp_path)
    assert (run.returncode, run.stdout[:4]) == (0, "PASS")


def test_a_table_lasts_as_long_as_is_asked(objects):
    assert first_fault(objects, roles=OBJECT_ROLES, keep="moves") is None
    assert first_fault(objects, roles=OBJECT_ROLES, keep="games") == "wrong-value"


def test_the_rules_are_put_back_after_each_search():
    search = load(f"{FOUR}:search")
    Subject(search, resolve(BOUND)).call(game := tree([0, 0]), game.start, depth=1)
    assert search([[] for _ in range(7)], 1, -inf, inf, True) == (3, 1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"roles": {"mvoes": "a"}}, "no role `mvoes`. Did you mean `moves`"),
        ({"roles": {"moves": "a b"}}, "`a b` is not a name"),
        ({"roles": {"constant": "a"}}, "NAME=VALUE"),
        ({"roles": {"move": "square"}}, "one of text, number, pair"),
        ({"roles": {"move": "number"}}, "--returns"),
        ({"roles": {"grid": "big"}}, "as in 3x3"),
        ({"roles": {"moves": "a"}}, r"objects.py:3 reads `over`.*'ROLE=board.over\(\)'"),
        ({"roles": OBJECT_ROLES, "bind": {"other": "0"}}, "the parameters are"),
        ({"roles": OBJECT_ROLES, "bind": {"memo": "what"}}, "parameter `memo`"),
        ({"adapter": "chess"}, "no adapter `chess`"),
    ],
)
def test_bad_usage_names_the_cause(objects, options, words):
    with pytest.raises(UsageError, match=words):
        first_fault(objects, **options)


def test_a_module_needs_its_solver_named():
    with pytest.raises(UsageError, match=r"solver=NAME.*search"):
        subject(FOUR, **BOUND)


def test_an_unbound_rule_is_named(tmp_path):
    binding = variant(tmp_path, BINDING, ('pop = "lift"\n', ""))
    with pytest.raises(UsageError, match=r"looks inside the board.*ROLE=lift"):
        first_fault(f"{FOUR}:search", adapter=str(binding))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[roles", "not valid TOML"),
        ('format = "other/2"', "the format must be"),
        ('as = "cs50"', "an adapter itself"),
        ("returns = 'move'", r"a table \[roles\]"),
        ("roles = 3", "Expected `object`, got `int` - at `roles`"),
        ("payof = 1\n[roles]\nmoves = 'a'", "unknown field `payof`"),
    ],
)
def test_a_bad_binding_file_names_the_cause(tmp_path, text, words):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(UsageError, match=f"bad.toml: .*{words}"):
        subject(f"{FOUR}:search", adapter=str(tmp_path / "bad.toml"))
