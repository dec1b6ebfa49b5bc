"""Where every translation starts: any question of the domain, and the contract on its answer.

PYTEST_DONT_REWRITE: the code that runs must be this source.
"""

from math import inf
from typing import Any

from plyproof.proofs.library.players import (
    GAME,
    HINTED_GAME,
    ForgetfulTable,
    matrix,
    oracle,
    strategy,
    worth,
)
from plyproof.proofs.library.primitives import (
    arbitrary,
    arbitrary_depth,
    arbitrary_edge,
    arbitrary_state,
    ask,
    assume,
    claimed,
    extreme,
    ghost,
    is_a,
    may_start,
    reach_end,
    require_value,
    takes,
    watch_sign,
)
from plyproof.proofs.library.sequences import List, Sequence
from plyproof.spec.contracts import clamped, fishburn, keeps_value, knuth_moore, owes_move, wins
from plyproof.spec.game import MAX, MIN


def judge(solver: Any, positional: Any, named: Any) -> None:
    side = MAX if arbitrary("bool") else MIN
    assume(may_start(side))
    state = arbitrary_state(side)
    if not claimed("terminal_start"):
        assume(not ghost("terminal", state))
    depth = arbitrary_depth() if takes("depth") else None
    if claimed("witnesses"):
        assume(ghost("horizon", state) == depth)
    alpha, beta = -inf, inf
    if takes("alpha") and claimed("window") != "full":
        alpha, beta = arbitrary_edge("alpha"), arbitrary_edge("beta")
        assume(alpha < beta)
    sign = side if claimed("view") == "mover" else MAX
    answer = ask(
        solver,
        positional,
        named,
        game=GAME,
        state=state,
        depth=depth,
        alpha=alpha if sign == MAX else -beta,
        beta=beta if sign == MAX else -alpha,
        side=side,
        max_to_move=side == MAX,
        min_to_move=side == MIN,
        table={},
        oracle=oracle,
        strategy=strategy,
        hinted_game=HINTED_GAME,
        forgetful_table=ForgetfulTable(),
        matrix=matrix() if takes("matrix") else None,
    )
    reach_end()
    returns = claimed("returns")
    if returns == "value":
        _judge_value(answer, sign, state, depth, alpha, beta)
    elif returns == "move":
        _judge_move(answer, side, state, depth, alpha, beta)
    elif returns == "wins":
        _judge_win(answer, sign, state, depth)
    elif returns != "nothing":
        has_items = is_a(answer, "tuple") or is_a(answer, List) or is_a(answer, Sequence)
        is_pair = has_items and len(answer) == 2
        assert is_pair, "may return something that is not a pair"
        first = 0 if returns == "value,move" else 1
        _judge_value(answer[first], sign, state, depth, alpha, beta)
        _judge_move(answer[1 - first], side, state, depth, alpha, beta)


def _judge_value(result: Any, sign: int, state: Any, depth: Any, alpha: Any, beta: Any) -> None:
    assert is_a(result, "number"), "may return a value that is not a number"
    window = claimed("window")
    meets = fishburn if window == "fishburn" else clamped if window == "clamped" else knuth_moore
    if claimed("witnesses"):
        require_value(_meets_a_witness(meets, sign * result, state, depth, alpha, beta))
    else:
        require_value(meets(sign * result, ghost("value", state, depth), alpha, beta))


def _meets_a_witness(meets: Any, result: Any, state: Any, depth: int, *window: Any) -> Any:
    least, most = ghost("least", state, depth), ghost("most", state, depth)
    if least <= result <= most and ghost("offers", state, depth, result):
        least = result if meets(result, result, *window) else least
    return meets(result, least, *window) or meets(result, most, *window)


def _judge_win(answer: Any, player: int, state: Any, depth: Any) -> None:
    watch_sign()
    assert is_a(answer, "truth"), "may return something other than True or False"
    can_win = wins(player, ghost("value", state, depth))
    assert can_win if answer else not can_win, "may give the wrong answer"


def _judge_move(move: Any, side: int, state: Any, depth: Any, alpha: Any, beta: Any) -> None:
    """Among witnesses, the move's best one is held against the position's worst."""
    worst = ("least" if side == MAX else "most") if claimed("witnesses") else "value"
    value = ghost(worst, state, depth)
    owed = not ghost("terminal", state) and owes_move(side, value, alpha, beta)
    if owed:
        assert is_a(move, "move"), "may leave out the move"
        assert ghost("legal", state, move), "may return a move that is not legal"
        if claimed("witnesses"):
            hope = ghost("most" if side == MAX else "least", GAME.play(state, move), depth - 1)
            value = extreme(hope, value, side == MAX)
        else:
            hope = worth(state, move, depth)
        assert keeps_value(hope, value, alpha, beta), "may return a move that is not optimal"
