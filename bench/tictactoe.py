"""Tic-tac-toe in pure Python, beside the searches of OpenSpiel, easyAI and aima.

Each library searches its own tic-tac-toe, from an empty table where it has one.
"""

from collections.abc import Callable
from time import process_time
from timeit import repeat

import easyAI
import pyspiel
from aima3 import games as aima
from easyAI.games import TicTacToe as EasyTicTacToe
from open_spiel.python.algorithms.minimax import alpha_beta_search

from plyproof.games.tictactoe import TicTacToe
from plyproof.impl import mtdf, negamax


class HashedEasyTicTacToe(EasyTicTacToe):
    def ttentry(self) -> tuple[int, ...]:
        return tuple(self.board)


def easy(table: easyAI.TranspositionTable | None) -> object:
    return easyAI.Negamax(9, tt=table)(HashedEasyTicTacToe([None, None]))


def main() -> None:
    game, spiel_game, aima_game = TicTacToe(), pyspiel.load_game("tic_tac_toe"), aima.TicTacToe()
    assert mtdf.solve(game, game.start)[0] == alpha_beta_search(spiel_game)[0] == 0
    searches: dict[str, Callable[[], object]] = {
        "plyproof mtdf": lambda: mtdf.solve(game, game.start),
        "plyproof negamax, no table": lambda: negamax.solve(game, game.start),
        "OpenSpiel alpha_beta_search": lambda: alpha_beta_search(spiel_game),
        "easyAI Negamax with a table": lambda: easy(easyAI.TranspositionTable()),
        "easyAI Negamax": lambda: easy(None),
        "aima3 alphabeta_search": lambda: aima.alphabeta_search(aima_game.initial, aima_game),
    }
    seconds = {
        name: min(repeat(search, timer=process_time, number=1, repeat=5))
        for name, search in searches.items()
    }
    for name, time in seconds.items():
        print(f"{name:28} {time * 1000:7.1f} ms  {time / seconds['plyproof mtdf']:5.1f} x")


if __name__ == "__main__":
    main()
