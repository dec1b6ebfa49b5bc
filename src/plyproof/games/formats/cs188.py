"""The trees of Berkeley's CS188 autograder (.test). Agent 0 is Max; a ghost is Min, or chance.

A ghost is chance in a test of an `ExpectimaxAgent`. The game ends after `depth` rounds, so a state
that is met at two plies becomes two positions. An export is a `MinimaxAgent` test, in which Max
starts, the players alternate and fractions become decimals.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from plyproof.core.errors import UsageError
from plyproof.core.graph import height_and_size, reachable, top_down
from plyproof.core.text import printable
from plyproof.games.formats.game_json import within_limit
from plyproof.games.formats.names import distinct
from plyproof.games.formats.numerals import parse_number
from plyproof.spec.explicit import ExplicitGame, Move, Position
from plyproof.spec.game import CHANCE, MAX, MIN

_FIELD = re.compile(r'([^":]*):\s*+(?:"([^"]*)"|""")')
_NEEDED = ("start_state", "successors", "evaluation", "num_agents", "depth")


def parse(text: str) -> ExplicitGame:
    """The game as the test poses it: it ends after `depth` rounds, at the evaluations there."""
    fields = dict(_fields(text))
    if missing := [name for name in _NEEDED if name not in fields]:
        raise UsageError(f"it has no {missing[0]}: only a GraphGameTreeTest holds a tree")
    by_chance = "expectimax" in fields.get("alg", "").lower()
    within_limit(fields["successors"].count("\n"))
    agents, rounds = _positive(fields, "num_agents"), _positive(fields, "depth")
    scores = {state: parse_number(score) for state, score in _rows(fields, "evaluation", 2)}
    endings = {*fields.get("win_states", "").split(), *fields.get("lose_states", "").split()}
    successors: dict[str, dict[Move, str]] = defaultdict(dict)
    for state, action, child in _rows(fields, "successors", 3):
        if successors[state].setdefault(action, child) != child:
            raise UsageError(f"action {action!r} of state {state!r} leads to two states")

    def moves_at(state: str, ply: int) -> dict[Move, str]:
        return {} if state in endings or ply == rounds * agents else successors[state]

    # Whose turn it is depends on the ply, so a state met at two plies is two positions.
    places, edges = [(fields["start_state"].strip(), 0)], 0
    seen = set(places)
    for state, ply in places:
        children = dict.fromkeys((child, ply + 1) for child in moves_at(state, ply).values())
        edges = within_limit(edges + len(moves_at(state, ply)))
        if ply > len(successors):  # so play goes in circles, until the depth runs out
            within_limit(rounds * agents)
        places += [place for place in children if place not in seen]
        seen.update(children)
    names = dict(zip(places, distinct([state for state, _ in places]), strict=True))
    positions, probabilities = {}, {}
    for (state, ply), name in names.items():
        moves = {move: names[child, ply + 1] for move, child in moves_at(state, ply).items()}
        if not moves and state not in scores:
            raise UsageError(f"the search ends at state {state!r}, which has no evaluation")
        player = MIN if ply % agents else MAX
        if by_chance and moves and player == MIN:
            player, probabilities[name] = CHANCE, (Fraction(1, len(moves)),) * len(moves)
        positions[name] = Position(player, scores.get(state, 0), moves)
    return ExplicitGame(positions, names[places[0]], probabilities)


def render(game: ExplicitGame) -> str:
    """A test of a MinimaxAgent that is deep enough for the whole game."""
    if game.probabilities:
        raise UsageError("a game with chance is not written as a .test file: use .json or .efg")
    order = reachable(game)
    turns = ((name, child) for name in order for child in game.positions[name].moves.values())
    if (
        top_down(game) is None
        or game.to_move(game.start) != MAX
        or any(game.to_move(a) == game.to_move(b) and not game.is_terminal(b) for a, b in turns)
    ):
        raise UsageError(
            "in a .test file Max starts, the players alternate, and no position repeats"
        )
    names = dict(zip(order, _words(order), strict=True))
    successors, scores = [], []
    for name, word in names.items():
        _, score, moves = game.positions[name]
        for action, child in zip(_words(list(moves)), moves.values(), strict=True):
            successors.append(f"{word} {action} {names[child]}\n")
        scores.append(f"{word} {score if isinstance(score, int) else float(score)}\n")
    leaves = list(filter(game.is_terminal, order))
    won = [names[leaf] for leaf in leaves if game.payoff(leaf) > 0]
    lost = [names[leaf] for leaf in leaves if game.payoff(leaf) <= 0]
    return (
        'class: "GraphGameTreeTest"\nalg: "MinimaxAgent"\n'
        f'depth: "{height_and_size(game)[0] // 2 + 1}"\ndiagram: ""\nnum_agents: "2"\n\n'
        f'start_state: "{names[game.start]}"\n'
        f'win_states: "{" ".join(won)}"\nlose_states: "{" ".join(lost)}"\n\n'
        f'successors: """\n{"".join(successors)}"""\n\nevaluation: """\n{"".join(scores)}"""\n'
    )


def _fields(text: str) -> Iterator[tuple[str, str]]:
    """`name: "value"`, or a value on the lines between two triple quotes. `#` starts a comment."""
    lines = enumerate((line.partition("#")[0].strip() for line in text.splitlines()), 1)
    for number, line in lines:
        if not line:
            continue
        if not (field := _FIELD.fullmatch(line)):
            raise UsageError(f'line {number}: expected name: "value", not {printable(line, 40)}')
        name, value = field.groups()
        if value is None:
            block = []
            while (inner := next(lines, None)) and inner[1] != '"""':
                block.append(inner[1])
            if not inner:
                raise UsageError(f'line {number}: this """ is never closed')
            value = "\n".join(block)
        yield name.strip(), value


def _positive(fields: dict[str, str], name: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", fields[name].strip()):
        raise UsageError(
            f"its {name} is {printable(fields[name], 40)!r}, not a whole number from 1"
        )
    return int(fields[name])


def _rows(fields: dict[str, str], name: str, width: int) -> Iterator[list[str]]:
    for line in filter(None, fields[name].splitlines()):
        if len(words := line.split()) != width:
            raise UsageError(f"a line of {name} has {width} words, unlike {printable(line, 60)!r}")
        yield words


def _words(labels: Sequence[object]) -> list[str]:
    return distinct([re.sub(r'[\s#"]', "_", str(label)) for label in labels])
