"""Faulty: each ply takes a point off a mate's score, but the window is handed down as it is."""

from math import inf

import chess

MATE = 1_000_000


def material(board):
    return sum(p.piece_type * (1 if p.color else -1) for p in board.piece_map().values())


def minimax(board, depth, alpha, beta, maximizing):
    if board.is_checkmate():
        return -MATE if maximizing else MATE
    if board.is_game_over():
        return 0
    if depth == 0:
        return material(board)
    best = -inf if maximizing else inf
    for move in board.legal_moves:
        board.push(move)
        score = minimax(board, depth - 1, alpha, beta, not maximizing)
        board.pop()
        if abs(score) > MATE / 2:
            score -= 1 if score > 0 else -1
        best = max(best, score) if maximizing else min(best, score)
        alpha, beta = (max(alpha, best), beta) if maximizing else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best


def best_move(board, depth):
    white, scores = board.turn == chess.WHITE, {}
    for move in board.legal_moves:
        board.push(move)
        scores[move] = minimax(board, depth - 1, -inf, inf, not white)
        board.pop()
    return (max if white else min)(scores, key=scores.get)
