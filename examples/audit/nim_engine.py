"""An engine for nim:3,4,5 behind the protocol of moves played. Any language can do the same."""

import json
import sys
from functools import reduce
from operator import xor


def nim_sum(moves):
    heaps = [3, 4, 5]
    for move in moves:
        heap, taken = map(int, move.split(":"))
        heaps[heap - 1] -= taken
    return reduce(xor, heaps)


for line in sys.stdin:
    request = json.loads(line)
    move = min(request["legal"], key=lambda move: nim_sum([*request["moves"], move]))
    print(json.dumps({"id": request["id"], "move": move}), flush=True)
