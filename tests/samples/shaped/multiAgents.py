"""Agents in the shape of Berkeley's CS188 project."""

from math import inf


def scoreEvaluationFunction(currentGameState):
    return currentGameState.getScore()


class MultiAgentSearchAgent:
    def __init__(self, evalFn="scoreEvaluationFunction", depth="2"):
        self.index = 0
        self.evaluationFunction = globals()[evalFn]
        self.depth = int(depth)


class AlphaBetaAgent(MultiAgentSearchAgent):
    def getAction(self, gameState):
        return self.search(gameState, 0, 0, -inf, inf)[1]

    def search(self, state, agent, rounds, alpha, beta):
        if agent == state.getNumAgents():
            agent, rounds = 0, rounds + 1
        if state.isWin() or state.isLose() or rounds == self.depth:
            return self.evaluationFunction(state), None
        best, choice = (inf if agent else -inf), None
        for action in state.getLegalActions(agent):
            after = state.generateSuccessor(agent, action)
            score, _ = self.search(after, agent + 1, rounds, alpha, beta)
            if score < best if agent else score > best:
                best, choice = score, action
            if agent:
                beta = min(beta, best)
            else:
                alpha = max(alpha, best)
            if alpha > beta:
                break
        return best, choice
