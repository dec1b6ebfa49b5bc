"""Style: make and unmake on a stack of states."""
class Position:
    def __init__(self, game, state):
        self.game = game
        self.states = [state]

    @property
    def current(self):
        return self.states[-1]

    def legal_moves(self):
        return self.game.moves(self.current)

    def make(self, move):
        self.states.append(self.game.play(self.current, move))

    def unmake(self):
        self.states.pop()

def negamax(pos, alpha, beta):
    if pos.game.is_terminal(pos.current):
        return pos.game.to_move(pos.current) * pos.game.payoff(pos.current), None
    choice = None
    for move in pos.legal_moves():
        pos.make(move)
        score = -negamax(pos, -beta, -alpha)[0]
        pos.unmake()
        if score > alpha:
            alpha, choice = score, move
            if alpha >= beta:
                break
    return alpha, choice

def solve(game, state):
    return negamax(Position(game, state), float("-inf"), float("inf"))[1]
