#include "engine/search/bidirectional.hpp"

#include <algorithm>

#include "engine/search/journal.hpp"
#include "engine/term/formatted.hpp"

namespace entail::search {
namespace {

Frontier frontier_for(const Settings& settings, Statistics& statistics) {
  return {{.compares_depths = settings.max_depth != any_depth}, statistics};
}

}  // namespace

Bidirectional::Bidirectional(const PathSettings& settings)
    : PathSearch(settings),
      frontiers_{frontier_for(settings, statistics_), frontier_for(settings, statistics_)} {
  if (journal_ == nullptr) return;
  journal_->set_columns({"state", "OPEN", "CLOSED", "OPEN back", "CLOSED back", "best"});
  for (Frontier& frontier : frontiers_) frontier.keep_closed_order();
}

Request Bidirectional::advance() {
  for (;;) {
    count_open(frontiers_[forward].open_size() + frontiers_[backward].open_size());
    if (journal_ != nullptr) record_expansion();
    if (!may_improve()) return meeting_[forward] == NodeId::none ? Request{Task::failed} : solved();

    side_ =
        frontiers_[forward].open_size() <= frontiers_[backward].open_size() ? forward : backward;
    current_ = frontiers_[side_].close_first();
    const Node node = frontiers_[side_][current_];
    if (node.depth == settings_.max_depth) continue;
    ++statistics_.expanded;
    return {side_ == forward ? Task::expand : Task::expand_back, states_[node.state]};
  }
}

bool Bidirectional::may_improve() const {
  if (frontiers_[forward].open_size() == 0 || frontiers_[backward].open_size() == 0) return false;
  const double least = frontiers_[forward].lowest_key() + frontiers_[backward].lowest_key();
  return least < meeting_cost_ && least <= settings_.max_cost;
}

bool Bidirectional::offer_start(Bytes state) {
  open_end(forward, state);
  return false;
}

void Bidirectional::offer_goal(Bytes state) { open_end(backward, state); }

void Bidirectional::open_end(Side side, Bytes state) {
  const Node end{.state = states_.intern(state)};
  if (frontiers_[side].admits(end)) open(side, end);
}

bool Bidirectional::offer(const Successor& successor) {
  count_generated(successor.state.size());
  const Node parent = frontiers_[side_][current_];
  Node path{.g = parent.g + successor.cost,
            .depth = parent.depth + 1,
            .state = states_.intern(successor.state),
            .parent = current_};
  const bool kept = path.g <= settings_.max_cost && frontiers_[side_].admits(path);
  if (journal_ != nullptr) {
    const std::array<Bytes, 2> ends = {states_[parent.state], successor.state};
    draw_move(ends[side_], ends[1 - side_], successor.label, kept);
  }
  if (kept) {
    path.label = labels_.intern(successor.label);
    open(side_, path);
  }
  return false;
}

void Bidirectional::open(Side side, const Node& path) {
  const NodeId id = frontiers_[side].open(path, path.g, 0);
  if (journal_ != nullptr) {
    journal_->annotate(vertex_of(path.state),
                       (side == forward ? "g=" : "back g=") + number_text(path.g));
  }
  const Frontier& opposite = frontiers_[1 - side];
  for (NodeId rest = opposite.best_of(path.state); rest != NodeId::none;
       rest = opposite[rest].rival) {
    const double cost = path.g + opposite[rest].g;
    if (cost < meeting_cost_ && cost <= settings_.max_cost &&
        path.depth + opposite[rest].depth <= settings_.max_depth) {
      meeting_cost_ = cost;
      meeting_[side] = id;
      meeting_[1 - side] = rest;
    }
  }
}

Path Bidirectional::solution() const {
  Path path;
  const auto follow = [&](Side side) {
    const Frontier& frontier = frontiers_[side];
    for (Node node = frontier[meeting_[side]]; node.parent != NodeId::none;) {
      path.labels.push_back(labels_[node.label]);
      node = frontier[node.parent];
      path.states.push_back(states_[node.state]);
    }
  };
  path.states.push_back(states_[frontiers_[forward][meeting_[forward]].state]);
  follow(forward);
  std::ranges::reverse(path.states);
  std::ranges::reverse(path.labels);
  follow(backward);
  return path;
}

std::size_t Bidirectional::bytes() const {
  return states_.bytes() + labels_.bytes() + frontiers_[forward].bytes() +
         frontiers_[backward].bytes();
}

void Bidirectional::record_expansion() {
  VertexId focus = VertexId::none;
  if (current_ != NodeId::none) focus = vertex_of(frontiers_[side_][current_].state);
  journal_->paint(focus, Tone::visited);
  if (!journal_->wants_rows()) return;

  const auto describe = [this](const Node& node) {
    return formatted("{} (g={})", name_of(node.state), number_text(node.g));
  };
  TableRow row = {text_cell(current_ == NodeId::none ? "start"
                                                     : name_of(frontiers_[side_][current_].state) +
                                                           (side_ == backward ? ", back" : ""))};
  for (const Frontier& frontier : frontiers_) {
    row.push_back(frontier.list_open(describe));
    row.push_back(frontier.list_closed(describe));
  }
  row.push_back(text_cell(number_text(meeting_cost_)));
  journal_->add_row(focus, std::move(row));
}

}  // namespace entail::search
