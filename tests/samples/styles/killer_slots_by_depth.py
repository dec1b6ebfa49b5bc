"""Style: two killer slots for each depth, in a list of lists."""
import math

def solve(game, state, depth):
    killers = [[None, None] for _ in range(depth + 1)]

    def search(s, d, alpha, beta):
        if d == 0 or game.is_terminal(s):
            return game.evaluate(s) * game.to_move(s)
        moves = game.moves(s)
        for k in reversed(killers[d]):
            if k is not None and k in moves:
                moves.remove(k)
                moves.insert(0, k)
        best = -math.inf
        for m in moves:
            best = max(best, -search(game.play(s, m), d - 1, -beta, -max(alpha, best)))
            if best >= beta:
                if killers[d][0] != m:
                    killers[d][1] = killers[d][0]
                    killers[d][0] = m
                break
        return best

    return search(state, depth, -math.inf, math.inf) * game.to_move(state)
