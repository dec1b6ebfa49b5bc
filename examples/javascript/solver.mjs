// plyproof check --command "node solver.mjs" --takes depth --takes window
import { createInterface } from "node:readline";
import { solve } from "./search.mjs";

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, game, depth, window } = JSON.parse(line);
  console.log(JSON.stringify({ id, ...solve(game, depth, window) }));
});
