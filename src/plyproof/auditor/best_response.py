"""The best response to an engine: with its answers as the oracle, one side's moves are fixed."""

from dataclasses import replace

from plyproof.auditor.answers import EngineAnswers
from plyproof.auditor.game.solved import SolvedSurvey
from plyproof.auditor.game.survey import START, Routes
from plyproof.auditor.result import SideResult
from plyproof.games.naming import line_to
from plyproof.games.solving.analysis import best_play, solved_whole
from plyproof.spec.explicit import ExplicitGame, Position

MAX_QUESTIONS = 20_000


def best_response(solved: SolvedSurvey, asked: EngineAnswers, player: int) -> SideResult:
    """Tries every reply to the engine when it plays `player` from the start."""
    value = solved.label(START).value
    routes: Routes = {START: None}
    forced: dict[str, Position] = {}
    layer, questions = [START], 0
    while layer:
        turns = [name for name in layer if _has_turn(solved.positions[name], player)]
        if (questions := questions + len(turns)) > MAX_QUESTIONS:
            return SideResult(player=player, value=value, outcome="unknown")
        asked.ask(turns)
        for name in turns:
            if name not in asked.replies:
                return SideResult(player=player, value=value, outcome="unknown")
            position, answer = solved.positions[name], asked.answer(name)
            if answer is None or answer.move is None or answer.move not in position.moves:
                line = line_to(name, routes)
                return SideResult(player=player, value=value, outcome="forfeits", line=line)
            forced[name] = position._replace(moves={answer.move: position.moves[answer.move]})
        above, layer = layer, []
        for name in above:
            for move, child in forced.setdefault(name, solved.positions[name]).moves.items():
                if child not in routes:
                    routes[child] = name, str(move)
                    layer.append(child)
    return _best_line(solved, replace(solved.game, positions=forced), player)


def _has_turn(position: Position, player: int) -> bool:
    return position.player == player and bool(position.moves)


def _best_line(solved: SolvedSurvey, forced: ExplicitGame, player: int) -> SideResult:
    analysis, value = solved_whole(forced, START), solved.label(START).value
    secures, (line, repeats) = analysis.value(START), best_play(forced, analysis)
    slack = solved.tolerance * solved.label(START).plies  # each move may use up the tolerance
    return SideResult(
        player=player,
        value=value,
        expected=bool(forced.probabilities),
        outcome="holds"
        if secures == value or abs(secures - value) <= slack
        else "circles"
        if repeats
        else "beaten",
        secures=secures,
        line=tuple(map(str, line)),
    )
