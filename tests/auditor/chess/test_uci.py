import shlex
import shutil
import sys

import pytest

from plyproof import UsageError, audit

chess = pytest.importorskip("chess")
STOCKFISH = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
LADDER = "7k/8/R7/1R6/8/8/8/K7 w - - 0 1"
ENGINE = """
import sys
for line in sys.stdin:
    if line.startswith("go"):
        {}
    print({{"uci": "uciok", "isready": "readyok"}}.get(line.strip(), ""), flush=True)
"""


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        (BACK_RANK, 1),
        (LADDER, 2),
        (LADDER.replace("0 1", "97 90"), 2),
        (LADDER.replace("0 1", "98 90"), None),
        (BACK_RANK.replace("0 1", "99 90"), 1),
        ("7k/8/8/8/8/8/8/KQ6 w - - 0 1", None),
        ("k7/2K5/1P6/8/8/8/8/8 b - - 0 1", None),
    ],
)
def test_mates_are_solved(fen, moves):
    from plyproof.auditor.chess.mates import quickest_mate

    mate = quickest_mate(chess.Board(fen), 2)
    assert (mate and mate.moves) == moves


@pytest.mark.skipif(not STOCKFISH, reason="needs Stockfish")
def test_stockfish_passes_though_it_misses_mates_at_a_small_depth():
    result = audit("chess", uci=STOCKFISH, sample=6, depth=1, distance="quick-wins")
    assert (result.exit_status, result.positions) == (0, 6)
    assert "found it under `go mate`" in str(result)


def mock(folder, reply):
    (path := folder / "engine.py").write_text(ENGINE.format(reply))
    return shlex.join([sys.executable, "-S", str(path)])


@pytest.mark.parametrize(
    ("reply", "violation"),
    [
        ("print('bestmove a1a8')", None),
        ("print('bestmove a1a8' if 'mate 1' in line else 'bestmove e1e2')", None),
        ("print('bestmove e1e2')", "suboptimal-move"),
        ("print('bestmove a1h8')", "illegal-move"),
        ("print('bestmove (none)')", "missing-move"),
        ("sys.exit()", "crash"),
        ("pass", "hang"),
    ],
)
def test_each_fault_of_an_engine(tmp_path, reply, violation):
    timeout = 0.5 if violation == "hang" else 5
    result = audit(f"chess:{BACK_RANK}", uci=mock(tmp_path, reply), timeout=timeout)
    assert (result.fault and result.fault.violation) == violation
    assert (f"At {BACK_RANK}" in str(result)) == bool(violation)


@pytest.mark.parametrize(
    ("info", "status", "words"),
    [
        ("score mate 2", 0, ""),
        ("multipv 1 score mate 2\ninfo multipv 2 score mate -2", 0, ""),
        ("score mate -3 lowerbound", 0, ""),
        ("string score mate -1\ndebug: done", 0, ""),
        ("score mate 3", 0, "slower mate"),
        ("score cp -500", 0, "scores itself behind"),
        ("score mate 1", 1, "no sooner"),
        ("score mate 0", 1, "scores mate 0"),
        ("score mate -1", 1, "scores mate -1"),
        ("score cp -30000", 1, "scores cp -30000"),
    ],
)
def test_only_a_provably_false_score_is_a_fault(tmp_path, info, status, words):
    reply = "print({!r})".format(f"info {info}\nbestmove b5b7")
    result = audit(f"chess:{LADDER}", uci=mock(tmp_path, reply))
    assert result.exit_status == status
    assert words in str(result)


def test_a_mate_too_long_to_check_is_no_accusation(tmp_path):
    command = mock(tmp_path, "print('info score mate 9'); print('bestmove e1e2')")
    assert audit(f"chess:{BACK_RANK}", uci=command).exit_status == 3


@pytest.mark.parametrize(("score", "status"), [("cp 900", 0), ("mate 2", 1)])
def test_a_mate_that_the_fifty_move_rule_spoils_is_not_owed(tmp_path, score, status):
    command = mock(tmp_path, f"print('info score {score}'); print('bestmove a1a2')")
    assert audit(f"chess:{LADDER.replace('0 1', '99 90')}", uci=command).exit_status == status


def test_epd_is_read_as_text_and_from_a_file(tmp_path):
    command = mock(tmp_path, "print('bestmove a1a8')")
    epd = BACK_RANK.replace("0 1", 'bm Ra8#; id "back rank";')
    assert audit(f"chess:{epd}", uci=command)
    (file := tmp_path / "mates.epd").write_text(f"# mine\n{epd}\n\n{BACK_RANK}; dm 1;\n{epd} dm 9;")
    result = audit(file, uci=command)
    assert (result.exit_status, result.positions) == (0, 2)
    assert "Left out: 1 position" in str(result)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("chess:nonsense", "cannot be read"),
        ("chess:8/8/8/8/8/8/8/8 w - - 0 1", "not a legal position"),
        ("chess:k7/8/8/8/8/8/8/K7 w - - 0 1", "no mate"),
        ("chess", "could not start"),
    ],
)
def test_bad_usage(tmp_path, game, cause):
    with pytest.raises(UsageError, match=cause):
        audit(game, uci=str(tmp_path / "absent"))
