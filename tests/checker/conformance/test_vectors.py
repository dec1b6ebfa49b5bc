import inspect
import json
import runpy
from fractions import Fraction
from math import inf

import pytest

import plyproof
from plyproof.core.cases import Answer, Case, StopSolver
from plyproof.core.errors import UsageError
from plyproof.core.judge import judge
from plyproof.core.settings import settings_from
from plyproof.games.formats.game_json import game_from_json
from plyproof.harness.isolation.limits import time_limit
from plyproof.harness.shown.watched import WatchedGame
from tests.support import run_plyproof, samples


def ends(pair):
    return tuple(
        sign * inf if end is None else Fraction(end)
        for sign, end in zip((-1, 1), pair, strict=True)
    )


def read(vectors):
    records = list(map(json.loads, vectors.lines))
    for record in records:
        record["game"] = game_from_json(record["game"])
    return records


def accepts(accept, value, move):
    low, high = ends(accept.get("value") or accept["sign"])
    score = value if "value" in accept else (value > 0) - (value < 0)
    return low <= score <= high and (move is ... or move in (accept["moves"] or [move]))


def fails(solve, record):
    given = {"depth": record["depth"]} if record["depth"] else {}
    if record["window"]:
        given["alpha"], given["beta"] = map(float, ends(record["window"]))
    game = WatchedGame(record["game"], "", max_calls=300_000, record=False)
    try:
        with time_limit(2):
            reply = solve(game, game.start, **given)
        return not accepts(record["accept"], *(reply if isinstance(reply, tuple) else (reply, ...)))
    except (Exception, StopSolver):
        return True


@pytest.fixture(scope="module")
def default():
    vectors = plyproof.vectors()
    assert len(str(vectors)) < 8_000_000
    return read(vectors)


@pytest.mark.no_cover
def test_the_default_set_tells_faulty_samples_from_correct_ones(default):
    accused = []
    for path in (*samples("faulty"), *samples("correct")):
        solve = runpy.run_path(str(path))["solve"]
        names = inspect.signature(solve).parameters
        kind = ("depth" in names, "alpha" in names)
        own = [r for r in default if (bool(r["depth"]), bool(r["window"])) == kind]
        if any(fails(solve, record) for record in own):
            accused.append(path)
    assert accused == samples("faulty")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"window": "fishburn", "view": "mover", "numbers": "fractions"},
        {"window": "clamped", "numbers": "floats", "turns": "any", "plies_per_depth": 2},
        {"distance": "quick-wins", "view": "root"},
        {"keep": "games"},
    ],
)
def test_the_accepted_answers_are_exactly_the_judges(options):
    settings = settings_from(options)
    for record in read(plyproof.vectors(games=70, max_plies=6, max_moves=3, **options)):
        game, accept = record["game"], record["accept"]
        view = 1 if settings.view == "max" else game.to_move(game.start)
        window = record["window"] and tuple(sorted(view * end for end in ends(record["window"])))
        case = Case(game, record["depth"], window)
        edges = [end for end in ends(accept.get("value") or accept["sign"]) if abs(end) < inf]
        for value in {edge + step for edge in (0, *edges) for step in (-1, 0, Fraction(1, 64), 1)}:
            for move in game.moves(game.start):
                right = not judge(case, Answer(view * value, move, form="value,move"), settings)
                assert accepts(accept, value, move) == right


def test_names_differ_between_games_unless_tables_are_kept():
    def starts(**options):
        return [record["game"].start for record in read(plyproof.vectors(games=20, **options))]

    assert len(set(starts())) == 20
    assert (len(starts(keep="games")), len(set(starts(keep="games")))) == (40, 20)


@pytest.mark.parametrize(("takes", "kind"), [((), (False, False)), (["depth"], (True, False))])
def test_takes_selects_one_kind(takes, kind):
    records = read(plyproof.vectors(games=20, takes=takes))
    assert {(bool(r["depth"]), bool(r["window"])) for r in records} == {kind}


def test_the_command_writes_the_same_lines_to_a_file_and_to_standard_output(tmp_path):
    words = ["vectors", "--games", 30, "--seed", 4, "--win-draw-loss"]
    assert run_plyproof(*words, "-o", tmp_path / "v.jsonl").stdout == ""
    text = str(plyproof.vectors(games=30, seed=4, win_draw_loss=True))
    assert run_plyproof(*words).stdout == (tmp_path / "v.jsonl").read_text() == text
    assert text != str(plyproof.vectors(games=30, win_draw_loss=True))
    records = list(map(json.loads, text.splitlines()))
    assert [(r["format"], r["id"]) for r in records] == [
        ("plyproof-vectors/1", n + 1) for n in range(30)
    ]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"games": 0}, "games"),
        ({"games": 10**9}, "at most"),
        ({"must_prune": True}, "no option `must_prune`"),
        ({"games": 1, "output": "."}, "cannot write"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(UsageError, match=words):
        plyproof.vectors(**options)
