#include "engine/forward/store/relation.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cassert>
#include <cmath>
#include <numeric>

namespace entail::forward {

Relation::Relation(Memory& memory, std::size_t arity)
    : memory_(memory),
      width_(std::max<std::size_t>(arity, 1)),
      rows_(memory, width_),
      set_(memory, width_) {}

bool Relation::insert(Row row) {
  boost::container::small_vector<Value, 8> copy(row.begin(), row.end());
  copy.resize(width_);
  return insert(copy.data(), 1) == 1;
}

std::size_t Relation::insert(Value* rows, std::size_t count) {
  assert(!set_is_behind_);
  const std::size_t fresh = set_.insert(rows, count);
  store(rows, fresh);
  return fresh;
}

std::size_t Relation::insert_shared(Value* rows, std::size_t count, Value* spare) {
  const std::size_t fresh = set_.insert_shared(rows, count, spare);
  store(rows, fresh);
  return fresh;
}

void Relation::append(const Value* rows, std::size_t count) {
  set_is_behind_.store(true, std::memory_order_relaxed);
  store(rows, count);
}

void Relation::store(const Value* rows, std::size_t count) {
  if (count == 0) return;
  assert(!sealed_);
  std::size_t at = end_.fetch_add(count, std::memory_order_relaxed);
  const std::size_t end = at + count;
  rows_.reserve(end);
  while (at < end) {
    const std::size_t piece = std::min(end, rows_.contiguous_end(at)) - at;
    std::copy_n(rows, piece * width_, rows_.at(at));
    rows += piece * width_;
    at += piece;
  }
}

bool Relation::advance() {
  old_end_ = delta_end_;
  delta_end_ = end();
  return old_end_ < delta_end_;
}

Index& Relation::index(const Columns& key) {
  for (const auto& index : indexes_) {
    if (index->key() == key) return *index;
  }
  std::unique_ptr<Index> made;
  if (sealed_ && key.size() == 1) made = make_dense_index(memory_, width_, key[0], rows_, end());
  if (!made) made = make_hash_index(memory_, width_, key, sealed_);
  if (removed_ > leaving_.size()) {
    catch_up(*made);
    for (RowNumber number = states_.size(); number-- > 0;) {
      if (states_[number] == State::gone) made->erase(rows_.at(number), number);
    }
  }
  return *indexes_.emplace_back(std::move(made));
}

std::size_t Relation::unindexed(const Columns& key) const {
  for (const auto& index : indexes_) {
    if (index->key() == key) return delta_end_ - std::min(index->covered, delta_end_);
  }
  return delta_end_;
}

void Relation::catch_up(Index& index) {
  if (index.covered == end()) return;
  index.add(rows_, {index.covered, end()}, {});
  index.covered = end();
}

void Relation::contains(const Value* rows, std::size_t count, bool* found) const {
  if (sieve_) return sieve_->contains(rows, count, found);
  set_.contains(rows, count, found);
}

void Relation::complete_set(Workers& workers) {
  if (sealed_ && !sieve_ && end() >= Sieve::fewest_rows) {
    sieve_ = std::make_unique<Sieve>(memory_, set_, rows_, end(), width_);
  }
  if (!set_is_behind_) return;
  workers.for_each(workers.count(), [&](std::size_t number, std::size_t) {
    const Share share{number, workers.count()};
    const std::size_t first = share.begin(RowSet::shard_count);
    const std::size_t span = share.end(RowSet::shard_count) - first;
    std::vector<Value> own(batch_size * width_);
    for_each_batch(rows_, {0, end()}, [&](const Value* batch, RowNumber, std::size_t size) {
      std::size_t count = 0;
      with_width(width_, [&](auto width) {
        for (const Value* row = batch; row < batch + size * width; row += width) {
          copy_row(row, &own[count * width], width);
          count += RowSet::shard_of(hash_row(row, width)) - first < span;
        }
      });
      set_.insert(own.data(), count);
    });
  });
  set_is_behind_ = false;
}

double Relation::diversity(const Columns& key) {
  const std::size_t rows = std::max<std::size_t>(delta_end_, 1);
  if (key.size() == width_) return static_cast<double>(rows);
  auto known = std::ranges::find(estimates_, key, &Estimate::key);
  if (known == estimates_.end()) known = estimates_.insert(known, {key, 0, 1});
  if (rows > known->rows * 2 || rows * 2 < known->rows) {
    *known = {key, rows, sample_run_length(key)};
  }
  return std::max(1.0, static_cast<double>(rows) / known->run_length);
}

// The share of pairs of sampled rows that agree on the key is about that of all pairs.
double Relation::sample_run_length(const Columns& key) const {
  const std::size_t rows = delta_end_;
  auto samples = std::min(rows, 32 + static_cast<std::size_t>(3 * std::sqrt(rows)));
  if (samples < 2) return 1;
  // Rows with one key often arrive together, so evenly spaced samples would miss every pair.
  std::vector<RowNumber> chosen(samples);
  for (std::uint32_t i = 0; i < samples; ++i) {
    const Value seed{i + 1};
    chosen[i] = samples == rows ? i : (hash_row(&seed, 1uz) >> 32) * rows >> 32;
  }
  std::ranges::sort(chosen);
  samples = std::unique(chosen.begin(), chosen.end()) - chosen.begin();
  std::vector<std::uint64_t> hashes(samples);
  std::vector<Value> values(key.size());
  const auto sampled = [&](std::size_t i) { return rows_.at(chosen[i]); };
  prefetched(samples, sampled, [&](std::size_t i) {
    for (std::size_t k = 0; k < key.size(); ++k) values[k] = sampled(i)[key[k]];
    hashes[i] = hash_row(values.data(), values.size());
  });
  std::ranges::sort(hashes);
  std::size_t pairs = 0;
  for (std::size_t i = 1, repeats = 0; i < samples; ++i) {
    repeats = hashes[i] == hashes[i - 1] ? repeats + 1 : 0;
    pairs += repeats;
  }
  return 1 + static_cast<double>(rows - 1) * static_cast<double>(2 * pairs) /
                 static_cast<double>(samples * (samples - 1));
}

Relation* Relation::sorted_by(std::uint32_t column) {
  assert(sealed_);
  const auto [entry, is_new] = sorted_copies_.try_emplace(column);
  if (!is_new) return entry->second.get();
  const Buffer<std::uint64_t> order(memory_, end());
  for (RowNumber number = 0; number < end(); ++number) {
    const Value value = row(number)[column];
    if (!is_small(value)) return nullptr;
    order[number] = std::uint64_t{bits(value) - least_small} << 32 | number;
  }
  std::sort(order.data(), order.data() + order.size());
  entry->second = std::make_unique<Relation>(memory_, width_);
  Relation& copy = *entry->second;
  for (std::size_t i = 0; i < order.size(); ++i) copy.append(rows_.at(RowNumber(order[i])), 1);
  copy.advance();
  copy.seal();
  return &copy;
}

void Relation::drop_indexes() {
  indexes_.clear();
  sorted_copies_.clear();
}

void Relation::drop_set() {
  sieve_.reset();
  set_.clear();
  set_is_behind_ = true;
}

void Relation::clear() {
  if (end() == 0) return;
  for (const auto& index : indexes_) index->clear();
  sieve_.reset();
  set_.clear();
  rows_.clear();
  stamps_.clear();
  states_.clear();
  leaving_.clear();
  end_ = old_end_ = delta_end_ = removed_ = 0;
  set_is_behind_ = false;
}

Stamp Relation::stamp_of(RowNumber number) const {
  const auto later = std::ranges::upper_bound(stamps_, number, {}, [](auto& s) { return s.first; });
  return later == stamps_.begin() ? 0 : std::prev(later)->second;
}

Columns Relation::all_columns() const {
  Columns all(width_);
  std::ranges::iota(all, 0);
  return all;
}

std::optional<RowNumber> Relation::find(Row row) {
  static constexpr Value nullary{};
  Index& whole = index(all_columns());
  catch_up(whole);
  Run run;
  whole.find(row.empty() ? &nullary : row.data(), 1, &run);
  // Only the last of a row's arrivals can be present.
  if (run.count == 0) return std::nullopt;
  const RowNumber number = bits(run.first[run.count - 1]);
  return is_visible(number, Window::full) ? std::optional(number) : std::nullopt;
}

void Relation::remove(RowNumber number) {
  assert(!sealed_ && is_visible(number, Window::full));
  if (states_.size() <= number) states_.resize(end(), State::present);
  states_[number] = State::leaving;
  leaving_.push_back(number);
  ++removed_;
  set_.erase(rows_.at(number));
}

void Relation::forget_removed() {
  if (leaving_.empty()) return;
  for (const RowNumber number : leaving_) states_[number] = State::gone;
  if (removed_ > size() || leaving_.size() > size() / 8) {
    compact();
  } else {
    // Newest first, as a run closes up by moving what follows.
    std::ranges::sort(leaving_, std::greater());
    for (const auto& index : indexes_) {
      catch_up(*index);
      for (const RowNumber number : leaving_) index->erase(rows_.at(number), number);
    }
  }
  leaving_.clear();
}

void Relation::compact() {
  std::vector<std::pair<RowNumber, Stamp>> stamps;
  set_.clear();
  RowNumber kept = 0;
  for (RowNumber number = 0; number < end(); ++number) {
    if (!is_visible(number, Window::full)) continue;
    const Stamp stamp = stamp_of(number);
    if (stamps.empty() || stamps.back().second != stamp) stamps.emplace_back(kept, stamp);
    copy_row(rows_.at(number), rows_.at(kept++), width_);
  }
  // All the rows are new to the set, so it leaves them as they are.
  for_each_batch(rows_, {0, kept},
                 [&](Value* batch, RowNumber, std::size_t count) { set_.insert(batch, count); });
  stamps_ = std::move(stamps);
  states_.clear();
  removed_ = 0;
  end_ = old_end_ = delta_end_ = kept;
  for (const auto& index : indexes_) index->clear();
}

}  // namespace entail::forward
