from random import Random

import pytest

from plyproof.impl import hinted
from plyproof.spec import minimax
from tests.hinted_games import LayeredGame


class Table:
    """Recalls any pair that it was ever given, or none, and checks that each is true."""

    def __init__(self, game, forgetting):
        self.game, self.forgetting, self.random, self.pairs = game, forgetting, Random(0), {}

    def recall(self, state, low, high):
        if state not in self.pairs or self.random.random() < self.forgetting:
            return low, high
        return self.random.choice(self.pairs[state])

    def store(self, state, low, high):
        assert low <= self.game.to_move(state) * self.game.values[state] <= high
        self.pairs.setdefault(state, []).append((low, high))


@pytest.mark.parametrize("forgetting", [0, 0.5, 1])
def test_the_value_is_minimax_whatever_the_table_forgets(forgetting):
    for seed in range(100):
        game = LayeredGame(seed)
        assert hinted.value(game, Table(game, forgetting), 0) == minimax.value(game, 0)


def test_a_probe_gives_a_true_bound_on_the_side_of_the_goal():
    for seed in range(100):
        game = LayeredGame(seed)
        table, worth = Table(game, 0.2), game.to_move(0) * game.values[0]
        for goal in Random(seed).sample(range(-12, 13), 25):
            bound = hinted.probe(game, table, 0, goal)
            assert goal <= bound <= worth or worth <= bound < goal
