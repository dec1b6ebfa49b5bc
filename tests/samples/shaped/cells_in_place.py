"""Tic-tac-toe that writes its marks into the board, and whose `depth` counts up."""

ME, YOU = "x", "o"


def any_left(board):
    return any("_" in row for row in board)


def outcome(board):
    lines = [*board, *zip(*board), [board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    marks = {line[0] for line in lines if len(set(line)) == 1}
    return 10 if ME in marks else -10 if YOU in marks else 0


def minimax(board, depth, is_max):
    score = outcome(board)
    if score in (10, -10) or not any_left(board):
        return score
    scores = []
    for i in range(3):
        for j in range(3):
            if board[i][j] == "_":
                board[i][j] = ME if is_max else YOU
                scores.append(minimax(board, depth + 1, not is_max))
                board[i][j] = "_"
    return max(scores) if is_max else min(scores)
