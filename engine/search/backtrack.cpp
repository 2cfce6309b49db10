#include "engine/search/backtrack.hpp"

#include <algorithm>
#include <utility>

#include "engine/search/journal.hpp"

namespace entail::search {

Backtrack::Backtrack(const PathSettings& settings)
    : Descent(settings), ordered_(settings.informed) {
  if (journal_ != nullptr) journal_->set_columns({"CS", "SL", "NSL", "DE"});
}

Request Backtrack::advance() {
  if (std::exchange(at_goal_, false)) {
    excused_ = path_.size();
    return solved();
  }
  settle(ordered_);
  while (!waiting_.empty()) {
    Standing& standing = standing_of(waiting_.back().state);
    if (is_finished()) {
      back_up();
    } else if (standing == Standing::dead_end) {
      waiting_.pop_back();
    } else {
      standing = Standing::on_path;
      const Request request = enter();
      if (request.task == Task::test) excused_ = path_.size();
      if (journal_ != nullptr) record_entry();
      return request;
    }
  }
  return {Task::failed};
}

void Backtrack::back_up() {
  const StateId state = current().state;
  const bool dead = path_.size() > excused_;
  standing_of(state) = dead ? Standing::dead_end : Standing::free;
  if (dead && journal_ != nullptr) {
    dead_ends_.push_back(state);
    journal_->paint(vertex_of(state), Tone::dead);
  }
  leave();
  excused_ = std::min(excused_, path_.size());
}

bool Backtrack::offer_start(Bytes state) {
  const StateId start = states_.intern(state);
  if (index_of(start) < waiting_.size()) return false;
  waiting_.push_back({.state = start});
  return ordered_;
}

bool Backtrack::offer(const Successor& successor) {
  Entry entry = entry_for(successor);
  const Standing standing = standing_of(entry.state);
  const bool kept = standing == Standing::free && entry.g <= settings_.max_cost;
  if (journal_ != nullptr) {
    draw_move(states_[current().state], successor.state, successor.label, kept);
  }
  if (!kept) {
    if (standing != Standing::dead_end) excused_ = path_.size();
    return false;
  }
  entry.label = labels_.intern(successor.label);
  waiting_.push_back(entry);
  return ordered_;
}

Backtrack::Standing& Backtrack::standing_of(StateId state) {
  while (standings_.size() <= index_of(state)) standings_.push_back(Standing::free);
  return standings_[index_of(state)];
}

std::size_t Backtrack::bytes() const {
  return Descent::bytes() + bytes_in(standings_) + bytes_in(dead_ends_);
}

void Backtrack::record_entry() {
  if (!journal_->wants_rows()) return;
  const auto waiting = [this](std::size_t index) {
    return name_of(waiting_[waiting_.size() - 1 - index].state);
  };
  const auto dead_end = [this](std::size_t index) {
    return name_of(dead_ends_[dead_ends_.size() - 1 - index]);
  };
  journal_->add_row(vertex_of(current().state),
                    {text_cell(name_of(current().state)), list_path(),
                     list_cell(waiting_.size(), waiting), list_cell(dead_ends_.size(), dead_end)});
}

}  // namespace entail::search
