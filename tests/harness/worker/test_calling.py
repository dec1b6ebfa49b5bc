import pytest

from plyproof import UsageError
from plyproof.core.cases import Case, Takes
from plyproof.core.settings import Settings
from plyproof.core.targets import load
from plyproof.harness.source.signature import read_signature
from plyproof.harness.worker.subject import Subject
from plyproof.impl import negamax
from tests.support import quick_check, solver_file, tree

pytestmark = pytest.mark.each_python


@pytest.mark.parametrize(
    ("function", "bind", "roles"),
    [
        (lambda g, node: 0, {}, "game state"),
        (lambda state, game: 0, {}, "state game"),
        (lambda game, s, max_depth, *, alpha, beta: 0, {}, "game state depth alpha beta"),
        (lambda game, state, depth=0, memo=None: 0, {}, "game state"),
        (lambda game, state, depth=3: 0, {"depth": "default"}, "game state"),
        (lambda game, state, d, up: 0, {"d": "depth", "up": "side"}, "game state depth side"),
    ],
)
def test_names_select_roles(function, bind, roles):
    found = read_signature(function, bind).roles
    assert [found[name] for name in function.__code__.co_varnames if name in found] == roles.split()


def test_a_bound_literal_is_passed_and_defaults_are_kept():
    def solver(game, state, memo="kept", depth=4, *, style):
        return memo, depth, style

    binding = read_signature(solver, {"style": "'bold'"})
    assert binding.call(solver, {"game": 0, "state": 0, "depth": 2}) == ("kept", 2, "bold")


@pytest.mark.parametrize("bind", [{"nothing": "1"}, {"state": "print(1)"}])
def test_a_bad_binding_is_refused(bind):
    with pytest.raises(UsageError, match="--bind"):
        read_signature(lambda game, state: 0, bind)


def test_the_steps_of_a_search_are_recorded():
    subject = Subject(negamax, Settings())
    answer = subject.ask(Case(tree([0, [0, -1]])), record=True)
    assert subject.takes == Takes(window=True)
    assert (answer.value, answer.move, answer.form) == (0, 0, "value,move")
    assert [step.position for step in answer.steps if step.action == "score"] == ["P1", "P3"]


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("absent.py", "there is no file absent.py"),
        ("absent:solve", "no Python file or installed module `absent`"),
        ("plyproof.impl.negamax:absent", "It defines: solve, search"),
    ],
)
def test_a_missing_target_is_named(address, words):
    with pytest.raises(UsageError, match=words):
        load(address)


@pytest.mark.parametrize("name", ["select.py", "my solver-2.py", "pack/inner.py"])
def test_files_load_wherever_they_are(tmp_path, name):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "__init__.py").write_text("ONE = 1\nfrom .inner import minimax")
    source = "from . import ONE" if "/" in name else ""
    assert quick_check(solver_file(tmp_path, source, name), games=10)
