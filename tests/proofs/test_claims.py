"""Users' claims: the examples are proved, and nothing false ever is."""

import pytest

import plyproof
from plyproof.checker.proved.attempt import claim_of
from plyproof.core.settings import Settings
from plyproof.core.targets import load
from plyproof.harness.worker.claims.subject import ClaimSubject
from plyproof.proofs.prover import Proof, Prover, prove_solver
from tests.support import ROOT, SAMPLES, solver_file

EXAMPLES = ROOT / "examples" / "claims"
AND_OR = (SAMPLES / "claims" / "and_or.py").read_text()
FALSE, TRUE = SAMPLES / "claims" / "false.py", SAMPLES / "claims" / "true.py"

# Each true example, and changes to its file that make it false.
SPOILED = {
    "futility.py:claim_futility_is_safe": [
        ("<= margin)", "<= margin + 1)"),
    ],
    "values.py:claim_a_bonus_adds_to_the_value": [
        ("+ self.bonus", "- self.bonus"),
    ],
    "values.py:claim_backward_induction_secures_the_value": [(">= value", "== value")],
    "oracles.py:claim_any_strategy_gives_at_least_the_value": [(">= value", "<= value")],
    "oracles.py:claim_the_collapsed_game_has_the_value": [
        ("collapsed.after_replies(state)", "state"),
        ("state, oracle):\n", "state, strategy):\n    oracle = strategy\n"),
    ],
}


def is_proved(target, payoffs=(-1000, 1000)):
    function, settings = load(str(target)), Settings(claim=True)
    claim = claim_of(ClaimSubject(function, settings).roles, {}, settings)
    return isinstance(Prover(function, claim).prove(payoffs), Proof)


def names_in(file):
    return [name for name in vars(load(str(file))) if name.startswith("claim_")]


@pytest.mark.parametrize("example", SPOILED)
def test_a_true_example_is_proved(example):
    assert is_proved(f"{EXAMPLES}/{example}", payoffs=None)


def test_a_whole_check_climbs_to_the_proof():
    result = plyproof.claim(f"{EXAMPLES}/futility.py:claim_futility_is_safe", games=10, exhaust=2)
    assert result.level == "proved", str(result)
    assert "true on every finite game of the domain, for all payoffs" in str(result)
    assert not result.grounds.never_run


@pytest.mark.parametrize(("example", "change"), [(e, c) for e in SPOILED for c in SPOILED[e]])
def test_a_spoiled_example_is_not(example, change, tmp_path):
    file = example.partition(":")[0]
    source = (EXAMPLES / file).read_text().replace(*change)
    (tmp_path / file).write_text(source)
    assert not is_proved(tmp_path / example)


@pytest.mark.parametrize(
    "target",
    [
        f"{EXAMPLES}/futility.py:claim_futility_needs_no_premise",
        f"{EXAMPLES}/oracles.py:claim_small_errors_cost_little",
        f"{EXAMPLES}/values.py:claim_with_premises_that_nothing_meets",
        *(f"{FALSE}:{name}" for name in names_in(FALSE)),
    ],
    ids=lambda target: target.rpartition(":")[2],
)
def test_what_is_false_or_empty_is_not_proved(target):
    assert not is_proved(target)


@pytest.mark.parametrize("name", names_in(TRUE))
def test_other_true_claims_are_proved(name):
    assert is_proved(f"{TRUE}:{name}")


def test_a_solver_cannot_assume_its_way_to_a_proof(tmp_path):
    source = """
        from plyproof import assume
        def solve(game, state):
            assume(minimax(game, state)[0] == 0)
            return 0
    """
    assert "a premise outside a claim" in str(plyproof.prove(solver_file(tmp_path, source)))


@pytest.mark.parametrize("bar", ["> 0", "> 0 < game.payoff(state) != 777"])
def test_a_yes_or_no_search(tmp_path, bar):
    solve = load(f"{solver_file(tmp_path, AND_OR.replace('> 0', bar))}:solve")
    claim = claim_of({"game": "game", "state": "state"}, {}, Settings(returns="wins"))
    assert isinstance(prove_solver(solve, claim), Proof) == (bar == "> 0")
