from random import Random

from plyproof.impl.backward import induce
from plyproof.spec import minimax
from plyproof.spec.explicit import ExplicitGame, Position
from plyproof.spec.game import MAX, MIN


def test_every_position_gets_its_minimax_value():
    random = Random(0)
    for size in list(range(1, 13)) * 10:
        positions, offsets, children = {}, [0], []
        for index in range(size):
            later = range(index + 1, size)
            targets = random.choices(later, k=random.randint(0, 3)) if later else []
            moves = dict(enumerate(map(str, targets)))
            positions[str(index)] = Position(
                random.choice([MAX, MIN]), random.randint(-9, 9), moves
            )
            children += targets
            offsets.append(len(children))
        values = [position.score for position in positions.values()]
        induce([position.player for position in positions.values()], offsets, children, values)
        game = ExplicitGame(positions, "0")
        assert values == [minimax.value(game, name) for name in positions]
