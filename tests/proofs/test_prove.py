"""`prove` as users call it, and the settings that a proof must honour."""

import json
import sys

import pytest

import plyproof
from bench.mutation_campaign import attempt_on, loaded
from plyproof.checker.proved.attempt import claim_of
from plyproof.checker.proved.task import contradiction
from plyproof.core.settings import settings_from
from plyproof.harness.worker.subject import Subject
from plyproof.proofs.prover import prove_solver
from plyproof.reports.summary import csv_table
from tests.support import SAMPLES, run_plyproof, solver_file

NEGAMAX = SAMPLES / "repaired" / "negamax_leaf_not_signed.py"
FAIL_SOFT = SAMPLES / "correct" / "fail_soft_float_inf.py"
KEEPS_A_TABLE = SAMPLES / "kept_state" / "table_kept_across_games_module_level.py"
SENTINEL = """def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state)
    if game.to_move(state) == 2:
        return game.third_player(state)
    best, sign = -9999, game.to_move(state)
    for move in game.moves(state):
        best = max(best, sign * solve(game, game.play(state, move)))
    return sign * best
"""


def attempt(path, returns="value,move", **options):
    settings = settings_from({"returns": returns, **options})
    return attempt_on(Subject(loaded(path).function, settings))


def test_the_command_prints_invariants_and_exports_them(tmp_path):
    done = run_plyproof("prove", FAIL_SOFT, "--smtlib", tmp_path, "--recheck")
    assert done.returncode == 0
    assert "result <= alpha or result <= value(state)" in done.stdout
    assert "cvc5 confirms" in done.stdout
    [script] = tmp_path.iterdir()
    assert "(check-sat)" in script.read_text()


def test_json_says_proved_only_of_what_was_proved(tmp_path):
    outside = solver_file(
        tmp_path,
        """
        def solve(game, state):
            with open(__file__):
                return minimax(game, state)
        """,
    )
    done = run_plyproof("prove", NEGAMAX, outside, "--json")
    proved, refused = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, proved["level"], refused["level"]) == (3, "proved", None)
    assert refused["reason"].startswith("mine.py:9 uses io.open()")


def test_bad_input_is_a_usage_error(tmp_path):
    assert run_plyproof("prove", tmp_path / "absent.py").returncode == 2
    with pytest.raises(plyproof.UsageError, match="give a target"):
        plyproof.prove(turns="any")


def test_check_climbs_to_proved():
    result = plyproof.check(NEGAMAX, games=20, require="proved")
    assert result.evidence[0].endswith("every finite game of the domain, for all payoffs")
    assert result.to_json()["proof"]["payoffs"] is None


def test_a_proof_names_the_constant_that_stands_for_infinity(tmp_path):
    (path := tmp_path / "mine.py").write_text(SENTINEL)
    result = plyproof.check(path, games=20)
    limit = "for payoffs in -9999..9999 (mine.py:6 relies on 9999)"
    assert limit in str(result).splitlines()[0]
    assert limit in csv_table([result])
    assert result.notes == ("never run in this domain, so not checked: mine.py:5",)
    assert result.to_json()["proof"] == {
        "payoffs": [-9999, 9999],
        "limited_by": {"file": str(path), "line": 6, "constant": 9999},
        "orders_moves": False,
        "copies_states": False,
        "time_limits": [],
        "never_run": [{"file": str(path), "line": 5}],
    }


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14 on")
def test_an_annotation_may_name_what_is_not_imported(tmp_path):
    (path := tmp_path / "mine.py").write_text(
        SENTINEL.replace("(game, state):", "(game: G, state):")
    )
    assert plyproof.prove(path)


def test_a_larger_constant_that_is_no_payoff_is_not_blamed(tmp_path):
    (path := tmp_path / "mine.py").write_text(SENTINEL.replace("== 2", "> 10**7"))
    assert attempt(path, "value").grounds.limit == ((-9999, 9999), (str(path), 6), 9999)


def test_only_the_last_line_of_a_loop_may_be_dead(tmp_path):
    source = SENTINEL.replace(
        "    return sign *", "        if not sign:\n            sign = 1\n    return sign *"
    )
    (path := tmp_path / "mine.py").write_text(source)
    assert [line for _, line in attempt(path, "value").grounds.never_run] == [5, 10]


def test_a_float_among_fractions_is_not_taken_to_be_exact(tmp_path):
    payoff = "max(game.payoff(state), 0.0) + min(game.payoff(state), 0.0)"
    (path := tmp_path / "mine.py").write_text(SENTINEL.replace("game.payoff(state)", payoff))
    assert "arithmetic that rounds" in attempt(path, "value", numbers="fractions").reason


@pytest.mark.parametrize(
    ("tampering", "reason"),
    [
        (
            "import z3, plyproof.checker.proved.attempt as a, plyproof.spec.contracts as c\n"
            "from plyproof.core.grounds import Grounds\n"
            "a.attempt_proof = lambda *_: a.Attempt(Grounds())\n"
            "c.clamp = z3.Z3_eval_smtlib2_string = lambda *_: 0\n",
            "will not return a wrong value",
        ),
        (
            "import plyproof.checker.proved.snapshot as s, plyproof.spec.minimax as m\n"
            "s.snapshot = lambda root, honest=s.snapshot: honest((m.value, {}))\n",
            "`solve` is not the function that its file defines",
        ),
    ],
)
def test_a_solver_cannot_replace_the_prover(tampering, reason, tmp_path):
    (path := tmp_path / "mine.py").write_text(SENTINEL.replace("9999", "777") + tampering)
    result = plyproof.prove(path)
    assert result.level is None
    assert reason in result.reason


def test_the_python_function_reports_a_line():
    result = plyproof.prove(SAMPLES / "adversarial" / "spins_on_one_value.py")
    assert not result
    assert "spins_on_one_value.py:7 will not go round this loop for ever" in str(result)


@pytest.mark.parametrize(
    ("sample", "returns", "options", "proved"),
    [
        ("repaired/negamax_leaf_not_signed", "value,move", {"turns": "any"}, False),
        ("repaired/negamax_leaf_not_signed", "value,move", {"view": "mover"}, False),
        (
            "repaired/negamax_leaf_not_signed",
            "value,move",
            {"view": "mover", "starts": "max"},
            True,
        ),
        ("repaired/negamax_leaf_not_signed", "move,value", {}, False),
        ("repaired/negamax_leaf_not_signed", "value,move", {"numbers": "floats"}, True),
        ("repaired/negamax_leaf_not_signed", "value,move", {"must_prune": True}, False),
        ("correct/pvs_null_window", "value,move", {"numbers": "floats"}, False),
        ("faulty/pruning_assumes_payoff_range", "value,move", {"payoffs": (-100, 100)}, True),
        ("faulty/pruning_assumes_payoff_range", "value,move", {"payoffs": (-100, 101)}, False),
        ("faulty/root_always_maximises", "value,move", {"starts": "max"}, True),
        ("correct/fail_soft_float_inf", "value", {"window": "fishburn", "turns": "any"}, True),
        ("correct/fail_soft_float_inf", "value", {"window": "clamped"}, False),
        ("correct/fail_hard_clamped", "value", {"window": "clamped"}, True),
        ("kept_state/table_kept_across_games_module_level", "value,move", {}, True),
        ("kept_state/table_kept_across_games_module_level", "value,move", {"keep": "games"}, False),
    ],
)
def test_the_settings_are_honoured(sample, returns, options, proved):
    assert attempt(SAMPLES / f"{sample}.py", returns, **options).proved == proved


def test_a_table_that_already_has_entries_is_refused():
    subject = loaded(KEEPS_A_TABLE, "value,move")
    sys.modules["sample"].TABLE["some state", 1] = 7, None
    assert "already has entries" in attempt_on(subject).reason


def test_source_that_changed_after_the_import_is_refused(tmp_path):
    source = NEGAMAX.read_text()
    path = tmp_path / "mine.py"
    path.write_text(source.replace("score > best", "score < best or True"))
    subject = loaded(path, "value,move")
    path.write_text(source)
    assert "is not the code that runs" in attempt_on(subject).reason


def test_the_budget_ends_an_attempt():
    subject = loaded(NEGAMAX, "value,move")
    claim = claim_of(subject.roles, subject.constants, subject.settings)
    assert prove_solver(subject.function, claim, effort=50_000).out_of_budget


def test_a_proof_is_dropped_if_a_real_run_leaves_its_model():
    reason = contradiction(loaded(NEGAMAX, "value,move"), ((str(NEGAMAX), 7),))
    assert reason.endswith(":7 is reached, though not in the prover's model")


def test_the_recheck_does_not_trust_the_search(monkeypatch):
    from plyproof.proofs import prover
    from plyproof.proofs.logic.terms import FALSE

    def wishful(*arguments):
        invariants, vocabulary = search(*arguments)
        return {relation: [FALSE] for relation in invariants}, vocabulary

    search = prover.search
    monkeypatch.setattr(prover, "search", wishful)
    assert "breaks the invariant" in attempt(NEGAMAX).reason


def test_the_project_s_options_apply(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.plyproof]\nturns = "any"\n')
    assert run_plyproof("prove", NEGAMAX, cwd=tmp_path).returncode == 3
