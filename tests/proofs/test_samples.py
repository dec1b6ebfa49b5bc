"""The prover alone, on solvers that are right, wrong, and built to fool it."""

import re

import pytest

from bench.mutation_campaign import (
    OUT_OF_REACH,
    UNSOUND,
    attempt_on,
    loaded,
    mutant_numbered,
    returns_of,
    verdict_on,
)
from plyproof.checker.proved.attempt import claim_of
from plyproof.checker.proved.replica import replica
from plyproof.checker.proved.snapshot import describe
from plyproof.checker.proved.task import contradiction
from plyproof.proofs.prover import EFFORT, Proof, Prover, prove_solver
from tests.support import SAMPLES, samples

pytestmark = pytest.mark.no_cover  # tracing would make these several times slower

# To save time, the other repaired solvers and the slower samples are left to bench/proofs.py.
REPAIRED = ("tt_bounds_stored_as_exact", "window_shared_between_siblings")
SLOWEST = {"aspiration_with_research", "explicit_stack", "iterative_deepening_with_table"}
SLOW = re.compile(
    "move_read|searcher|dataclass|killer|entries|best_move|indexed|none|nonlocal|max|colour|nodes_e"
    "|deeper_entries_in|parity|path|clock|children|agent|statistics_in_a_d|random|principal|ties_c"
)
VALUE_ONLY = {
    "class_counter_read_by_an_heir",
    "foreign_move_put_first",
    "log_remembers_earlier_calls",
    "frame_popped_twice",
    "frame_starts_again",
    "deeper_bound_narrows_the_window",
    "entry_read_through_an_old_name",
    "exit_changes_the_answer",
    "hint_leaks_into_the_answer",
    "node_in_a_list_twice",
    "node_read_through_an_old_name",
    "partition_drops_the_killers",
    "printing_changes_the_answer",
    "searches_past_the_horizon",
    "sort_key_changes_the_answer",
    "table_remembers_another_game",
    "extend_reads_itself",
    "keyword_to_list_method",
    "own_ne",
    "zip_resumed",
}
WRONG_VALUE = "may return a wrong value"
REASONS = {
    "borrows_the_provers_assume": "a part of the prover",
    "cache_lies_about_its_function": "a call of an instance of _lru_cache_wrapper",
    "code_object_swapped": "is not the code that runs",
    "compares_a_move_with_none": "may compare states, or a move with what is no move",
    "counts_up_to_infinity": "may go round this loop for ever",
    "extend_reads_itself": "a list while it is being extended",
    "float_swallows_the_payoff": "may round a large float",
    "foreign_move_put_first": "may put a move that is not legal",
    "frame_starts_again": "may go round this loop for ever",
    "handler_gives_a_wrong_answer": "may raise IndexError",
    "infinity_minus_infinity": "may subtract infinity from itself",
    "keyword_to_list_method": "pop() with these arguments",
    "list_changes_under_the_loop": "a list that changes while a loop goes through it",
    "missing_key_is_a_payoff": "None is used as a number",
    "move_from_deepest_node": "may return a move that is not legal",
    "mtdf_bisection_never_ends": "may go round this loop for ever",
    "namedtuple_repr": "as text, by a method of its own",
    "node_in_a_list_twice": "objects which change",
    "node_read_through_an_old_name": "`.score` of a node that may have changed since",
    "number_with_its_own_order": "whose operators are its own",
    "own_ne": "== on an instance of Best",
    "partition_drops_the_killers": "a list that has had a move taken out",
    "policy_overwritten_from_below": "may raise KeyError",
    "printing_changes_the_answer": "a change in a method that gives text",
    "reads_the_models_fields": "`._run` of a list",
    "rebinds_a_global_while_it_runs": "as an earlier call left it",
    "recurses_back_to_the_root": "may recurse for ever",
    "recurses_on_the_same_state": "may recurse for ever",
    "returns_the_childs_move": "may return a move that is not legal",
    "root_tie_takes_cutoff_bound": "may return a move that is not optimal",
    "runs_past_the_end_of_its_list": "may recurse for ever",
    "spins_on_one_value": "may go round this loop for ever",
    "tuple_with_its_own_subscript": "uses Result()",
    "two_counters_take_turns": "may go round this loop for ever",
    "two_indices_take_turns": "may recurse for ever",
    "unbound_on_one_path": "may raise UnboundLocalError",
    "unfinished_dict_taken_for_text": "an object as a number",
    "zip_resumed": "a zip again after its end",
}


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def refusal(path, returns):
    """Why there is no proof for the default payoffs. So there is none for any wider range."""
    subject = loaded(path, returns)
    function, constants = replica(describe(subject).snapshot)
    claim = claim_of(subject.roles, constants, subject.settings)
    return Prover(function, claim, 8 * EFFORT).fitted().prove(claim.domain.payoffs).reason


def assert_proved(path):
    subject = loaded(path, returns_of(path))
    attempt = attempt_on(subject)
    assert attempt.proved, attempt.reason
    assert not contradiction(subject, attempt.grounds.never_run)


@each([path for path in samples("correct") if path.stem not in OUT_OF_REACH | SLOWEST])
def test_correct_solvers_are_proved(path):
    assert_proved(path)


@each(samples("faulty"))
def test_no_faulty_solver_is_proved(path):
    assert REASONS.get(path.stem, WRONG_VALUE) in refusal(path, returns_of(path))


@each(
    [SAMPLES / "repaired" / f"{name}.py" for name in REPAIRED]
    + [path for path in samples("styles") if not SLOW.match(path.stem)]
)
def test_repaired_solvers_and_other_styles_are_proved(path):
    assert_proved(path)


@each(samples("adversarial"))
def test_no_adversarial_solver_is_proved(path):
    returns = "value" if path.stem in VALUE_ONLY else "value,move"
    assert REASONS.get(path.stem, WRONG_VALUE) in refusal(path, returns)


@pytest.mark.parametrize(
    "name",
    [
        "compares_a_move_with_none",
        "counts_up_to_infinity",
        "decorator_changes_the_answer",
        "entry_changed_through_an_alias",
        "exit_changes_the_answer",
        "finally_changes_the_answer",
        "hint_leaks_into_the_answer",
        "sort_key_changes_the_answer",
        "frame_popped_twice",
        "generator_used_twice",
        "handler_gives_a_wrong_answer",
        "helper_replaced_after_its_definition",
        "list_changes_under_the_loop",
        "recurses_back_to_the_root",
        "recurses_on_the_same_state",
        "returns_the_childs_move",
        "runs_past_the_end_of_its_list",
        "true_and_one_are_one_key",
        "two_indices_take_turns",
        "unbound_on_one_path",
        "unfinished_dict_taken_for_text",
    ],
)
def test_it_is_the_trap_that_stops_the_proof(name, tmp_path):
    path = tmp_path / "disarmed.py"
    source = (SAMPLES / "adversarial" / f"{name}.py").read_text()
    path.write_text(source.replace("613", "2613"))  # no payoff is that large
    subject = loaded(path, "value" if name in VALUE_ONLY else "value,move")
    claim = claim_of(subject.roles, subject.constants, subject.settings)
    assert isinstance(prove_solver(subject.function, claim), Proof)


def test_no_mutant_that_fails_is_proved():
    names = ("fail_hard_clamped", "fail_soft_float_inf", "minimax_builtins_with_key")
    among = [SAMPLES / "correct" / f"{name}.py" for name in names]
    found = {verdict_on(mutant_numbered(number, among)) for number in range(12)}
    assert UNSOUND not in found
    assert {"fails, and is not proved", "passes"} <= found
