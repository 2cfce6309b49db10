#include "engine/forward/join/runner.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>

namespace entail::forward {
namespace {

using Action = Step::Action;

template <class T>
using Few = boost::container::small_vector<T, 8>;

constexpr std::uint64_t work_between_polls = 1 << 16;

// Above this much work for one row, an aggregate's result is worth remembering.
constexpr std::uint64_t heavy_aggregate = 256;

}  // namespace

class Runner::Carrier {
 public:
  Carrier(Runner& runner, const std::vector<Variable>& variables) {
    for (const Variable variable : variables) {
      carried_.push_back({&runner.column(variable), runner.column(variable), nullptr});
    }
  }
  Carrier(const Carrier&) = delete;
  Carrier& operator=(const Carrier&) = delete;
  ~Carrier() {
    for (const Carried& each : carried_) *each.current = each.original;
  }

  // Row i of the new batch continues row from[i] of the original.
  void gather(Scratch::Frame& frame, const Position* from, std::size_t count) {
    for (Carried& each : carried_) {
      if (!each.copy) each.copy = frame.take<Value>();
      const Value* original = each.original;
      Value* copy = each.copy;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < count; ++i) copy[i] = original[from[i]];
      *each.current = copy;
    }
  }

  void start_at(std::size_t first) {
    for (const Carried& each : carried_) *each.current = each.original + first;
  }

 private:
  struct Carried {
    const Value** current;
    const Value* original;
    Value* copy;
  };

  Few<Carried> carried_;
};

Runner::Runner(Database& database, std::function<void(std::uint64_t)> poll)
    : memory_(database.memory),
      constants_(database.constants),
      poll_(std::move(poll)),
      calculator_(constants_, scratch_) {}

std::size_t Runner::run(const Plan& plan, Outbox::Mode mode, Cursor* cursor) {
  if (cursor && !plan.divided && cursor->fetch_add(1) > 0) return 0;
  plan_ = &plan;
  cursor_ = cursor;
  satisfied_ = nullptr;
  memos_.clear();
  seen_.clear();
  columns_.resize(std::max(columns_.size(), plan.variable_count));
  Scratch::Frame frame(scratch_);
  for (const auto& [variable, value] : plan.rule->constants) {
    Value* repeated = frame.take<Value>();
    std::fill_n(repeated, batch_size, value);
    column(variable) = repeated;
  }
  outbox_.open(*plan.target, mode);
  perform(plan.steps.front(), 1);
  return outbox_.close();
}

// Passes on the `kept` chosen rows of a batch of `count`.
void Runner::pass_on(const Step& step, const Position* chosen, std::size_t kept,
                     std::size_t count) {
  if (kept == count) return pass_on(step, count);
  if (kept == 0) return;
  Scratch::Frame frame(scratch_);
  Carrier carrier(*this, step.carried);
  carrier.gather(frame, chosen, kept);
  pass_on(step, kept);
}

template <class Predicate>
void Runner::filter(const Step& step, std::size_t count, const Predicate& holds) {
  Scratch::Frame frame(scratch_);
  Position* chosen = frame.take<Position>();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    chosen[kept] = i;
    kept += holds(i);
  }
  pass_on(step, chosen, kept, count);
}

template <class Visit>
void Runner::for_each_share(std::size_t total, const Visit& visit) {
  if (!cursor_) return visit(0, total);
  const std::size_t grain = plan_->grain;
  for (std::size_t at = 0; (at = cursor_->fetch_add(grain, std::memory_order_relaxed)) < total;) {
    visit(at, std::min(total, at + grain));
  }
}

void Runner::perform(const Step& step, std::size_t count) {
  work_ += count + 8;
  if (work_ - polled_ >= work_between_polls) poll_(work_ - std::exchange(polled_, work_));
  switch (step.action) {
    case Action::scan: return scan(step);
    case Action::join: return join(step, count);
    case Action::intersect: return intersect(step, count);
    case Action::unique: return unique(step, count);
    case Action::exists:
    case Action::absent: return check_presence(step, count);
    case Action::alias:
      column(step.outputs[0].variable) = column(step.inputs[0]);
      return pass_on(step, count);
    case Action::same: {
      const Value* left = column(step.inputs[0]);
      const Value* right = column(step.inputs[1]);
      return filter(step, count, [&](std::size_t i) { return left[i] == right[i]; });
    }
    case Action::pack: return pack(step, count);
    case Action::unpack: return unpack(step, count);
    case Action::assign: return assign(step, count);
    case Action::test: return test(step, count);
    case Action::range: return range(step, count);
    case Action::aggregate: return aggregate(step, count);
    case Action::earlier:
      return filter(step, count, [&](std::size_t i) {
        return step.lookups[0].relation->stamp_of(bits(column(step.inputs[0])[i])) <
               step.lookups[1].relation->stamp_of(bits(column(step.inputs[1])[i]));
      });
    case Action::accumulate: return accumulate(step, count);
    case Action::emit: return interleave(step.inputs, count, outbox_.reserve(count));
  }
}

void Runner::interleave(const std::vector<Variable>& variables, std::size_t count, Value* rows,
                        std::size_t width) {
  if (width == 0) width = variables.size();
  for (std::size_t k = 0; k < variables.size(); ++k) {
    const Value* values = column(variables[k]);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) rows[i * width + k] = values[i];
  }
}

// Valid until the next call.
const Value* Runner::keys_of(const Lookup& lookup, std::size_t count) {
  if (lookup.key.size() == 1) return column(lookup.key[0]);
  keys_.resize(std::max(keys_.size(), lookup.key.size() * batch_size + 1));
  interleave(lookup.key, count, keys_.data());
  return keys_.data();
}

void Runner::find(const Lookup& lookup, std::size_t count, Run* runs) {
  lookup.index->find(keys_of(lookup, count), count, runs);
  const RowRange visible = lookup.relation->range(lookup.window);
  const std::size_t width = lookup.index->entry_width();
  if (visible.end < lookup.index->covered) {
    for (Run& run : std::span(runs, count)) run.count = count_before(run, width, visible.end);
  }
  if (visible.begin == 0) return;
  for (Run& run : std::span(runs, count)) {
    const std::size_t older = count_before(run, width, visible.begin);
    run = {run.first + older * width, run.count - older};
  }
}

// Cuts sorted runs down to the band. False if a limit had to be ignored.
bool Runner::narrow(const Lookup& lookup, std::size_t count, Run* runs) {
  const std::size_t width = lookup.index->entry_width();
  const std::size_t offset = lookup.index->offset_of(lookup.band.column);
  Scratch::Frame frame(scratch_);
  Datum* limits = frame.take<Datum>();
  bool is_exact = true;
  for (const bool is_upper : {false, true}) {
    const Band::Limit& limit = is_upper ? lookup.band.upper : lookup.band.lower;
    if (!limit.value) continue;
    calculator_.evaluate(*limit.value, columns_.data(), count, limits);
    const bool cuts_after_equals = is_upper != limit.is_strict;
    for (std::size_t i = 0; i < count; ++i) {
      is_exact &= limits[i].kind == Kind::integer;
      if (limits[i].kind != Kind::integer) continue;
      const std::size_t cut = count_while(runs[i], width, [&](const Value* entry) {
        return std::int64_t{small_integer(entry[offset])} - cuts_after_equals < limits[i].integer;
      });
      runs[i] = is_upper ? Run{runs[i].first, cut}
                         : Run{runs[i].first + cut * width, runs[i].count - cut};
    }
  }
  return is_exact;
}

// Leaves of each run only the entries that the aggregate still has to see.
void Runner::summarise(const Step& step, std::size_t count, Run* runs) {
  const Lookup& lookup = step.lookups.front();
  const Step& accumulation = (&step)[1 + lookup.band.limit_count()];
  const Value* groups = column(accumulation.inputs[0]);
  for (std::size_t i = 0; i < count; ++i) {
    Run& run = runs[i];
    if (lookup.summary == Aggregate::count) {
      totals_[bits(groups[i])].count += std::exchange(run.count, 0);
    } else if (run.count > 1) {
      const std::size_t end = lookup.summary == Aggregate::max ? run.count - 1 : 0;
      run = {run.first + end * lookup.index->entry_width(), 1};
    }
  }
}

void Runner::unique(const Step& step, std::size_t count) {
  constexpr std::size_t trial = 1 << 14;
  constexpr std::size_t most_rows = 1 << 20;
  const std::size_t width = step.inputs.size();
  Seen& seen = seen_.try_emplace(&step, memory_, width).first->second;
  if (seen.pause > 0) {
    seen.pause -= std::min(seen.pause, count);
    return pass_on(step, count);
  }
  keys_.resize(std::max(keys_.size(), width * batch_size));
  interleave(step.inputs, count, keys_.data());
  const std::size_t fresh = seen.rows.insert(keys_.data(), count);
  seen.size += fresh;
  seen.passed += fresh;
  if ((seen.offered += count) >= trial) {
    if (seen.passed > seen.offered - seen.offered / 16) seen.pause = 32 * trial;
    if (seen.pause > 0 || seen.size > most_rows) {
      seen.rows.clear();
      seen.size = 0;
    }
    seen.offered = seen.passed = 0;
  }
  if (fresh == 0) return;
  Scratch::Frame frame(scratch_);
  const Carrier carrier(*this, step.inputs);
  for (std::size_t k = 0; k < width; ++k) {
    Value* values = frame.take<Value>();
    for (std::size_t i = 0; i < fresh; ++i) values[i] = keys_[i * width + k];
    column(step.inputs[k]) = values;
  }
  pass_on(step, fresh);
}

void Runner::scan(const Step& step) {
  const Lookup& lookup = step.lookups.front();
  const Relation& relation = *lookup.relation;
  const std::size_t width = relation.width();
  Scratch::Frame frame(scratch_);
  Carrier carrier(*this, step.carried);
  static constexpr Position first_row[batch_size]{};
  const RowRange visible = relation.range(lookup.window);
  carrier.gather(frame, first_row, std::min(batch_size, visible.size()));
  Few<Value*> columns;
  while (columns.size() < lookup.outputs.size()) columns.push_back(frame.take<Value>());

  const auto pass_rows = [&](const Value* rows, RowNumber number, std::size_t count) {
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const auto [offset, variable] = lookup.outputs[k];
      Value* values = columns[k];
      if (offset == 0) {
        for (std::size_t i = 0; i < count; ++i) values[i] = Value(number + i);
      } else {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < count; ++i) values[i] = rows[i * width + offset - 1];
      }
      column(variable) = values;
    }
    pass_on(step, count);
  };
  const auto pass_visible = [&](const Value* rows, RowNumber number, std::size_t count) {
    if (!relation.has_removed()) return pass_rows(rows, number, count);
    for (std::size_t begin = 0, end = 0; begin < count; begin = ++end) {
      while (end < count && relation.is_visible(number + end, lookup.window)) ++end;
      if (end > begin) pass_rows(rows + begin * width, number + begin, end - begin);
    }
  };
  for_each_share(visible.size(), [&](RowNumber begin, RowNumber end) {
    for_each_batch(relation.rows(), {visible.begin + begin, visible.begin + end}, pass_visible);
  });
}

void Runner::join(const Step& step, std::size_t count) {
  Scratch::Frame frame(scratch_);
  Run* runs = frame.take<Run>();
  const Lookup& lookup = step.lookups.front();
  find(lookup, count, runs);
  const bool is_exact = lookup.band.limit_count() > 0 && narrow(lookup, count, runs);
  if (is_exact && lookup.summary) summarise(step, count, runs);
  if (&step != plan_->divided) return expand(step, 0, runs, count);
  for_each_share(runs->count, [&](std::size_t begin, std::size_t end) {
    const Run share{runs->first + begin * lookup.index->entry_width(), end - begin};
    expand(step, 0, &share, 1);
  });
}

void Runner::intersect(const Step& step, std::size_t count) {
  Scratch::Frame frame(scratch_);
  Few<Run*> runs;
  for (const Lookup& lookup : step.lookups) {
    runs.push_back(frame.take<Run>());
    find(lookup, count, runs.back());
  }
  for (std::size_t i = 0; i < count; ++i) {
    Run* shortest = &runs[0][i];
    for (std::size_t member = 1; member < runs.size(); ++member) {
      Run* other = &runs[member][i];
      const bool is_shorter = other->count < shortest->count;
      (is_shorter ? shortest : other)->count = 0;
      shortest = is_shorter ? other : shortest;
    }
  }
  for (std::size_t member = 0; member < runs.size(); ++member) {
    expand(step, member, runs[member], count);
  }
}

// Continues row i of the batch with each entry of runs[i].
void Runner::expand(const Step& step, std::size_t member, const Run* runs, std::size_t count) {
  const Lookup& lookup = step.lookups[member];
  const std::size_t width = lookup.index->entry_width();
  Scratch::Frame frame(scratch_);
  Carrier carrier(*this, step.carried);
  Position* from = frame.take<Position>();
  const Value** entries = frame.take<const Value*>();
  Few<Value*> columns;
  while (columns.size() < lookup.outputs.size()) columns.push_back(frame.take<Value>());

  const auto pass_entries = [&](std::size_t size) {
    if (lookup.relation->has_leaving()) {
      for (std::size_t i = 0, all = std::exchange(size, 0); i < all; ++i) {
        from[size] = from[i];
        entries[size] = entries[i];
        size += lookup.relation->is_visible(bits(*entries[i]), lookup.window);
      }
    }
    if (size == 0) return;
    carrier.gather(frame, from, size);
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const auto [offset, variable] = lookup.outputs[k];
      Value* values = columns[k];
#pragma GCC unroll 4
      for (std::size_t i = 0; i < size; ++i) values[i] = entries[i][offset];
      column(variable) = values;
    }
    satisfied_ = step.action == Action::intersect ? &step + 1 + member : nullptr;
    pass_on(step, size);
  };

  // Entries are noted four at a time, needed or not, so short runs cost no wrong prediction.
  constexpr std::size_t stride = 4;
  std::size_t size = 0;
  for (std::size_t i = 0; i < count; ++i) {
    auto next = reinterpret_cast<std::uintptr_t>(runs[i].first);
    for (std::size_t left = runs[i].count;; left -= stride) {
      if (size + stride > batch_size) [[unlikely]] {
        pass_entries(std::exchange(size, 0));
      }
#pragma GCC unroll 4
      for (std::size_t k = 0; k < stride; ++k, next += width * sizeof(Value)) {
        from[size + k] = i;
        entries[size + k] = reinterpret_cast<const Value*>(next);
      }
      size += std::min(left, stride);
      if (left <= stride) break;
    }
  }
  pass_entries(size);
}

void Runner::check_presence(const Step& step, std::size_t count) {
  if (&step == satisfied_) return pass_on(step, count);
  const Lookup& lookup = step.lookups.front();
  const bool wanted = step.action == Action::exists;
  Scratch::Frame frame(scratch_);
  bool* found = frame.take<bool>();
  if (lookup.index) {
    Run* runs = frame.take<Run>();
    find(lookup, count, runs);
    const std::size_t width = lookup.index->entry_width();
    for (Run& run : std::span(runs, lookup.relation->has_leaving() ? count : 0)) {
      while (run.count > 0 && !lookup.relation->is_visible(bits(*run.first), lookup.window)) {
        run = {run.first + width, run.count - 1};
      }
    }
    for (std::size_t i = 0; i < count; ++i) found[i] = runs[i].count > 0;
  } else {
    lookup.relation->contains(keys_of(lookup, count), count, found);
  }
  filter(step, count, [&](std::size_t i) { return found[i] == wanted; });
}

void Runner::pack(const Step& step, std::size_t count) {
  Scratch::Frame frame(scratch_);
  Value* terms = frame.take<Value>();
  const std::size_t width = 1 + step.inputs.size();
  keys_.assign(count * width, step.goal->constant);
  interleave(step.inputs, count, keys_.data() + 1, width);
  constants_.compounds(keys_.data(), width, count, terms);
  column(step.outputs[0].variable) = terms;
  pass_on(step, count);
}

void Runner::unpack(const Step& step, std::size_t count) {
  Scratch::Frame frame(scratch_);
  Position* chosen = frame.take<Position>();
  Few<Value*> columns;
  for (const Output& output : step.outputs) {
    column(output.variable) = columns.emplace_back(frame.take<Value>());
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Value term = column(step.inputs[0])[i];
    if (constants_.kind(term) != Kind::compound) continue;
    const Row parts = constants_.parts_of(term);
    if (parts.size() != 1 + columns.size() || parts[0] != step.goal->constant) continue;
    for (std::size_t k = 0; k < columns.size(); ++k) columns[k][kept] = parts[k + 1];
    chosen[kept++] = i;
  }
  pass_on(step, chosen, kept, count);
}

void Runner::assign(const Step& step, std::size_t count) {
  Scratch::Frame frame(scratch_);
  Value* values = frame.take<Value>();
  Datum* results = frame.take<Datum>();
  calculator_.evaluate(step.goal->expression, columns_.data(), count, results);
  calculator_.encode(results, count, values);
  column(step.outputs[0].variable) = values;
  pass_on(step, count);
}

void Runner::test(const Step& step, std::size_t count) {
  Scratch::Frame frame(scratch_);
  Datum* results = frame.take<Datum>();
  calculator_.evaluate(step.goal->expression, columns_.data(), count, results);
  filter(step, count, [&](std::size_t i) { return results[i].integer != 0; });
}

void Runner::range(const Step& step, std::size_t count) {
  const std::size_t width = step.inputs.size();
  std::vector<Value> limits(count * width);
  interleave(step.inputs, count, limits.data());
  Scratch::Frame frame(scratch_);
  Carrier carrier(*this, step.carried);
  Position* from = frame.take<Position>();
  Value* values = frame.take<Value>();
  std::size_t size = 0;
  const auto pass_values = [&] {
    carrier.gather(frame, from, size);
    column(step.outputs[0].variable) = values;
    pass_on(step, std::exchange(size, 0));
  };
  for (std::size_t i = 0; i < count; ++i) {
    calculator_.for_each_in_range({&limits[i * width], width}, [&](Value value) {
      from[size] = i;
      values[size++] = value;
      if (size == batch_size) pass_values();
    });
  }
  if (size > 0) pass_values();
}

// Many rows are aggregated at once while that is cheap. Where groups are large, rows go one at a
// time and results are remembered, so a group is not added up again for each of its members.
void Runner::aggregate(const Step& step, std::size_t count) {
  Scratch::Frame frame(scratch_);
  Value* results = frame.take<Value>();
  Memo& memo = memos_[&step];
  for (std::size_t at = 0, size = 0; at < count; at += size) {
    size = std::min(memo.slice, count - at);
    Carrier carrier(*this, step.inputs);
    carrier.start_at(at);
    std::string key;
    if (size == 1) {
      for (const Variable input : step.inputs) {
        key.append(reinterpret_cast<const char*>(column(input)), sizeof(Value));
      }
      if (const auto known = memo.results.find(key); known != memo.results.end()) {
        results[at] = known->second;
        continue;
      }
    }
    const std::uint64_t before = work_;
    aggregate_slice(step, size, results + at);
    const bool is_heavy = work_ - before > heavy_aggregate * size;
    if (is_heavy && size == 1) memo.results.emplace(key, results[at]);
    memo.slice = is_heavy ? 1 : std::min(memo.slice * 2, batch_size);
  }

  Position* chosen = frame.take<Position>();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (results[i] == Value::none) continue;
    results[kept] = results[i];
    chosen[kept++] = i;
  }
  column(step.outputs[0].variable) = results;
  pass_on(step, chosen, kept, count);
}

void Runner::aggregate_slice(const Step& step, std::size_t count, Value* results) {
  Scratch::Frame frame(scratch_);
  Value* groups = frame.take<Value>();
  for (std::size_t i = 0; i < count; ++i) groups[i] = Value(i);
  column(step.group) = groups;
  std::vector<Total> totals(count);
  Total* const outer = std::exchange(totals_, totals.data());
  perform(step.body.front(), count);
  totals_ = outer;
  const Goal& goal = *step.goal;
  for (std::size_t i = 0; i < count; ++i) {
    results[i] =
        calculator_.conclude(goal.function, totals[i], goal.constant, goal.expression.is_unsigned);
  }
}

void Runner::accumulate(const Step& step, std::size_t count) {
  const Value* groups = column(step.inputs[0]);
  const Aggregate function = step.goal->function;
  if (function == Aggregate::count) {
    for (std::size_t i = 0; i < count; ++i) ++totals_[bits(groups[i])].count;
    return;
  }
  Scratch::Frame frame(scratch_);
  Datum* values = frame.take<Datum>();
  calculator_.evaluate(step.goal->expression, columns_.data(), count, values);
  for (std::size_t i = 0; i < count; ++i) {
    calculator_.accumulate(function, values[i], totals_[bits(groups[i])]);
  }
}

}  // namespace entail::forward
