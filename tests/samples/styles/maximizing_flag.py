"""Style: a `maximizing` flag, a depth, and 1e9 for infinity."""


def minimax(game, state, depth, alpha, beta, maximizing):
    if depth <= 0 or game.is_terminal(state):
        return game.evaluate(state), None
    best_move = None
    if maximizing:
        best = -1e9
        for move in game.moves(state):
            score, _ = minimax(game, game.play(state, move), depth - 1, alpha, beta, False)
            if score > best:
                best, best_move = score, move
            alpha = max(alpha, score)
            if beta <= alpha:
                break
    else:
        best = 1e9
        for move in game.moves(state):
            score, _ = minimax(game, game.play(state, move), depth - 1, alpha, beta, True)
            if score < best:
                best, best_move = score, move
            beta = min(beta, score)
            if beta <= alpha:
                break
    return best, best_move


def solve(game, state, depth):
    return minimax(game, state, depth, -1e9, 1e9, game.to_move(state) == 1)
