"""Maps a game as plain data, checking its rules on the way. This runs in a worker process."""

from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple, TypeAlias

from plyproof.core.cases import StopSolver
from plyproof.core.progress import Progress, silent
from plyproof.core.sources import describe_error
from plyproof.core.text import number
from plyproof.games.chance import has_chance
from plyproof.games.naming import line_to, named_moves
from plyproof.games.solving.analysis import Whole, solved_whole
from plyproof.games.solving.hints import HintCheck, has_unknown_hints
from plyproof.games.soundness import (
    BrokenRules,
    Facts,
    check_alike,
    children_of,
    facts_of,
    score_of,
)
from plyproof.harness.isolation.limits import time_limit
from plyproof.spec.explicit import ExplicitGame, Move, Position
from plyproof.spec.game import CHANCE, MAX, Game, Payoff

MAX_POSITIONS = 100_000  # of a game that is mapped whole
_MOVES_A_POSITION = 15  # on average, in a game at that limit
_LATE_POSITIONS = 400  # mapped at the end of one play
_LONGEST_PLAY = 1_000
_PLAYS = 100  # through equal states, where the map keeps only the first of each
_TRIED, _REPLIES = 4, 20  # moves weighed at each turn of a long play, and replies to each
_ARRIVALS = 3  # at one position that are compared

START = "0"
Route: TypeAlias = tuple[str, str] | None  # the position before, and the move from it
Routes: TypeAlias = dict[str, Route]


class Survey(NamedTuple):
    """`game` holds each position whose whole future is known: all, or those from `late` on."""

    game: ExplicitGame
    routes: Routes
    late: list[str] | None


class GameFlaw(NamedTuple):
    """What is wrong with a game's rules, and after which moves."""

    detail: str
    line: tuple[str, ...]


def solve_all(game: ExplicitGame) -> Whole:
    """Also those that no play from the start reaches within the map."""
    positions = {**game.positions, "all": Position(MAX, 0, dict(enumerate(game.positions)))}
    return solved_whole(ExplicitGame(positions, "all", game.probabilities), "all")


class Surveyor:
    """Each state gets `seconds` of processor time. `evaluate` is checked only if `evaluated`."""

    def __init__(
        self, game: Game[Any, Any], seconds: float, evaluated: bool, progress: Progress = silent
    ) -> None:
        self._game, self._seconds, self._progress = game, seconds, progress
        self._evaluated = evaluated and hasattr(game, "evaluate")
        self._names: dict[Any, str] = {}
        self._facts: dict[str, Facts] = {}
        self._arrivals = Counter[str]()
        self._routes: Routes = {}
        self._positions: dict[str, Position] = {}
        self._at: Route = None  # the state whose rules are running

    def survey(self, seed: int, sample: int) -> Survey | GameFlaw:
        try:
            random, late = Random(seed), None
            with time_limit(self._seconds):
                children_of(self._game, self._game.start, facts_of(self._game, self._game.start))
                self._meet(self._game.start, None)
            if self._may_fit() and self._explore(self._game.start, MAX_POSITIONS):
                self._compare_plays(random)
            else:
                late = self._sample(random, sample)
            if has_unknown_hints(self._game) and not has_chance(self._game):
                self._check_hints()
            return Survey(self._map(), self._routes, late)
        except BrokenRules as fault:
            return GameFlaw(f"Here {fault}.", self._line())
        except StopSolver:
            detail = f"Its rules were still running after {self._seconds:g} s (see --timeout)."
            return GameFlaw(detail, self._line())
        except (Exception, SystemExit) as error:
            return GameFlaw(f"Its rules raised {describe_error(error)}.", self._line())

    def _map(self) -> ExplicitGame:
        probabilities = {
            name: tuple(odds[str(move)] for move in position.moves)
            for name, position in self._positions.items()
            if (odds := self._facts[name].probabilities)
        }
        return ExplicitGame(self._positions, START, probabilities)

    def _may_fit(self) -> bool:
        """A quick count without the checks. Rules that fail here are left for those to report."""
        game = self._game
        order, seen, moves_left = [game.start], {game.start}, MAX_POSITIONS * _MOVES_A_POSITION
        with suppress(Exception, SystemExit, StopSolver):
            for state in order:  # the list grows as it is walked
                with time_limit(self._seconds):
                    children = {game.play(state, move) for move in game.moves(state)}
                order += children - seen
                seen |= children
                moves_left -= len(children)
                if len(seen) > MAX_POSITIONS or moves_left < 0:
                    return False
                self._report(len(seen))
        return True

    def _explore(self, root: Any, limit: int) -> bool:
        """Maps all that follows `root`, or nothing if that is over `limit` new positions."""
        found: dict[str, Position] = {}
        pending = {self._names[root]: root}
        order = [name for name in pending if name not in self._positions]
        for name in order:  # the list grows as it is walked
            state, facts, self._at = pending[name], self._facts[name], self._routes[name]
            moves: dict[Move, str] = {}
            if len(facts.moves) > limit:
                return False
            with time_limit(self._seconds * (1 + len(facts.moves) // 100)):
                found[name] = Position(facts.player, self._score(state, facts), moves)
                for move, child in children_of(self._game, state, facts).items():
                    moves[move] = below = self._meet(child, (name, move))
                    if below not in pending and below not in self._positions:
                        pending[below] = child
                        order.append(below)
            if len(order) > limit:
                return False
            self._report()
        self._positions |= found
        return True

    def _meet(self, state: Any, route: Route) -> str:
        self._at = route
        name = self._names.setdefault(state, str(len(self._names)))
        self._routes.setdefault(name, route)
        self._arrivals[name] += 1
        if self._arrivals[name] <= _ARRIVALS:
            facts = facts_of(self._game, state)
            check_alike(facts, self._facts.setdefault(name, facts))
        return name

    def _score(self, state: Any, facts: Facts) -> Payoff:
        if not self._evaluated:
            return facts.payoff or 0
        score = score_of(self._game, "evaluate", state)
        if facts.payoff not in (None, score):
            raise BrokenRules(
                f"the game is over with payoff {number(facts.payoff or 0)}, but evaluate gives "
                f"{number(score)}; at the end the two must agree"
            )
        return score

    def _compare_plays(self, random: Random) -> None:
        """Equal states must stay alike under the same moves, however they were reached."""
        for play in range(_PLAYS):
            state, name, self._at = self._game.start, START, None
            for ply in range(_LONGEST_PLAY // 10):
                with time_limit(self._seconds):
                    check_alike(facts_of(self._game, state), self._facts[name])
                    if not (moves := named_moves(self._game, state)):
                        break
                    move = random.choice(sorted(moves))
                    state = self._game.play(state, moves[move])
                self._routes[f"{play}.{ply}"] = self._at
                name, self._at = self._positions[name].moves[move], (f"{play}.{ply}", move)
            self._report()

    def _check_hints(self) -> None:
        check, solved = HintCheck(self._game), solve_all(self._map())
        for state, name in self._names.items():
            if name in self._positions:
                self._at = self._routes[name]
                with time_limit(self._seconds):
                    check.solved(state, lambda state: solved.value(self._names[state]))
                self._report()

    def _sample(self, random: Random, size: int) -> list[str]:
        """Walks back from the ends of random plays, for as long as the rest is small."""
        late: dict[str, None] = {}  # a set that keeps its order
        for play in range(size):
            if len(late) >= size or (play >= 20 and not late):
                break
            limit = len(self._positions) + _LATE_POSITIONS
            for state in reversed(self._long_play(random)):
                if not self._explore(state, limit - len(self._positions)):
                    break
                player, _, moves = self._positions[self._names[state]]
                if len(moves) > 1 and player != CHANCE:
                    late[self._names[state]] = None
        return list(late)[:size]

    def _long_play(self, random: Random) -> list[Any]:
        """Shuns moves that end the game or let the reply end it: such ends come too early."""
        game, states = self._game, [self._game.start]

        def danger(state: Any) -> int:
            replies = (game.play(state, reply) for reply in islice(game.moves(state), _REPLIES))
            return 2 if game.is_terminal(state) else any(map(game.is_terminal, replies))

        while len(states) < _LONGEST_PLAY and self._facts[self._names[states[-1]]].moves:
            name = self._names[states[-1]]
            self._at = self._routes[name]
            with time_limit(self._seconds):
                moves = named_moves(game, states[-1])
                tried = random.sample(sorted(moves), min(len(moves), _TRIED))
                move = min(tried, key=lambda move: danger(game.play(states[-1], moves[move])))
                states.append(game.play(states[-1], moves[move]))
                self._meet(states[-1], (name, move))
            self._report()
        return states

    def _report(self, counted: int = 0) -> None:
        self._progress(f"mapped {counted or len(self._names):,} positions")

    def _line(self) -> tuple[str, ...]:
        return (*line_to(self._at[0], self._routes), self._at[1]) if self._at else ()
