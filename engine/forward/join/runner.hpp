// Runs plans on one thread. A step works through a whole batch in a tight loop, so interpreting
// the plan costs nothing per row, and the cache misses of many lookups overlap (Boncz et al.,
// "MonetDB/X100", 2005).
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>

#include "engine/forward/join/calculator.hpp"
#include "engine/forward/join/plan.hpp"
#include "engine/forward/store/database.hpp"

namespace entail::forward {

// The first row of a plan's divided step that no thread has taken.
using Cursor = std::atomic<std::size_t>;

class alignas(Memory::alignment) Runner {
 public:
  // `poll` is called now and then with the work done since, and may throw to end the run.
  Runner(Database& database, std::function<void(std::uint64_t)> poll);

  // Adds the plan's solutions to its target, or with a cursor this thread's share of them.
  // Returns how many rows were new. Throws Fault and Exhausted.
  std::size_t run(const Plan& plan, Outbox::Mode mode, Cursor* cursor);

 private:
  using Position = std::uint32_t;  // in a batch

  // Keeps the columns that some variables had when a step began, and puts them back when it ends.
  class Carrier;

  // Results of an aggregate that took long, by the bytes of its inputs.
  struct Memo {
    std::size_t slice = 1;
    std::unordered_map<std::string, Value> results;
  };

  // The solutions that have passed a step lately.
  struct Seen {
    Seen(Memory& memory, std::size_t width) : rows(memory, width) {}

    RowSet rows;
    std::size_t size = 0;
    std::size_t offered = 0;  // these two count within one trial
    std::size_t passed = 0;
    std::size_t pause = 0;  // rows to let through unchecked, after a trial that found few repeats
  };

  const Value*& column(Variable variable) { return columns_[number_of(variable)]; }
  void perform(const Step& step, std::size_t count);
  void pass_on(const Step& step, std::size_t count) { perform((&step)[1], count); }
  void pass_on(const Step& step, const Position* chosen, std::size_t kept, std::size_t count);
  template <class Predicate>
  void filter(const Step& step, std::size_t count, const Predicate& holds);
  template <class Visit>
  void for_each_share(std::size_t total, const Visit& visit);

  void interleave(const std::vector<Variable>& variables, std::size_t count, Value* rows,
                  std::size_t width = 0);
  const Value* keys_of(const Lookup& lookup, std::size_t count);
  void find(const Lookup& lookup, std::size_t count, Run* runs);
  bool narrow(const Lookup& lookup, std::size_t count, Run* runs);
  void summarise(const Step& step, std::size_t count, Run* runs);
  void unique(const Step& step, std::size_t count);
  void scan(const Step& step);
  void join(const Step& step, std::size_t count);
  void intersect(const Step& step, std::size_t count);
  void expand(const Step& step, std::size_t member, const Run* runs, std::size_t count);
  void check_presence(const Step& step, std::size_t count);

  void pack(const Step& step, std::size_t count);
  void unpack(const Step& step, std::size_t count);
  void assign(const Step& step, std::size_t count);
  void test(const Step& step, std::size_t count);
  void range(const Step& step, std::size_t count);
  void aggregate(const Step& step, std::size_t count);
  void aggregate_slice(const Step& step, std::size_t count, Value* results);
  void accumulate(const Step& step, std::size_t count);

  Memory& memory_;
  Constants& constants_;
  std::function<void(std::uint64_t)> poll_;
  Scratch scratch_;
  Calculator calculator_;
  Outbox outbox_;
  const Plan* plan_ = nullptr;
  Cursor* cursor_ = nullptr;
  std::vector<const Value*> columns_;  // the current batch, by variable
  std::vector<Value> keys_;
  const Step* satisfied_ = nullptr;  // the check of the atom that proposed this batch
  Total* totals_ = nullptr;          // of the innermost aggregate, by group
  std::map<const Step*, Memo> memos_;
  std::map<const Step*, Seen> seen_;
  std::uint64_t work_ = 0;
  std::uint64_t polled_ = 0;
};

}  // namespace entail::forward
