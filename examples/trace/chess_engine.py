"""A chess engine with a table, quiescence, null moves and mate scores, and one decorator.

Usage: python chess_engine.py [DEPTH [FEN]], then: plyproof trace search.jsonl
"""

import sys

import chess

import plyproof

MATE, SLOWEST_MATE, INFINITY = 30_000, 29_000, 32_000
WORTH = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 320, chess.ROOK: 500, chess.QUEEN: 900}
EXACT, LOWER, UPPER = range(3)
ENDGAME = "6k1/5ppp/8/8/8/1r6/5PPP/3R2K1 b - - 0 1"

log = plyproof.traced(
    "search.jsonl",
    view="mover",
    mate=(SLOWEST_MATE, MATE),
    key=lambda board: board.epd(),
    moves=lambda board: board.legal_moves.count(),
    move=lambda board, ply: board.peek() if ply else None,
    null=lambda board, ply: after_null_move(board, ply),
    leaf=lambda board, ply: is_drawn(board, ply),
)


class Engine:
    def __init__(self):
        self.table = {}

    def think(self, board, depth):
        for limit in range(1, depth + 1):
            score, move = self.search(board, limit, -INFINITY, INFINITY, 0)
        return score, move

    @log
    def search(self, board, depth, alpha, beta, ply):
        if is_drawn(board, ply):
            return 0, None
        moves = list(board.legal_moves)
        if not moves:
            return (ply - MATE if board.is_check() else 0), None
        if depth <= 0:
            return quiesce(board, alpha, beta), None
        if MATE - ply - 1 <= alpha:  # no mate from here beats the one in hand
            return alpha, None

        key = board.epd()
        stored_depth, flag, stored, hint = self.table.get(key, (-1, EXACT, 0, None))
        if stored_depth >= depth:
            score = slower(stored, ply)
            if flag == EXACT or (score >= beta if flag == LOWER else score <= alpha):
                return score, hint

        if ply and not board.is_check() and abs(beta) < SLOWEST_MATE:
            if depth == 1 and evaluate(board) - 300 >= beta:
                log.assume("futility")
                return beta, None
            if depth >= 3 and has_pieces(board) and not after_null_move(board, ply):
                board.push(chess.Move.null())
                score = -self.search(board, depth - 3, -beta, 1 - beta, ply + 1)[0]
                board.pop()
                if score >= beta:
                    return beta, None

        best, choice = -INFINITY, None
        moves.sort(key=lambda move: (move != hint, -gain(board, move)))
        for move in moves:
            floor = max(alpha, best)
            board.push(move)
            if choice is not None:
                score = -self.search(board, depth - 1, -floor - 1, -floor, ply + 1)[0]
            if choice is None or floor < score < beta:
                score = -self.search(board, depth - 1, -beta, -floor, ply + 1)[0]
            board.pop()
            if score > best:
                best, choice = score, move
            if best >= beta:
                break
        flag = UPPER if best <= alpha else LOWER if best >= beta else EXACT
        self.table[key] = depth, flag, slower(best, -ply), choice
        return best, choice


def quiesce(board, alpha, beta):
    best = evaluate(board)
    for move in sorted(board.generate_legal_captures(), key=lambda move: -gain(board, move)):
        if best >= beta:
            break
        board.push(move)
        best = max(best, -quiesce(board, -beta, -max(alpha, best)))
        board.pop()
    return best


def evaluate(board):
    """Material, and a little for holding the centre, from the mover's view."""

    def score(colour):
        material = sum(worth * len(board.pieces(kind, colour)) for kind, worth in WORTH.items())
        return material + 10 * (board.occupied_co[colour] & chess.BB_CENTER).bit_count()

    return score(board.turn) - score(not board.turn)


def slower(score, plies):
    """Mates count from the root in the search, and from their own position in the table."""
    if abs(score) < SLOWEST_MATE:
        return score
    return score - plies if score > 0 else score + plies


def gain(board, move):
    return WORTH.get(board.piece_type_at(move.to_square), 0)


def has_pieces(board):
    return board.occupied_co[board.turn] & ~board.pawns & ~board.kings


def after_null_move(board, ply):
    return ply > 0 and not board.peek()


def is_drawn(board, ply):
    return ply > 0 and (board.is_repetition(2) or board.is_insufficient_material())


if __name__ == "__main__":
    depth = int(sys.argv[1]) if len(sys.argv) > 1 else 4
    score, move = Engine().think(chess.Board(sys.argv[2] if len(sys.argv) > 2 else ENDGAME), depth)
    print(f"plays {move}, for a score of {score}")
