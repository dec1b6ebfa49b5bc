"""Style: an abstract base class, private names and logging."""
from abc import ABC, abstractmethod
import logging
import math
logger = logging.getLogger(__name__)

class Agent(ABC):
    name = "agent"
    def __init__(self, game):
        self._game = game
    @abstractmethod
    def choose(self, state): ...
    def __repr__(self):
        return f"{type(self).__name__}({self.name!r})"

class AlphaBetaAgent(Agent):
    def __init__(self, game, depth):
        super().__init__(game)
        self.__depth = depth
        self.stats = {"nodes": 0, "prunes": 0}

    def choose(self, state):
        alpha, best_move = -math.inf, None
        for move in self._game.moves(state):
            score = -self.__search(self._game.play(state, move), self.__depth - 1, -math.inf, -alpha)
            logger.debug("%r: move %s scores %s", self, move, score)
            if best_move is None or score > alpha:
                alpha, best_move = score, move
        logger.info("%s searched %s", self.__class__.__name__, self.stats)
        return best_move

    def __search(self, state, depth, alpha, beta):
        self.stats["nodes"] += 1
        if depth == 0 or self._game.is_terminal(state):
            return self._game.to_move(state) * self._game.evaluate(state)
        for move in self._game.moves(state):
            score = -self.__search(self._game.play(state, move), depth - 1, -beta, -alpha)
            if score >= beta:
                self.stats["prunes"] += 1
                return beta
            alpha = max(alpha, score)
        return alpha

def solve(game, state, depth):
    if depth < 1:
        raise ValueError(f"depth must be positive, got {depth}")
    return AlphaBetaAgent(game, depth).choose(state)
