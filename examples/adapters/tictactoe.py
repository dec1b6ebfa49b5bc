"""Tic-tac-toe in the shape of CS50's AI project."""

import copy

X, O, EMPTY = "X", "O", None  # noqa: E741
CELLS = [(i, j) for i in range(3) for j in range(3)]
LINES = [CELLS[i : i + 3] for i in (0, 3, 6)] + [CELLS[j::3] for j in range(3)]
LINES += [CELLS[::4], CELLS[2:7:2]]


def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]


def player(board):
    return X if len(actions(board)) % 2 else O


def actions(board):
    return {(i, j) for i, j in CELLS if board[i][j] is EMPTY}


def result(board, action):
    after = copy.deepcopy(board)
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    for mark in (X, O):
        if any(all(board[i][j] == mark for i, j in line) for line in LINES):
            return mark
    return None


def terminal(board):
    return winner(board) is not None or not actions(board)


def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]


def value(board):
    if terminal(board):
        return utility(board)
    best = max if player(board) == X else min
    return best(value(result(board, action)) for action in actions(board))


def minimax(board):
    if terminal(board):
        return None
    if board == initial_state():
        return (1, 1)
    best = max if player(board) == X else min
    return best(actions(board), key=lambda action: value(result(board, action)))
