// Search for a path through a state space.
//
// Offer the start states, then call next() and answer its requests until it ends. Whenever an offer
// returns true, give that state's estimate before anything else.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/proof/diagram.hpp"
#include "engine/search/search.hpp"

namespace entail::search {

enum class Strategy : std::uint8_t {
  hill_climbing,
  backtrack,
  breadth_first,
  depth_first,
  iterative_deepening,
  uniform_cost,
  local_best_first,
  best_first,
  beam,
  a_star,
  ida_star,
  bidirectional,
};

std::optional<Strategy> strategy_named(std::string_view name);

struct PathSettings : Settings {
  Strategy strategy = Strategy::a_star;
  bool informed = false;  // the caller has estimates; backtracking orders successors by them
  std::uint32_t beam_width = 1;
  std::size_t most_remembered = 1 << 18;  // the states that IDA* keeps off its path
};

struct Successor {
  Bytes state;
  Bytes label;
  double cost = 0;  // finite and not negative
};

// One more state than labels. Valid until the search is next called.
struct Path {
  std::vector<Bytes> states;
  std::vector<Bytes> labels;
};

class PathSearch : public Search {
 public:
  [[nodiscard]] virtual bool offer_start(Bytes state) = 0;
  [[nodiscard]] virtual bool offer(const Successor& successor) = 0;

  // Not negative. Infinity says that no goal can be reached.
  virtual void estimate(double /*remaining*/) {}

  // The end from which a bidirectional search works back. Other strategies ignore it.
  virtual void offer_goal(Bytes /*state*/) {}

  // About the state of the last request.
  virtual void report_goal() {}

  // After Task::solved. Only backtracking goes on to further solutions.
  [[nodiscard]] virtual Path solution() const = 0;

 protected:
  using Search::Search;

  // Ends with the solution, which is marked in the picture.
  Request solved();

  // Draws a move that was kept, or one that was not.
  void draw_move(Bytes from, Bytes to, Bytes label, bool kept);

  [[nodiscard]] VertexId vertex_of(StateId state) const;
  [[nodiscard]] std::string name_of(StateId state) const;

  Interner<StateId> states_;
  Interner<LabelId> labels_;
};

std::unique_ptr<PathSearch> make_path_search(const PathSettings& settings);

}  // namespace entail::search
