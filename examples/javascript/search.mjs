// Fail-soft alpha-beta. Put your own search here.
export function solve({ positions, start }, depth, window) {
  function search(name, depth, alpha, beta) {
    const { player, moves, payoff, evaluation } = positions[name];
    if (!moves) return { value: payoff };
    if (depth === 0) return { value: evaluation };
    const sign = player === "max" ? 1 : -1;
    let best;
    for (const [move, child] of Object.entries(moves)) {
      const { value } = search(child, depth - 1, alpha, beta);
      if (!best || sign * value > sign * best.value) best = { value, move };
      if (player === "max") alpha = Math.max(alpha, value);
      else beta = Math.min(beta, value);
      if (alpha >= beta) break;
    }
    return best;
  }
  return search(start, depth ?? Infinity, window?.[0] ?? -Infinity, window?.[1] ?? Infinity);
}
