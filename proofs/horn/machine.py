"""Steps through the intermediate form, down every path.

Calls are followed in line. A path is cut, and a relation takes its place, in three spots: where a
loop jumps back, where a recursive function is called or returns, and where a table is used.
"""

from collections import deque
from collections.abc import Callable

from plyproof.proofs.claims import Budget, Declined, Doubt, Place, unmodelled
from plyproof.proofs.horn import choices
from plyproof.proofs.horn.calls import resolve
from plyproof.proofs.horn.entries import refresh
from plyproof.proofs.horn.live import lift
from plyproof.proofs.horn.operations import OPERATIONS
from plyproof.proofs.logic.clauses import Goal
from plyproof.proofs.logic.terms import FALSE, TRUE, not_
from plyproof.proofs.source import ir
from plyproof.proofs.symbols.paths import DeadEnd, Frame, Path, Restart, Spot, Stale
from plyproof.proofs.symbols.values import (
    NONE,
    Ascend,
    Const,
    Descend,
    Form,
    Invoke,
    Outcome,
    Publish,
    Recall,
    Record,
    Ref,
    Remember,
    Value,
    condition,
    raises,
)

STEP_COST = 35
MAX_FRAMES = 60


def packed(frame: Frame, suspended: bool = False) -> Record:
    fields = frame.live_locals(suspended) | {"%generator": frame.generator or NONE}
    spot = Spot(frame.code, frame.position, frame.resumed)
    return Record(spot, tuple(fields.values()), tuple(fields))


def unpacked(whole: Value) -> Frame:
    assert isinstance(whole, Record)
    (code, position, resumed), variables = whole.kind, whole.fields
    generator = variables.pop("%generator")
    return Frame(
        code, variables, position, generator if isinstance(generator, Ref) else None, resumed
    )


def _suspend(path: Path, frame: Frame) -> None:
    assert frame.generator
    path.overwrite(frame.generator, Record(Form.GENERATOR, (packed(frame, suspended=True),)))


class Machine:
    """A method that ends a path raises `DeadEnd`, having scheduled whatever follows from it."""

    def __init__(self, budget: Budget) -> None:
        self._agenda: deque[tuple[Path, Callable[[Path], None]]] = deque()
        self._budget = budget

    def cut_loop(self, path: Path) -> None:
        raise NotImplementedError

    def cut_call(self, path: Path, frame: Frame) -> None:
        raise NotImplementedError

    def cut_return(self, path: Path, result: Value) -> None:
        raise NotImplementedError

    def cut_push(self, path: Path, push: Descend) -> None:
        raise NotImplementedError

    def cut_pop(self, path: Path) -> None:
        raise NotImplementedError

    def use_table(self, path: Path, use: Recall | Remember | Publish) -> None:
        raise NotImplementedError

    def schedule(self, path: Path, first: Callable[[Path], None] = lambda path: None) -> None:
        self._agenda.append((path, first))

    def run(self) -> None:
        """Where Python raises, or leaves the subset, the goal is that no run gets there."""
        while self._agenda:
            path, first = self._agenda.popleft()
            try:
                first(path)
                while True:
                    self._step(path)
            except DeadEnd:
                pass
            except Doubt as doubt:
                path.conclude(Goal(FALSE, doubt.reason))
            except Declined as declined:
                path.conclude(Goal(FALSE, declined.reason, "subset"))

    def _step(self, path: Path) -> None:
        self._budget.spend(STEP_COST)
        frame = path.frames[-1]
        code, variables = frame.code, frame.locals
        if (
            not code.is_model
            and (line := Place(code.file, code.lines[frame.position])) not in path.lines
        ):
            path.lines |= {line}
            path.translation.codes.add(code)
        instruction = code.instructions[frame.position]
        if type(instruction) is ir.Apply:  # the commonest, and `match` is slow
            _, operation, args, detail = instruction
            operands = [variables[name] for name in args]
            extra = () if detail is None else (detail,)
            try:
                return self.settle(path, OPERATIONS[operation](path, *operands, *extra) or NONE)
            except Stale as stale:
                return self.use_table(path, refresh(path, stale.entry))
        if type(instruction) is ir.Copy:
            target, source = instruction
            if source not in variables:
                raise raises("UnboundLocalError", f"`{source}` is read before it is set")
            variables[target] = variables[source]
            frame.position += 1
            return None
        match instruction:
            case ir.Constant(target, value):
                variables[target] = lift(path, value, code.is_model)
                frame.position += 1
            case ir.Branch(test, otherwise):
                self._branch(path, variables[test], otherwise)
            case ir.Jump(_, True) if not path.trial and choices.cuts_on_entry(path):
                self.cut_loop(path)
            case ir.Jump(to):
                self._jump(path, to)
            case ir.Return(value):
                self._return(path, variables[value])
            case ir.Advance(_, generator, exhausted):
                self._advance(path, variables[generator], exhausted)
            case ir.Yield(value):
                frame.position += 1
                _suspend(path, frame)
                path.frames.pop()
                self.settle(path, variables[value])
            case ir.Fail(risk):
                raise Doubt(risk)
            case ir.Refuse(reason):
                raise Declined(reason)
        return None

    def settle(self, path: Path, outcome: Outcome) -> None:
        """Gives the running instruction its result, or starts the call that will."""
        while isinstance(outcome, Invoke):
            resolved = resolve(path, outcome)
            if isinstance(resolved, Frame) and not resolved.code.is_generator:
                return self._enter(path, resolved)
            if isinstance(resolved, Frame):
                resolved.generator = resolved_generator = path.allocate(Record(Form.GENERATOR))
                _suspend(path, resolved)
                resolved = resolved_generator
            outcome = resolved
        if isinstance(outcome, Descend):
            return self.cut_push(path, outcome)
        if isinstance(outcome, Ascend):
            return self.cut_pop(path)
        if isinstance(outcome, (Recall, Remember, Publish)):
            self.use_table(path, outcome)
            outcome = NONE
        frame = path.frames[-1]
        instruction = frame.code.instructions[frame.position]
        assert isinstance(instruction, (ir.Apply, ir.Advance))
        frame.locals[instruction.target] = outcome
        frame.position += 1
        return None

    def _enter(self, path: Path, frame: Frame) -> None:
        recursive = path.translation.findings.recursive
        if frame.code in recursive:
            return self.cut_call(path, frame)
        if not frame.code.is_model and any(other.code is frame.code for other in path.frames):
            codes = [other.code for other in path.frames]
            recursive |= {frame.code, *choices.also_summarised(codes[codes.index(frame.code) :])}
            raise Restart
        return self._push(path, frame)

    def _push(self, path: Path, frame: Frame) -> None:
        if len(path.frames) > MAX_FRAMES:
            raise unmodelled("a generator that recurses")
        path.frames.append(frame)

    def _branch(self, path: Path, test: Value, otherwise: ir.Label) -> None:
        fact = condition(test)
        if fact == FALSE or not_(fact) in path.facts:
            path.frames[-1].position = otherwise.position
            return
        if fact != TRUE and fact not in path.facts:
            other = path.fork()
            other.frames[-1].position = otherwise.position
            self.schedule(other, lambda other: other.assume(not_(fact)))
            path.assume(fact)
        path.frames[-1].position += 1

    def _jump(self, path: Path, to: ir.Label) -> None:
        frame = path.frames[-1]
        if to.position <= frame.position:
            if choices.cuts_lap(path, frame.code.instructions[to.position]):
                return self.cut_loop(path)
            frame.resumed = False
        frame.position = to.position
        return None

    def _advance(self, path: Path, generator: Value, exhausted: ir.Label) -> None:
        assert isinstance(generator, Ref)
        match path.heap[generator.address].items:
            case []:
                raise raises("ValueError", "the generator is already running")
            case [Record() as suspended]:
                path.overwrite(generator, Record(Form.GENERATOR))
                frame = unpacked(suspended)
                frame.resumed = frame.position > 0
                self._push(path, frame)
            case [Const(obj=str(iterator))]:
                raise unmodelled(f"{iterator} again after its end")
            case _:
                path.frames[-1].position = exhausted.position

    def _return(self, path: Path, result: Value) -> None:
        if len(path.frames) == 1:
            return self.cut_return(path, result)
        frame = path.frames.pop()
        if not frame.generator:
            return self.settle(path, result)
        # A generator stays finished. A model of an iterator that does not, returns its name.
        name = result if frame.code.is_model else NONE
        path.overwrite(frame.generator, Record(Form.GENERATOR, (name,)))
        consumer = path.frames[-1]
        advance = consumer.code.instructions[consumer.position]
        assert isinstance(advance, ir.Advance)
        consumer.position = advance.exhausted.position
        return None
