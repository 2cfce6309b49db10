#include "stdlib/forward/chaining.hpp"

#include <algorithm>

#include "engine/backward/tabling.hpp"
#include "engine/term/formatted.hpp"
#include "stdlib/loader/loader.hpp"

namespace entail::forward {
namespace {

// Constants are never freed one by one. With this much more than the clauses need, all is dropped,
// to be rebuilt on demand.
constexpr std::size_t tolerated_garbage = 1 << 20;

// Sets a flag for its lifetime.
class Raise {
 public:
  explicit Raise(bool& flag) : flag_(flag), before_(std::exchange(flag, true)) {}
  Raise(const Raise&) = delete;
  Raise& operator=(const Raise&) = delete;
  ~Raise() { flag_ = before_; }

 private:
  bool& flag_;
  bool before_;
};

Raised raise(Machine& m, const RuleError& error) {
  constexpr std::string_view causes[] = {"safe_clause", "stratified_program", "pure_clause"};
  const Diagnostic& where = error.diagnostic();
  const std::string message =
      where.file.empty() ? where.message
                         : formatted("{}:{}: {}", where.file, where.position.line, where.message);
  if (error.cause() == RuleError::Cause::fault) {
    return throw_error(m, m.make_compound("evaluation_error", {m.make_atom("undefined")}), message);
  }
  const Cell needed = m.make_atom(causes[static_cast<std::size_t>(error.cause())]);
  return throw_error(m, m.make_compound("forward_error", {needed}), message);
}

// Loading the file again must erase the clause from its new home.
void register_with_file(Machine& m, Predicate& holder, std::uint16_t number) {
  for (SourceFile& file : m.service<Loader>().files()) {
    if (!std::ranges::contains(file.numbers, number)) continue;
    if (!std::ranges::contains(file.predicates, &holder)) file.predicates.push_back(&holder);
  }
}

}  // namespace

Chaining::State::State(Machine& machine, Knowledge::FindHolder find_holder)
    : database(1, machine.stack_limit()), knowledge(machine, database, std::move(find_holder)) {}

Limits Chaining::limits() const {
  return {.deadline = m_.deadline(), .cancelled = m_.options().interrupt};
}

void Chaining::shed_garbage() {
  if (!state_) return;
  const std::size_t needed = state_->knowledge.constants_read() + state_->constants_derived;
  if (state_->database.constants.count() > tolerated_garbage + 4 * needed) drop_everything();
}

Outcome Chaining::attempt(const std::function<Outcome(Knowledge&)>& work) {
  if (is_busy_) {
    return permission_error(m_, "reenter", "forward_chaining", atom::nil,
                            "a library that it loads has called it");
  }
  shed_garbage();
  const auto give_up = [&](Exhaustion reason, std::string_view message) -> Outcome {
    drop_everything();
    if (reason != Exhaustion::memory && m_.interrupted()) return raised;
    return resource_error(m_, reason == Exhaustion::memory ? "memory" : "time", message);
  };
  try {
    const Raise busy(is_busy_);
    if (!state_) {
      state_ = std::make_unique<State>(m_, [this](Predicate& predicate) -> Predicate& {
        Predicate& holder = holder_of(predicate);
        if (watched_.insert(&holder).second) m_.database().observe(holder, *this);
        return holder;
      });
    }
    return work(state_->knowledge);
  } catch (const BallRaised&) {
    return raised;
  } catch (const RuleError& error) {
    return raise(m_, error);
  } catch (const Stopped& stopped) {
    return give_up(stopped.reason(), stopped.diagnostic().message);
  } catch (const Exhausted& exhausted) {
    return give_up(exhausted.reason, "in forward chaining");
  } catch (const std::bad_alloc&) {
    drop_everything();
    throw;
  }
}

void Chaining::declare(Predicate& predicate) {
  if (by_predicate_.contains(&predicate)) return;
  const Atom name = m_.atoms().keep(formatted("$forward {}", m_.text(predicate.functor.name())));
  Predicate& holder = m_.database().predicate(predicate.module, {name, predicate.functor.arity()});
  holder.defined = holder.dynamic = holder.library = true;
  m_.database().changed(holder);
  Declared& declared = declared_.emplace_back(*this, predicate, holder);
  by_predicate_[&predicate] = &declared;
  HeapMark mark = m_.mark();
  m_.database().for_each_clause(predicate, [&](const ClauseTerm& clause) {
    declared.arrivals.push_back(clause.id);
    m_.restore(mark);
    return true;
  });
  predicate.defined = predicate.dynamic = predicate.announces_reads = true;
  m_.database().observe(predicate, declared);
  m_.database().changed(predicate);
  drop_materialisation();
}

std::vector<Predicate*> Chaining::declared() const {
  std::vector<Predicate*> all;
  for (const Declared& declared : declared_) all.push_back(&declared.shown);
  return all;
}

Predicate& Chaining::holder_of(Predicate& predicate) {
  const auto found = by_predicate_.find(&predicate);
  if (found == by_predicate_.end()) return predicate;
  collect_clauses(*found->second);
  return found->second->holder;
}

void Chaining::Declared::added(Predicate& predicate, Cell, Cell) {
  if (owner.is_editing_) return;
  arrivals.push_back(ClauseId{entail::Database::generation(predicate)});
  owner.fall_behind();
}

void Chaining::Declared::erased(Predicate&, Cell head, Cell body) {
  if (owner.is_editing_ || deref(body) != atom::true_) return;
  departures.emplace_back(owner.m_, head);
  owner.fall_behind();
}

bool Chaining::Declared::before_read(Predicate&) {
  if (is_mirrored && owner.is_current_) return true;
  const auto refresh = [&](Knowledge&) { return owner.refresh(*this), true; };
  return !owner.attempt(refresh).was_raised();
}

// Retracting a fact withdraws it as a given. It comes back if it still follows.
void Chaining::collect_clauses(Declared& declared) {
  const Raise editing(is_editing_);
  entail::Database& clauses = m_.database();
  const auto disturb = [&](Cell head) {
    if (declared.is_mirrored && state_->knowledge.codec().encode_arguments(head, row_))
      declared.disturbed.insert(row_);
  };
  HeapMark mark = m_.mark();
  for (const StoredTerm& departure : std::exchange(declared.departures, {})) {
    const Cell head = departure.load(m_);
    while (clauses.erase_fact(declared.holder, renamed(m_, head, declared.holder))) {
    }
    disturb(head);
    m_.restore(mark);
  }
  std::uint16_t registered = 0;
  for (const ClauseId id : std::exchange(declared.arrivals, {})) {
    const std::optional<ClauseTerm> clause = clauses.clause(declared.shown, id);
    if (!clause) continue;
    clauses.erase(declared.shown, id);
    clauses.add(declared.holder, renamed(m_, clause->head, declared.holder), clause->body,
                clause->origin);
    if (clause->origin.file != registered) {
      registered = clause->origin.file;
      register_with_file(m_, declared.holder, registered);
    }
    disturb(clause->head);
    m_.restore(mark);
  }
}

void Chaining::note_change(Predicate& holder, Cell head, Cell body, bool is_added) {
  Holding* holding = state_ ? state_->knowledge.find(holder) : nullptr;
  if (!holding) return;
  try {
    if (deref(body) == atom::true_ && state_->knowledge.codec().encode_arguments(head, row_)) {
      apply_change(*holding, is_added);
      if (holding->maintained && ++state_->unread_changes > tolerated_garbage)
        drop_materialisation();
      if (!is_busy_) shed_garbage();
      return;
    }
  } catch (const Exhausted&) {
    // Reading the clauses again will report it.
  }
  if (holding->maintained) drop_materialisation();
  state_->knowledge.forget(holder);
}

void Chaining::apply_change(Holding& holding, bool is_added) {
  Relation& facts = *holding.facts;
  if (is_added) {
    if (!facts.insert(row_)) ++holding.repeats[row_];
  } else if (const auto repeat = holding.repeats.find(row_); repeat != holding.repeats.end()) {
    if (--repeat->second == 0) holding.repeats.erase(repeat);
  } else if (holding.maintained) {
    state_->materialisation->maintenance->erase(*holding.maintained, row_);
  } else {
    facts.remove(facts.find(row_).value());
    facts.forget_removed();
  }
  if (holding.maintained) fall_behind();
}

void Chaining::refresh(Declared& declared) {
  for (Declared& each : declared_) collect_clauses(each);
  // A fault in one forward predicate should not stop the reading of an unrelated one.
  try {
    if (materialised(declared) && !has_changed_wholesale()) {
      propagate();
    } else {
      materialise(this->declared());
    }
  } catch (const RuleError&) {
    materialise({&declared.shown});
  } catch (const BallRaised&) {
    materialise({&declared.shown});
  }
  if (!declared.is_mirrored) mirror(declared);
  is_current_ = true;
  state_->unread_changes = 0;
}

// Then deriving afresh is cheaper than working the changes through.
bool Chaining::has_changed_wholesale() const {
  std::size_t facts = 0;
  for (const Predicate* holder : state_->materialisation->fact_holders) {
    if (holder) facts += entail::Database::clause_count(*holder);
  }
  return state_->unread_changes > 1000 + facts / 4;
}

void Chaining::mirror(Declared& declared) {
  const Raise editing(is_editing_);
  m_.database().erase_all(declared.shown);
  const Relation& rows = *materialised(declared);
  std::optional<Row> last;
  for (RowNumber number = 0; number < rows.end(); ++number) {
    if (rows.is_visible(number, Window::full)) show(declared, last.emplace(rows.row(number)), true);
  }
  // Erasing a fact builds the machine's index for it now, and not during the first update.
  if (last) show(declared, *last, false), show(declared, *last, true);
  declared.is_mirrored = true;
}

void Chaining::materialise(const std::vector<Predicate*>& predicates) {
  drop_materialisation();
  Knowledge& knowledge = state_->knowledge;
  auto reasoning = std::make_unique<Reasoning>();
  std::vector<RelationId> wanted;
  for (Predicate* predicate : predicates)
    wanted.push_back(knowledge.add_predicate(*reasoning, *predicate));
  knowledge.prepare(*reasoning, wanted, Restriction::where_needed, Afterwards::update,
                    {.limits = limits()});
  const std::size_t constants_before = state_->database.constants.count();
  reasoning->evaluation->run();
  state_->constants_derived =
      std::max(state_->constants_derived, state_->database.constants.count() - constants_before);
  reasoning->maintenance.emplace(*reasoning->evaluation);
  for (std::size_t id = 0; id < reasoning->fact_holders.size(); ++id) {
    if (Predicate* holder = reasoning->fact_holders[id])
      knowledge.find(*holder)->maintained = RelationId(id);
  }
  state_->materialisation = std::move(reasoning);
}

void Chaining::propagate() {
  const Raise editing(is_editing_);
  Reasoning& reasoning = *state_->materialisation;
  const auto report = [&](RelationId id, Row row, bool is_added) {
    const std::optional<RelationId> original = reasoning.magic.originals[number_of(id)];
    if (!original || reasoning.magic.complete[number_of(*original)] != id) return;
    const auto found = by_predicate_.find(reasoning.predicates[number_of(*original)]);
    if (found == by_predicate_.end() || !found->second->is_mirrored) return;
    Declared& declared = *found->second;
    if (declared.disturbed.empty() || !declared.disturbed.contains({row.begin(), row.end()})) {
      show(declared, row, is_added);
    }
  };
  reasoning.maintenance->update(limits(), report);
  for (Declared& declared : declared_) {
    for (const Tuple& row : std::exchange(declared.disturbed, {})) {
      show(declared, row, false);
      if (materialised(declared)->find(row)) show(declared, row, true);
    }
  }
}

void Chaining::show(Declared& declared, Row row, bool is_present) {
  const Functor functor = declared.shown.functor;
  HeapMark mark = m_.mark();
  const Cell fact = state_->knowledge.codec().decode(functor.name(), row.first(functor.arity()));
  if (is_present) {
    m_.database().add(declared.shown, fact, atom::true_);
  } else {
    m_.database().erase_fact(declared.shown, fact);
  }
  m_.restore(mark);
}

Relation* Chaining::materialised(const Declared& declared) const {
  const Reasoning* reasoning = state_->materialisation.get();
  if (!reasoning) return nullptr;
  const auto found = reasoning->relations.find(&declared.shown);
  if (found == reasoning->relations.end() || !reasoning->magic.complete[number_of(found->second)])
    return nullptr;
  return &reasoning->complete(found->second);
}

// A table that has read a forward predicate would not otherwise notice until that is refreshed.
void Chaining::fall_behind() {
  if (!std::exchange(is_current_, false)) return;
  for (Declared& declared : declared_) invalidate_tables(m_, declared.shown);
}

void Chaining::drop_materialisation() {
  fall_behind();
  for (Declared& declared : declared_) {
    declared.is_mirrored = false;
    declared.disturbed.clear();
  }
  if (!state_ || !state_->materialisation) return;
  for (const Predicate* holder : state_->materialisation->fact_holders) {
    Holding* holding = holder ? state_->knowledge.find(*holder) : nullptr;
    if (!holding) continue;
    holding->maintained.reset();
    holding->facts->forget_removed();
  }
  state_->materialisation.reset();
  state_->unread_changes = 0;
}

void Chaining::drop_everything() {
  state_.reset();
  drop_materialisation();
}

}  // namespace entail::forward
