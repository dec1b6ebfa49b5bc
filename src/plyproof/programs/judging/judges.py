"""Plays the first games, tells from them which game this is, and sets up the judges."""

from contextlib import suppress
from dataclasses import replace

from plyproof.games.lines import Lines
from plyproof.programs.judging.findings import Finding
from plyproof.programs.judging.move.judge import MoveJudge
from plyproof.programs.judging.rules.known import KnownRules
from plyproof.programs.judging.rules.lines import recognise_lines
from plyproof.programs.judging.rules.nim import recognise_nim
from plyproof.programs.judging.rules.othello import OthelloRules
from plyproof.programs.judging.rules.stones import Stones, recognise_stones
from plyproof.programs.judging.search.captures import CaptureJudge
from plyproof.programs.judging.search.judge import SearchJudge
from plyproof.programs.judging.search.live_board import asks_the_live_board
from plyproof.programs.judging.search.movers import MoverJudge
from plyproof.programs.judging.search.sides import SideJudge
from plyproof.programs.judging.search.sowing import drops_the_extra_turn
from plyproof.programs.judging.search.undoing import judge_undoing
from plyproof.programs.judging.search.windows import WindowTrials
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.boards import Board, find_board
from plyproof.programs.learning.nodes import STOPS, Node
from plyproof.programs.learning.roots import moved_to

_FIRST_GAMES = 10


class Judges:
    def __init__(self, study: Study) -> None:
        self._study = study
        self.broken: Finding | None = None  # its moves are so wrong that nothing else is judged
        self.stones: Stones | None = None
        self.rules: KnownRules | None = None
        self.of_rules: Finding | None = None
        _play_first_games(study)
        if study.families():
            self._recognise()
        study.budget.allow(0.1)
        self._add_other_side()
        self.search = SearchJudge(study)
        self._sides = SideJudge(study, self.stones if self.rules else None, bool(self.rules))
        self._movers, self._captures = MoverJudge(study), CaptureJudge(study)
        self.windows = WindowTrials(study)
        self.move = MoveJudge(study, self.search, self._sides)
        for game in study.games if not self.broken else ():
            with suppress(*STOPS):
                self.see_game(game)
        with suppress(*STOPS):
            self._sides.see_turns()

    @property
    def endings(self) -> int:
        """That were held to the rules."""
        return self.rules.endings if self.rules else 0

    def see_game(self, game: list[Node]) -> None:
        self._sides.see(game)
        self.windows.see(game)
        if not self.stones:
            self._movers.see_game(game)
        if self.rules:
            for node in game:
                self.rules.see(node)

    def see_tree(self, solved: Node) -> None:
        self.search.judge(solved)
        self._movers.see_tree(solved)
        self._captures.see_tree(solved)
        if self.rules and not self.of_rules:
            for node in solved.below():
                self.rules.see(node)

    def weigh_rules(self) -> None:
        if self.rules and not self.of_rules:
            with self._study.budget.confirming(), suppress(*STOPS):
                self.of_rules = self.rules.finding()

    def findings(self) -> list[Finding]:
        """A fault that could cause others comes before them."""
        sides = self._sides.finding
        # With the sides mixed up, endings count for the wrong one through no fault of theirs.
        of_rules = None if sides else self.of_rules
        of_search = self.search.finding or self.search.crashes.finding()
        of_leaves = self._movers.finding or self._captures.finding()
        found = (self.broken, sides, of_search, of_rules, of_leaves, self.move.finding)
        return [finding for finding in found if finding]

    def _recognise(self) -> None:
        study = self._study
        study.budget.allow(0.3)
        study.budget.skip_constants(study.families())
        study.board = study.words.board = find_board(study.families())
        if study.board:
            _keep_readable_turns(study, study.board)
        with suppress(*STOPS):
            self.broken = judge_undoing(study)
        if self.broken:
            return
        self.stones = stones = recognise_stones(study)
        if not stones:
            self.rules = recognise_nim(study)
            with suppress(*STOPS):
                self.broken = asks_the_live_board(study)
            with study.budget.confirming(), suppress(*STOPS):
                self.broken = self.broken or drops_the_extra_turn(study)
            return
        study.words.marks = stones.marks
        study.words.side_to_move = lambda node: stones.symbol(stones.side_to_move(node))
        self._keep_possible_turns(stones)
        if isinstance(stones.game, Lines):
            study.words.gravity = stones.game.gravity
            study.budget.allow(0.25)
            self.rules = recognise_lines(study, stones, stones.game)
            self._keep_possible_turns(stones)  # now that it is known which are won
        else:
            self.rules = OthelloRules(study, stones, stones.game)

    def _keep_possible_turns(self, stones: Stones) -> None:
        self._study.keep_turns(lambda turn: stones.could_arise(Node(turn.call, turn)))

    def _add_other_side(self) -> None:
        """Where the board says whose turn it is, a call that was put together may be for the
        wrong side. The same call one move later is then for the right one."""
        study = self._study
        for game in [game for game in study.games if len(game) > 2 and game[0].turn.built][:1]:
            with suppress(*STOPS):
                if top := moved_to(study.tree, game[0], game[1], study.board):
                    study.turns.append(replace(top.turn, call=top.call, run=-1))


def _keep_readable_turns(study: Study, board: Board) -> None:
    """A menu may choose a board of another size. A root that never shows its board is kept."""
    readable = {node.turn for node in study.families() if board.cells(node.moves[0].call)}
    shown = {turn.call.hook.place for turn in readable if board.cells(turn.call)}
    readable |= {t for t in study.turns if t.call.hook.place not in shown or board.cells(t.call)}
    study.keep_turns(readable.__contains__)


def _play_first_games(study: Study) -> None:
    walker, budget = study.walker, study.budget
    turns = study.turns[:: 1 + len(study.turns) // _FIRST_GAMES]
    enough = budget.spent() + 0.12
    budget.allow(0.4)
    for turn in (turns * _FIRST_GAMES)[:_FIRST_GAMES]:
        if len(study.games) < 3 or budget.spent() < enough:
            plies = 4 if walker.has_limit else 12  # far enough to meet a depth limit
            game = walker.play(walker.top(turn), walker.any_move, budget.calls(0.04), plies)
            study.games.append(game)
