"""Style: sorted children are popped from the end."""
import heapq

def solve(game, state, depth, alpha=float("-inf"), beta=float("inf")):
    if depth == 0 or game.is_terminal(state):
        return game.evaluate(state)
    sign = game.to_move(state)
    children = [game.play(state, m) for m in game.moves(state)]
    children.sort(key=game.evaluate, reverse=sign == 1)
    best = -sign * float("inf")
    while children:
        child = children.pop()
        v = solve(game, child, depth - 1, alpha, beta)
        if sign == 1:
            best = max(best, v); alpha = max(alpha, v)
        else:
            best = min(best, v); beta = min(beta, v)
        if alpha >= beta:
            break
    return best
