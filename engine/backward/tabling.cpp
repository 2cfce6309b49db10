#include "engine/backward/tabling.hpp"

#include <algorithm>
#include <deque>

#include "engine/backward/continuation.hpp"
#include "engine/backward/database.hpp"
#include "engine/backward/outcome.hpp"
#include "engine/backward/table_store.hpp"
#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"

namespace entail {
namespace {

constexpr std::size_t min_table_space = 1uz << 30;

Outcome record_answer(Machine& m, Args saved);
Outcome clauses_exhausted(Machine& m, Args saved);
Outcome next_complete_answer(Machine& m, Args);
Outcome next_fed_answer(Machine& m, Args);

// A table whose first call has not returned.
struct Generator {
  Table* table;
  Table* caller;            // whose clauses or consumers made the call, if any
  std::uint32_t oldest;     // the position of the oldest incomplete table that it depends on
  const ChoicePoint* base;  // the newest choice point at the call
  std::size_t first_task;   // those from here on in the agenda are its own
  std::size_t next_task;
  std::size_t next_consumer = 0;
};

struct Modes {
  std::vector<TableMode> by_argument;
  std::vector<TableMode> aggregated;
};

struct Tabling : Service {
  explicit Tabling(Machine& m)
      : store(m),
        answer_site(m.runtime().sites.then(internal_call(m, record_answer), 3, 0, Fence::findall)),
        exhausted_site(m.runtime().sites.retry(internal_call(m, clauses_exhausted), 1)),
        complete_site(m.runtime().sites.raw_retry(internal_call(m, next_complete_answer), 3)),
        feed_site(m.runtime().sites.raw_retry(internal_call(m, next_fed_answer), 3)) {}

  TableStore store;
  const Instruction* answer_site;
  const Instruction* exhausted_site;
  const Instruction* complete_site;
  const Instruction* feed_site;

  std::deque<Modes> all_modes;
  boost::unordered_flat_map<const Predicate*, const Modes*> modes;

  std::vector<Table*> filling;  // oldest first
  std::vector<Generator> generators;
  std::vector<TableRef> agenda;  // tables with answers that some consumer has not seen
  Table* current = nullptr;      // whose clauses or consumers are running

  // Put off until no table is being filled.
  std::vector<Predicate*> changed;
  std::vector<const Predicate*> abolished;

  FlatBuffer key;
  FlatBuffer answer;
};

Tabling& tabling(Machine& m) {
  Service*& cached = m.runtime().tabling;
  if (cached == nullptr) cached = &m.service<Tabling>();
  return static_cast<Tabling&>(*cached);
}

void apply_changes(Machine& m, Tabling& t) {
  m.runtime().filling_tables = !t.generators.empty();
  if (m.runtime().filling_tables) return;
  for (Predicate* predicate : std::exchange(t.changed, {})) t.store.drop_readers_of(*predicate);
  for (const Predicate* predicate : std::exchange(t.abolished, {}))
    t.store.drop_tables_of(predicate);
}

void schedule(Tabling& t, Table& table) {
  if (!table.consumers.empty() && !std::exchange(table.queued, true))
    t.agenda.push_back(table.self);
}

// Most answers are constants, which are flat as they stand.
using Values = boost::container::small_vector<Cell, 8>;
FlatTerm flatten(Machine& m, Values& values, std::size_t count, FlatBuffer& buffer) {
  bool constants = true;
  for (Cell& value : std::span(values.data(), count)) {
    value = deref(value);
    constants &= !value.is_pointer();
  }
  const std::span<const Cell> roots(values.data(), count);
  return constants ? FlatTerm{roots, {}} : buffer.assign(m, roots);
}

bool unify_answer(Machine& m, Cell variables, FlatTerm answer) {
  const std::span<const Cell> targets = variables.arguments();
  if (targets.size() > answer.cells.size()) return false;
  const bool constants = std::none_of(
      answer.cells.begin(), answer.cells.begin() + static_cast<std::ptrdiff_t>(targets.size()),
      [](Cell c) { return c.is_pointer(); });
  const Cell* value = constants ? answer.cells.data() : answer.load(m);
  for (const Cell target : targets) {
    if (!m.unify(target, *value++)) return false;
  }
  return true;
}

// The choice point holds the table, the call's variables and the answer's offset.
Outcome next_complete_answer(Machine& m, Args) {
  ChoicePoint* const choice = m.control.choice;
  restore_choice(m, choice);
  Cell* const state = choice->saved();
  const AnswerSet& answers = table_in(state[0]).answers;
  const auto at = static_cast<AnswerSet::Offset>(state[2].small_value());
  const AnswerSet::Offset next = answers.current_from(answers.after(at));
  state[2] = Cell::small(next);
  if (next == answers.end()) pop_choice(m);
  return unify_answer(m, state[1], answers.answer(at));
}

Outcome return_answers(Machine& m, Tabling& t, const Table& table, Cell variables) {
  const AnswerSet& answers = table.answers;
  const AnswerSet::Offset first = answers.current_from(0);
  if (first == answers.end()) return false;
  const AnswerSet::Offset next = answers.current_from(answers.after(first));
  if (next != answers.end())
    push_choice(m, t.complete_site, std::array{cell_for(table), variables, Cell::small(next)});
  return unify_answer(m, variables, answers.answer(first));
}

// The choice point holds the table, the call's variables and the consumer's number.
Outcome next_fed_answer(Machine& m, Args) {
  ChoicePoint* const choice = m.control.choice;
  restore_choice(m, choice);
  const Cell* const state = choice->saved();
  Table& table = table_in(state[0]);
  Consumer& consumer = table.consumers[static_cast<std::size_t>(state[2].small_value())];
  const AnswerSet::Offset at = consumer.next = table.answers.current_from(consumer.next);
  if (at == table.answers.end()) {
    pop_choice(m);
    return false;
  }
  consumer.next = table.answers.after(at);
  return unify_answer(m, state[1], table.answers.answer(at));
}

Raised negation_cycle(Machine& m, const Tabling& t, const Table& called) {
  std::vector<const Predicate*> cycle;
  const auto add = [&](const Table& table) {
    if (!std::ranges::contains(cycle, table.predicate)) cycle.push_back(table.predicate);
  };
  add(called);
  for (const Generator& generator : t.generators) {
    if (generator.table->position >= t.generators.back().oldest) add(*generator.table);
  }
  add(*t.current);
  ListBuilder indicators(m);
  for (const Predicate* predicate : cycle) indicators.add(m.database().make_indicator(*predicate));
  return throw_error(
      m,
      m.make_compound("tabling_error", {m.make_compound("negation_cycle", {indicators.finish()})}));
}

// Makes the running call a consumer of `table`, and fails.
Outcome suspend(Machine& m, Tabling& t, Table& table, Cell variables) {
  Generator& innermost = t.generators.back();
  innermost.oldest = std::min(innermost.oldest, table.position);
  const Return here{m.control.frame, m.control.continuation};
  Return at = here;
  for (; at.site != t.answer_site; at = at.outer()) {
    if (at.site == m.runtime().control.succeeded || site_of(at.site).fence != Fence::none)
      return negation_cycle(m, t, table);
  }
  const std::array state{variables, capture_frames(m, here, at.outer())};
  table.consumers.push_back(
      {StoredTerm(t.answer.assign(m, state, Attributes::keep)), t.current->self});
  if (table.answers.end() != 0) schedule(t, table);
  return false;
}

// Resumes some consumer that has answers to see, if there is one.
std::optional<Outcome> feed_a_consumer(Machine& m, Tabling& t, Cell variables) {
  Generator& leader = t.generators.back();
  for (; leader.next_task < t.agenda.size(); ++leader.next_task, leader.next_consumer = 0) {
    Table* const table = t.store.get(t.agenda[leader.next_task]);
    if (table == nullptr) continue;
    if (leader.next_consumer == 0) table->queued = false;
    for (; leader.next_consumer < table->consumers.size(); ++leader.next_consumer) {
      const Consumer& consumer = table->consumers[leader.next_consumer];
      t.current = t.store.get(consumer.owner);
      if (t.current == nullptr || consumer.next == table->answers.end()) continue;
      push_choice(m, t.exhausted_site, std::array{variables});
      const Cell* const state = consumer.state.view().load(m);
      if (!resume_frames(m, state[1])) return Outcome(raised);
      push_choice(m, t.feed_site,
                  std::array{cell_for(*table), state[0],
                             Cell::small(static_cast<std::int64_t>(leader.next_consumer))});
      return Outcome(false);
    }
  }
  return std::nullopt;
}

void complete_from(Tabling& t, std::uint32_t position) {
  const std::span<Table* const> group = std::span(t.filling).subspan(position);
  const bool rests_on_dynamic = std::ranges::any_of(group, &Table::rests_on_dynamic);
  for (Table* table : group) {
    table->complete = true;
    table->rests_on_dynamic = rests_on_dynamic;
    table->consumers = std::vector<Consumer>();
    if (!rests_on_dynamic) table->readers = std::vector<TableRef>();
    t.store.bytes -= std::min(t.store.bytes, table->answers.bytes());
    table->answers.close();
    t.store.bytes += table->answers.bytes();
  }
  t.filling.resize(position);
}

// Backtracking comes here when the generator's clauses, or a consumer that it resumed, are done.
Outcome clauses_exhausted(Machine& m, Args saved) {
  Tabling& t = tabling(m);
  const Cell variables = saved[0];
  Table& table = *t.generators.back().table;
  if (t.generators.back().oldest == table.position) {
    if (const std::optional<Outcome> fed = feed_a_consumer(m, t, variables)) return *fed;
  }
  const Generator generator = t.generators.back();
  t.generators.pop_back();
  t.current = generator.caller;
  if (generator.oldest < table.position) {
    // An older leader goes through the agenda again, from where this one began.
    t.generators.back().oldest = std::min(t.generators.back().oldest, generator.oldest);
    t.store.note_read(*t.current, table);
    return suspend(m, t, table, variables);
  }
  t.agenda.resize(generator.first_task);
  complete_from(t, table.position);
  if (t.current != nullptr) t.store.note_read(*t.current, table);
  apply_changes(m, t);
  return return_answers(m, t, table, variables);
}

// The frame holds the table's slot and serial number, and the variables.
Table* table_to_fill(Tabling& t, Args saved) {
  Table* table = t.store.get({static_cast<std::uint32_t>(saved[0].small_value()),
                              static_cast<std::uint32_t>(saved[1].small_value())});
  return table != nullptr && !table->complete ? table : nullptr;
}

Outcome note_growth(Machine& m, Tabling& t, Table& table, std::size_t bytes_before) {
  t.store.bytes += table.answers.bytes() - bytes_before;
  schedule(t, table);
  if (t.store.bytes <= std::max(min_table_space, m.stack_limit())) return false;
  return resource_error(m, "table_space",
                        "a table keeps growing: it may have infinitely many answers");
}

// A table would lose them. `flat` is the flat form of `values`. False means that it raised.
inline bool check_no_attributes(Machine& m, const Values& values, FlatTerm flat) {
  if (flat.cells.data() == values.data() || flat.is_ground()) return true;
  const Cell answer = m.make_compound(atom::var, std::span(values.data(), values.size()));
  if (attributed_variables_of(answer).empty()) return true;
  type_error(m, "free_of_attvar", answer);
  return false;
}

Outcome store_aggregate(Machine& m, Tabling& t, Table& table, Values& values) {
  const FlatTerm key = flatten(m, values, values.size() - table.modes->size(), t.key);
  const FlatTerm answer = flatten(m, values, values.size(), t.answer);
  if (!check_no_attributes(m, values, answer)) return raised;
  const std::uint64_t hash = key.hash();
  const AnswerSet::Offset old = table.answers.find(key, hash);
  if (old != table.answers.end() && table.answers.answer(old) == answer) return false;
  const std::size_t bytes_before = table.answers.bytes();
  table.answers.replace(old, key, hash, answer);
  return note_growth(m, t, table, bytes_before);
}

Outcome store_joined(Machine& m, Args saved) {
  Tabling& t = tabling(m);
  Table* const table = table_to_fill(t, saved);
  if (table == nullptr || table->modes == nullptr ||
      saved[2].arguments().size() < table->modes->size())
    return false;
  Values values(saved[2].arguments().begin(), saved[2].arguments().end());
  return store_aggregate(m, t, *table, values);
}

// The value that replaces `old`, perhaps once `goals`, which it may extend, have run.
Cell join(Machine& m, const TableMode& mode, Cell old, Cell fresh, Cell& goals) {
  const auto after = [&](auto make_goal) {
    const Cell joined = m.new_variable();
    goals = m.make_compound(
        atom::comma, {m.make_compound(atom::colon, {mode.module, make_goal(joined)}), goals});
    return joined;
  };
  switch (mode.kind) {
    case TableMode::index:
    case TableMode::first: return old;
    case TableMode::last: return fresh;
    case TableMode::min: return compare_terms(m, fresh, old) < 0 ? fresh : old;
    case TableMode::max: return compare_terms(m, fresh, old) > 0 ? fresh : old;
    case TableMode::sum:
      return after([&](Cell sum) {
        return m.make_compound(atom::is, {sum, m.make_compound(atom::plus, {old, fresh})});
      });
    case TableMode::lattice:
      return after([&](Cell joined) { return m.make_compound(mode.name, {old, fresh, joined}); });
    case TableMode::partial_order: break;
  }
  return after([&](Cell best) {
    const Cell keep = m.make_compound(atom::arrow, {m.make_compound(mode.name, {old, fresh}),
                                                    m.make_compound(atom::equals, {best, old})});
    return m.make_compound(atom::semicolon, {keep, m.make_compound(atom::equals, {best, fresh})});
  });
}

Outcome aggregate(Machine& m, Tabling& t, Table& table, Values& values, Args saved) {
  if (values.size() < table.modes->size()) return false;
  const std::size_t keys = values.size() - table.modes->size();
  const FlatTerm key = flatten(m, values, keys, t.key);
  const AnswerSet::Offset at = table.answers.find(key, key.hash());
  if (at == table.answers.end()) return store_aggregate(m, t, table, values);

  const Cell* const old = table.answers.answer(at).load(m);
  Cell goals = atom::true_;
  bool differs = false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i < keys) {
      m.unify(values[i], old[i]);  // the two are variants, and the joined values refer to both
      continue;
    }
    values[i] = join(m, (*table.modes)[i - keys], old[i], values[i], goals);
    differs |= values[i] != old[i];
  }
  if (!differs) return false;
  if (goals == atom::true_) return store_aggregate(m, t, table, values);
  m.then(store_joined,
         {saved[0], saved[1], m.make_compound(atom::var, std::span(values.data(), values.size()))});
  return call_if(m, m.database().system(), goals, atom::true_, Cell::none());
}

Outcome record_answer(Machine& m, Args saved) {
  Tabling& t = tabling(m);
  Table* const table = table_to_fill(t, saved);
  if (table == nullptr) return false;
  Values values;
  for (const Cell value : saved[2].arguments()) values.push_back(value);
  if (table->modes != nullptr) return aggregate(m, t, *table, values, saved);
  const FlatTerm answer = flatten(m, values, values.size(), t.answer);
  if (!check_no_attributes(m, values, answer)) return raised;
  const std::uint64_t hash = answer.hash();
  if (table->answers.find(answer, hash) != table->answers.end()) return false;
  const std::size_t bytes_before = table->answers.bytes();
  table->answers.add(answer, hash);
  return note_growth(m, t, *table, bytes_before);
}

// The variables of the arguments that index the table, then the other arguments as they are.
Cell variables_of_call(Machine& m, std::span<const Cell> arguments, const Modes* modes) {
  Values variables;
  Values aggregated;
  Values indexed;
  bool nested = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Cell argument = deref(arguments[i]);
    if (modes != nullptr && modes->by_argument[i].kind != TableMode::index) {
      aggregated.push_back(argument);
      continue;
    }
    indexed.push_back(argument);
    nested |= argument.is_compound();
    if (argument.is_variable() && !std::ranges::contains(variables, argument))
      variables.push_back(argument);
  }
  if (nested) {
    const std::vector<Cell> all =
        variables_of(m.make_compound(atom::var, std::span(indexed.data(), indexed.size())));
    variables.assign(all.begin(), all.end());
  }
  variables.insert(variables.end(), aggregated.begin(), aggregated.end());
  return m.make_compound(atom::var, std::span(variables.data(), variables.size()));
}

Outcome generate(Machine& m, Tabling& t, Table& table, const Modes* modes, Cell variables) {
  table.position = static_cast<std::uint32_t>(t.filling.size());
  t.filling.push_back(&table);
  t.generators.push_back(
      {&table, t.current, table.position, m.control.choice, t.agenda.size(), t.agenda.size()});
  t.current = &table;
  m.runtime().filling_tables = true;
  push_choice(m, t.exhausted_site, std::array{variables});

  // The clauses run on a copy of the call, which has no attributes.
  const std::span<const Cell> arguments(table.call.view().load(m),
                                        table.predicate->functor.arity());
  push_frame(m, t.answer_site,
             std::array{Cell::small(table.self.slot), Cell::small(table.self.serial),
                        variables_of_call(m, arguments, modes)});
  std::ranges::copy(arguments, m.control.x.begin());
  return jump_to(m, worker_of(m, *table.predicate));
}

}  // namespace

Outcome call_tabled(Machine& m, Args arguments) {
  Tabling& t = tabling(m);
  t.store.free_dropped(t.complete_site);
  Predicate& predicate = const_cast<Predicate&>(*m.runtime().running);
  const auto declared = t.modes.find(&predicate);
  const Modes* const modes = declared == t.modes.end() ? nullptr : declared->second;
  const Cell variables = variables_of_call(m, arguments, modes);

  Values general(arguments.begin(), arguments.end());
  for (std::size_t i = 0; modes != nullptr && i < general.size(); ++i) {
    if (modes->by_argument[i].kind != TableMode::index) general[i] = m.new_variable();
  }
  const FlatTerm call = flatten(m, general, general.size(), t.key);
  const std::uint64_t hash = mix_hash(call.hash(), predicate.functor.bits());
  Table* const table = t.store.find(predicate, call, hash);
  if (table == nullptr) {
    Table& made =
        t.store.create(predicate, call, hash, modes != nullptr ? &modes->aggregated : nullptr);
    if (note_growth(m, t, made, 0).was_raised()) {
      t.store.drop(made);
      return raised;
    }
    return generate(m, t, made, modes, variables);
  }
  if (t.current != nullptr) t.store.note_read(*t.current, *table);
  return table->complete ? return_answers(m, t, *table, variables)
                         : suspend(m, t, *table, variables);
}

void declare_tabled(Machine& m, Predicate& predicate, std::vector<TableMode> modes) {
  Tabling& t = tabling(m);
  if (predicate.tabled) abolish_tables(m, &predicate);
  Modes declared{modes, std::move(modes)};
  std::erase_if(declared.aggregated,
                [](const TableMode& mode) { return mode.kind == TableMode::index; });
  t.modes.erase(&predicate);
  if (!declared.aggregated.empty())
    t.modes[&predicate] = &t.all_modes.emplace_back(std::move(declared));
  predicate.tabled = predicate.defined = true;
  m.database().changed(predicate);
}

bool has_table_modes(Machine& m, const Predicate& predicate) {
  return predicate.tabled && tabling(m).modes.contains(&predicate);
}

void abolish_tables(Machine& m, const Predicate* predicate) {
  if (m.runtime().tabling == nullptr) return;
  Tabling& t = tabling(m);
  if (!std::ranges::contains(t.abolished, predicate)) t.abolished.push_back(predicate);
  apply_changes(m, t);
  t.store.free_dropped(t.complete_site);
}

void note_table_reads(Machine& m, Predicate& predicate) {
  Tabling& t = tabling(m);
  if (predicate.dynamic && t.current != nullptr) t.store.note_read(*t.current, predicate);
}

void invalidate_tables(Machine& m, Predicate& changed) {
  if (!record_of(changed).read_by_tables) return;
  Tabling& t = tabling(m);
  if (!std::ranges::contains(t.changed, &changed)) t.changed.push_back(&changed);
  apply_changes(m, t);
}

std::size_t bytes_in_tables(const Runtime& runtime) {
  return runtime.tabling == nullptr ? 0 : static_cast<const Tabling*>(runtime.tabling)->store.bytes;
}

void invalidate_all_tables(Machine& m, const Predicate& changed) {
  if (!changed.library) abolish_tables(m, nullptr);
}

void abandon_tables_above(Machine& m, const ChoicePoint* choice) {
  Tabling& t = tabling(m);
  for (; !t.generators.empty() && t.generators.back().base <= choice; t.generators.pop_back()) {
    const Generator& generator = t.generators.back();
    for (Table* table : std::span(t.filling).subspan(generator.table->position))
      t.store.drop(*table);
    t.filling.resize(generator.table->position);
    t.current = generator.caller;
  }
  apply_changes(m, t);
}

}  // namespace entail
