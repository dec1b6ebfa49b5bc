// g++ -std=c++17 -O2 -o solver solver.cpp
// plyproof check --command ./solver --takes depth --takes window --view mover
#include <algorithm>
#include <iostream>
#include <limits>

#include "json.hpp"

constexpr double INF = std::numeric_limits<double>::infinity();

struct Answer {
  double value;
  std::string move;
};

// Fail-soft negamax, so the window and the value are the mover's. Put your own search here.
Answer search(const Json& positions, const std::string& name, int depth, double alpha, double beta) {
  const Json& position = positions[name];
  const double side = position["player"].text == "max" ? 1 : -1;
  if (!position.has("moves")) return {side * position["payoff"].number(), ""};
  if (depth == 0) return {side * position["evaluation"].number(), ""};
  Answer best{-INF, ""};
  for (const Json& move : position["moves"].items) {
    double value = -search(positions, move.text, depth - 1, -beta, -std::max(alpha, best.value)).value;
    if (value > best.value) best = {value, move.key};
    if (best.value >= beta) break;
  }
  return best;
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cout.precision(17);
  for (std::string line; std::getline(std::cin, line);) {
    const Json request = Json::parse(line);
    const Json& game = request["game"];
    const auto& window = request["window"].items;
    const Answer answer = search(game["positions"], game["start"].text, request["depth"].number(-1),
                                 window.empty() ? -INF : window[0].number(-INF),
                                 window.empty() ? INF : window[1].number(INF));
    std::cout << R"({"id":)" << request["id"].text << R"(,"value":)" << answer.value
              << R"(,"move":")" << answer.move << "\"}" << std::endl;  // endl flushes
  }
}
