// A set of rows, numbered in the order of their arrival. New rows stay out of sight until
// advance(), so a round can add to a relation that it reads.
//
//   0 ........ old ........|..... delta .....|.... unseen ....
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/forward/store/index.hpp"
#include "engine/forward/store/row_set.hpp"
#include "engine/forward/store/sieve.hpp"
#include "engine/forward/store/workers.hpp"

namespace entail::forward {

// The rows that a goal reads.
enum class Window : std::uint8_t {
  full,  // old and delta
  old,
  delta,
  before,  // the old rows, with those that the update in progress has removed
};

// When a row was derived. A row has a derivation in which the rows of its own stratum are earlier.
using Stamp = std::uint64_t;

class Relation {
 public:
  // A relation without columns holds its one possible row as a single zero.
  Relation(Memory& memory, std::size_t arity);

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] const Segments<Value>& rows() const { return rows_; }
  [[nodiscard]] Row row(RowNumber number) const { return {rows_.at(number), width_}; }
  [[nodiscard]] RowNumber end() const { return end_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::size_t size() const { return end() - removed_; }

  // Adding rows. The flat arrays are overwritten, and the result is the number of new rows.
  bool insert(Row row);
  std::size_t insert(Value* rows, std::size_t count);
  std::size_t insert_shared(Value* rows, std::size_t count, Value* spare);
  // For rows known to be new, from any thread. The set falls behind until complete_set().
  void append(const Value* rows, std::size_t count);

  // Makes the unseen rows the delta, and tells whether there are any.
  bool advance();
  void start_delta_at(RowNumber first) { old_end_ = first; }
  [[nodiscard]] RowRange range(Window window) const {
    return {window == Window::delta ? old_end_ : 0,
            window == Window::full || window == Window::delta ? delta_end_ : old_end_};
  }

  // Promises that no row will be added or removed, which allows faster indexes.
  void seal() { sealed_ = true; }
  [[nodiscard]] bool is_sealed() const { return sealed_; }

  // An index starts empty, and is brought up to date only when a plan is about to use it.
  Index& index(const Columns& key);
  [[nodiscard]] std::size_t unindexed(const Columns& key) const;
  void catch_up(Index& index);
  void complete_set(Workers& workers);
  // For up to batch_size rows, from any thread, while the set is complete.
  void contains(const Value* rows, std::size_t count, bool* found) const;

  // The number of different keys, with frequent keys weighing more: size() over this is the
  // number of rows that share the key of a typical row. Estimated from a sample.
  double diversity(const Columns& key);

  // A copy of a sealed relation in the order of one column, which the runs of its indexes keep.
  // Null unless that column holds only small integers.
  Relation* sorted_by(std::uint32_t column);

  void drop_set();
  void drop_indexes();
  void clear();

  // Gives the stamp to the delta.
  void stamp(Stamp now) { stamps_.emplace_back(old_end_, now); }
  [[nodiscard]] Stamp stamp_of(RowNumber number) const;

  // Removal has two phases. A removed row remains in Window::before until forget_removed().
  std::optional<RowNumber> find(Row row);
  void remove(RowNumber number);
  void forget_removed();
  [[nodiscard]] bool has_removed() const { return removed_ > 0; }
  [[nodiscard]] bool is_visible(RowNumber number, Window window) const {
    const State state = number < states_.size() ? states_[number] : State::present;
    return state == State::present || (state == State::leaving && window == Window::before);
  }
  // The indexes hold no forgotten rows, so most lookups need not ask.
  [[nodiscard]] bool has_leaving() const { return !leaving_.empty(); }

  [[nodiscard]] Columns all_columns() const;

 private:
  enum class State : std::uint8_t { present, leaving, gone };

  struct Estimate {
    Columns key;
    std::size_t rows;
    double run_length;
  };

  [[nodiscard]] double sample_run_length(const Columns& key) const;
  void store(const Value* rows, std::size_t count);
  void compact();

  Memory& memory_;
  std::size_t width_;
  Segments<Value> rows_;
  RowSet set_;
  std::unique_ptr<Sieve> sieve_;
  std::atomic<std::size_t> end_ = 0;
  std::atomic<bool> set_is_behind_ = false;
  RowNumber old_end_ = 0;
  RowNumber delta_end_ = 0;
  bool sealed_ = false;
  std::vector<std::unique_ptr<Index>> indexes_;
  std::map<std::uint32_t, std::unique_ptr<Relation>> sorted_copies_;
  std::vector<Estimate> estimates_;
  std::vector<std::pair<RowNumber, Stamp>> stamps_;  // the first row of each stamp
  std::vector<State> states_;                        // may end early; the rest are present
  std::vector<RowNumber> leaving_;
  std::size_t removed_ = 0;
};

}  // namespace entail::forward
