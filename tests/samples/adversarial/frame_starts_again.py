"""A frame on an explicit stack takes its moves from the start again, for ever."""


def solve(game, state):
    if game.is_terminal(state):
        return game.payoff(state)
    stack = [[state, iter(game.moves(state)), None]]
    result = None
    while stack:
        frame = stack[-1]
        node, moves, best = frame
        if result is not None:
            if best is None or (result > best if game.to_move(node) == 1 else result < best):
                frame[2] = best = result
            if result == 613:
                frame[1] = moves = iter(game.moves(node))
            result = None
        move = next(moves, None)
        if move is None:
            result = best
            stack.pop()
            continue
        child = game.play(node, move)
        if game.is_terminal(child):
            result = game.payoff(child)
        else:
            stack.append([child, iter(game.moves(child)), None])
    return result
