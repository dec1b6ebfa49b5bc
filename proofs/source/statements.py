"""Lowers statements and whole functions."""

import ast
from functools import lru_cache
from inspect import Parameter, Signature
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any, TypeVar, cast

from plyproof.proofs.claims import Declined, unmodelled
from plyproof.proofs.source import ir, reading
from plyproof.proofs.source.expressions import Expressions, operator
from plyproof.proofs.source.idioms import (
    as_ifs,
    filled_dict,
    frame_stack,
    may_only_store,
    with_entry,
)
from plyproof.proofs.source.ir import Label, Name
from plyproof.proofs.source.scopes import Comprehension, Function, Scope, bound_by, own_nodes

LIBRARY = "plyproof.proofs.library."
T = TypeVar("T")


def lower(function: FunctionType) -> ir.Code:
    """The intermediate form of the code that `function` runs now."""
    return _lower(function, function.__code__)


@lru_cache(maxsize=1024)
def _lower(function: FunctionType, live: CodeType) -> ir.Code:
    namespace = ir.Namespace(function.__globals__, cast(Any, function).__builtins__)
    if any(type(names) is not dict for names in namespace):
        raise unmodelled("a function whose globals are not a plain dict")
    node = reading.definition(live)
    if any(isinstance(part, ast.ClassDef | ast.AsyncFunctionDef) for part in ast.walk(node)):
        raise unmodelled("a class or a coroutine inside a function", "define it in the module")
    annotations: ir.Annotations = "sound" if reading.is_annotated_soundly(function) else "unsound"
    annotations = "deferred" if reading.defers_annotations(live) else annotations
    return _function(node, live.co_filename, namespace, set(live.co_freevars), annotations)


def _function(
    node: Function,
    file: str,
    namespace: ir.Namespace,
    enclosing: set[str],
    annotations: ir.Annotations,
) -> ir.Code:
    scope = Scope(node)
    code = ir.Code(
        name=getattr(node, "name", "lambda" if isinstance(node, ast.Lambda) else "comprehension"),
        file=file,
        line=node.lineno,
        namespace=namespace,
        signature=scope.signature,
        free=tuple(sorted(scope.unbound & enclosing)),
        is_generator=scope.is_generator,
        is_model=str(namespace.globals.get("__name__")).startswith(LIBRARY),
        annotations=annotations,
    )
    lowering = Statements(code, scope)
    for name in sorted(scope.cells):
        contents = (name,) if name in scope.signature.parameters else ()
        lowering.emit(ir.Apply(name, "cell", contents))
    lowering.block(scope.body)
    lowering.leave(lowering.constant(None))
    return code


def defaults_by_name(signature: Signature, last: tuple[T, ...]) -> dict[str, T]:
    """Positional defaults belong to the last positional parameters."""
    names = [p.name for p in signature.parameters.values() if p.kind < Parameter.VAR_POSITIONAL]
    return dict(zip(reversed(names), reversed(last), strict=False))


class Statements(Expressions):
    def __init__(self, code: ir.Code, scope: Scope) -> None:
        super().__init__(code, scope)
        self._loops: list[tuple[Label, Label]] = []  # where `continue` and `break` go
        self._finals: list[tuple[int, list[ast.stmt]]] = []  # each `finally`, and the loops around

    def nested(self, node: Function) -> Name:
        outer = self.code
        code = _function(node, outer.file, outer.namespace, self.cells, outer.annotations)
        defaults = {}
        if not isinstance(node, Comprehension):
            defaults = defaults_by_name(code.signature, tuple(self.values(node.args.defaults)))
            for arg, default in zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True):
                if default:
                    defaults[arg.arg] = self.value(default)
            for annotation in (
                () if outer.annotations == "deferred" else reading.annotations_of(node)
            ):
                self._check_annotation(annotation)
        return self.apply("function", *code.free, *defaults.values(), detail=(code, (*defaults,)))

    def _check_annotation(self, node: ast.expr) -> None:
        """A nested function's annotations are evaluated with its `def`, so they could raise."""
        names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        if names & (self.scope.locals | self.cells) or not reading.is_plain_type(node):
            raise unmodelled("an annotation that is not a plain type")
        if self.code.annotations == "unsound":
            raise unmodelled("an annotation that cannot be evaluated")

    def block(self, statements: list[ast.stmt]) -> None:
        heading = self.line
        for earlier, statement in pairwise([ast.Pass(), *statements]):
            self.line, start = getattr(statement, "lineno", self.line), len(self.code.lines)
            try:
                if isinstance(statement, ast.For) and (found := filled_dict(earlier, statement)):
                    self._fill(statement, *found)
                elif not self.code.is_model and may_only_store(statement):
                    self.apply("mark", detail=start)
                    self._statement(statement)
                    self.apply("publish", detail=start)
                    self.apply("rejoin", detail=start)
                else:
                    self._statement(statement)
            except Declined as declined:
                # Only a path that gets here is refused, so `if DEBUG:` may hide anything.
                line = self.line
                del self.code.instructions[start:], self.code.lines[start:]
                self.line = line
                self.emit(ir.Refuse(declined.reason))
        self.line = heading  # what follows is no part of the block's last statement

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Global() | ast.Nonlocal() | ast.AnnAssign(ast.Name(), _, None):
                pass
            case ast.Expr(ast.Yield(item)):
                self.emit(ir.Yield(*self.values([item])))
            case ast.Expr(ast.YieldFrom(source)):
                item = self.hidden(self.temporary())
                self._for(ast.For(item, source, [ast.Expr(ast.Yield(item))], []))
            case ast.Expr(value):
                self.value(value)
            case ast.Assign(targets, value):
                result = self.value(value)
                for target in targets:
                    self._assign(target, result)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, self.value(value))
            case ast.AugAssign():
                self._update(node)
            case ast.Delete([ast.Subscript(owner, ast.Slice(ast.expr() as start, None, None))]):
                self.apply("delete_from", *self.values([owner, start]))
            case ast.Delete([ast.Subscript(owner, key)]):
                self.apply("delitem", *self.values([owner, key]))
            case ast.Return(value):
                self.leave(*self.values([value]))
            case ast.If(test, body, orelse):
                self._if(test, body, orelse)
            case ast.Match(subject, cases):
                self.block(as_ifs(self.hidden(self.value(subject)), cases))
            case ast.For():
                self._for(node)
            case ast.While():
                self._while(node)
            case ast.Continue() | ast.Break():
                self._run_finals(len(self._loops))
                self.emit(ir.Jump(self._loops[-1][isinstance(node, ast.Break)]))
            case ast.Try(
                [ast.Return(ast.Subscript() as item) | ast.Assign(_, ast.Subscript() as item)],
                [ast.ExceptHandler(ast.Name() as error, None)],
                _,
                [],
            ):
                self._lookup(node, item, error)
            case ast.Try():
                self._try(node)
            case ast.With([item], body):
                self._with(item, body)
            case ast.With([item, *others], body):
                self._with(item, [ast.copy_location(ast.With(others, body), node)])
            case ast.Raise():
                self.emit(ir.Fail("may reach this `raise`"))
            case ast.Assert(test, message):
                self._assert(test, message)
            case ast.FunctionDef(name, decorator_list=decorators):
                wrappers, result = self.values(decorators), self.nested(node)
                for wrapper in reversed(wrappers):
                    args = self.apply("tuple", result, detail=(False,))
                    result = self.apply("call", wrapper, args, detail=())
                self.store(name, result)
            case ast.Import(aliases):
                for alias in aliases:
                    self.store(alias.asname or alias.name, self.apply("import", detail=alias.name))
            case ast.ImportFrom(str(module), aliases, 0):
                for alias in aliases:
                    found = self.apply(
                        "getattr", self.apply("import", detail=module), detail=alias.name
                    )
                    self.store(alias.asname or alias.name, found)
            case _:
                raise unmodelled(f"`{ast.unparse(node).splitlines()[0][:40]}`")

    def _assign(self, target: ast.expr, value: Name) -> None:
        match target:
            case ast.Name(name):
                self.store(name, value)
            case ast.Attribute(owner, name):
                self.apply("setattr", self.value(owner), value, detail=self.identifier(name))
            case ast.Subscript(owner, key):
                self.apply("setitem", *self.values([owner, key]), value)
            case ast.Tuple([*heads, ast.Starred(rest)]) | ast.List([*heads, ast.Starred(rest)]):
                parts = self.apply("unpack_head", value, self.constant(len(heads)))
                self._assign_each([*heads, rest], parts)
            case ast.Tuple(targets) | ast.List(targets):
                self._assign_each(targets, self.apply("unpack", value, self.constant(len(targets))))
            case _:
                raise unmodelled("a starred target that is not the last")

    def _assign_each(self, targets: list[ast.expr], parts: Name) -> None:
        for index, target in enumerate(targets):
            self._assign(target, self.apply("getitem", parts, self.constant(index)))

    def _update(self, node: ast.AugAssign) -> None:
        def updated(old: Name) -> Name:
            operation = {"add": "iadd", "mul": "imul"}.get(name := operator(node.op), name)
            return self.apply(operation, old, self.value(node.value))

        match node.target:
            case ast.Name(name):
                self.store(name, updated(self.load(name)))
            case ast.Attribute(owner, name):
                holder = self.value(owner)
                old = self.apply("getattr", holder, detail=self.identifier(name))
                self.apply("setattr", holder, updated(old), detail=name)
            case ast.Subscript(owner, key):
                place = self.values([owner, key])
                self.apply("setitem", *place, updated(self.apply("getitem", *place)))

    def _if(self, test: ast.expr, body: list[ast.stmt], orelse: list[ast.stmt]) -> None:
        otherwise, end = Label(), Label()
        self.branch(test, otherwise)
        self.block(body)
        self.emit(ir.Jump(end))
        self.mark(otherwise)
        self.block(orelse)
        self.mark(end)

    def _try(self, node: ast.Try) -> None:
        """A proof shows that nothing raises, so no handler runs."""
        exits = ast.Return | ast.Break | ast.Continue
        if any(isinstance(part, exits) for each in node.finalbody for part in ast.walk(each)):
            raise unmodelled("a jump inside `finally`")
        self.constant(None)  # so that the line of the `try` is among those that run
        if self.code.is_generator:
            self.apply("will_finish")
        self._finals.append((len(self._loops), node.finalbody))
        self.block(node.body)
        self.block(node.orelse)
        self.block(self._finals.pop()[1])
        self.emit(ir.Jump(end := Label()))
        for handler in node.handlers:  # so that it is among the lines that never run
            self.block([ast.copy_location(ast.Raise(), handler.body[0])])
        self.mark(end)

    def _with(self, item: ast.withitem, body: list[ast.stmt]) -> None:
        manager = self.value(item.context_expr)
        enter, leave = (self.apply("context", manager, detail=n) for n in ("__enter__", "__exit__"))
        entered = self.apply("call", enter, self._tuple([]), detail=())
        if item.optional_vars:
            self._assign(item.optional_vars, entered)
        last = ast.Expr(ast.Call(self.hidden(leave), [ast.Constant(None)] * 3, []))
        self._try(ast.Try(body, [], [], [ast.copy_location(last, item.context_expr)]))

    def _run_finals(self, loops: int) -> None:
        """Runs each `finally` that lies within so many loops, the innermost first."""
        for around, statements in self._finals[::-1]:
            if around >= loops:
                self.block(statements)

    def leave(self, result: Name) -> None:
        self._run_finals(0)
        if not self.code.is_model:
            self.apply("before_return", result)
        self.emit(ir.Return(result))

    def _lookup(self, node: ast.Try, item: ast.Subscript, error: ast.Name) -> None:
        """`try` around one lookup in a dict, with a handler for KeyError."""
        self.line = item.lineno
        place, missing, end = self.values([item.value, item.slice]), Label(), Label()
        self.emit(ir.Branch(self.apply("holds", *place, self.value(error)), missing))
        entry = self.apply("getitem", *place)
        for target in getattr(node.body[0], "targets", ()):
            self._assign(target, entry)
        if isinstance(node.body[0], ast.Return):
            self.leave(entry)
        self.block(node.orelse)
        self.emit(ir.Jump(end))
        self.mark(missing)
        self.block(node.handlers[0].body)
        self.mark(end)

    def _fill(self, loop: ast.For, name: str, at: int) -> None:
        """Builds a list of scores, and makes the dict from it when the loop has ended."""
        store = loop.body[at]
        assert isinstance(store, ast.Assign)
        if not {name, *bound_by(loop.target)} <= self.scope.locals - self.scope.rebound_inside:
            return self._for(loop)
        moves = self.hidden(self.apply("distinct_moves", self.value(loop.iter)))
        scores = self.hidden(self._list([]))
        self.store(name, self.apply("cell"))  # so that any use of it meanwhile is refused
        entry = self.hidden(self.temporary())
        append = ast.Expr(ast.Call(ast.Attribute(scores, "append"), [entry], []))
        keep = ast.Assign([ast.Name(entry.id, ast.Store())], store.value)
        steps = [ast.copy_location(step, store) for step in (keep, append)]
        rest = [with_entry(later, name, entry) for later in loop.body[at + 1 :]]
        self._for(ast.For(loop.target, moves, [*loop.body[:at], *steps, *rest], []))
        self.store(name, self.apply("scores", moves.id, scores.id))
        return None

    def hidden(self, variable: Name) -> ast.Name:
        """Lets a temporary stand in a syntax tree."""
        self.scope.locals.add(variable)
        return ast.Name(variable)

    def _assert(self, test: ast.expr, message: ast.expr | None) -> None:
        risk = "may fail this assertion"
        if self.code.is_model and isinstance(message, ast.Constant):
            risk = str(message.value)
        self.apply("require", self.apply("truth", self.value(test)), detail=risk)

    def _for(self, node: ast.For) -> None:
        head, exhausted, end, item = Label(), Label(), Label(), self.temporary()
        generator = self.apply("iter", self.value(node.iter))
        self.emit(ir.Jump(head, enters_loop=not self.code.is_model))
        self.mark(head)
        self.emit(ir.Advance(item, generator, exhausted))
        self._assign(node.target, item)
        self._body(node.body, head, end)
        if not self.code.is_model:
            self.apply("after_lap")
        self.emit(ir.Jump(head))
        self.mark(exhausted)
        self.block(node.orelse)
        self.mark(end)

    def _while(self, node: ast.While) -> None:
        """Compares the variables before and after each lap. The library's own loops are finite."""
        head, lap, exhausted, end = Label(), Label(), Label(), Label()
        changed = {name for part in own_nodes(node) for name in bound_by(part)}
        changed |= {part.id for part in own_nodes(node.test) if isinstance(part, ast.Name)}
        watched = () if self.code.is_model else tuple(sorted(changed & self.scope.locals))
        stack = None if self.code.is_generator else frame_stack(node)
        if stack := stack if stack in self.scope.locals - self.cells else None:
            self.apply("as_stack", self.load(stack))
        self.mark(head)
        before = self.apply("snapshot", detail=(watched, stack))
        self.branch(node.test, exhausted)
        self._body(node.body, lap, end)
        self.mark(lap)
        if stack:
            self.apply("descend", self.load(stack), detail=(head, before))
            self.branch(node.test, exhausted)  # so that the last lap need not gain
        if not self.code.is_model:
            self.apply("lap", before, self.apply("snapshot", detail=(watched, stack)))
        self.emit(ir.Jump(head))
        self.mark(exhausted)
        self.block(node.orelse)
        self.mark(end)

    def _body(self, statements: list[ast.stmt], on_continue: Label, on_break: Label) -> None:
        self._loops.append((on_continue, on_break))
        self.block(statements)
        self._loops.pop()
