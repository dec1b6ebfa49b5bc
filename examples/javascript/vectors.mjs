// Holds a solver to conformance vectors, with no Python: node vectors.mjs vectors.jsonl
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { solve } from "./search.mjs";

const lines = readFileSync(process.argv[2], "utf8").trim().split("\n");
for (const line of lines) {
  const { game, depth, window, accept } = JSON.parse(line);
  const { value, move } = solve(game, depth, window);
  const [low, high] = accept.value;
  assert((low ?? -Infinity) <= value && value <= (high ?? Infinity), `value ${value} on ${line}`);
  assert(accept.moves?.includes(move) ?? true, `move ${move} on ${line}`);
}
console.log(`${lines.length} cases pass`);
