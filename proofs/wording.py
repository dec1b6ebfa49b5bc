"""A proof's invariants, written much as Python would have them."""

from collections import Counter
from collections.abc import Iterator, Mapping

from plyproof.proofs.logic.clauses import Relation
from plyproof.proofs.logic.terms import FALSE, App, Term, Var, neg, not_
from plyproof.proofs.prover import Proof

_INFIX = {"or": " or ", "<=": " <= ", "=": " == "}
_NAMES = {"value_at": "value", "best": "best_index", "best_at": "best_index"}


def invariant_lines(proof: Proof) -> Iterator[str]:
    """A heading for each relation that is reached, with its invariant indented below."""
    ordered = sorted(proof.invariants.items(), key=lambda item: (item[0].place, item[0].title))
    for relation, parts in ordered:
        if parts and parts != [FALSE]:
            yield f"{relation.place} {relation.title}"
            names = _names(relation)
            yield from (f"  {_words(part, names)}" for part in parts)
    for place, measures in proof.measures.items():
        moving = [(name, sign) for name, sign in measures if (name, -sign) not in measures]
        moves = [f"{name} {'rises' if sign > 0 else 'falls'}" for name, sign in moving]
        yield f"{place} the loop ends"
        yield f"  on each lap, within bounds, {' or '.join(moves) or 'nothing runs'}"


def _names(relation: Relation) -> dict[Var, str]:
    seen: Counter[str] = Counter()
    names = {}
    for column in relation.columns:
        label, *parts = column.label.split(".")
        name = label + "".join(f"[{part}]" for part in parts if part.isdigit())
        changes = column.sort != "State" and relation.kind == "loop"
        name = f"old({name})" if changes and {"entry", "before"} & set(parts) else name
        names[column] = name + "'" * seen[name]
        seen[name] += 1
    return names


def _words(term: Term, names: Mapping[Var, str]) -> str:
    def words(part: Term) -> str:
        return _words(part, names)

    match term:
        case Var():
            return names[term]
        case App("<=" | "=", (App("-", _), App("-", _))):
            return words(_mirrored(term))
        case App("not", (App("<=", (App("-", _), App("-", _))) as inner,)):
            return words(not_(_mirrored(inner)))
        case App("not", (App("<=", (left, right)),)):
            return f"{words(right)} < {words(left)}"
        case App("not", (App("=", (left, right)),)):
            return f"{words(left)} != {words(right)}"
        case App("not", (App("or", _) as inner,)):
            return f"not ({words(inner)})"
        case App("not" | "-" as op, (inner,)):
            return ("not " if op == "not" else "-") + words(inner)
        case App("+", (left, right)):
            return f"{words(left)} + {words(right)}".replace("+ -", "- ")
        case App(op, args) if op in _INFIX:
            return _INFIX[op].join(map(words, args))
        case App(op, args):
            return f"{_NAMES.get(op, op)}({', '.join(map(words, args))})" if args else op
    return str(term)


def _mirrored(comparison: App) -> App:
    left, right = comparison.args
    return App(comparison.op, (neg(right), neg(left)))
