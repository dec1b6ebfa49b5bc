"""Gambit's extensive games (.efg): a tree's nodes, each before its children. Player 1 is Max.

Outcomes at inner nodes add up along a play, and an outcome of chance with probability 0 is left
out. An export copies a shared position for each way to it, and has no evaluations.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plyproof.core.errors import UsageError
from plyproof.core.graph import height_and_size, top_down
from plyproof.core.text import printable
from plyproof.games.chance import distribution
from plyproof.games.formats.gambit import Tokens, listed, quoted, refuse_outside_theory
from plyproof.games.formats.game_json import within_limit
from plyproof.games.formats.names import distinct
from plyproof.games.formats.numerals import simplest
from plyproof.spec.explicit import ExplicitGame, Move, Position
from plyproof.spec.game import CHANCE, MAX, MIN, Payoff

MAX_WRITTEN = 2_000_000
_CHANCE = 0  # as a player's number
_PLAYERS = {_CHANCE: CHANCE, 1: MAX}  # any other is Min


class _Node(NamedTuple):
    label: str
    player: int
    actions: list[str]
    payoffs: list[Payoff]  # the sum of the outcomes on the way here
    children: list[int]
    turn: int  # the player who moves here; for chance, the last who moved
    probabilities: Sequence[Payoff] = ()


def parse(text: str) -> ExplicitGame:
    within_limit(sum(text.count(f'\n{kind} "') for kind in "ptc"))  # before the slow part
    tokens = Tokens(text)
    with tokens.located():
        tree = _Tree(tokens)
    sums = (sum(node.payoffs) for node in tree.nodes if not node.actions)
    refuse_outside_theory(tree.players, sums, *sorted(tree.faults))
    names, positions, probabilities = distinct([node.label for node in tree.nodes]), {}, {}
    for name, node in zip(names, tree.nodes, strict=True):
        children = (names[child] for child in node.children)
        moves: dict[Move, str] = dict(zip(distinct(node.actions), children, strict=True))
        if node.player == _CHANCE:  # Gambit allows an outcome that never happens
            possible = {move: p for move, p in zip(moves, node.probabilities, strict=True) if p}
            moves = {move: moves[move] for move in possible}
            try:
                probabilities[name] = distribution(list(possible.values()))
            except UsageError as error:
                raise UsageError(f"at the chance node {printable(name)!r}, {error}") from None
        positions[name] = Position(_PLAYERS.get(node.player, MIN), node.payoffs[0], moves)
    return ExplicitGame(positions, names[0], probabilities)


def render(game: ExplicitGame) -> str:
    """A shared position is written once for each way of reaching it."""
    if top_down(game) is None:
        raise UsageError("an .efg file holds a tree, but a position of this game can repeat")
    if height_and_size(game)[1] > MAX_WRITTEN:
        raise UsageError(f"as a tree this game has over {MAX_WRITTEN:,} nodes: export it as .json")
    return 'EFG 2 R "" { "Max" "Min" }\n""\n\n' + "".join(_lines(game))


def _lines(game: ExplicitGame) -> Iterator[str]:
    pending, labelled = [game.start], set()
    counts = {
        MAX: 0,
        MIN: 0,
        CHANCE: 0,
        None: 0,
    }  # of information sets, and of outcomes
    while pending:
        name = pending.pop()
        player, score, moves = game.positions[name]
        label, kind = quoted("" if name in labelled else name), player if moves else None
        labelled.add(name)
        counts[kind] += 1
        if player == CHANCE:
            events = zip(map(quoted, moves), game.probabilities[name], strict=True)
            listing = " ".join(f"{move} {probability}" for move, probability in events)
            yield f'c {label} {counts[kind]} "" {{ {listing} }} 0\n'
        elif moves:
            yield f'p {label} {1 if player == MAX else 2} {counts[kind]} "" {listed(moves)} 0\n'
        else:
            yield f't {label} {counts[kind]} "" {{ {score}, {-score} }}\n'
        pending += reversed(list(moves.values()))


class _Tree:
    """The nodes of any file, with what puts the game outside the theory in `faults`."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self.players = tokens.prologue("EFG", "2")
        self.faults: set[str] = set()
        self._actions_of: dict[tuple[int, int], list[tuple[str, Payoff]]] = {}
        self._outcomes: dict[int, list[Payoff]] = {}
        tokens.skip_comment()
        self.nodes = [self._node(_Node("", 2, [], [0, 0], [], 2))]
        unfinished = self.nodes.copy()
        while unfinished:
            parent = unfinished[-1]
            if len(parent.children) == len(parent.actions):
                unfinished.pop()
                continue
            parent.children.append(within_limit(len(self.nodes)))
            self.nodes.append(self._node(parent))
            unfinished.append(self.nodes[-1])
        tokens.word("")

    def _node(self, parent: _Node) -> _Node:
        kind, label = self._tokens.word("p", "t", "c"), self._tokens.label()
        player = 3 - parent.turn  # at a leaf, the one who did not just move
        if kind == "c":
            player = _CHANCE
        elif kind == "p" and not 1 <= (player := self._tokens.index()) <= self.players:
            raise UsageError(f"there is no player {player}")
        actions = [] if kind == "t" else self._actions(player)
        payoffs = parent.payoffs
        if gains := self._outcome():
            payoffs = [simplest(sum(pair)) for pair in zip(payoffs, gains, strict=False)]
        labels, probabilities = [name for name, _ in actions], [p for _, p in actions]
        return _Node(label, player, labels, payoffs, [], player or parent.turn, probabilities)

    def _actions(self, player: int) -> list[tuple[str, Payoff]]:
        """Those of the information set, which may have been described before, and how likely."""
        tokens = self._tokens
        key = player, tokens.index()
        if key in self._actions_of and player != _CHANCE:
            self.faults.add("hidden information (an information set of several nodes)")
        if tokens.at_label():
            tokens.label()
            self._actions_of[key] = tokens.braced(
                lambda: (tokens.label(), tokens.number() if player == _CHANCE else 0)
            )
        if not self._actions_of.get(key):
            raise UsageError(f"information set {key[1]} has no actions")
        return self._actions_of[key]

    def _outcome(self) -> list[Payoff]:
        """What each player gains here; nothing for outcome 0."""
        tokens = self._tokens
        index = tokens.index()
        if tokens.at_label():
            tokens.label()
            gains = tokens.braced(tokens.number)
            if not index or len(gains) != self.players:
                raise UsageError("an outcome needs a number above 0, and one payoff a player")
            if self._outcomes.setdefault(index, gains) != gains:
                raise UsageError(f"outcome {index} had other payoffs before")
        if index and index not in self._outcomes:
            raise UsageError(f"outcome {index} has no payoffs")
        return self._outcomes.get(index, [])
