"""Tic-tac-toe in the shape of the CS50 AI project. Its search is right; `winner` is not."""

X, O, EMPTY = "X", "O", None  # noqa: E741


def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]


def player(board):
    return X if len(actions(board)) % 2 else O


def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}


def result(board, action):
    after = [row[:] for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    lines = [*board, *zip(*board, strict=True)]  # the diagonals are missing
    return next((a for a, b, c in lines if a == b == c != EMPTY), None)


def terminal(board):
    return winner(board) is not None or not actions(board)


def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]


def minimax(board):
    if terminal(board):
        return None
    best = max if player(board) == X else min
    return best(sorted(actions(board)), key=lambda action: value(result(board, action)))


known = {}


def value(board):
    key = str(board)
    if key not in known:
        known[key] = utility(board) if terminal(board) else value(result(board, minimax(board)))
    return known[key]
