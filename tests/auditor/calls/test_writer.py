"""The decorator, on the sample solvers and on the example engine."""

import re
from fractions import Fraction
from itertools import islice
from math import inf

import pytest

import plyproof
from plyproof.core.settings import Settings
from plyproof.games.generated.stream import larger
from plyproof.games.tictactoe import TicTacToe
from plyproof.harness.worker.subject import Subject
from tests.support import ROOT, SAMPLES, samples

pytestmark = pytest.mark.each_python

SKETCHES = list(islice((s for s in larger(Settings()) if s.unfolded_size() < 300), 40))
GAMMA = {"alpha": lambda gamma: gamma - 1, "beta": lambda gamma: gamma}
# sample: (its search functions, the fields that are not the usual ones)
SEARCHES = {
    "aspiration_with_research": ("_search", {}),
    "fail_hard_clamped": ("solve|_max_value|_min_value", {"view": "max"}),
    "fail_soft_float_inf": ("solve", {"view": "max"}),
    "iterative_deepening_with_table": ("search", {}),
    "minimax_builtins_with_key": ("solve", {"view": "max"}),
    "minimax_functools_cache": ("value", {"view": "max", "depth": lambda left: left}),
    "mtdf_move_from_last_pass_is_sound": ("test", GAMMA),
    "mtdf_with_memory": ("probe", {"alpha": lambda beta: beta - 1}),
    "pvs_null_window": ("_pvs", {}),
    "reversed_move_order": ("_value", {"view": "max"}),
    "tt_bound_flags": ("search", {}),
}


def traces(sample, functions, fields, path):
    """The result of tracing each sketch, with the decorator put on the sample's searches."""
    source = re.sub(
        rf"^( *)((@cache\s+)?def ({functions})\()", r"\1@log\n\1\2", sample.read_text(), flags=re.M
    )
    for sketch in SKETCHES:
        game = sketch.game()
        on_nodes = {
            "key": lambda node: node,
            "side": lambda node, game=game: game.to_move(node),
            "moves": lambda node, game=game: set(game.positions[node].moves.values()),
        }
        options = {"view": "mover", **(on_nodes if "node" in source else {}), **fields}
        module = {"log": plyproof.traced(path, **options)}
        exec(source, module)
        Subject(module["solve"], Settings()).call(game, game.start, sketch.depth, sketch.window)
        yield plyproof.trace(path)


@pytest.mark.parametrize("sample", samples("correct"), ids=lambda path: path.stem)
def test_a_correct_sample_raises_no_alarm(sample, tmp_path):
    if sample.stem == "explicit_stack":
        results = [trace_by_printing(sample, sketch.game(), tmp_path) for sketch in SKETCHES]
    else:
        results = list(traces(sample, *SEARCHES[sample.stem], tmp_path / "log"))
    assert [str(result) for result in results if not result or result.assumed] == []
    assert sum(result.calls for result in results) > 200


def trace_by_printing(sample, game, folder):
    """A search without recursion has no function to decorate."""
    lines = ['{"format": "plyproof-trace/1", "view": "mover"}']

    def enter(node, alpha, beta):
        window = f'"alpha": {alpha}, "beta": {beta}'.replace("inf", "1e999")
        moves = len(set(game.positions[node].moves.values()))
        lines.append(f'{{"enter": "{node}", {window}, "moves": {moves}}}')

    source = sample.read_text().replace("self.node,", "enter(node, alpha, beta); self.node,")
    module = {"enter": enter, "leave": lambda top: lines.append(f'{{"exit": {top.best}}}')}
    exec(source.replace("stack.pop()", "leave(stack.pop())"), module)
    module["solve"](game, game.start)
    (folder / "log").write_text("\n".join(lines))
    return plyproof.trace(folder / "log")


@pytest.mark.parametrize("name", ["tt_bounds_stored_as_exact", "tt_flags_swapped"])
def test_a_faulty_table_is_traced_to_its_earlier_search(name, tmp_path):
    results = traces(SAMPLES / "faulty" / f"{name}.py", "search", {}, tmp_path / "log")
    assert next(result for result in results if not result).first.leaned_on


def run_engine(fen, depth, change=("", "")):
    source = (ROOT / "examples" / "trace" / "chess_engine.py").read_text()
    assert change[0] in source
    module = {"__name__": "engine"}
    exec(source.replace(*change), module)
    score, _ = module["Engine"]().think(module["chess"].Board(fen), depth)
    return score, plyproof.trace("search.jsonl")


MATING = "7k/8/5K2/8/8/8/8/R7 w - - 0 1"
CAPTURING = "6k1/5pp1/8/3n4/4P3/8/6P1/3R2K1 w - - 0 1"
TRANSPOSING = "8/8/1p6/k1n5/3P4/8/8/2B1K3 w - - 0 1"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("scratch")
def test_the_chess_engine_raises_no_alarm():
    score, mating = run_engine(MATING, 5)
    assert score == 30_000 - 3
    assert mating, str(mating)
    _, capturing = run_engine(CAPTURING, 4)
    assert capturing, str(capturing)
    assert {"null move", "futility"} <= {*mating.assumed, *capturing.assumed}


@pytest.mark.usefixtures("scratch")
@pytest.mark.parametrize(
    "change",
    [("flag == EXACT or", "True or"), ("stored_depth >= depth", "stored_depth >= 0")],
    ids=["bounds", "depths"],
)
def test_a_fault_in_the_chess_engines_table_is_found(change):
    assert run_engine(TRANSPOSING, 5, change)[1].first.leaned_on


def test_any_states_and_scores_are_logged_and_an_exception_aborts(tmp_path):
    game, visits = TicTacToe(), iter(range(300))

    @plyproof.traced(tmp_path / "log", view="mover")
    def search(game, state, alpha=-inf, beta=inf):
        next(visits)
        if game.is_terminal(state):
            payoff = game.to_move(state) * game.payoff(state)
            return payoff * inf if payoff else Fraction(1, 3) * game.to_move(state)
        for move in game.moves(state):
            alpha = max(alpha, -search(game, game.play(state, move), beta=-alpha, alpha=-beta))
            if alpha >= beta:
                break
        return alpha

    with pytest.raises(StopIteration):
        search(game, game.start)
    result = plyproof.trace(tmp_path / "log")
    assert result, str(result)
    assert "aborted" in result.notes[0]


def test_keys_that_print_alike_stay_apart(tmp_path):
    class Key:
        def __repr__(self):
            return "key"

    @plyproof.traced(tmp_path / "log", view="mover", moves=lambda: 2)
    def search(state, depth):
        return max(-search(Key(), depth - 1), -search([depth], depth - 1)) if depth else 1

    search(Key(), 2)
    assert plyproof.trace(tmp_path / "log")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"view": "white"}, "bad option.*view"),
        ({"kye": id}, "bad option `kye`"),
        ({}, "key=lambda board:"),
        ({"key": lambda position: 0}, "key=lambda board:"),
        ({"key": lambda board: board, "view": "max"}, "give `side`"),
        ({"key": lambda board: board}, "returned 'e4': give `value`"),
        ({"key": lambda board: board, "file": "absent/log"}, "cannot write"),
    ],
)
@pytest.mark.usefixtures("scratch")
def test_bad_usage_says_what_to_give(options, message):
    with pytest.raises(plyproof.UsageError, match=message):
        plyproof.traced(**{"file": "log", "view": "mover"} | options)(lambda board: "e4")("start")
