"""The translation against Python itself, on programs that need no game."""

import os
import sys
from textwrap import dedent, indent

import pytest

from plyproof.checker.proved.replica import replica
from plyproof.checker.proved.snapshot import snapshot
from plyproof.proofs.claims import Claim, Domain
from plyproof.proofs.prover import Proof, prove_solver

pytestmark = pytest.mark.each_python

CLAIM = Claim(roles={}, returns="nothing", domain=Domain(starters=(1,)))
PRELUDE = """
import functools, math, operator, sys, typing
from collections import Counter, defaultdict, namedtuple
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from math import inf

Pair = namedtuple("Pair", "left right", defaults=[7])
Level = IntEnum("Level", "LOW HIGH")
Colour = Enum("Colour", "RED BLUE")
WEIGHTS, STEPS = {"a": 10, 1: 20}, [5, 6]
COUNTS, RECORDS = {"n": 0}, []

@dataclass(slots=True)
class Box:
    size: int = 9
    notes: dict = field(default_factory=dict)

class Base:
    scale = 10
    def __init__(self, start): self.total = start
    @property
    def scaled(self): return self.total * self.scale
    @staticmethod
    def twice(x): return 2 * x
    @classmethod
    def zero(cls): return cls(0)
    def __call__(self, more): return self.total + more

class Derived(Base):
    scale = 100

class Unequal(Base):
    def __ne__(self, other): raise TypeError

LIVE = Base(8)
"""


def program(path, body):
    path.write_text(f"{PRELUDE}\ndef run():\n{indent(dedent(body), '    ')}\n")
    names = {"__name__": __name__}
    exec(compile(path.read_text(), path, "exec"), names)
    return names["run"]


@pytest.mark.parametrize(
    "source",
    [
        "x = -7 // 2, -7 % 3, 2**10, 1 << 5, +3, -True",
        "x = inf + 1 == inf, -2 * inf < -1e15, 5 - inf == -inf, float('-inf') == -math.inf",
        "x = 0 or 5, 3 and 0, None or (), 1 < 2 < 2, not (), 1 if () else 2",
        "x = (1, 5) < (1, 6), (2,) <= (1, 9), (1,) < (1, 0), (1, 2) == Pair(1, 2), 1 == True",
        "x = max(3, 9, 4), min((4, 1), (4, 0)), max([], default=6)",
        "x = abs(-8), int(1e3), sum((5,), 6)",
        "x = max((1, 'a'), (1, 'b'), key=operator.itemgetter(0)), operator.ge(1, 1)",
        "x = Pair(1).right, Pair(right=2, left=3)[-2], Pair(4, 5)[::-1], len(Pair(0) + (1,))",
        "x = Level.HIGH + 1, Level.LOW == 1, Colour.RED == 1, Colour.BLUE.name, Colour.RED.value",
        "x = 2 in (1, 2), 'a' not in {'b', 'c'}, None is None, Colour.RED is Colour.BLUE",
        "x = WEIGHTS['a'], WEIGHTS.get(True), WEIGHTS.get('z', 3), STEPS[-1], len(STEPS)",
        "x = Derived(3).scaled, Base.twice(4), Derived.zero().scale, Base(1)(5), LIVE.scaled",
        "x = isinstance(Derived(1), Base), isinstance(None, tuple), isinstance(5, tuple)",
        "x = math.isinf(inf), math.isfinite(5), bool(0), any((0, 2)), all((1, 0))",
        "x = functools.partial(max, 4)(2), functools.reduce(lambda a, b: a - b, (2,), 9)",
        "x = next(zip((1, 2), (3, 4))), next(enumerate((8,), 5)), next(map(abs, (-3,)))",
        "x = next(filter(None, (0, 4))), next(iter(range(9, 0, -2))), next(iter(()), 6)",
        "a = Box(); b = a; b.size += 1; a.notes['k'] = 2; x = a.size, b.notes['k'], Box().size",
        "a = [1, 2]; b, c = a, a.copy(); a[0] = 9; x = b[0], c[0], len(a), b is a, c is a",
        "a = {'n': 1}; b = dict(a); a['n'] += 5; x = a['n'], b['n'], 'm' in a",
        "a, (b, c) = 1, [2, 3]; a, b = b, a; first, *rest = 7, 8; x = a, b, c, first, rest[0]",
        "a = 1; f = lambda b=a: (a, b); a = 2; x = f()",
        "x = (y := 2) + (y := 5), y, any((z := n) > 1 for n in (1, 2, 3)), z",
        "def f(a, /, *rest, k=1, **more): return a, rest, k\nx = f(1, *(2, 3), k=4)",
        "n = 0\ndef bump():\n  nonlocal n\n  n += 1\n  return n\nx = bump() - bump(), n",
        "for x in (1, 2):\n  if x == 1: continue\n  break\nelse: x = 0",
        "match 2:\n  case None | 1: x = 1\n  case 2 if not 1: x = 2\n  case _: x = 3",
        "match Colour.BLUE:\n  case Colour.RED | Colour.BLUE: x = 1\n  case _: x = 2",
        "for n in (): x = 1\nelse: x = 2",
        "def g():\n  yield 1\n  yield from (2, 3)\nit = g()\nnext(it)\nx = next(it), next(it)",
        "t = {}\ntry: x = t[5]\nexcept KeyError: x = 3",
        "t = {}; x = t.setdefault(1, 5), t[1], t.pop(1)",
        "global seen\nseen = 4\nfrom math import inf as top\nprint(f'{seen}')\nx = seen < top",
        "c = Counter(); c['a'] += 2; x = c['a'], c['b'], 'b' in c, c.get('b')",
        "x = -7 >> 1, 0 ^ 1, True ^ True, dict(a=5)['a'], defaultdict(lambda: (1, 2))['k']",
        "s = set(); s.add('a'); x = 'a' in s, 'b' in s",
        "x = operator.attrgetter('right')(Pair(1)), getattr(LIVE, 'total'), typing.cast(int, 3)",
        "f = functools.cache(lambda a=0, b=0: a - b); x = f(a=5), f(b=5), f(5)",
        "run.calls = 1; run.calls += 1; print('calls: ' + str(run.calls)); x = run.calls",
        "x = 1\ntry: x += 1\nexcept ValueError: x = 0\nelse: x *= 10\nfinally: x += 3",
        "n = [1]\ndef f():\n  try: return n[0]\n  finally: n[0] = 7\nx = f(), n[0]",
        "x = 0\nfor n in (1,):\n  try: break\n  finally: x += 5",
        "x = 0\ntry:\n  for n in (1,): break\n  x += 1\nfinally: x *= 2",
        "sys.setrecursionlimit(sys.getrecursionlimit()); x = 1",
        "n = 4\ndef g():\n  yield n\n  yield n + 1\nit = g()\nx = next(it), next(it)",
        "x = (lambda n=0, /, **k: n)(n=5), dict(source=1)['source']",
        "Base.scale = 2; type(LIVE).scale += 1; x = LIVE.scaled, Base.scale, Derived(1).scale",
        "a = dict(n=1, k=2); a.update({'n': 3, 'm': 4}, m=5); x = a['n'], a['k'], a['m']",
        "COUNTS.update(n=2); COUNTS['n'] += 1; print(COUNTS); x = COUNTS['n']",
        "a = [1, 2]; a.append(3); RECORDS.append(a); x = a[0]",
    ],
)
def test_the_prover_agrees_with_python(source, tmp_path):
    answer = program(tmp_path / "plain.py", f"{source}\nreturn x")()
    function = program(tmp_path / "right.py", f"{source}\nassert x == {answer!r}")
    right = prove_solver(replica(snapshot(function)), CLAIM)
    assert isinstance(right, Proof), str(right)
    wrong = prove_solver(program(tmp_path / "wrong.py", f"{source}\nassert x != {answer!r}"), CLAIM)
    assert wrong.reason == "may fail this assertion"


@pytest.mark.parametrize(
    "source",
    [
        "None + 1",
        "None < 1",
        "None.x",
        "(1, 2)[2]",
        "[1][1]",
        "{}['a']",
        "{}[5]",
        "a, b = 1, 2, 3",
        "a, b = None",
        "max([])",
        "next(iter(()))",
        "range(1e3)",
        "range(inf)",
        "range(1, 2, 0)",
        "int(inf)",
        "float('x')",
        "10**299 * 10**299 + inf",
        "1 // 0",
        "absent",
        "math.absent",
        "Base()",
        "Pair()",
        "Box().absent = 1",
        "(lambda a: a)(1, a=2)",
        "len(5)",
        "functools.partial(5)",
        "[1] + (2,)",
        "[3].index(4)",
        "sorted([1, (2,)])",
        "list(zip((1,), (), strict=True))",
        "def f(a: absent): pass\nf.__annotations__",
        "def f(): return late\nf()\nlate = 1",
        "def g(): yield next(it)\nit = g()\nnext(it)",
        "raise ValueError",
        "try: [1][1]\nexcept KeyError: pass",
        "try: pass\nfinally: None + 1",
        "'a' + 1",
        "1 >> -1",
        "1e3 >> 1",
        "functools.cache(lambda box: 1)(Box())",
        "functools.cache(lambda items: 1)([1])",
        "operator.attrgetter(5)",
        "getattr([1], '_run')",
        "set().add([1])",
        "sorted([str(1), 2])",
        "sum(('a',), '')",
        "len(owner=())",
        "functools.lru_cache(abs, 1)",
        "Unequal(1) != None",
        "functools.wraps(run)(abs)",
        "assert 1 in [1] == (1,)",
        "t = tuple([1]); assert tuple(t) is not t",
        "c = Counter(); c['a'] = 1; c.update(a=1); assert c['a'] == 1",
        "COUNTS.update(5)",
        "Base.scale = lambda: 1; LIVE.scale()",
        "Pair.left = 1; assert Pair(2).left == 2",
        "RECORDS.append(1); assert not RECORDS",
    ],
)
def test_what_raises_is_not_proved(source, tmp_path):
    function = program(tmp_path / "raises.py", source)
    with pytest.raises(Exception):  # noqa: B017, PT011
        function()
    assert prove_solver(function, CLAIM).place.file.endswith("raises.py")


def test_a_patched_class_of_the_standard_library_is_not_modelled(tmp_path, monkeypatch):
    function = program(tmp_path / "counts.py", "assert Counter()['a'] == 0")
    assert isinstance(prove_solver(function, CLAIM), Proof)
    monkeypatch.setattr("collections.Counter.__missing__", lambda counter, key: 1)
    for seen in (function, replica(snapshot(function))):
        assert "uses Counter()" in prove_solver(seen, CLAIM).reason


def test_a_replica_has_the_solver_s_own_view_of_a_module(tmp_path, monkeypatch):
    function = program(tmp_path / "patched.py", "from math import inf\nassert inf > 9")
    with monkeypatch.context() as patch:
        patch.setattr("math.inf", 5)
        description = snapshot(function)
    assert prove_solver(replica(description), CLAIM).reason == "may fail this assertion"


def test_nothing_in_a_replica_can_run():
    class Eager:
        shell = os.system

        def __init__(self):
            self.size = 1

    copy = replica(snapshot(Eager()))
    assert copy.size == 1
    assert not callable(vars(type(copy))["shell"])
    with pytest.raises(TypeError, match="exceptions must derive"):
        type(copy)()


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14 on")
def test_a_lazy_annotation_is_not_evaluated(tmp_path):
    function = program(tmp_path / "lazy.py", "def f(a: Absent): return a\nassert f(1) == 1")
    assert isinstance(prove_solver(replica(snapshot(function)), CLAIM), Proof)
