"""An engine as a class: its own board and depth, a table, mate distances and quiescence."""

import chess
import chess.polyglot

MATE = 100_000
VALUES = [0, 100, 300, 300, 500, 900, 0]


class Evaluator:
    def __init__(self):
        self.known = {}

    def judge(self, board):
        pieces = board.board_fen()
        if pieces not in self.known:
            lead = sum(VALUES[p.piece_type] * (1 if p.color else -1) for p in board.piece_map().values())
            self.known[pieces] = lead if board.turn else -lead
        return self.known[pieces]


def is_endgame(board):
    return len(board.piece_map()) < 10


def position_key(board):
    return chess.polyglot.zobrist_hash(board)


class Engine:
    def __init__(self):
        self.board = chess.Board()
        self.depth = 3
        self.evaluator = Evaluator()
        self.table = {}

    def ordered(self):
        def gain(move):
            return (self.board.piece_type_at(move.to_square) or 0) - self.board.piece_at(move.from_square).piece_type

        return sorted(self.board.legal_moves, key=gain, reverse=not is_endgame(self.board))

    def quiesce(self):
        best = self.evaluator.judge(self.board)
        for move in self.board.generate_legal_captures():
            self.board.push(move)
            best = max(best, -self.quiesce())
            self.board.pop()
        return best

    def search(self, depth, ply, alpha, beta):
        if self.board.is_checkmate():
            return ply - MATE
        if self.board.is_stalemate() or self.board.can_claim_draw():
            return 0
        if depth == 0:
            return self.quiesce()
        key = position_key(self.board), depth, ply
        if key in self.table:
            return self.table[key]
        floor, best = alpha, -2 * MATE
        for move in self.ordered():
            self.board.push(move)
            best = max(best, -self.search(depth - 1, ply + 1, -beta, -alpha))
            self.board.pop()
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        if floor < best < beta:
            self.table[key] = best
        return best

    def think(self):
        scores = {}
        for move in self.ordered():
            self.board.push(move)
            scores[move.uci()] = -self.search(self.depth - 1, 1, -2 * MATE, 2 * MATE)
            self.board.pop()
        return max(scores, key=scores.get)
