"""The subset and its models, as templates. `$N` is a hole for something of kind N.

N is a number, G one at an edge, R a small one, and B a truth. L is a list, W a list of moves, T a
pair, I an iterator, J one of pairs, and Q any iterable. M is a move and P a position. D is a dict,
Z a dict of scores, U a set, and K a key. F is a function and O an object. H is an object that
overrides a hook: an instance of the class C, or the member E. V extends a list. A is anything,
and S a statement. X is a time, and Y some text. `$t` and `$f` are statements about
a tree and a stack of frames.
"""

from bench.fuzz.prelude import HOOKED, MEMBERS


def _each(text: str) -> list[str]:
    return [part.strip() for line in text.strip().splitlines() for part in line.split(" | ")]


VARIABLES = {"x": "N", "y": "N", "m": "M", "xs": "L", "ms": "W", "it": "I", "jt": "J", "ys": "L"}
VARIABLES |= {"d": "D", "o": "O", "f": "F", "u": "U"}

# What needs no further hole.
LEAVES = {
    "N": _each("a | a | b | b | x | x | y | 0 | 1 | 2 | -1 | 7 | inf | 0.0 | 1e3 | True | len(xs)"),
    "G": _each("a | b | b | 0.0 | 1e3 | inf | -inf | True | 2 | 2**53"),
    "R": _each("a | a | 2 | -1 | True | 2.0 | max(min(b, 3), -1)"),
    "B": _each("a > 0 | b < 1 | True | False | x < a"),
    "L": _each("xs | xs | xs | ys | [] | [] | [a] | [a, b] | [3, 1, 2]"),
    "W": _each("ms | ms | game.moves(state)"),
    "I": _each("it | it | jt | iter((4, a, 6)) | iter(())"),
    "J": _each("zip(it, ()) | zip(it, (1,)) | enumerate(it) | iter(((1, 2), (a, b)))"),
    "Q": _each("xs | it | () | (a, b) | (1, 2, 3) | range(2)"),
    "T": _each("(a, b) | (1, 2) | Pair(a)"),
    "M": _each("m | m | game.moves(state)[0] | game.moves(state)[-1]"),
    "P": _each("state | game.play(state, m)"),
    "D": _each("d | d | d | {}"),
    "U": _each("set()"),
    "K": _each("a | 1 | True | 1.0 | 'a' | 'a' | state | m | (state, a) | None | Level.LOW"),
    "F": _each("f | abs | Plain.twice | (lambda n: -n)"),
    "O": _each("o | o | o | Plain(a) | Pair(a)"),
    "A": _each("""None | None | 'a' | SENTINEL | Colour.RED | Level.LOW | () | game | int | b'a'
        o | o | xs | a | b | m | state | f | it | d"""),
    "X": _each("time.time() | time.monotonic() | time.perf_counter() | time.process_time() | 90.5"),
    "Y": _each("'a' | '' | str(a) | '%s' | '{}' | '%d %s' | '{:d}' | '%.2f%%' | '{0!r:>4} {k}'"),
    "C": [*HOOKED],
    "E": [*MEMBERS],
    "S": _each("pass | x += 1 | y = x | xs.append(a) | next(it, None) | next(jt, None)"),
}

RULES = {
    "N": _each("""
        ($N + $N) | ($N - $N) | ($N * $N) | ($N * -3) | ($N // 2) | ($N % 3) | ($N // $N) | (-$N)
        (+$N) | ($N ** 2) | (2 ** $R) | ($N << 2) | ($N >> 1) | ($N ^ 1) | (2 ** 53) | (10 ** 200)
        max($N, $N) | min($N, $N) | max($N, $N, $N) | min($N, $N, key=$F) | max($Q) | abs($N)
        min($Q, default=$N) | max($Q, key=$F, default=$N) | sum($Q) | sum($Q, $N) | int($N)
        float($N) | float('-inf') | len($L) | len($T) | len($W) | len($D) | $L[$N] | $L[0] | $L[-1]
        $T[0] | $T[$N] | $L.index($N) | $W.index($M) | $L.pop(0) | $L.pop() | next($I) | $F($N)
        next($I, $N) | ($N if $B else $N) | ($N or $N) | ($N and $N) | (y := $N) | $O.left
        $O.right | $O.scaled | $O.bump($N) | $O($N) | getattr($O, 'left') | $D[$K] | Level.HIGH
        $D.get($K, $N) | $D.setdefault($K, $N) | $D.pop($K, $N) | WEIGHTS[$K] | Colour.BLUE.value
        game.evaluate($P) | game.payoff($P) | game.to_move($P) | random.choice($L) | sorted($Q)[0]
        sorted($Q, key=$F, reverse=$B)[-1] | functools.reduce(lambda p, q: p - q, $Q, $N) | $B
        functools.reduce(max, $Q) | operator.itemgetter($N)($T) | operator.attrgetter('left')($O)
        typing.cast(int, $N) | math.inf | calls | COUNTS['a'] | LIVE.left | $Z[$M] | $Z.get($M, $N)
        max($Z.values()) | len($Z) | len($U) | random.Random($N).choice($L)
        ($N & 3) | ($N & $R) | cached.cache_info().misses | next(itertools.count($R))
        len($O) | $O[$N] | Level($R) | sum($D.values()) | next(iter($D.items()))[1]"""),
    "B": _each("""
        ($N < $N) | ($N <= $N) | ($N == $N) | ($N != $N) | ($N >= $N > $N) | (not $A) | bool($A)
        ($B and $B) | ($B or $B) | ($A == $A) | ($A != $A) | ($A is $A) | ($A is not None)
        ($O == None) | ($O != None) | ($T < $T) | ($T >= $T) | ($T == $T) | ($N in $L) | bool($L)
        ($N not in $L) | ($N in $T) | ($A in {1, $A}) | ($N in [$N, $N] != $T) | ($K in $D)
        ($K in $U) | ($M in $W) | ($M in $Z) | ($M == $M) | ($M < $M) | ($P == $P) | any($Q)
        all($Q) | isinstance($A, Plain) | isinstance($A, tuple) | math.isinf($N) | ($L is $L)
        math.isfinite($N) | game.is_terminal($P) | operator.gt($N, $N) | operator.lt($N, $N)
        operator.ge($T, $T) | operator.le($N, $N) | ((z := tuple($L)) is tuple(z)) | bool($Z)
        ($O < $O) | (Ranked($N, $N) >= Ranked($N)) | (Wrapper($R) > Wrapper($R)) | ($N in $O)
        isinstance($O, types.SimpleNamespace) | isinstance($D, dict) | isinstance($O, object)
        isinstance($A, (list, tuple)) | isinstance($A, (int, float)) | isinstance($L, dict)
        bool($O) | bool($D) | ($X > 0) | (0 >= $X) | ($X == 0) | (type($O) is o.__class__)"""),
    "L": _each("""
        [$N] | [$N, $N] | list($Q) | sorted($Q) | sorted($Q, key=$F) | $L[1:] | $L[$N:] | $L[:]
        $L[::-1] | $L[:$N] | $L.copy() | ($L + $L) | [$N, *$Q] | [$N + n for n in $Q] | STEPS
        [n for n in $Q if $B] | [n for n in $L if n != x] | [p + q for p, q in $J] | [] | []
        [game.evaluate(game.play(state, k)) for k in $W] | [n - k for n in $Q for k in $T]
        ([$N] * $R) | [n for n in $L if n in ys] | [n for n in $Q if n == x]
        copy.deepcopy($L)"""),
    "W": _each("""
        game.moves($P) | sorted($W) | $W[::-1] | $W[1:] | list($W) | list(reversed($W)) | list($Z)
        sorted($W, key=lambda k: game.evaluate(game.play(state, k))) | [k for k in $W if k != m]
        ([$M] + $W) | ([m] + [k for k in $W if k != m]) | list($Z.keys())
        $W[:$R] | $W[:2] | ([$M] + $W[:1]) | ([$M, m][:$R]) | copy.copy($W) | ($W + $W[:$R])
        [k for k in $W if k in ms] | [k for k in $W if k not in ms] | [k for k in $W if k == m]
        random.sample(ms, len(ms)) | random.sample($W, $R) | ([$M] + [m] + [m])
        ($W[:1] + [m])"""),
    "I": _each("""
        iter($Q) | iter($Q) | map($F, $Q) | filter(None, $Q) | filter($F, $Q) | ($N for n in $Q)
        (n for n in $Q if $B) | (n for n in $Q if n not in xs) | (p for p, q in $J) | gen($Q)
        map(operator.itemgetter(0), $J)"""),
    "J": _each("""
        zip($Q, $Q) | zip($I, $Q) | zip($Q, $Q, strict=$B) | enumerate($Q) | enumerate($Q, $N)
        filter(None, $J) | iter($Z.items())"""),
    "Q": _each("""
        $L | $L | $I | $I | $T | range($R) | range($R, 3) | range(3, $R, -1) | range(0, 4, $N)
        reversed($L) | tuple($Q) | ($N,)"""),
    "T": _each("""
        ($N, $N) | Pair($N, $N) | Pair(right=$N, left=$N) | $T[::-1] | ($T[1:] + ($N,)) | next($J)
        Pair($N)._replace(right=$N) | $T._replace(left=$N) | $T._replace(other=1) | copy.copy($T)
        (*$T[:1], $N) | max($T, $T) | next($J, $T) | tuple($T)"""),
    "M": _each("""
        $W[$N] | $W[0] | $W.pop(0) | $W.pop() | random.choice($W) | max($W) | next(iter($W))
        max($W, key=lambda k: game.evaluate(game.play(state, k))) | max((z := $Z), key=z.get)"""),
    "P": _each("game.play(state, $M) | game.play($P, $M)"),
    "D": _each("""
        {} | {} | {'a': $N} | {1: $N, 'a': $N} | dict() | dict(a=$N) | dict($D) | $D.copy() | TABLE
        Counter() | defaultdict(int) | defaultdict(lambda: $N) | Box().notes | COUNTS | WEIGHTS
        defaultdict(list) | copy.copy($D) | OrderedDict() | defaultdict(dict) | copy.deepcopy($D)
        HISTORY | TALLY"""),
    "Z": _each("""
        {k: game.evaluate(game.play(state, k)) for k in $W} | {k: $N for k in $W}
        dict(zip($W, $Q)) | dict((k, $N) for k in $W) | {k: n for n, k in enumerate($W)}"""),
    "U": ["u"],
    "X": _each("""
        ($X - $X) | ($X * $N) | ($N * $X) | ($X / $N) | ($X + $G) | ($N - $X) | round($X, $R)
        (time.time() - time.time()) | max($X, $X) | ($X + $X) | ($N / $N) | ($G / $R)
        ($N / $X) | ($N / max($X, 1e-9)) | random.Random(1).random() | (len($D) / 2)"""),
    "Y": _each("""
        f"{$N:d}" | f"{$N:.2f}" | f"{$G:>5}" | f"{$G:,}" | f"{$G:.3}" | f"{$A:>5}" | f"{$A!s:>5}"
        f"{$X:.1%}" | f"{$X:d}" | f"{10**200 * 10**200:e}" | f"{$N:+03d}" | f"{$N:s}" | f"{$A:05}"
        ($Y % $A) | ($Y % $G) | ($Y % ($N, $A)) | ('%d' % $G) | ('%f' % $X) | ('%5s' % $T)
        ('%c' % $N) | ('%' % ()) | ('%5%' % ()) | $Y.format($A) | $Y.format($G, k=$A) | $Y.format()
        '{} {0}'.format($N) | '{1} {0:g}'.format($G, $A) | '{0.left}'.format($O) | '{'.format($N)
        '{:{}}'.format($N, $N) | '{!x}'.format($N) | ($Y * $R)
        f"{$L}" | str([$A]) | f"{$W!s:9}" | ($Y + $Y) | $Y.join($Q) | $Y.join(map(str, $Q))
        ('%s' % tuple($Q)) | ($Y % $D) | ($Y % $L)
        $Y.upper() | $Y.rjust($R) | type($O).__name__ | f"{$D}" | ('%s' % $O)
        '{}'.format([$O])"""),
    "t": _each("""
        c.left += 1 | c.left = b | z = c | z.left = 7 | y = z.left | y = z.right | c.grow(1) | y = 0
        o.below.append(c) | o.below.append(z := Node(5)) | c.below.append(z) | o.below.reverse()
        for c in o.below:;>c.left += 1 | for z in o.below:;>pass | for z in c.below:;>z.left += 2
        for c in o.below:;>c.left = 3;>break | z = max(o.below, key=lambda c: c.left) | c.right = 0
        y = sum(k.left for c in o.below for k in c.below) | z = copy.copy(c) | y = c.parent is o
        z = [c for c in o.below][0] | for c in list(o.below):;>c.left += 1 | z.below = c.below
        ys = list(o.below);for c in o.below:;>c.left += 1;y = ys[0].left | o.below = o.below[1:]
        z = {};z[a] = c;c.left = 9;z = z[a] | y = tree(state, c) | y = len(c.below) + (z is c)"""),
    "f": _each("""
        pass | pass | pass | pass | y = x | x -= a | if a > 1:;>break | if a < 0:;>return x
        if a == 1:;>continue | if a == 2 and z:;>z.pop() | if a == 3:;>z.append(t)
        y = z[-1] is t"""),
    # Nothing interrupts `xs.extend(iter(xs))`, so an iterator goes through a line of Python.
    "V": _each("list($Q) | tuple($T) | range($R) | gen($Q) | (n for n in $Q) | xs | [a] | (b,)"),
    "H": _each("$C(a) | $C(a) | $E"),
    "K": _each("$N | $P | ($P, $N) | $A | $T"),
    "F": _each("""
        (lambda n: $N) | (lambda n, k=$N: n - k) | functools.partial(max, $N) | Plain($N) | $O.bump
        functools.cache($F) | functools.lru_cache($N)($F) | functools.lru_cache(maxsize=None)($F)
        functools.lru_cache($F) | functools.wraps($F)($F) | int | bool | float | cached | $F
        (lambda *r, **k: max(*r, $N, **k)) | (lambda n=0, /, **k: n)"""),
    "O": _each("""
        Plain($N) | Derived($N) | Derived.zero() | Box($N) | Box() | Sealed($N) | Pair($N) | LIVE
        $C($N) | $C($N) | $C($N) | $C($N) | $E | $E | Doubling($N) | Diamond($N) | Rootless($R)
        copy.copy($O) | copy.copy($O) | $O._replace(left=$N) | Remade($N) | Borrower($N)
        types.SimpleNamespace(left=$N)
        Ranked($N) | Finished($N) | Wrapper($R) | Spoken($R) | Fickle($R) | (-$O)
        copy.deepcopy($O)
        dataclasses.replace($O, left=$N) | dataclasses.replace(Ranked($N), right=$N)"""),
    "A": _each("""
        $N | $B | $L | $T | $O | $O | $O | $M | $K | $F | $I | $D | f"{$A}" | f"{$O!r}" | str($A)
        repr($A) | ('a' + str($A)) | sum(($A,), $A) | $A[0] | len($A) | (-$A) | ($A + $A)"""),
}

# A statement's `;` starts a new line, and each `>` after it indents that line.
STATEMENTS = {
    "numbers": _each("""
        x = $N | y = $N | x += $N | x -= $N | x, y = $T | x = y = $N | x: int = $N | x = $G * $G
        x = max($G, $G) + $G | x = min($G, $G) - $G | x = abs($G - $G) | x = $G < $G"""),
    "hooks": _each("""
        x = $H != None | x = None == $H | x = $H != $H | x = $H == $H | x = not $H | print($H)
        x = $H in (None, $H) | x = {}.get($H) | x = $H < $H | x, y = $H | x = $H[0] | x = len($H)
        x = $H + 1 | x = 1 + $H | x = -$H | x = $H(1) | x = $H.left | $H.left = 1 | x = 1 in $H
        print(f"{$H}") | x = max($H)"""),
    "lists": _each("""
        xs = $L | ys = xs | xs.append($N) | xs.extend($V) | xs.extend($V) | xs += $V | xs[0] = $N
        xs[$N] = $N | xs.sort() | xs.sort(key=$F, reverse=$B) | xs.reverse() | xs.insert(0, $N)
        x = xs.pop(0) | x, *ys = $Q | x, y = $Q | random.shuffle(xs) | xs.remove($N)
        xs.extend($N for n in $Q if $B) | xs += ($N for n in $Q) | x = xs.__getitem__($N)"""),
    "iterators": _each("""
        it = $I | jt = $J | next(jt, None) | next(jt, None) | x = next(it, $N) | x = sum(it)
        for x, y in $J:;>$S | for x in it:;>break"""),
    "moves": _each("""
        m = $M | ms = $W | ms.remove($M) | ms.insert(0, $M) | ms.remove(m);ms.insert(0, m)
        random.Random.shuffle($A, ms) | random.shuffle(ms)
        m, *ms = $W | for m in $W:;>$S | x = ms.pop($N) in ms
        z = {};for k in $W:;>z[k] = $N;x = z[$M] | x = search($P) | x = along($W)
        z = {};for k in $W:;>z[k] = $N;>x += z[k];>$S;y = z[$M] | ms = [m, $M];ms.append($M)
        z = {};for k in ms:;>z[k] = Box(a);>z[k].left += 1;>x = z[k].left;y = z[m].left
        z = $M;ms = [$M] + [k for k in $W if k != z];x = len(ms)"""),
    "tables": _each("""
        d[$K] = $N | d[$K] = $N | d[$K] += $N | del d[$K] | d.clear() | x = d.get($K, $N) | d = $D
        try:;>x = d[$K];except KeyError:;>$S | u.add($K) | u.discard($K) | x = $K in u
        d[$K] = $O;o = d.get($K, o) | x = cached($N) | cached.cache_clear()"""),
    "statistics": _each("""
        Meter.count += $N;x = Meter().count | Meter.count = $A;x = Meter().count | x = Meter.tick()
        Meter.count = $N;x = Gauge.count - Dial().count | z = Meter();type(z).count = $N;x = z.count
        Meter.count = a;z = Meter();z.count += 1;x = Meter.count | Meter.count = a;x = Gauge.tick()
        Meter.count = a;Dial.count = b;x = Dial.tick() - Meter.count | Meter.tick = $N
        d.update(a=$N) | d.update($D) | d.update({'a': $N}, a=$N);x = d['a'] | d.update(d, k=$A)
        COUNTS.update(a=$N);x = COUNTS['a'] | COUNTS.update($D, k=$A);print(COUNTS)
        d = Counter();d['a'] = 1;d.update(a=$N);x = d['a'] | COUNTS['a'] = $H;print(COUNTS)
        RECORDS.append($A);x = len(RECORDS) | xs = RECORDS;$S;x = bool(RECORDS) | x = RECORDS[$R]
        RECORDS.extend($V);ys = RECORDS + $L | xs = [a, b];xs.append($N);x = xs[$R]"""),
    "objects": _each("""
        o = $O | o.left = $N | o.left += $N | o.right = $N | print($O) | print(f"{$A}", flush=$B)
        x = $O != None | x = $O == $A | x = $O != $A | x = not $O | x = $O in ($A, $A) | x, y = $O
        d[$O] = 1 | x = $O < $O | x = $O[0] | x = $O + $N | x = $N + $O | x = len($O) | z = $A"""),
    "observers": _each("""
        z = $Y | z = $Y | print($Y) | print($A, sep=$A, end=$Y) | print($X, file=sys.stdout)
        print($N, file=$A) | LOG.debug($Y, $A) | LOG.info($A) | logging.debug($Y, $A, $X)
        logging.getLogger($A).info($Y) | x = LOG.isEnabledFor($N) | LOG.name = $Y | x = $X < $X
        if False:;>LOG.warning(1), LOG.error(1), LOG.critical(1) | x = $X >= $N | x = not $X
        x = time.time() < time.time() + 90 * $N | x = time.time() - time.time() > 90 * $N | x = $X
        z = time.time() + 90.5;x = z - time.time() <= $R | x = 0;x += $X | x = $X == $X"""),
    "copies": _each("""
        z = copy.copy(o);z.left = $N;x = z.left | x = copy.copy($H).left | x = copy.copy($A) is None
        ys = copy.copy(xs);ys.append($N) | x = $H._replace(left=1) | x = $O.bump($N) | o = $O
        d = defaultdict(list);d[$R] = [m] + d[$R][:1];x = m in d[$R] | ms = $W[:$R];x = $M in ms
        z = [];z.append($N);x = stacked(state, z);y = z.pop() | z = [];z.append($N);x = z.pop($R)
        z = [];z.append($N);z.append($N);ys = z.copy();x = z.pop() - z[-1];y = ys.pop()
        z = [];z.append(a);x = stacked(state, z) + z[$R] | xs = [];xs.append($N);xs.pop();$S
        d = defaultdict(list);d[a] = ms;d[1].append($M);x = len(d[1]) | x = (z := $D)[a] is z[a]
        d = defaultdict(list);ys = d[1];d[a].insert(0, $M);x = m in ys;ms = ys[:$R]
        d = defaultdict(list);d[1].append($N);x = len(d[1]) | x, y = $T | xs = $L[:$R]"""),
    "entries": _each("""
        d = {};d[a] = o = Plain($N);o.left = $N;x = d[a].left | d = {};d[1] = d[$R] = o;o.left = $N
        d = {};o = d.setdefault($R, Box());z = d.setdefault($R, Box());z.left = $N;x = o.left
        d = {};o = d[1] = Box(a);for y in $Q:;>d[1].left += 1;x = o.left | xs = [a];d[1] = xs;$S
        d = {};o = d[1] = Box(a);d[$R] = Box(2);o.left = $N;x = d.get(1, o).left - o.left
        d = {};d[1] = [a, b];z = d[1];d[$R][0] = $N;x = z[0] | d = {1: {'a': a}};d[1]['a'] += $N
        d = defaultdict(dict);d[a][1] = $N;x = d[$R].get(1, 9)
        z = [Box(n) for n in $Q];z[0].left = 1
        z = [Box(n) for n in range(2)];o = z[0];z[$R].left = $N;x = o.left;y = copy.copy(o).left
        d = {};d[1] = o = Box(a);o.left = 4;z = d.get(1, o);x = z is o | for y in $D:;>$S
        d = {};z = d.setdefault(a, []);z.append(m);d[a].insert(0, m);del z[$R:];x = len(d[a])
        d = {};z = d.setdefault(1, [m]);if $M in z:;>z.remove(m);x = len(z);m = z.pop()
        d = OrderedDict();d[a] = 1;d.move_to_end($R);if len(d) > $R:;>d.popitem(last=$B);x = a in d
        d[$K] = $N;if d:;>del d[next(iter(d))] | d[a] = b;for x, y in d.items():;>d[$K] = 1
        d = {};x = marked(state, d);y = d.get(state, 9) | d = {};marked($P, d);x = d[$P]
        u.add($K);u.clear();x = $K in u | x = [*$D.keys()] == 1"""),
    "selections": _each("""
        z = $W[:$R];ms = [k for k in ms if k in z] + [k for k in ms if k not in z];x = ms[0] == m
        z = (m, $M);ys = [k for k in z if k in ms];ms = ys + [k for k in ms if k not in ys]
        z = [$M];for k in z + sorted([k for k in ms if k not in z]):;>x += 1;>m = k
        z = [$M, None];ms = [k for k in z if k in ms] + [k for k in ms if k not in z];$S
        ms = [k for k in ms if k == m] + sorted([k for k in ms if k != m], key=lambda k: $N)
        xs = [$N] * 3;xs[$R] = $N;xs[$R] = $N | xs = [0] * 3;xs[0] = $N;x = xs[$R] | ys = xs;xs *= 2
        xs = [0] * 3;x = slotted(state, xs) + xs[$R] | xs = [n for n in $Q];x = xs.pop();$S
        z = (m,) + ($M, m);z = ($M, *z);m = z[$R];x = len(z + (m,)) | m = sorted(ms[::-1])[-1]
        z = [a];z.append(b);x = peeked(state, z) + z.pop() | sys.stdout.write($A);sys.stderr.flush()
        d = {};d[1] = z = [m];z.append(m);for k in d[1]:;>$S;>d[$R].append(k)
        while ms:;>m = ms.pop() | ms.sort(key=lambda k: $N) | xs.sort(key=o.bump) | del ms[$R:]
        d = defaultdict(int);ms.sort(key=lambda k: d[k]);x = m in d
        xs.sort(key=lambda n: d.pop(n))"""),
    "trees": _each("""
        o = Node(a).grow(2);c = z = o.below[$R];$t;$t;x = z.left | o = c = z = Node(a);$t;$t;$t
        o = c = z = Node(a).grow(2);$t;$t;x = sum(c.left for c in o.below);y = z.right
        o = z = Node(a);c = Node(1);o.below.append(c);$t;$t;x = sum(c.left for c in o.below)
        o = c = z = Node(a).grow(2);for c in o.below:;>$t;>$t;$t;x = [c.left for c in o.below][$R]
        o = c = z = Node(a);y = tree(state, o);$t;x = sum(c.left for c in o.below)"""),
    "frames": [
        "z = [[state, iter(ms), 0]];while z:;>t = z[-1];>k = next(t[1], None);>$f;>if k is None:"
        ";>>x += z.pop()[2];>>$f;>else:;>>s = game.play(t[0], k);>>t[2] += 1"
        ";>>z.append([s, iter(game.moves(s)), 0])",
        "z = [];z.append(Box(0, state));while z:;>t = z[-1];>k = game.moves(t.notes)"
        ";>if t.left < len(k):;>>z.append(Box(0, game.play(t.notes, k[t.left])));>>$f;>else:"
        ";>>x += z.pop().left;>>if z:;>>>z[-1].left += 1;>>$f",
    ],
    "protocols": _each("""
        with $O as x:;>$S | o = Wrapper($R);with o as x, o as y:;>if $B:;>>return o.left
        with doubled(o, $R) as x:;>$S | for y in $Q:;>with doubled(o, 1):;>>break
        z = doubled(o, 1);with z:;>with z:;>>$S | def g():;>with Wrapper(1):;>>yield 1;it = g()
        o = Fickle($R);if o or $B:;>x = o.left | o = Fickle($R);print(o) | print($D)
        o = Wrapper($R);o[$N] = $N;x = o[$N] | print([$O], ($O, $A)) | LOG.debug('%s', $O)
        z = copy.deepcopy([o, o]);z[0].left = $N;x = z[1].left | m = copy.deepcopy(m) | x = -$O
        x = copy.deepcopy($H).left | with $H:;>pass | x = $H <= $H | $H[0] = 1 | x = copy.copy($P)
        z = $X - $X;x = $N / z if z > 0 else 0 | z = $X;if z:;>x = 1 / z | x = max($O, $O).left
        for y in $Q:;>x += 1;print(100.0 * x / max(x, 1)) | o = Finished($N);o.items.append(a)"""),
    "control": _each("""
        if $B:;>$S | if $A:;>$S;else:;>$S | for x in $Q:;>$S | assert $B | if $B:;>return $N
        for y in $Q:;>if $B:;>>break;>$S;else:;>$S | for y in $Q:;>if $B:;>>continue;>$S
        while x < 3:;>x += 1;>$S | while $B:;>$S | while xs:;>x = xs.pop(0) | if $B:;>raise KeyError
        try:;>$S;finally:;>$S | try:;>$S;except ValueError:;>$S;else:;>$S
        for y in $Q:;>try:;>>if $B:;>>>break;>finally:;>>$S
        match $A:;>case 1 or None:;>>$S;>case Colour.RED if $B:;>>$S;>case _:;>>$S"""),
    "functions": _each("""
        f = $F | x = f($N) | def f(n, k=$N):;>return $N | calls += 1 | COUNTS['a'] += $N
        def f(n):;>nonlocal x;>x += n;>return $N | def f(n: int, *r, k=1) -> int:;>return n + k
        @functools.cache;def f(n):;>return $N | def g():;>yield $N;>yield from $Q;>yield x;it = g()
        def f(n):;>try:;>>return $N;>finally:;>>xs.append(n) | from math import inf as y
        import math as z;y = z.inf | sys.setrecursionlimit(sys.getrecursionlimit())"""),
}
RULES["S"] = [template for group in STATEMENTS.values() for template in group]

# What the program returns of each variable that it has used.
OBSERVERS = {
    "N": ["{}"],
    "M": ["{}"],
    "L": ["len({})", "len({})", "{0}[-1] if {0} else None", "sum({})"],
    "W": ["len({})", "next(iter({}), None)"],
    "I": ["next({}, None)"],
    "J": ["next({}, None)"],
    "D": ["{}.get($K)"],
    "O": ["{}.left", "{} is None"],
    "F": ["{}($N)"],
    "U": ["$K in {}"],
}

# The parts of the module that a program may change, or that call themselves.
DEFINITIONS = {
    "calls": "calls = 0",
    "COUNTS": "COUNTS = {'a': 0}",
    "TABLE": "TABLE = {}",
    "HISTORY": "HISTORY = defaultdict(int)",
    "TALLY": "TALLY = Counter()",
    "RECORDS": "RECORDS = []",
    "Meter": "class Meter:\n    count = 0\n    @classmethod\n    def tick(cls):\n"
    "        cls.count += 1\n        return cls.count\n"
    "class Gauge(Meter):\n    pass\nclass Dial(Meter):\n    count = 5",
    "LIVE": "LIVE = Plain(8)",
    "cached": "@functools.cache\ndef cached(n):\n    return n + 1",
    "gen": "def gen(items):\n    for item in items:\n        yield (lambda: item)()",
}
NESTED = {
    "search": "def search(s):;>if game.is_terminal(s):;>>return game.payoff(s) + a"
    ";>return max(-search(game.play(s, k)) for k in game.moves(s))",
    "stacked": "def stacked(s, t):;>for k in game.moves(s):;>>t.append(game.evaluate(s))"
    ";>>v = stacked(game.play(s, k), t);>>if a > 1:;>>>return v + t.pop();>>if a:"
    ";>>>t.pop();>return t.pop() if a < -1 else 1",
    "marked": "def marked(s, t):;>t.setdefault(s, a);>for k in game.moves(s):"
    ";>>t[s] += marked(game.play(s, k), t) + t[game.play(s, k)];>if a == 2:;>>t[state] = 0"
    ";>return 1",
    "slotted": "def slotted(s, t):;>for k in game.moves(s)[:1]:;>>t[a] = b;>return t[0] if a > 2"
    " or game.is_terminal(s) else slotted(game.play(s, game.moves(s)[0]), t)",
    "tree": "def tree(s, n):;>n.left += 1;>for k in game.moves(s)[:1]:;>>n.grow(1)"
    ";>for c in n.below:;>>if not game.is_terminal(s):;>>>tree(game.play(s, game.moves(s)[0]), c)"
    ";>return len(n.below)",
    "peeked": "def peeked(s, t):;>for k in game.moves(s)[:1]:;>>t.append(t[-1] + 1)"
    ";>>peeked(game.play(s, game.moves(s)[0]), t);>>t.pop();>if a:;>>t.append(t.pop() * 2)"
    ";>return t.pop() if a == 2 else t[-1]",
    "along": "def along(rest):;>return along(rest[1:]) + 1 if rest else b",
}
