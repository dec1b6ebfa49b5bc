"""Games of k in a row, with or without gravity: which moves it tries, and where it stops."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import cycle, islice

from plyproof.games.grid import Cells
from plyproof.games.lines import Lines
from plyproof.programs.explaining import lines
from plyproof.programs.explaining.traces import trace_of
from plyproof.programs.judging.findings import ILLEGAL_MOVE, MOVE_LEFT_OUT, Cause, Finding
from plyproof.programs.judging.rules.endings import Ending, Endings
from plyproof.programs.judging.rules.geometry import Geometry
from plyproof.programs.judging.rules.guides import Guides
from plyproof.programs.judging.rules.known import KnownRules
from plyproof.programs.judging.rules.results import ResultJudge
from plyproof.programs.judging.rules.stones import STANDARD, Stones
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.boards import differences
from plyproof.programs.learning.nodes import STOPS, Node, Turn
from plyproof.programs.learning.steps import kind_of
from plyproof.programs.learning.walks import Choice
from plyproof.programs.watching.snapshots import Slot

_NAMES = {(3, 3, 3, False): "tic-tac-toe", (6, 7, 4, True): "Connect Four, 6 x 7"}
_GOMOKU = re.compile(r"gomoku|gobang|five.in.a.row|\bcaro\b", re.IGNORECASE)
_LENGTH = re.compile(r"(?i)^.$|win|row|connect|len|goal|target|need|streak|line|consec")
_RACES = 8
_LARGE = 100  # squares


class LineRules(KnownRules):
    needs_endgames = False

    def __init__(self, study: Study, stones: Stones, game: Lines) -> None:
        super().__init__(study)
        self._stones, self._game, self._geometry = stones, game, Geometry(game)
        self._guides = Guides(stones, self._geometry, study.walker.dice)
        self._endings = Endings(self._geometry)
        self._results = ResultJudge(study, stones, self._endings)
        wrapped = self._geometry.wrapped
        targets = [*game.lines, *wrapped[:: 1 + len(wrapped) // max(len(game.lines) // 2, 8)]]
        study.walker.dice.shuffle(targets)
        # A line that touches the edge is the likeliest to be missed.
        self._targets = cycle(sorted(targets, key=self._geometry.touches_edge, reverse=True))
        self._illegal: Finding | None = None
        self._open, self._offered = Counter[int](), Counter[int]()  # by move
        self._skipped: dict[int, Node] = {}
        self._picks: dict[tuple[Turn, int], int] = {}
        self._tries_at_a_draw = 12 if len(game.start[0]) <= _LARGE else 0
        self._has_limit = study.walker.has_limit or len(game.start[0]) > 16

    @property
    def name(self) -> str:
        game = self._game
        shape = f"{'connect' if game.gravity else 'get'} {game.k} in a row"
        name = _NAMES.get((game.rows, game.columns, game.k, game.gravity))
        name = name or f"{shape}, {game.rows} x {game.columns}"
        return name + self._results.variant if self._endings.are_of_this_game() else ""

    def is_standard(self) -> bool:
        return super().is_standard() and not self._results.variant

    def where_to_start(self, turns: list[Turn]) -> Turn:
        dice = self.study.walker.dice
        return min(dice.choices(turns, k=dice.choice((1, 12, 12, 12))), key=self._stones.count_at)

    def guide(self) -> Choice:
        guides, roll = self._guides, self.study.walker.dice.random()
        if roll < 0.15 or not self._endings.are_of_this_game():
            return guides.race() if roll < 0.6 else guides.to_a_line(next(self._targets))
        # Many programs forget the full board, and most games that aim at one fall short.
        if roll < 0.27 or (roll < 0.75 and not self._endings.draws and self._tries_at_a_draw):
            self._tries_at_a_draw = max(self._tries_at_a_draw - 1, 0)
            return guides.to_a_draw()
        return guides.to_a_line(next(self._targets))

    def see_moves(self, node: Node) -> None:
        game, before, mover = self._game, self._stones.cells(node), self._stones.mover(node)
        if not before or game.winner(before):
            return
        open_squares, offered = set(game.open_squares(before)), set()
        for move in node.moves:
            after = self._stones.cells(move)
            if len(changed := differences(before, after)) != 1:
                continue
            offered.add(game.move_at(changed[0]))
            if changed[0] not in open_squares:
                self._illegal = self._illegal or self._illegal_move(node, move, changed[0])
            else:
                with suppress(*STOPS):
                    self._see_move(node, move, after, changed[0], mover)
        legal = set(map(game.move_at, open_squares))
        self._open.update(legal)
        self._offered.update(offered)
        self._skipped |= dict.fromkeys(legal - offered, node)

    def finding(self) -> Finding | None:
        if not self._endings.are_of_this_game():
            # On a small board, a piece may cover another.
            return self._illegal if len(self._game.start[0]) > _LARGE else None
        return self._illegal or self._move_left_out() or self._results.finding()

    def _see_move(self, node: Node, move: Node, after: Cells, square: int, mover: int) -> None:
        tree, game, geometry = self.tree, self._game, self._geometry
        won = geometry.completed(after, square)
        if won and not game.gravity and geometry.longest_run(after, square, mover) > game.k:
            return  # some rules want exactly k
        if won or all(after) or geometry.wraps(after, square):
            if tree.is_at_limit(move) and self._endings.wants(won, mover):
                move = tree.deepened(move, 2)
            tree.expand(move)
        if move.children and not won:
            self._endings.plays_on_round_the_edge |= geometry.wraps_sideways(after, square)
        if move.children is None or (move.children and not won):
            return
        # A depth limit that is no argument shows as positions whose moves are all leaves.
        self._has_limit |= not won and len(node.moves) > 4 and all(m.size == 1 for m in node.moves)
        counts = move.children or self.has_depth_left(move, node.moves)
        counts = counts or (all(after) if not won else not self._has_limit)
        if counts and not won and not all(after):
            # Where the limit changes from turn to turn, the one that was learnt may be another's.
            counts = not tree.expand(tree.deepened(move, 2))
        if counts and (pick := self._pick(node, mover)):
            self.endings += 1
            self._endings.add(Ending(move, after, square, mover, pick, won))

    def _pick(self, node: Node, mover: int) -> int:
        """Whether the mover wants high scores. A position with one move cannot say."""
        key = node.turn, mover
        above: Node | None = node
        while key not in self._picks and above and not above.is_root:
            if self._stones.mover(above) == mover and (kind := kind_of(self.tree, above)):
                self._picks[key] = kind.pick
            above = above.parent
        return self._picks.get(key, 0)

    def _illegal_move(self, node: Node, move: Node, square: int) -> Finding:
        name, is_taken = self._stones.board.layout.name(square), self._stones.cells(node)[square]
        why = "which is taken" if is_taken else "where a dropped disc would not come to rest"
        story = [self.study.words.setting(node), f"It puts a stone on {name}, {why}."]
        place = lines.where_moves_are_listed(
            self.study.source, trace_of(self.tree, node), node.loop
        )
        cause = Cause(place, "these are not the legal moves of the position being searched.")
        return Finding(ILLEGAL_MOVE, node, story, cause)

    def _move_left_out(self) -> Finding | None:
        """Trying only some moves is a choice. Trying all but one, always, is not."""
        game, words = self._game, self.study.words
        never = [m for m, times in self._open.items() if times >= 20 and not self._offered[m]]
        others = [move for move in self._open if move not in never]
        tries_the_rest = self._offered.total() >= 0.9 * sum(self._open[move] for move in others)
        is_usual = (game.rows, game.columns) in STANDARD
        if not (0 < len(never) <= len(others) and tries_the_rest and is_usual):
            return None
        node, name = self._skipped[never[0]], words.square(never[0] - 1)
        story = [words.setting(node), f"It does not try {name}, here or anywhere, though it may."]
        trace = trace_of(self.tree, node)
        place = lines.where_moves_are_listed(self.study.source, trace, node.loop)
        return Finding(MOVE_LEFT_OUT, node, story, Cause(place, f"these moves leave out {name}."))


def recognise_lines(study: Study, stones: Stones, shape: Lines) -> LineRules | None:
    size = shape.rows, shape.columns
    is_gomoku = min(size) >= 7 and not shape.gravity and _GOMOKU.search(study.source.whole())
    usual = 4 if shape.gravity and size == (6, 7) else 5 if is_gomoku else 0
    k = 3 if size == (3, 3) else _length_that_wins(study, stones, shape) or usual
    if not k:
        return None
    stones.game = Lines(*size, k, shape.gravity)
    _keep_turns_with(study, k)
    return LineRules(study, stones, stones.game)


def _keep_turns_with(study: Study, k: int) -> None:
    """A menu may choose the length. Whatever holds it in one run must hold it in all."""
    values = {turn: turn.call.snapshot.values for turn in study.turns}
    by_run = defaultdict[tuple[Slot, int], set[object]](set)
    for turn in study.turns:
        for slot, value in values[turn].items():
            if type(value) is int:
                by_run[slot, turn.run].add(value)
    changing = {slot for (slot, _), seen in by_run.items() if len(seen) > 1}
    slots = {slot for (slot, _), seen in by_run.items() if seen == {k} and _LENGTH.search(slot[-1])}
    kept = [t for t in study.turns if all(values[t].get(slot, k) == k for slot in slots - changing)]
    study.turns[:] = kept or study.turns


def _length_that_wins(study: Study, stones: Stones, shape: Lines) -> int:
    """Both sides race to make long lines. It is where the program stops them, if it seldom
    plays on from there. A search may stop a move short, when it sees the win coming, or a move
    late, when it asks about the wrong side. Only then does it stop where no line can grow."""
    walker, geometry = study.walker, Geometry(shape)
    race = Guides(stones, geometry, walker.dice).race()
    stops, plays_on, late = Counter[int](), Counter[int](), Counter[int]()
    for turn in islice(cycle(sorted(study.turns, key=stones.count_at)), _RACES):
        if max(stops.values(), default=0) < (2 if len(shape.start[0]) > 80 else 3):
            game = walker.play(walker.top(turn), race, study.budget.calls(0.025), 15)
            for node in (node for node in game[2:] if not all(stones.cells(node))):
                longest = geometry.longest(cells := stones.cells(node))
                (plays_on if node.children else stops)[longest] += 1
                is_an_ending = not node.children and study.tree.plies_left(node)
                late[longest] += bool(is_an_ending) and not geometry.can_grow(cells)
    k, times = max(stops.items(), key=lambda item: item[1], default=(0, 0))
    is_clear = times >= max(2, stops.total() / 2) and plays_on[k] < times + late[k]
    return k if is_clear and k >= 3 else 0
