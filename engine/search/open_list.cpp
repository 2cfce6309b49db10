#include "engine/search/open_list.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace entail::search {
namespace {

using Entry = OpenList::Entry;

// Numbers that are not negative order as their bits do, so one wide comparison without branches
// covers key, tie-break and age.
__uint128_t rank_of(const Entry& entry) {
  const std::uint64_t tie = std::bit_cast<std::uint32_t>(entry.tie_break);
  return __uint128_t{std::bit_cast<std::uint64_t>(entry.key)} << 64 | tie << 32 |
         index_of(entry.node);
}

bool precedes(const Entry& a, const Entry& b) { return rank_of(a) < rank_of(b); }

void sort_best_first(std::span<Entry> entries) { std::ranges::sort(entries, precedes); }

}  // namespace

void OpenList::push(const Entry& entry) {
  entries_.push_back(entry);
  if (discipline_ == Discipline::priority) sift_up(entries_.size() - 1, entry);
}

void OpenList::settle() {
  if (discipline_ != Discipline::stack) return;
  const std::span<Entry> latest = std::span(entries_).subspan(settled_);
  sort_best_first(latest);
  std::ranges::reverse(latest);
  settled_ = entries_.size();
}

std::vector<Entry>& OpenList::next_layer() {
  drop_taken();
  sort_best_first(entries_);
  return entries_;
}

void OpenList::drop_taken() {
  entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(head_));
  head_ = settled_ = 0;
}

NodeId OpenList::pop() {
  if (discipline_ == Discipline::priority) return pop_lowest();
  if (discipline_ == Discipline::stack) {
    const NodeId node = entries_.back().node;
    entries_.pop_back();
    settled_ = entries_.size();
    return node;
  }
  if (discipline_ == Discipline::queue && 2 * head_ > entries_.size()) drop_taken();
  return entries_[head_++].node;
}

void OpenList::sift_up(std::size_t at, Entry entry) {
  for (; at > 0 && precedes(entry, entries_[(at - 1) / 2]); at = (at - 1) / 2) {
    entries_[at] = entries_[(at - 1) / 2];
  }
  entries_[at] = entry;
}

// A binary heap. std::pop_heap branches on which child is lower, which cannot be predicted.
NodeId OpenList::pop_lowest() {
  const NodeId lowest = entries_.front().node;
  const std::size_t last = entries_.size() - 1;
  std::size_t hole = 0;
  for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
    child += precedes(entries_[child + 1], entries_[child]) ? 1 : 0;
    if (child == last) break;
    entries_[hole] = entries_[child];
    hole = child;
  }
  sift_up(hole, entries_.back());
  entries_.pop_back();
  return lowest;
}

std::vector<Entry> OpenList::in_order() const {
  std::vector<Entry> entries(entries_.begin() + static_cast<std::ptrdiff_t>(head_), entries_.end());
  switch (discipline_) {
    case Discipline::queue: break;
    case Discipline::stack: std::ranges::reverse(entries); break;
    case Discipline::priority: sort_best_first(entries); break;
    case Discipline::layers: sort_best_first(std::span(entries).subspan(settled_ - head_)); break;
  }
  return entries;
}

}  // namespace entail::search
