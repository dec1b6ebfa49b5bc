"""Finds a chess engine's evaluations and keys by what they say of real positions."""

import re
from collections import defaultdict
from collections.abc import Hashable
from itertools import product
from typing import Any, TypeAlias

from plyproof.harness.adapters.binding.host import Host, code_of, names_in, replaced
from plyproof.harness.source.signature import parameters_of

Roles: TypeAlias = dict[str, list[str]]

# The signs of an evaluation with White ahead: by turn, then by the colour that it is asked about.
_VIEWS: dict[tuple[int, ...], str] = {
    (1, 1, 1, 1): "score",
    (-1, -1, -1, -1): "min_score",
    (1, 1, -1, -1): "mover_score",
    (1, -1, 1, -1): "score_for",
}
_SEES_MATE = {"is_checkmate", "outcome", "result"}
_SEES_PLAY = {*_SEES_MATE, "is_game_over", "is_check", "is_stalemate", "legal_moves", "turn", "ply"}
_SEES_PIECES = {
    "pieces",
    "pieces_mask",
    "piece_map",
    "piece_at",
    "occupied",
    "occupied_co",
    "queens",
}
_DEPTH_LIMIT = re.compile(
    r"_?(max|search|ai|default|engine)?_?(search_)?depth(_limit)?", re.IGNORECASE
)
_NO_SCORE_IS_AS_BIG = 2**24


def find_roles(host: Host, instance: object) -> Roles:
    """The paths, from the solver, of its boards and of the functions that read the pieces."""
    import chess

    defaults = {name: p.default for name, p in parameters_of(host.function).items()}
    reached = {name: each for name, each in defaults.items() if code_of(each)} | host.calls(
        instance
    )
    roles = defaultdict[str, list[str]](list)
    limits = (path for path in reached if type(reached[path]) is int)
    roles["depth"] = [path for path in limits if _DEPTH_LIMIT.fullmatch(path.rpartition(".")[2])]
    roles["board"] = [path for path in reached if isinstance(reached[path], chess.Board)]
    boards = [place for path in roles["board"] for place in host.places(path, instance)]
    for path, function in reached.items():
        if not code_of(function):
            continue
        below = host.calls(getattr(function, "__self__", None), function, path.rpartition(".")[0])
        used = {name for each in (function, *below.values()) for name in names_in(each)}
        if _searches(used, [function, *below.values()]) or used & {"input", "open", "open_reader"}:
            continue
        try:
            answers = _answers(function, boards)
        except Exception:
            continue  # not a function of a position
        if view := _view(answers):
            roles[view].append(path)
            roles["mate"] += [path] * bool(used & _SEES_MATE)
        elif len(_required(function)) > 1:
            continue  # its answer may depend on more than the position
        elif _are_keys(answers):
            roles["hash" if isinstance(answers[0], int) else "key"].append(path)
        elif _is_phase(answers) and used & _SEES_PIECES and not used & _SEES_PLAY:
            roles["constant"].append(f"{path}={answers[0]}")
    return roles


def for_either_side(white: Roles, black: Roles) -> Roles:
    """An engine that is made for one side may evaluate from that side's view."""
    own = [path for path in white.get("score", []) if path in black.get("min_score", [])]
    others = [path for path in white.get("score", []) if path not in own]
    return white | {"score": others, "root_score": own}


def _searches(used: set[str], functions: list[Any]) -> bool:
    """An evaluation makes no move, unless it passes once to count the other side's."""
    recurs = any(getattr(each, "__name__", "") in names_in(each) for each in functions)
    return any(name.startswith("push") for name in used) and (recurs or "null" not in used)


def _required(function: Any) -> list[str]:
    return [p.name for p in parameters_of(function).values() if p.default is p.empty]


def _answers(function: Any, variables: list[tuple[object, str]]) -> list[Any]:
    """What it says with White a queen up, then Black: for each turn, and for each colour."""
    import chess

    required = _required(function)
    if not (required or variables):
        raise TypeError("it takes no board")
    answers = []
    for file, (turn, colour) in enumerate(product(chess.COLORS, repeat=2)):
        for queen in (chess.D8, chess.D1):
            board = chess.Board()
            board.turn = turn
            # Other pawns go each time, since a cache may be keyed by the pieces alone.
            for square in (queen, chess.A2 + file, chess.A7 + file):
                board.remove_piece_at(square)
            arguments: list[Any] = [colour] * len(required)
            others = [place for place, name in enumerate(required) if "colo" not in name]
            if others:
                arguments[others[0]] = board
            with replaced((*variable, board) for variable in variables):
                answers.append(function(*arguments))
    return answers


def _view(answers: list[Any]) -> str | None:
    try:
        leads = [white - black for white, black in zip(answers[::2], answers[1::2], strict=True)]
        if max(map(abs, answers)) >= _NO_SCORE_IS_AS_BIG:
            return None
        return _VIEWS.get(tuple(int(lead > 0) - int(lead < 0) for lead in leads))
    except (TypeError, ValueError):
        return None


def _are_keys(answers: list[Any]) -> bool:
    if isinstance(answers[0], int) and max(map(abs, answers)) < _NO_SCORE_IS_AS_BIG:
        return False
    could_be = all(isinstance(answer, int | str | bytes | tuple | frozenset) for answer in answers)
    return could_be and len(set(map(repr, answers))) == len(answers)


def _is_phase(answers: list[Hashable]) -> bool:
    """Such as `is_endgame`: all the same to it who is ahead."""
    return all(isinstance(answer, int | float) and answer == answers[0] for answer in answers)
