#include "engine/search/descent.hpp"

#include <algorithm>

#include "engine/search/journal.hpp"

namespace entail::search {

Descent::Entry Descent::entry_for(const Successor& successor) {
  count_generated(successor.state.size());
  return {.g = current().g + successor.cost,
          .depth = current().depth + 1,
          .state = states_.intern(successor.state)};
}

void Descent::settle(bool by_estimate) {
  const std::span<Entry> added = std::span(waiting_).subspan(std::min(settled_, waiting_.size()));
  if (by_estimate) std::ranges::stable_sort(added, {}, &Entry::h);
  std::ranges::reverse(added);
  settled_ = waiting_.size();
  count_open(waiting_.size() - path_.size());
}

Request Descent::enter() {
  settled_ = waiting_.size();
  path_.push_back(waiting_.size() - 1);
  if (journal_ != nullptr) journal_->paint(vertex_of(current().state), Tone::visited);
  if (current().depth == settings_.max_depth) return {Task::test, states_[current().state]};
  ++statistics_.expanded;
  return {Task::visit, states_[current().state]};
}

void Descent::leave() {
  path_.pop_back();
  waiting_.pop_back();
  settled_ = waiting_.size();
}

void Descent::report_goal() {
  at_goal_ = true;
  if (current().depth != settings_.max_depth) --statistics_.expanded;
}

Path Descent::solution() const {
  Path path;
  for (const std::size_t position : path_) {
    const Entry& entry = waiting_[position];
    path.states.push_back(states_[entry.state]);
    if (entry.depth > 0) path.labels.push_back(labels_[entry.label]);
  }
  return path;
}

std::size_t Descent::bytes() const {
  return states_.bytes() + labels_.bytes() + bytes_in(waiting_) + bytes_in(path_);
}

TableCell Descent::list_path() const {
  return list_cell(path_.size(), [this](std::size_t index) {
    return name_of(waiting_[path_.rbegin()[static_cast<std::ptrdiff_t>(index)]].state);
  });
}

}  // namespace entail::search
