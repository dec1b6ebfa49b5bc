"""The primitives of tables, and of lists that are built as the solver runs."""

from ast import literal_eval

from plyproof.proofs.claims import unmodelled
from plyproof.proofs.library.primitives import Primitive, class_or_type
from plyproof.proofs.logic.terms import (
    is_constant,
)
from plyproof.proofs.source.statements import LIBRARY
from plyproof.proofs.symbols.comparing import is_plain_data
from plyproof.proofs.symbols.paths import EDITED, HOME, OWNED, SNAPSHOT, Path
from plyproof.proofs.symbols.shapes import Abstraction, reachable
from plyproof.proofs.symbols.stock import (
    MISSING,
    goes_by_identity,
    is_ordinary,
)
from plyproof.proofs.symbols.values import (
    NONE,
    Const,
    Form,
    Recall,
    Record,
    Ref,
    Remember,
    Site,
    Symbol,
    Value,
    describe,
    sort_of,
    tuple_of,
)


@Primitive
def new_site(path: Path) -> Value:
    return Const(Site(tuple((frame.code, frame.position) for frame in path.frames)))


_SIGNS = tuple(map(Const, (1, -1, True, False)))


@Primitive
def context(path: Path, *sorts: Const) -> Value:
    """The symbols of these sorts that the solver's function, or a dataclass, is working with."""
    values = _working_with(path, "filled")
    if "State" not in map(sort_of, _symbols(path, values)):
        values = _working_with(path, "")
    symbols = _symbols(path, values)
    if any(use == Const("edits") for _, use in path.translation.findings.needs):
        # The numbers in a tree's nodes would give each list many shapes.
        bare = _symbols(path, [value for value in values if not path.class_of(value)])
        symbols = [symbol for symbol in symbols if sort_of(symbol) != "Int" or symbol in bare]
    wanted = [s for s in symbols if Const(sort_of(s)) in sorts and not is_constant(s.term)]
    signs = _signs(path, values) if Const("Int") in sorts else []
    return tuple_of(*dict.fromkeys(wanted), *signs)


def _working_with(path: Path, model: str) -> list[Value]:
    """From the solver's innermost function, or a model of this name, inwards."""
    starts = (not frame.code.is_model or frame.code.name == model for frame in path.frames)
    first = max(index for index, is_start in enumerate(starts) if is_start or not index)
    return [value for frame in path.frames[first:] for value in frame.live_locals().values()]


def _signs(path: Path, values: list[Value]) -> list[Value]:
    """Such as the player whose view the scores are from. Each is spelled, to stay a constant."""
    wholes = [path.heap[at] for at in reachable(path, tuple_of(*values))]
    own = (
        whole for whole in wholes if whole.kind is Form.CELL or is_ordinary(class_or_type(whole))
    )
    parts = [*values, *(part for whole in own for part in whole.items)]
    return [Const(str(part.obj)) for part in parts if isinstance(part, Const) and part in _SIGNS]


def _symbols(path: Path, values: list[Value]) -> list[Symbol]:
    found = Abstraction(path, tuple_of(*values))
    return [Symbol(c.kind, term) for c, term in zip(found.shape.columns, found.terms, strict=True)]


recall = Primitive(lambda path, site, key: Recall(site, key))
any_key = Primitive(lambda path, site: Recall(site, None))
remember = Primitive(lambda path, site, key, entry: Remember(site, key, entry))


@Primitive
def label_for(path: Path, site: Value, key: Value, displayed: Const, lasting: Const) -> Value:
    """The field that holds this key, if the dict is used as a record; None if it is a table."""
    if not is_plain_data(key):
        raise unmodelled(f"{describe(path.contents(key))} as a key")
    if lasting.obj:
        _keep_games_apart(path, site, Abstraction(path, tuple_of(key)).state is None)
    is_name = isinstance(key, Const) and isinstance(key.obj, str) and not lasting.obj
    is_record = is_name or displayed.obj
    if not path.translation.keeps_habit(site, is_record):
        raise unmodelled("one dict both as a record and as a table")
    if not is_record:
        path.translation.system.has_tables = True
        if Abstraction(path, tuple_of(key)).state is None and key != NONE:
            path.hints += 1
            path.translation.habits[site, "hints"] = True
        return NONE
    if isinstance(key, Const) and type(key.obj) in (str, int, bool):
        return Const(f"[{key.obj if is_name else int(key.obj)!r}]")
    raise unmodelled("a dict display with a key that is not a constant")


def _keep_games_apart(path: Path, site: Value, is_shared: bool) -> None:
    """Either every key holds a state, or none does and every entry is fit for any game."""
    is_steady = path.translation.keeps_habit((site, "shared by games"), is_shared)
    if not is_steady or (is_shared and path.translation.claim.returns == "truth"):
        raise unmodelled("a table that outlives the call, with a key that holds no state")


@Primitive
def record_keys(path: Path, table: Value, site: Value) -> Value:
    """Those of a dict that is used as a record; None if it is not known to be one."""
    if not path.translation.habits.get(site) and "_displayed" not in path.fields(table):
        return NONE
    keys = [literal_eval(name)[0] for name in path.fields(table) if name.startswith("[")]
    if any(type(key) is not str for key in keys):
        raise unmodelled("the keys of a dict display, unless they are strings")
    return tuple_of(*map(Const, keys))


@Primitive
def named_values(path: Path, keywords: Record) -> Value:
    """Each name of `**keywords` and then its value, in the order of the call."""
    pairs = keywords.fields.items()
    return tuple_of(*(part for name, value in pairs for part in (Const(name), value)))


@Primitive
def without_instances(path: Path, key: Record) -> Value:
    """Leaves out the objects that are hashed by identity, so it matches all that `key` does."""

    def is_instance(part: Value) -> bool:
        kind = path.heap[part.address].kind if isinstance(part, Ref) else None
        if not isinstance(kind, type):
            return False
        return not kind.__module__.startswith(LIBRARY) and goes_by_identity(kind)

    return tuple_of(*(NONE if is_instance(part) else part for part in key.items))


@Primitive
def clone(path: Path, original: Ref) -> Value:
    contents = path.contents(original)
    assert isinstance(contents, Record)
    return path.allocate(contents.without(HOME, EDITED, OWNED, SNAPSHOT)._replace(frozen=False))


@Primitive
def get_field(path: Path, owner: Value, name: Const) -> Value:
    return path.fields(owner).get(name.obj, Const(MISSING))


@Primitive
def set_field(path: Path, owner: Ref, name: Const, value: Value) -> None:
    path.set_field(owner, name.obj, value)
