"""Style: it prints an indented trace of the search."""
VERBOSE = True

def alphabeta(game, state, alpha, beta, level=0):
    indent = "  " * level
    if VERBOSE:
        print(f"{indent}visiting {state!r} [{alpha}, {beta}]")
    if game.is_terminal(state):
        return game.payoff(state)
    who = "MAX" if game.to_move(state) == 1 else "MIN"
    moves = game.moves(state)
    print(indent + who.lower() + " has " + ", ".join(str(m) for m in moves))
    for i, move in enumerate(moves):
        v = alphabeta(game, game.play(state, move), alpha, beta, level + 1)
        if who == "MAX":
            alpha = max(alpha, v)
        else:
            beta = min(beta, v)
        if beta <= alpha:
            print(f"{indent}pruned {len(moves) - i - 1} moves: {moves[i + 1:]}")
            break
    return alpha if who == "MAX" else beta

def solve(game, state):
    return alphabeta(game, state, float("-inf"), float("inf"))
