"""A contract in words."""

from plyproof.core.cases import Takes
from plyproof.core.domain import draw_payoff, takes_windows
from plyproof.core.settings import Settings
from plyproof.core.text import number
from plyproof.core.truth import ROUNDING

_RETURNS = {
    None: "value, or optimal move, or both",
    "value": "value",
    "move": "optimal move",
    "value,move": "value and optimal move",
    "move,value": "optimal move and value",
}
_VIEWS = {"max": "", "mover": ", from the mover's view", "root": ", from the root player's view"}
_DISTANCES = {
    "none": "",
    "outcome": "judged by outcome alone",
    "quick-wins": "quick wins and slow losses",
}
_SHARING = {"none": "trees only", "same-ply": "each position at one ply", "any-ply": ""}
_SELECTIVE = {
    "none": "",
    "extensions": "exact evaluations from the depth limit on",
    "reductions": "exact evaluations from the depth limit on, and below three or more moves",
    "any": "exact evaluations",
}
_CHANCE = {
    "none": "no chance",
    "any": "chance with any probabilities",
    "uniform": "chance with equally likely outcomes",
    "opponent": "chance in Min's place, with equally likely outcomes",
}
_CHANCE_DEPTH = {
    "ply": ", where chance uses a ply",
    "free": ", where chance uses no ply",
    "beyond": ", where chance uses no ply and moves even at the limit",
}
_KEEP = {
    "nothing": "",
    "moves": "tables kept between moves",
    "games": "tables kept between games",
}


def contract(takes: Takes, settings: Settings) -> str:
    """What the solver was held to, then on which games."""
    default = Settings()
    window = f"{settings.window.title()} window" if takes_windows(settings) else "full window only"
    parts = [
        _promise(takes, settings),
        ", ".join(f"{name}={meaning}" for name, meaning in settings.bind.items()),
        _depth(settings) if takes.depth else "",
        window if takes.window and not settings.judges_itself else "",
        "advised by a perfect oracle" if takes.oracle else "",
        _DISTANCES[settings.distance],
        f"prunes as alpha-beta does{', but for ties' * (not settings.prune_ties)}"
        * settings.must_prune,
        "alternating players" if settings.turns == "alternate" else "any turn order",
        _CHANCE[settings.chance],
        "" if settings.starts == "either" else f"{settings.starts.title()} starts",
        _payoffs(settings),
        _rounding(settings) if settings.chance != "none" and not settings.claim else "",
        "only the last mover can win" if settings.last_mover_wins else "",
        _SHARING[settings.transpositions],
        f"up to {settings.max_moves} moves" if settings.max_moves < default.max_moves else "",
        f"up to {settings.max_plies} plies" if settings.max_plies < default.max_plies else "",
        "" if settings.types == "any" else f"{settings.types} for states and moves",
        _SELECTIVE[settings.selective] if takes.depth else "",
        _KEEP[settings.keep],
    ]
    return "; ".join(filter(None, parts))


def _promise(takes: Takes, settings: Settings) -> str:
    if settings.claim:
        variables = ", ".join(f"every {kind} `{name}`" for name, kind in takes.variables)
        return "a claim" + (variables and f" for {variables}")
    if settings.against:
        return f"the same answers as {settings.against}"
    if settings.is_yes_or_no:
        player = "Max" if settings.view == "max" else "the mover"
        how = ", and by which move" * (settings.returns == "wins,move")
        return f"whether {player} can win{how}, a draw being {number(draw_payoff(settings))}"
    return _RETURNS[settings.returns] + _VIEWS[settings.view]


def _depth(settings: Settings) -> str:
    words = "depth limit"
    if settings.max_depth < Settings().max_depth:
        words += f" up to {settings.max_depth}"
    if settings.plies_per_depth > 1:
        words += f", {settings.plies_per_depth} plies a unit"
    if settings.chance != "none":
        words += _CHANCE_DEPTH[settings.chance_depth]
    return words + (", strict witness rule" if settings.strict_witness else "")


def _rounding(settings: Settings) -> str:
    return f"floats within {float(ROUNDING * max(map(abs, settings.payoffs))):g}"


def _payoffs(settings: Settings) -> str:
    low, high = settings.payoffs
    if settings.three_outcomes:
        return f"payoffs {low}, {number(draw_payoff(settings))} and {high}"
    return f"{settings.numbers.removesuffix('s')} payoffs in {low}..{high}"
