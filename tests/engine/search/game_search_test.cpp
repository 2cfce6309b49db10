#include "engine/search/game_search.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "engine/search/journal.hpp"
#include "tests/engine/search/numbers.hpp"
#include "tests/support/dice.hpp"

namespace entail::search::testing {
namespace {

// Positions are shared, so there are transpositions, also between the two players' turns.
struct Game {
  std::vector<std::vector<int>> moves;
  std::vector<double> values;
};

Game random_game(Dice& dice, bool has_cycles) {
  const int size = 2 + dice.below(24);
  Game game{std::vector<std::vector<int>>(size)};
  for (int position = 0; position < size; ++position) {
    game.values.push_back(dice.one_in(12) ? (dice.one_in(2) ? infinity : -infinity)
                                          : dice.below(7) - 3);
    const int first = has_cycles ? 0 : position + 1;
    for (int count = first < size ? dice.below(4) + (position < 3) : 0; count > 0; --count) {
      game.moves[position].push_back(first + dice.below(size - first));
    }
  }
  return game;
}

// The slow twin, as the textbook writes it.
struct Textbook {
  const Game& game;
  bool prunes;
  std::vector<int> leaves;

  std::pair<double, int> search(int position, std::uint32_t plies, bool max, double alpha,
                                double beta) {
    if (plies == 0 || game.moves[position].empty()) {
      leaves.push_back(position);
      return {game.values[position], -1};
    }
    std::pair<double, int> best;
    for (int move = 0; move < std::ssize(game.moves[position]); ++move) {
      const double value = search(game.moves[position][move], plies - 1, !max, alpha, beta).first;
      if (move == 0 || (max ? value > best.first : value < best.first)) best = {value, move};
      (max ? alpha : beta) = max ? std::max(alpha, value) : std::min(beta, value);
      if (prunes && alpha >= beta) break;
    }
    return best;
  }
};

// Returns the leaves in the order in which they were evaluated.
std::vector<int> play(const Game& game, GameSearch& search) {
  std::vector<int> leaves;
  for (;;) {
    const auto [task, bytes] = search.next();
    if (task != Task::expand && task != Task::evaluate) return leaves;
    const int position = number_in(bytes);
    if (task == Task::evaluate) {
      leaves.push_back(position);
      search.evaluate({game.values[position]});
      continue;
    }
    for (std::size_t move = 0; move < game.moves[position].size(); ++move) {
      search.offer(std::to_string(game.moves[position][move]), std::to_string(move));
    }
  }
}

}  // namespace

TEST_CASE("every kind of game search finds the value and the move of plain minimax") {
  for (int seed = 0; seed < 6000; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const bool has_cycles = dice.one_in(2);
    const Game game = random_game(dice, has_cycles);
    GameSettings settings;
    settings.prunes = !dice.one_in(4);
    settings.max_starts = dice.one_in(2);
    settings.transpositions = dice.one_in(2);
    if (has_cycles || dice.one_in(2)) settings.max_depth = 1 + dice.below(6);
    if (dice.one_in(2)) settings.limits.deadline = wall_seconds() + 1e6;
    if (dice.one_in(4)) settings.most_remembered = dice.below(5);
    Journal journal(plain_names(dice.below(20)));
    if (dice.one_in(16)) settings.journal = &journal;

    GameSearch search("0", settings);
    const std::vector<int> leaves = play(game, search);
    const auto run = [&](Textbook& textbook) {
      return textbook.search(0, settings.max_depth, settings.max_starts, -infinity, infinity);
    };
    Textbook minimax{game, false};
    const auto [value, move] = run(minimax);
    CHECK(search.result().score.value == value);
    CHECK(number_in(search.result().label) == move);
    if (settings.transpositions || settings.limits.deadline != infinity) continue;
    Textbook same_method{game, settings.prunes};
    run(same_method);
    CHECK(leaves == same_method.leaves);
  }
}

TEST_CASE("an endless game is cut short by its deadline, with the last complete answer") {
  const Game game{{{0, 1}, {1, 0}}, {0, 1}};
  GameSettings settings;
  settings.limits.deadline = wall_seconds() + 0.2;
  GameSearch search("0", settings);
  play(game, search);
  CHECK(search.next().task == Task::solved);
  CHECK(search.result().depth >= 1);
}

}  // namespace entail::search::testing
