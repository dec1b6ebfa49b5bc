"""Gathers, in the program's process, all that a proof of its search needs from the watched runs."""

import builtins
from inspect import unwrap
from typing import Any

from plyproof.programs.erasing.flow import BUILTIN
from plyproof.programs.erasing.messages import Observations, Obstacle
from plyproof.programs.erasing.names import Names
from plyproof.programs.erasing.premises import PremiseChecker, name_of, refusal, sort_positions
from plyproof.programs.erasing.skeleton import Conventions, erase
from plyproof.programs.erasing.solver import fit
from plyproof.programs.erasing.syntax import Refused
from plyproof.programs.judging.study import Study
from plyproof.programs.learning.nodes import Crash, Node
from plyproof.programs.learning.scores import as_score
from plyproof.programs.watching.watcher import TooLarge

_SHARE = 0.04  # of the check's work
_LOOKED_UP = 12  # positions at which a constant must have one value


def observe(study: Study) -> Observations | Obstacle:
    tree, home = study.tree, study.tree.watcher.search.cycle[0]
    may_go_on, tree.may_go_on = tree.may_go_on, lambda: True
    try:
        return _observe(study)
    except Refused as refused:
        place = refused.file or home.file, refused.line or home.line
        return Obstacle(*place, refused.reason, refused.looks_wrong)
    except (Crash, TooLarge):
        return Obstacle(home.file, home.line, "could not be run again to check the premises")
    except (OverflowError, RecursionError):
        return Obstacle(home.file, home.line, "has numbers too large, or code too deep, to read")
    finally:
        tree.may_go_on = may_go_on


def _observe(study: Study) -> Observations:
    tree, watcher = study.tree, study.tree.watcher
    played = (node for game in study.games for node in game)
    nodes = [
        node
        for node in (*tree.solved.values(), *played)
        if node.children is not None and not node.call.hook.is_root
    ]
    seen = sort_positions(nodes)
    if not (seen.leaves and seen.inner):
        raise Refused(0, "was not watched for long enough")
    if watcher.tables:
        raise refusal(nodes[0], f"keeps the table `{min(watcher.tables)}`, which is not modelled")
    key = tree.scores.key
    if not isinstance(key, int | str | None):
        raise refusal(nodes[0], "keeps its score under a key that is not a number or a string")
    entries = sorted({name_of(node.call.hook) for node in nodes})
    conventions = Conventions(tuple(entries), tree.window, key)
    names, values = Names(study.source, watcher.search), _Values(nodes)
    skeleton = erase(study.source, watcher.search, names, conventions, values.look_up)
    roles, span = fit(skeleton, {*seen.leaves, *tree.scores.endings, *tree.scores.guesses})
    premises = PremiseChecker(tree, names, skeleton, seen, study.budget.calls(_SHARE))
    premises.check_leaves()
    premises.check_moves(roles, span)
    return Observations(conventions, values.found, roles, (str(span.low), str(span.high)))


class _Values:
    """What a name stands for in the running program."""

    def __init__(self, nodes: list[Node]) -> None:
        self._nodes = nodes[:: 1 + len(nodes) // _LOOKED_UP]
        self.found: dict[str, str] = {}

    def look_up(self, name: str) -> str:
        if name not in self.found:
            first, *others = {self._at(node, *name.split(".")) for node in self._nodes}
            self.found[name] = "" if others else first
        return self.found[name]

    def _at(self, node: Node, name: str, *attributes: str) -> str:
        node.call.snapshot.restore()
        function = unwrap(node.call.hook.function)
        if name in function.__code__.co_freevars:
            return ""
        if name == "":
            value: Any = next(iter(node.call.arguments.values()), None)
        elif name in function.__globals__:
            value = function.__globals__[name]
        else:
            return BUILTIN if hasattr(builtins, name) and not attributes else ""
        for attribute in attributes:
            value = getattr(value, attribute, None)
        return repr(as_score(value)) if isinstance(value, int | float) else ""
