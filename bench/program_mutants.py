"""Holds the proofs of whole programs against Python: no mutant with a wrong value may be proved.

Usage: python -m bench.program_mutants [MUTANTS_OF_EACH [PROGRAM...]].

Each program is watched once. Then each mutant of its search takes the place of the original, and
goes straight to the proof, without the tests that `check` would have it pass first.
"""

import ast
import sys
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache
from inspect import unwrap
from itertools import chain, islice
from math import inf
from pathlib import Path
from random import Random
from types import CodeType

from plyproof.core.progress import silent
from plyproof.core.settings import Settings
from plyproof.programs import run
from plyproof.programs.driving.sandbox import run_in_copy
from plyproof.programs.erasing.messages import Obstacle
from plyproof.programs.erasing.names import Names
from plyproof.programs.erasing.proving import prove_skeleton
from plyproof.programs.erasing.skeleton import erase
from plyproof.programs.erasing.solver import Span, fit
from plyproof.programs.erasing.syntax import Refused
from plyproof.programs.erasing.watched import observe
from plyproof.programs.finding import Place, find_program
from plyproof.programs.learning.nodes import Crash, Node
from plyproof.programs.watching.watcher import TooLarge
from plyproof.spec.contracts import knuth_moore
from tests.mutants import replacements
from tests.support import SAMPLES

MUTANTS = 1_000
MENDED, RIGHT = SAMPLES / "programs/reported/mended", SAMPLES / "programs/right"
PROGRAMS = [
    *(MENDED / f"{name}.py" for name in ("connect4_script", "reversi_pruner", "ttt_course")),
    *(RIGHT / f"{name}.py" for name in ("ttt_levels", "ttt_empty_cells", "ttt_tkinter", "torus")),
]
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
        swapped = deepcopy(node)
        swapped.body[place : place + 2] = swapped.body[place + 1], swapped.body[place]
        yield swapped


def changes(function):
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    return [(place, edit) for place, node in enumerate(nodes) for edit in edits(node)]


def changed(function, place, edit):
    function = deepcopy(function)
    old = [node for statement in function.body for node in ast.walk(statement)][place]

    class Swap(ast.NodeTransformer):
        def visit(self, node):
            return (
                ast.copy_location(deepcopy(edit), old) if node is old else self.generic_visit(node)
            )

    return ast.fix_missing_locations(Swap().visit(function))


def mutants(functions, dice):
    """Each single change, and then pairs of them. Yields the original and its mutant."""
    singles = [(f, changed(f, *change)) for f in functions for change in changes(f)]
    dice.shuffle(singles)
    seen = {ast.dump(function) for function in functions}
    drawn = (dice.choice(singles) for _ in range(len(singles) ** 2))
    pairs = ((f, changed(one, *dice.choice(changes(one)))) for f, one in drawn)
    for function, mutant in chain(singles, pairs):
        if ast.dump(mutant) not in seen:
            seen.add(ast.dump(mutant))
            yield function, mutant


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
        self.fits, self.proofs = {}, {}

    def outcome(self, function, mutant):
        body, function.body = function.body, mutant.body
        codes = {unwrap(hook.function): unwrap(hook.function).__code__ for hook in self.hooks}
        try:
            if not self.survives_reading():
                return "refused from its source"
            self.install(self.functions[function])
            if self.gives(self.nodes):
                return "gives the original's values"
            return self.watched()
        except Refused:
            return "refused from its source"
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

    def survives_reading(self):
        skeleton = self.skeleton(self.observed)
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

    def watched(self):
        """It plays another game, or is wrong. So its own game is learnt afresh."""
        tree, solved, self.tree.solved = self.tree, self.tree.solved, {}
        try:
            own = [tree.solve(Node(n.call, n.turn, n.parent), 4 * _SIZE) for n in self.nodes]
            observed = observe(replace(self.study, games=[]))
            if isinstance(observed, Obstacle):
                return "refused on the watched runs"
            if not self.is_proved(observed):
                return "refused by the prover"
            right = self.gives(own) and all(map(is_minimax, own))
            return "proved, and right for its changed rules" if right else WRONG
        except (Crash, TooLarge):
            return "refused on the watched runs"
        finally:
            tree.solved = solved

    def is_proved(self, observed):
        skeleton = self.skeleton(observed)
        key = skeleton.text, observed.roles, observed.span
        if key not in self.proofs:
            self.proofs[key] = None
            with suppress(Refused):
                span = Span(*map(int, observed.span))
                self.proofs[key] = prove_skeleton(skeleton, observed.roles, span)
        return self.proofs[key]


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


def plies(node, ply=0):
    yield node, ply
    for child in node.children:
        yield from plies(child, ply + 1)


def campaign(program, request, progress):
    """The task of the program's process. It takes the study over where a check would prove it."""
    outcomes, wrong = Counter(), []

    def instead(study):
        if not isinstance(observed := observe(study), Obstacle):
            trials = Campaign(study, observed)
            functions = sorted(trials.functions, key=lambda function: function.lineno)
            for function, mutant in islice(mutants(functions, Random(0)), request["mutants"]):
                outcomes[outcome := trials.outcome(function, mutant)] += 1
                wrong.extend([ast.unparse(mutant)] * (outcome == WRONG))
                progress(outcome)
        return observed

    run.observe = instead
    run.judge(program, {"search": 0, "settings": {"games": Settings().games // 10}}, progress)
    return {"outcomes": outcomes, "wrong": wrong}


def mutate(path, count):
    task, request = "bench.program_mutants:campaign", {"mutants": count}
    return run_in_copy(
        find_program(path), task, request, memory=4_000, seconds=900, progress=silent
    )


def main():
    total = Counter()
    for path in map(Path, sys.argv[2:] or PROGRAMS):
        found = mutate(path, int(sys.argv[1]) if sys.argv[1:] else MUTANTS)
        print(path.name, found["outcomes"], *found["wrong"], sep="\n", flush=True)
        total.update(found["outcomes"])
    print(f"{total.total():,} mutants: {dict(total)}")
    return int(WRONG in total)


if __name__ == "__main__":
    sys.exit(main())
