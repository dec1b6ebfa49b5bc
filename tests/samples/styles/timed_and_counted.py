"""Style: a context manager times it, and a decorator counts its calls."""
import time
from contextlib import contextmanager
from functools import wraps

def counted(fn):
    @wraps(fn)
    def wrapper(*args, **kwargs):
        wrapper.calls += 1
        return fn(*args, **kwargs)
    wrapper.calls = 0
    return wrapper

@contextmanager
def timer(label):
    start = time.perf_counter()
    try:
        yield
    finally:
        print(f"{label}: {time.perf_counter() - start:.3f}s")

@counted
def value(game, state):
    if game.is_terminal(state):
        return game.payoff(state)
    choose = {1: max, -1: min}[game.to_move(state)]
    return choose(value(game, game.play(state, m)) for m in game.moves(state))

def solve(game, state):
    with timer("search"):
        result = value(game, state)
    print(value.calls, "calls")
    return result
