#include "engine/search/graph_search.hpp"

#include <algorithm>

#include "engine/search/journal.hpp"
#include "engine/term/formatted.hpp"

namespace entail::search {
namespace {

constexpr double unknown = -1;

GraphSearch::Ordering ordering_of(Strategy strategy) {
  using enum OpenList::Discipline;
  switch (strategy) {
    case Strategy::breadth_first: return {.discipline = queue, .counts_moves = true};
    case Strategy::depth_first:
    case Strategy::iterative_deepening: return {.discipline = stack, .counts_moves = true};
    case Strategy::uniform_cost: return {.discipline = priority, .uses_g = true};
    case Strategy::local_best_first: return {.discipline = stack, .uses_h = true};
    case Strategy::best_first: return {.discipline = priority, .uses_h = true};
    case Strategy::hill_climbing:
    case Strategy::beam: return {.discipline = layers, .uses_h = true};
    default: return {.discipline = priority, .uses_g = true, .uses_h = true};
  }
}

Frontier::Reopening reopening_of(const GraphSearch::Ordering& ordering, bool bounded) {
  using enum Frontier::Reopening;
  if (ordering.discipline == OpenList::Discipline::layers) return never;  // a beam never turns back
  if (bounded || ordering.uses_g) return always;
  // All that lies below a state that a stack has closed is explored or waiting already. Under h
  // alone, reopening only improves the path, and can take exponential time to do so.
  return ordering.discipline == OpenList::Discipline::stack ? never : sparingly;
}

Frontier::Rules rules_of(const PathSettings& settings) {
  const GraphSearch::Ordering ordering = ordering_of(settings.strategy);
  const bool bounds_cost = settings.max_cost != infinity;
  const bool bounds_depth =
      settings.max_depth != any_depth || settings.strategy == Strategy::iterative_deepening;
  return {.discipline = ordering.discipline,
          .compares_costs = !ordering.counts_moves || bounds_cost,
          .compares_depths = ordering.counts_moves || bounds_depth,
          .reopening = reopening_of(ordering, bounds_cost || bounds_depth),
          .layer_width = settings.strategy == Strategy::beam ? settings.beam_width : 1};
}

}  // namespace

GraphSearch::GraphSearch(const PathSettings& settings)
    : PathSearch(settings),
      ordering_(ordering_of(settings.strategy)),
      informed_(settings.informed && ordering_.uses_h),
      depth_bound_(settings.strategy == Strategy::iterative_deepening ? 0 : settings.max_depth),
      frontier_(rules_of(settings), statistics_) {
  if (journal_ == nullptr) return;
  journal_->set_columns({"state", "OPEN", "CLOSED"});
  frontier_.keep_closed_order();
}

Request GraphSearch::advance() {
  do {
    frontier_.settle();
    count_open(frontier_.open_size());
    if (journal_ != nullptr) record_expansion();
    if (found_) return solved();
    current_ = frontier_.close_first(journal_ != nullptr ? &dropped_ : nullptr);
  } while (current_ == NodeId::none && deepen());
  if (current_ == NodeId::none) return {Task::failed};

  if (journal_ != nullptr) record_selection();
  const Node node = frontier_[current_];
  if (node.depth == depth_bound_) return {Task::test, states_[node.state]};
  ++statistics_.expanded;
  return {Task::visit, states_[node.state]};
}

bool GraphSearch::offer_start(Bytes state) {
  const Node start{.state = states_.intern(state)};
  if (index_of(start.state) < starts_.size()) return false;
  starts_.push_back(start.state);
  return consider(start);
}

bool GraphSearch::offer(const Successor& successor) {
  count_generated(successor.state.size());
  const Node parent = frontier_[current_];
  Node path{.g = parent.g + successor.cost, .depth = parent.depth + 1, .parent = current_};
  bool kept = path.g <= settings_.max_cost;
  if (kept) {
    path.state = states_.intern(successor.state);
    kept = frontier_.admits(path);
  }
  if (journal_ != nullptr) draw_move(states_[parent.state], successor.state, successor.label, kept);
  if (!kept) return false;
  path.label = labels_.intern(successor.label);
  return consider(path);
}

// Opens an admitted path, unless that must wait for an estimate.
bool GraphSearch::consider(const Node& path) {
  if (informed_) {
    estimates_.pad(index_of(path.state) + 1, unknown);
    if (h_of(path.state) == unknown) {
      awaiting_estimate_ = path;
      return true;
    }
  }
  open(path);
  return false;
}

void GraphSearch::estimate(double remaining) {
  estimates_[index_of(awaiting_estimate_.state)] = remaining;
  open(awaiting_estimate_);
}

void GraphSearch::open(const Node& path) {
  const double h = h_of(path.state);
  if (h != infinity) frontier_.open(path, f_of(path), h);
  if (journal_ != nullptr) {
    const VertexId vertex = vertex_of(path.state);
    if (vertex == VertexId::none) return;
    journal_->paint(vertex, h == infinity ? Tone::dead : Tone::plain);
    journal_->annotate(vertex, measures_of(path));
  }
}

double GraphSearch::h_of(StateId state) const {
  return informed_ ? estimates_[index_of(state)] : 0;
}

double GraphSearch::f_of(const Node& node) const {
  return (ordering_.uses_g ? node.g : 0) + h_of(node.state);
}

void GraphSearch::report_goal() {
  found_ = true;
  if (frontier_[current_].depth != depth_bound_) --statistics_.expanded;
}

// Starts the next round of iterative deepening, if the bound kept some best path from going on.
bool GraphSearch::deepen() {
  if (depth_bound_ == settings_.max_depth || !frontier_.has_closed_at(depth_bound_)) return false;
  ++depth_bound_;
  frontier_.clear();
  if (journal_ != nullptr) journal_->begin_round();
  for (const StateId start : starts_) open({.state = start});
  return true;
}

Path GraphSearch::solution() const {
  Path path;
  for (NodeId id = current_; id != NodeId::none; id = frontier_[id].parent) {
    const Node node = frontier_[id];
    path.states.push_back(states_[node.state]);
    if (node.parent != NodeId::none) path.labels.push_back(labels_[node.label]);
  }
  std::ranges::reverse(path.states);
  std::ranges::reverse(path.labels);
  return path;
}

std::size_t GraphSearch::bytes() const {
  return states_.bytes() + labels_.bytes() + frontier_.bytes() + estimates_.bytes();
}

std::string GraphSearch::measures_of(const Node& node) const {
  const std::string g = number_text(ordering_.counts_moves ? node.depth : node.g);
  if (!ordering_.uses_h) return "g=" + g;
  return formatted("g={} h={} f={}", g, number_text(h_of(node.state)), number_text(f_of(node)));
}

void GraphSearch::record_selection() {
  for (const NodeId id : std::exchange(dropped_, {})) {
    const VertexId vertex = vertex_of(frontier_[id].state);
    journal_->paint(vertex, Tone::pruned);
    journal_->paint_arrival(vertex, Tone::pruned);
  }
  journal_->paint(vertex_of(frontier_[current_].state), Tone::visited);
}

void GraphSearch::record_expansion() {
  if (!journal_->wants_rows()) return;
  const auto describe = [this](const Node& node) {
    return formatted("{} ({})", name_of(node.state), measures_of(node));
  };
  VertexId focus = VertexId::none;
  std::string event = "start";
  if (current_ != NodeId::none) {
    const StateId state = frontier_[current_].state;
    focus = vertex_of(state);
    event = name_of(state) + (found_ ? " is a goal" : "");
  } else if (depth_bound_ != any_depth) {
    event += formatted(", to depth {}", depth_bound_);
  }
  journal_->add_row(
      focus, {text_cell(event), frontier_.list_open(describe), frontier_.list_closed(describe)});
}

}  // namespace entail::search
