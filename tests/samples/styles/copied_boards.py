"""Style: each state is copied before a move, and results are dicts."""
import copy

def minimax(game, board, is_max):
    if game.is_terminal(board):
        return {"move": None, "score": game.payoff(board)}
    results = []
    for move in game.moves(board):
        new_board = game.play(copy.deepcopy(board), move)
        result = minimax(game, new_board, not is_max)
        results.append({"move": move, "score": result["score"]})
    if is_max:
        return max(results, key=lambda r: r["score"])
    return min(results, key=lambda r: r["score"])

def solve(game, state):
    best = minimax(game, state, game.to_move(state) == 1)
    return best["score"], best["move"]
