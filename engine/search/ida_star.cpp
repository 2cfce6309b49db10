#include "engine/search/ida_star.hpp"

#include <algorithm>
#include <utility>

#include "engine/search/journal.hpp"
#include "engine/term/formatted.hpp"

namespace entail::search {
namespace {

std::string measures(double g, double h) {
  return formatted("g={} h={} f={}", number_text(g), number_text(h), number_text(g + h));
}

}  // namespace

IdaStar::IdaStar(const PathSettings& settings)
    : Descent(settings), informed_(settings.informed), most_remembered_(settings.most_remembered) {
  if (journal_ != nullptr) journal_->set_columns({"bound", "state", "path"});
}

Request IdaStar::advance() {
  if (at_goal_) return solved();
  if (round_ == 0) {
    starts_ = std::exchange(waiting_, {});
    for (const Entry& start : starts_) next_bound_ = std::min(next_bound_, start.h);
  }
  settle(false);
  for (;;) {
    if (waiting_.empty()) {
      if (next_bound_ == infinity) return {Task::failed};
      begin_round();
    } else if (is_finished()) {
      back_up();
    } else if (take(waiting_.back())) {
      marks_.push_back({states_.size(), labels_.size()});
      const Request request = enter();
      if (journal_ != nullptr) record_entry();
      return request;
    } else {
      waiting_.pop_back();
    }
  }
}

void IdaStar::begin_round() {
  ++round_;
  bound_ = std::exchange(next_bound_, infinity);
  waiting_.assign(starts_.rbegin(), starts_.rend());
  if (journal_ != nullptr) journal_->begin_round();
}

// A path from an earlier round will be taken again, as the bound only grows, so it beats a worse
// one in advance. As costs are not negative, this also keeps a path from running in a circle.
bool IdaStar::is_beaten(const Entry& entry) const {
  const Record& best = records_[index_of(entry.state)];
  const bool depth_counts = settings_.max_depth != any_depth;
  if (entry.g < best.g || (depth_counts && entry.depth < best.depth)) return false;
  return best.round == round_ || entry.g > best.g;
}

// Whether to enter a waiting state.
bool IdaStar::take(const Entry& entry) {
  if (is_beaten(entry)) return false;
  const double f = entry.g + entry.h;
  if (journal_ != nullptr) {
    const VertexId vertex = vertex_of(entry.state);
    if (vertex != VertexId::none) journal_->annotate(vertex, measures(entry.g, entry.h));
    journal_->paint(vertex, Tone::pruned);
  }
  if (f > bound_) {
    next_bound_ = std::min(next_bound_, f);
    return false;
  }
  records_[index_of(entry.state)] = {entry.g, entry.h, entry.depth, round_};
  return true;
}

void IdaStar::back_up() {
  leave();
  states_.truncate(std::max(marks_.back().states, most_remembered_));
  labels_.truncate(std::max(marks_.back().labels, most_remembered_));
  records_.resize(states_.size());
  marks_.pop_back();
}

bool IdaStar::offer_start(Bytes state) {
  const StateId start = states_.intern(state);
  records_.resize(states_.size());
  return push({.state = start});
}

bool IdaStar::offer(const Successor& successor) {
  Entry entry = entry_for(successor);
  if (records_.size() < states_.size()) records_.emplace_back();
  const bool kept = entry.g <= settings_.max_cost && !is_beaten(entry);
  if (journal_ != nullptr) {
    draw_move(states_[current().state], successor.state, successor.label, kept);
  }
  if (!kept) return false;
  entry.label = labels_.intern(successor.label);
  return push(entry);
}

bool IdaStar::push(const Entry& entry) {
  waiting_.push_back(entry);
  if (!informed_) return false;
  waiting_.back().h = records_[index_of(entry.state)].h;
  return waiting_.back().h < 0;
}

void IdaStar::estimate(double remaining) {
  waiting_.back().h = records_[index_of(waiting_.back().state)].h = remaining;
}

std::size_t IdaStar::bytes() const {
  return Descent::bytes() + bytes_in(records_) + bytes_in(marks_);
}

void IdaStar::record_entry() {
  if (!journal_->wants_rows()) return;
  const Entry& entry = current();
  const std::string state = formatted("{} ({})", name_of(entry.state), measures(entry.g, entry.h));
  journal_->add_row(vertex_of(entry.state),
                    {text_cell(number_text(bound_)), text_cell(state), list_path()});
}

}  // namespace entail::search
