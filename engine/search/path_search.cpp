#include "engine/search/path_search.hpp"

#include <algorithm>
#include <array>

#include "engine/search/backtrack.hpp"
#include "engine/search/bidirectional.hpp"
#include "engine/search/graph_search.hpp"
#include "engine/search/ida_star.hpp"
#include "engine/search/journal.hpp"

namespace entail::search {

std::optional<Strategy> strategy_named(std::string_view name) {
  static constexpr std::array<std::string_view, 12> names = {
      "hill_climbing", "backtrack",        "breadth_first", "depth_first", "iterative_deepening",
      "uniform_cost",  "local_best_first", "best_first",    "beam",        "a_star",
      "ida_star",      "bidirectional"};
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Strategy>(found - names.begin());
}

std::unique_ptr<PathSearch> make_path_search(const PathSettings& settings) {
  switch (settings.strategy) {
    case Strategy::backtrack: return std::make_unique<Backtrack>(settings);
    case Strategy::ida_star: return std::make_unique<IdaStar>(settings);
    case Strategy::bidirectional: return std::make_unique<Bidirectional>(settings);
    default: return std::make_unique<GraphSearch>(settings);
  }
}

Request PathSearch::solved() {
  if (journal_ != nullptr) {
    const Path path = solution();
    journal_->make_room();
    VertexId previous = VertexId::none;
    for (std::size_t at = 0; at < path.states.size(); ++at) {
      const VertexId vertex = journal_->vertex_of(path.states[at]);
      journal_->paint(vertex, Tone::solution);
      if (at > 0) journal_->link(previous, vertex, path.labels[at - 1], Tone::solution);
      previous = vertex;
    }
  }
  return {Task::solved};
}

void PathSearch::draw_move(Bytes from, Bytes to, Bytes label, bool kept) {
  const VertexId source = journal_->vertex_of(from);
  journal_->link(source, journal_->vertex_of(to), label, kept ? Tone::plain : Tone::pruned);
}

VertexId PathSearch::vertex_of(StateId state) const { return journal_->vertex_of(states_[state]); }

std::string PathSearch::name_of(StateId state) const {
  return journal_->name_state(states_[state]);
}

}  // namespace entail::search
