// npm install minimaxer@3.2.3
// plyproof check --command "node minimaxer.mjs --prune-by-path-length"
// With `pruneByPathLength`, on [0, [0, -1]] it reports 0 and plays the move worth -1.
import { createInterface } from "node:readline";
import { Negamax, NegamaxOpts, Node } from "minimaxer";

// The library's enums exist only in TypeScript.
const [ROOT, INNER, LEAF] = [0, 1, 2];
const AIM = { max: 1, min: -1 };
const ALPHA_BETA = 1;

function search({ positions, start }, depth) {
  const options = new NegamaxOpts();
  options.pruning = ALPHA_BETA;
  options.pruneByPathLength = process.argv.includes("--prune-by-path-length");

  const root = positions[start];
  const tree = new Negamax(new Node(ROOT, root, null, 0, AIM[root.player]), options);
  tree.GetMoves = (node) => Object.keys(node.gamestate.moves);
  tree.CreateChildNode = (node, move) => {
    const child = positions[node.gamestate.moves[move]];
    return new Node(child.moves ? INNER : LEAF, child, move, 0, AIM[child.player]);
  };
  tree.EvaluateNode = (node) => node.gamestate.payoff ?? node.gamestate.evaluation;
  return tree.evalDepth(depth);
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, game, depth } = JSON.parse(line);
  const { value, move } = search(game, depth ?? Infinity);
  console.log(JSON.stringify({ id, value, move }));
});
