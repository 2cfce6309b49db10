#include "engine/backward/clause_search.hpp"

#include "engine/backward/compiler/compile.hpp"
#include "engine/backward/control.hpp"
#include "engine/backward/outcome.hpp"
#include "engine/backward/runtime.hpp"
#include "engine/backward/tabling.hpp"

namespace entail {
namespace {

// Follows the saved registers of a choice point: the arguments, then for the other two actions
// the body and the reference.
struct Search {
  Predicate* predicate;
  Cursor cursor;
  ClauseAction action;
};

Search& search_in(ChoicePoint* choice, std::size_t saved) {
  return *reinterpret_cast<Search*>(choice->saved() + saved);
}

bool is_search(const ChoicePoint* choice) { return choice->alternative[1].op == Op::next_clause; }

bool unify_with_keys(Machine& m, const Cell* arguments, const Cell* keys, std::size_t arity) {
  for (std::size_t i = 0; i < arity; ++i) {
    const Cell argument = deref(arguments[i]);
    if (argument.is_variable()) {
      m.bind(argument, keys[i]);
    } else if (argument != keys[i]) {
      return false;
    }
  }
  return true;
}

// Returns the body, or none() if the head does not unify.
inline Cell unify_head(Machine& m, const Cell* arguments, ClauseTable& table, Position at,
                       std::size_t arity) {
  const ClauseTable::Detail* detail = table.detail(at);
  if (detail == nullptr)
    return unify_with_keys(m, arguments, table.keys(at), arity) ? atom::true_ : Cell::none();
  const Cell* parts = detail->term.view().load(m);
  for (std::size_t i = 0; i < arity; ++i) {
    if (!m.unify(arguments[i], parts[i])) return Cell::none();
  }
  return parts[arity];
}

Outcome run_rule(Machine& m, Predicate& predicate, Position at, ChoicePoint* barrier) {
  ClauseTable::Detail& detail = *predicate.clauses->detail(at);
  if (!detail.code && !detail.too_large) {
    detail.code = compiler::compile_clause(m, predicate, at);
    detail.too_large = !detail.code;
  }
  if (detail.code) {
    m.control.cut_barrier = barrier;
    return jump_to(m, detail.code->start());
  }
  const Cell body =
      unify_head(m, m.control.x.data(), *predicate.clauses, at, predicate.functor.arity());
  return body.is_none() ? Outcome::fail : run_body(m, predicate.module, body, barrier);
}

// `barrier` is the choice point from before the search.
inline Outcome try_clause(Machine& m, Predicate& predicate, ClauseAction action, Position at,
                          ChoicePoint* barrier) {
  ClauseTable& table = *predicate.clauses;
  const std::size_t arity = predicate.functor.arity();
  const Cell* const x = m.control.x.data();
  if (action == ClauseAction::call) {
    const ClauseTable::Detail* detail = table.detail(at);
    if (detail != nullptr && detail->is_rule) return run_rule(m, predicate, at, barrier);
    return !unify_head(m, x, table, at, arity).is_none();
  }
  const Cell body = unify_head(m, x, table, at, arity);
  if (body.is_none() || !m.unify(x[arity], body)) return false;
  if (!x[arity + 1].is_none() &&
      !m.unify(x[arity + 1], m.database().make_reference(predicate, table.id(at)))) {
    return false;
  }
  // By the logical update view, retract/1 also succeeds for a clause that has gone meanwhile.
  if (action == ClauseAction::retract && table.is_live(at)) {
    erase_clause(m, predicate, at);
    tidy_clauses(m, predicate);
  }
  return true;
}

inline Outcome start_search(Machine& m, Predicate& predicate, ClauseAction action) {
  const std::span<const Cell> arguments(m.control.x.data(), predicate.functor.arity());
  const std::size_t saved = arguments.size() + (action == ClauseAction::call ? 0 : 2);
  if (predicate.announces_reads || m.runtime().filling_tables) [[unlikely]] {
    m.runtime().argument_count = saved;
    if (!announce_read(m, predicate, action)) return raised;
  }
  if (predicate.clauses == nullptr) return false;
  ClauseTable& table = *predicate.clauses;
  if (table.wants_compaction()) tidy_clauses(m, predicate);
  const Probe probe(arguments);
  Cursor cursor = table.open(arguments, probe);
  if (cursor.at_end()) return false;
  const Position at = table.take(cursor, probe);
  ChoicePoint* const barrier = m.control.choice;
  if (!cursor.at_end()) {
    ChoicePoint* choice = push_choice(m, m.runtime().sites.search(saved), {arguments.data(), saved},
                                      sizeof(Search) / sizeof(Cell));
    search_in(choice, saved) = {&predicate, cursor, action};
  }
  return try_clause(m, predicate, action, at, barrier);
}

}  // namespace

const Instruction* slow::select_clause(Machine& m, const Instruction& i) noexcept {
  return conclude(m, [&] { return start_search(m, *i.pointer<Predicate>(), ClauseAction::call); });
}

const Instruction* slow::next_clause(Machine& m, const Instruction& i) noexcept {
  return conclude(m, [&] {
    ChoicePoint* const choice = m.control.choice;
    const auto saved = static_cast<std::size_t>(i.a);
    Search& search = search_in(choice, saved);
    Predicate& predicate = *search.predicate;
    restore_choice(m, choice);
    for (std::size_t x = 0; x < saved; ++x) m.control.x[x] = choice->saved()[x];
    const Probe probe({choice->saved(), predicate.functor.arity()});
    const Position at = predicate.clauses->take(search.cursor, probe);
    if (search.cursor.at_end()) pop_choice(m);
    return try_clause(m, predicate, search.action, at, choice->previous);
  });
}

Outcome search_clauses(Machine& m, Predicate& predicate, ClauseAction action, Cell head, Cell body,
                       Cell reference) {
  Cell* x = m.control.x.data();
  for (const Cell argument : head.arguments()) *x++ = argument;
  x[0] = body;
  x[1] = reference;
  return start_search(m, predicate, action);
}

std::size_t erase_matching(Machine& m, Predicate& predicate, Cell head, Erasing erasing) {
  if (predicate.clauses == nullptr) return 0;
  ClauseTable& table = *predicate.clauses;
  const std::span<const Cell> arguments = head.arguments();
  const Probe probe(arguments);
  std::size_t erased = 0;
  for (Cursor cursor = table.open(arguments, probe); !cursor.at_end();) {
    const Position at = table.take(cursor, probe);
    Cell* const top = m.regs.top;
    Cell body;
    {
      Heap::Trial trial(m);
      body = unify_head(m, arguments.data(), table, at, arguments.size());
      trial.undo();
    }
    m.regs.top = top;
    if (body.is_none() || (erasing == Erasing::first_fact && body != atom::true_)) continue;
    erase_clause(m, predicate, at);
    ++erased;
    if (erasing == Erasing::first_fact) break;
  }
  tidy_clauses(m, predicate);
  return erased;
}

bool announce_read(Machine& m, Predicate& predicate, ClauseAction action) {
  for (std::size_t i = 0; predicate.announces_reads && i < predicate.observers.size(); ++i) {
    if (!predicate.observers[i]->before_read(predicate)) return false;
  }
  if (m.runtime().filling_tables && action != ClauseAction::retract) note_table_reads(m, predicate);
  return true;
}

void erase_clause(Machine& m, Predicate& predicate, Position at) {
  predicate.clauses->erase(at, ++m.runtime().generation);
  m.hold_bytes(-predicate.clauses->bytes_of(at));
  clauses_changed(m, predicate);
  if (predicate.observers.empty()) return;
  const std::span<const Cell> parts = predicate.clauses->load(m, at);
  const Cell head = make_head(m, predicate.functor, parts.first(parts.size() - 1));
  for (PredicateObserver* observer : predicate.observers)
    observer->erased(predicate, head, parts.back());
}

void tidy_clauses(Machine& m, Predicate& predicate) {
  if (predicate.clauses == nullptr || !predicate.clauses->wants_compaction()) return;
  std::vector<Cursor*> cursors;
  std::size_t effort = 0;
  for (ChoicePoint* choice = m.control.choice; choice != nullptr; choice = choice->previous) {
    ++effort;
    if (!is_search(choice)) continue;
    Search& search = search_in(choice, choice->arguments().size());
    if (search.predicate == &predicate) cursors.push_back(&search.cursor);
  }
  predicate.clauses->compact(cursors, effort, m.runtime().retired);
}

Cell make_head(Heap& heap, Functor functor, std::span<const Cell> arguments) {
  return functor.arity() == 0 ? Cell(functor.name())
                              : heap.make_compound(functor.name(), arguments);
}

}  // namespace entail
