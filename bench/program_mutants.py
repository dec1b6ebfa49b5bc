"""Holds the proofs of whole programs against Python: no mutant with a wrong value may be proved.

Usage: python -m bench.program_mutants [MUTANTS [PROGRAM...]]. The programs share the mutants.

Each program is watched once. Then each mutant of its search takes the place of the original, and
goes straight to the proof, without the tests that `check` would have it pass first.
"""

import ast
import pickle
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from inspect import unwrap
from itertools import islice
from math import inf
from pathlib import Path
from random import Random
from types import CodeType

from z3 import Z3Exception

from plyproof.core.progress import silent
from plyproof.core.settings import Settings
from plyproof.programs import run
from plyproof.programs.driving.sandbox import run_in_copy
from plyproof.programs.erasing.messages import Obstacle
from plyproof.programs.erasing.names import Names
from plyproof.programs.erasing.proving import prove_skeleton
from plyproof.programs.erasing.skeleton import erase
from plyproof.programs.erasing.solver import Span, fit
from plyproof.programs.erasing.syntax import Refused, copy_of, walk
from plyproof.programs.erasing.watched import observe
from plyproof.programs.finding import Place, find_program
from plyproof.programs.learning.nodes import Crash, Node
from plyproof.programs.watching.watcher import TooLarge
from plyproof.spec.contracts import knuth_moore
from tests.mutants import replacements
from tests.support import SAMPLES

MUTANTS = 10_000
MENDED, RIGHT = SAMPLES / "programs/reported/mended", SAMPLES / "programs/right"
# All whose search is proved.
_MENDED = "othello_state ttt_course ttt_objects reversi_pruner pawn_bot ttt_tutorial"
_MENDED += " connect4_script"
_RIGHT = "hexapawn othello connect4_pygame torus ttt_class ttt_empty_cells ttt_levels ttt_tkinter"
PROGRAMS = [MENDED / f"{name}.py" for name in _MENDED.split()]
PROGRAMS += [RIGHT / f"{name}.py" for name in _RIGHT.split()]
UNREAD = "refused from its source"
RIGHT_ANEW = "proved, and right for its changed rules"
WRONG = "proved, but WRONG"
_POSITIONS, _SIZE = 10, 40


def edits(node):
    """Those of a solver's mutants, and more that suit a search with its rules inside it."""
    yield from replacements(node)
    match node:
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Break():
            yield ast.Continue()
        case ast.Expr() | ast.AugAssign() | ast.Return():
            yield ast.Pass()
        case ast.Attribute(attr="inf" | "infinity") | ast.Call(func=ast.Name("float")):
            yield from map(ast.Constant, (0, 1, 1000))
        case ast.Tuple([one, other], ast.Load()):
            yield ast.Tuple([other, one], ast.Load())
    for place in range(len(node.body) - 1) if isinstance(node, ast.For | ast.If) else ():
        swapped = copy_of(node)
        swapped.body[place : place + 2] = swapped.body[place + 1], swapped.body[place]
        yield swapped


def changes(function):
    nodes = walk(*function.body)
    return [(place, edit) for place, node in enumerate(nodes) for edit in edits(node)]


def changed(function, place, edit):
    function = copy_of(function)
    old = walk(*function.body)[place]

    class Swap(ast.NodeTransformer):
        def visit(self, node):
            return (
                ast.copy_location(copy_of(edit), old) if node is old else self.generic_visit(node)
            )

    return ast.fix_missing_locations(Swap().visit(function))


def outcomes(functions, outcome_of):
    """Of distinct mutants: those with one change, then those with two, and so on.

    One that is refused from its source gets no further change, as it would be refused again.
    """
    dice, seen = Random(0), set(map(ast.unparse, functions))
    parents = [(function, function) for function in functions]
    while pending := [(*pair, change) for pair in parents for change in changes(pair[1])]:
        dice.shuffle(pending)
        parents = []
        for function, parent, change in pending:
            if (text := ast.unparse(mutant := changed(parent, *change))) not in seen:
                seen.add(text)
                if (outcome := outcome_of(function, mutant))[0] != UNREAD:
                    parents.append((function, mutant))
                yield text, *outcome


class Campaign:
    """Runs in the program's process."""

    def __init__(self, study, observed):
        self.study, self.observed, self.tree = study, observed, study.tree
        self.tree.may_go_on = lambda: True
        self.search, dice = self.tree.watcher.search, Random(0)
        solved = [n for n in self.tree.solved.values() if not n.call.hook.is_root]
        self.scores = {node.score for node in solved if not node.children}
        small = [node for node in solved if node.height > 1 and node.size <= _SIZE]
        self.nodes = dice.sample(small, min(_POSITIONS, len(small)))
        self.hooks = {n.call.hook for top in self.nodes for n in top.below()}
        self.windows = [(-inf, inf)]
        if self.tree.window:
            edges = sorted(self.scores | {-inf, inf})
            self.windows += [tuple(sorted(dice.sample(edges, 2))) for _ in range(2)]
        self.functions = {
            study.source.function(Place(*hook.place[::2])): hook.place for hook in self.hooks
        }
        self.read_under = observed.conventions, observed.values
        self.is_right = is_minimax if all(map(is_minimax, self.nodes)) else takes_the_best
        self.fits = {}

    def outcome(self, function, mutant):
        """With what the prover must accept for that to stand, if anything."""
        body, function.body = function.body, mutant.body
        codes = {unwrap(hook.function): unwrap(hook.function).__code__ for hook in self.hooks}
        try:
            skeleton = self.skeleton(self.observed)
            if not self.fits_some_rules(skeleton):
                return UNREAD, None
            self.install(self.functions[function])
            if self.gives(self.nodes):
                return "gives the original's values", None
            return self.watched(skeleton)
        except Refused:
            return UNREAD, None
        finally:
            function.body = body
            for live, code in codes.items():
                live.__code__ = code

    def skeleton(self, observed):
        source = self.study.source
        return erase(
            source, self.search, Names(source, self.search), observed.conventions,
            lambda name: observed.values.get(name, "builtin" * (name in ("max", "min"))),
        )  # fmt: skip

    def fits_some_rules(self, skeleton):
        key = skeleton.text, skeleton.leaf_constants
        if key not in self.fits:
            self.fits[key] = None
            self.fits[key] = fit(skeleton, self.scores)
        return self.fits[key]

    def install(self, place):
        module = self.study.source.module(place.file)
        pending = [compile(module, self.tree.watcher.folder + place.file, "exec")]
        for code in pending:
            pending += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        for live in (unwrap(hook.function) for hook in self.hooks if hook.place == place):
            live.__code__ = next(c for c in pending if c.co_qualname == live.__qualname__)

    def gives(self, nodes):
        """Whether the real search agrees with each position's score, in each window."""
        tree = self.tree
        with suppress(Crash, TooLarge, TypeError):
            return all(
                knuth_moore(
                    tree.scores.read(
                        tree.run(node, tree.within(node.call, window), tree.for_real(node, 2_000))
                    ),
                    node.score,
                    *window,
                )
                for node in nodes
                for window in self.windows
            )
        return False

    def watched(self, skeleton):
        """It plays another game, or is wrong. So its own game is learnt afresh."""
        tree, solved, self.tree.solved = self.tree, self.tree.solved, {}
        try:
            own = [tree.solve(Node(n.call, n.turn, n.parent), 4 * _SIZE) for n in self.nodes]
            observed = observe(replace(self.study, games=[]))
            if isinstance(observed, Obstacle):
                return "refused on the watched runs", None
            if (observed.conventions, observed.values) != self.read_under:
                skeleton = self.skeleton(observed)
            is_right = self.gives(own) and all(map(self.is_right, own))
            return RIGHT_ANEW if is_right else WRONG, for_the_prover(skeleton, observed)
        except (Crash, TooLarge):
            return "refused on the watched runs", None
        finally:
            tree.solved = solved


def for_the_prover(skeleton, observed):
    """As text. The prover cannot run where `random` has been replaced for the program."""
    return pickle.dumps((skeleton, observed.roles, Span(*map(int, observed.span)))).hex()


def is_proved(text, known):
    skeleton, roles, span = pickle.loads(bytes.fromhex(text))
    if (key := (skeleton.text, roles, span)) not in known:
        known[key] = False
        try:
            known[key] = bool(prove_skeleton(skeleton, roles, span))
        except Refused:
            pass
        except Z3Exception as error:  # a check would say that it stopped the prover
            print(error, skeleton.text, sep="\n")
    return known[key]


def is_minimax(top):
    """By brute force from its leaves: with Max to move at the top, or Min, or as negamax."""

    @cache
    def value(node, side):
        if not node.children:
            return node.score
        if not side:
            return max(-value(child, 0) for child in node.children)
        return side * max(side * value(child, -side) for child in node.children)

    return any(
        all(n.score == value(n, side * (-1) ** ply) for n, ply in plies(top)) for side in (1, -1, 0)
    )


def takes_the_best(top):
    """For a game with extra turns: each position takes the highest or the lowest of its moves."""
    inner = (node for node in top.below() if node.children)
    return all(node.score in (max(node.scores), min(node.scores)) for node in inner)


def plies(node, ply=0):
    yield node, ply
    for child in node.children:
        yield from plies(child, ply + 1)


def campaign(program, request, progress):
    """The task of the program's process. It takes the study over where a check would prove it."""
    found = {}

    def instead(study):
        observed = observe(study)
        assert not isinstance(observed, Obstacle), observed
        trials = Campaign(study, observed)
        functions = sorted(trials.functions, key=lambda function: function.lineno)
        found["original"] = for_the_prover(trials.skeleton(observed), observed)
        found["mutants"] = []
        for mutant in islice(outcomes(functions, trials.outcome), request["mutants"]):
            found["mutants"].append(mutant)
            progress("mutating")
        return observed

    run.observe = instead
    run.judge(program, {"search": 0, "settings": {"games": Settings().games // 10}}, progress)
    return found


def mutate(path, count):
    task, request = "bench.program_mutants:campaign", {"mutants": count}
    found = run_in_copy(
        find_program(path), task, request, memory=4_000, seconds=1_800, progress=silent
    )
    counts, known = Counter(), {}
    assert is_proved(found["original"], known), "the original is not proved"
    for text, outcome, skeleton in found["mutants"]:
        if skeleton and not is_proved(skeleton, known):
            outcome = "refused by the prover"
        if outcome == WRONG:
            print(text)
        counts[outcome] += 1
    return counts


def main():
    """What one program falls short of its share, the later ones make up."""
    wanted, total = int(sys.argv[1]) if sys.argv[1:] else MUTANTS, Counter()
    programs = [*map(Path, sys.argv[2:] or PROGRAMS)]
    for done, path in enumerate(programs):
        counts = mutate(path, (wanted - total.total()) // (len(programs) - done))
        print(path.name, dict(counts), flush=True)
        total += counts
    print(f"{total.total():,} mutants: {dict(total)}")
    return int(WRONG in total)


if __name__ == "__main__":
    sys.exit(main())
