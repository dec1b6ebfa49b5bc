"""The agents of Berkeley's CS188 Pacman project: `Agent(depth=...).getAction(gameState)`."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any, Self, TypeAlias

from plyproof.core.cases import StopSolver
from plyproof.core.settings import Settings
from plyproof.core.sources import solver_line
from plyproof.harness.adapters import PRESET_EFFORT, Adapter
from plyproof.harness.adapters.binding.board import StandInBoard
from plyproof.harness.adapters.binding.chance import bound_with_chance
from plyproof.harness.adapters.binding.names import merge_roles
from plyproof.harness.adapters.binding.rules import child, payoff
from plyproof.harness.adapters.binding.solver import BoundSolver, host_of
from plyproof.spec.game import CHANCE, MAX, Game, Payoff

ROLES = {
    "solver": "getAction, get_action",
    "score": "board.getScore(), board.get_score(), self.evaluationFunction, "
    "self.evaluation_function, betterEvaluationFunction",
    "copy": "board.deepCopy()",
    "depth": "self.depth",
}
DOMAIN = {
    "returns": "move",
    "starts": "max",
    "plies_per_depth": 2,
    "chance_depth": "ply",
    "max_depth": 4,
    "numbers": "floats",  # as `getScore` gives them
    "prune_ties": False,  # the course forbids it
}

_State: TypeAlias = tuple[Hashable, int | None]  # and, between two ghosts, the first one's choice


class Ghosts:
    """A game where Min is one ghost, or two: one picks a half of Min's moves, one the move.

    Where they move by chance, the halves are equal or there is only one, so each move is as likely.
    """

    def __init__(self, game: Game[Any, Any], ghosts: int) -> None:
        self._game, self.ghosts = game, ghosts

    def agent(self, state: _State) -> int:
        return 0 if self.to_move(state) == MAX else 1 if state[1] is None else 2

    def is_terminal(self, state: _State) -> bool:
        return self._game.is_terminal(state[0])

    def to_move(self, state: _State) -> int:
        return self._game.to_move(state[0])

    def moves(self, state: _State) -> Sequence[Any]:
        moves = self._game.moves(state[0])
        if self.ghosts == 1 or self.to_move(state) == MAX:
            return moves
        is_uneven = len(moves) % 2 and self.to_move(state) == CHANCE
        middle = len(moves) if is_uneven else (len(moves) + 1) // 2
        halves = [half for half in (moves[:middle], moves[middle:]) if half]
        return range(len(halves)) if state[1] is None else halves[state[1]]

    def play(self, state: _State, move: Any) -> _State:
        if self.ghosts == 2 and self.to_move(state) != MAX and state[1] is None:
            return state[0], move
        return self._game.play(state[0], move), None

    def payoff(self, state: _State) -> Payoff:
        return self._game.payoff(state[0])

    def evaluate(self, state: _State) -> Payoff:
        return self._game.evaluate(state[0])


class StandInAction(str):
    """What an agent could do, asked when it is not that agent's turn."""

    agent: int


class StandInGameState(StandInBoard):
    @classmethod
    def _open(cls, game: Any, state: Hashable, depth: int | None) -> Self:
        """Odd depths get two ghosts, and even depths one: each shows faults of its own."""
        ghosts: Any = Ghosts(game, 1 + (depth or 0) % 2)
        return super()._open(ghosts, (state, None), depth)

    @property
    def _ghosts(self) -> Any:
        return self._search.game

    def getNumAgents(self) -> int:
        return int(self._ghosts.ghosts) + 1

    def isWin(self) -> bool:
        return payoff(self) > 0

    def isLose(self) -> bool:
        return self._over and not self.isWin()

    def getLegalActions(self, agentIndex: int = 0) -> list[Any]:
        if self._over or agentIndex == self._ghosts.agent(self._line[-1]):
            return self._moves()
        if agentIndex >= self.getNumAgents():
            detail = f"It asked for the actions of agent {agentIndex} of {self.getNumAgents()}."
            raise StopSolver("illegal-move", detail)
        action = StandInAction(f"stand-in-action-of-agent-{agentIndex}")
        action.agent = agentIndex % self.getNumAgents()
        return [action]

    def getLegalPacmanActions(self) -> list[Any]:
        return self.getLegalActions(0)

    def generateSuccessor(self, agentIndex: int, action: Any) -> StandInBoard:
        agent = self._ghosts.agent(self._line[-1])
        if isinstance(action, StandInAction) and action.agent == agentIndex == agent:
            self._refuse("plays an action that it got before that agent's turn")
        if isinstance(action, StandInAction) and action.agent != agentIndex:
            detail = f"It moved agent {agentIndex} by the legal actions of agent {action.agent}"
            raise StopSolver("illegal-move", f"{detail}{solver_line()}.")
        if agentIndex != agent:
            detail = (
                f"It moved agent {agentIndex} of {self.getNumAgents()} on agent {agent}'s turn."
            )
            raise StopSolver("illegal-move", detail)
        return child(self, action)

    def generatePacmanSuccessor(self, action: Any) -> StandInBoard:
        return self.generateSuccessor(0, action)

    # The course has renamed these over the years.
    getNextState = generateChild = generate_successor = generateSuccessor
    get_legal_actions = getLegalActions
    getPacmanNextState = generatePacmanSuccessor
    get_num_agents, is_win, is_lose = getNumAgents, isWin, isLose


def wrap(target: Any, settings: Settings) -> BoundSolver:
    name = getattr(host_of(target, merge_roles(ROLES, settings.roles)).kind, "__name__", "")
    if "expect" in name.lower() or settings.chance != "none":
        return bound_with_chance(target, settings, ROLES, StandInGameState, "opponent")
    return BoundSolver(target, settings, ROLES, StandInGameState)


ADAPTER = Adapter(
    wrap,
    DOMAIN | PRESET_EFFORT | {"games": 1_500},
    modules=Path(__file__).parent / "course",
    chances=dict.fromkeys(("any", "uniform", "opponent"), "opponent"),
)
