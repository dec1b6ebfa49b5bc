"""Style: the side comes from the ply, and scores are from the root's view."""
def minimax(game, state, depth, ply, root_player):
    if ply == depth or game.is_terminal(state):
        return game.evaluate(state) * root_player
    scores = [minimax(game, game.play(state, m), depth, ply + 1, root_player) for m in game.moves(state)]
    return max(scores) if ply % 2 == 0 else min(scores)

def solve(game, state, depth):
    me = game.to_move(state)
    moves = game.moves(state)
    scores = [minimax(game, game.play(state, m), depth, 1, me) for m in moves]
    best = max(range(len(moves)), key=lambda i: scores[i])
    return moves[best]
