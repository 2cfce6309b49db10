#include "engine/backward/clause_table.hpp"

#include <algorithm>

#include "engine/backward/clause_index.hpp"

namespace entail {

void ClauseTable::reserve_rows(std::size_t count) {
  Cell* const old = words_.release();
  auto* const moved = count < no_position
                          ? static_cast<Cell*>(std::realloc(old, count * stride_ * sizeof(Cell)))
                          : nullptr;
  words_.reset(moved != nullptr ? moved : old);
  if (moved == nullptr) throw std::bad_alloc();
  capacity_ = count;
}

void ClauseTable::link_in_order(Position at) {
  link(order_, at, [this](Position p) -> Position& { return row(p).next; });
}

Position ClauseTable::add(std::span<const Cell> arguments, FlatTerm term, Origin origin,
                          Where where, Generation now) {
  if (rows_ == capacity_) reserve_rows(std::max<std::size_t>(1, 2 * capacity_));
  const Position at = rows_;
  const bool has_term = !term.cells.empty();
  // All that needs memory comes first, so that running out of it leaves the table as it was.
  for (const auto& index : indexes_) {
    if (buckets_for(*index, rows_) >= index->buckets.size()) grow(*index);
    index->next.resize(at + 1);
  }
  if (has_term) {
    if (details_.size() <= at) details_.resize(at + 1);
    details_[at] = {.term = StoredTerm(term), .is_rule = term.cells[arity_] != atom::true_};
    rules_ += details_[at].is_rule ? 1 : 0;
  }

  row(at) = {now, origin.file, immortal, where == Where::first, has_term, no_position, origin.line};
  Cell* key = words_.get() + at * stride_ + header_words;
  for (const Cell argument : arguments) *key++ = key_of(deref(argument));
  ++rows_;
  generation_ = now;
  link_in_order(at);
  for (const auto& index : indexes_) add_to_index(*index, at);
  // Which columns are worth indexing may change as the table grows.
  if (std::has_single_bit(rows_)) plans_.clear();
  return at;
}

void ClauseTable::erase(Position at, Generation now) {
  assert(is_live(at));
  row(at).death = generation_ = now;
  ++dead_;
  if (row(at).has_term && details_[at].is_rule) --rules_;
}

Position ClauseTable::find(ClauseId wanted) const {
  Position low = 0;
  for (Position high = rows_; low < high;) {
    const Position middle = low + (high - low) / 2;
    if (id(middle) < wanted) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < rows_ && id(low) == wanted && is_live(low) ? low : no_position;
}

std::span<Cell> ClauseTable::load(Heap& heap, Position at) const {
  if (row(at).has_term) return {details_[at].term.view().load(heap), arity_ + 1};
  const std::span<Cell> parts(heap.allocate(arity_ + 1), arity_ + 1);
  *std::copy_n(keys(at), arity_, parts.begin()) = atom::true_;
  return parts;
}

void ClauseTable::compact(std::span<Cursor* const> cursors, std::size_t effort,
                          std::vector<std::unique_ptr<Code>>& retired) {
  Generation oldest = immortal;
  Generation newest = 0;
  for (const Cursor* cursor : cursors) {
    oldest = std::min(oldest, cursor->generation);
    newest = std::max(newest, cursor->generation);
  }
  // Nothing after these two may run out of memory.
  std::vector<Position> moved_to(cursors.empty() ? 0 : rows_);
  const auto compiled =
      std::ranges::count_if(details_, [](const Detail& d) { return d.code != nullptr; });
  retired.reserve(std::bit_ceil(retired.size() + static_cast<std::size_t>(compiled)));

  const Position before = std::exchange(rows_, 0);
  dead_ = passed_dead_ = 0;
  order_ = {};
  for (Position from = 0; from < before; ++from) {
    const Row header = row(from);
    if (!is_live(from) && (header.death <= oldest || header.birth > newest)) {
      if (header.has_term && details_[from].code) retired.push_back(std::move(details_[from].code));
      if (header.has_term) details_[from] = {};
      continue;
    }
    dead_ += is_live(from) ? 0 : 1;
    const Position to = rows_++;
    if (!cursors.empty()) moved_to[from] = to;
    if (to != from) {
      std::copy_n(words_.get() + from * stride_, stride_, words_.get() + to * stride_);
      if (header.has_term) details_[to] = std::move(details_[from]);
    }
    link_in_order(to);
  }
  details_.resize(std::min<std::size_t>(details_.size(), rows_));
  tolerated_dead_ = min_tolerated_dead + 2 * dead_ + effort / 4;
  if (capacity_ > 8 * (rows_ + min_tolerated_dead)) {
    reserve_rows(2 * (rows_ + min_tolerated_dead));
    details_.shrink_to_fit();
  }

  for (Cursor* cursor : cursors) {
    for (Position* position : {&cursor->keyed, &cursor->unkeyed}) {
      if (*position != no_position) *position = moved_to[*position];
    }
  }
  if (cursors.empty() &&
      std::erase_if(indexes_, [](const auto& index) { return !index->used; }) != 0) {
    plans_.clear();
  }
  for (const auto& index : indexes_) {
    index->used = false;
    rebuild(*index);
  }
}

std::size_t ClauseTable::mark_atoms(AtomTable& atoms) const {
  std::size_t words = rows_ * stride_;
  for (Position at = 0; at < rows_; ++at) atoms.mark({keys(at), arity_});
  for (const Detail& detail : details_) {
    atoms.mark(detail.term.view().cells);
    words += detail.term.view().cells.size();
  }
  return words;
}

}  // namespace entail
