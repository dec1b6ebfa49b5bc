"""Connect Four with its rules wired in: a list of columns, with make and undo."""

from math import inf

RED, YELLOW = "R", "Y"
WIN = 1_000_000


def open_columns(board):
    return [column for column in range(7) if len(board[column]) < 6]


def drop(board, column, piece):
    board[column].append(piece)


def lift(board, column):
    board[column].pop()


def has_four(board, piece):
    own = {(x, y) for x in range(7) for y, held in enumerate(board[x]) if held == piece}
    steps = ((1, 0), (0, 1), (1, 1), (1, -1))
    return any(
        all((x + n * dx, y + n * dy) in own for n in range(4)) for x, y in own for dx, dy in steps
    )


def centre_control(board):
    return board[3].count(RED) - board[3].count(YELLOW)


def search(board, depth, alpha, beta, maximizing):
    if has_four(board, RED):
        return None, WIN
    if has_four(board, YELLOW):
        return None, -WIN
    if not open_columns(board):
        return None, 0
    if depth == 0:
        return None, centre_control(board)
    choice, best = None, -inf if maximizing else inf
    for column in open_columns(board):
        drop(board, column, RED if maximizing else YELLOW)
        _, score = search(board, depth - 1, alpha, beta, not maximizing)
        lift(board, column)
        if score > best if maximizing else score < best:
            choice, best = column, score
        alpha, beta = (max(alpha, best), beta) if maximizing else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return choice, best
