#include "stdlib/production/session.hpp"

#include <algorithm>
#include <set>

#include "engine/term/formatted.hpp"
#include "engine/term/list.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/production/ball.hpp"

namespace entail::production {
namespace {

constexpr std::size_t most_traced = 50;

}  // namespace

Session::Session(Machine& machine)
    : AtomHolder(machine.atoms()),
      m_(machine),
      system_(*this),
      mirror_(machine, system_),
      rule_clauses_(m_.database().predicate(m_.database().module(m_.intern("production")),
                                            Functor(m_.intern("rule"), 1))) {}

void Session::refuse_if_running() {
  if (!running_) return;
  throw Ball(m_, permission_error(m_, "reenter", "production_system", m_.make_atom("run_rules"),
                                  "the rules are running already"));
}

std::uint64_t Session::run(const RunOptions& options) {
  refuse_if_running();
  const auto finish = [this] {
    running_ = false;
    mirror_.hold_back(false);
    mirror_.catch_up();
    mirror_.save();
  };
  running_ = true;
  halted_ = false;
  system_.take_halt();
  mirror_.hold_back(true);
  std::uint64_t fired = 0;
  try {
    fired = cycle(options);
  } catch (...) {
    finish();
    throw;
  }
  finish();
  return fired;
}

std::uint64_t Session::cycle(const RunOptions& options) {
  update_rules();
  system_.set_strategy(options.strategy);
  system_.touch(RelationId::anything);
  std::uint64_t fired = 0;
  while (fired < options.limit && !halted_) {
    if (options.traces) trace(fired + 1);
    if (!system_.fire_next()) break;
    ++fired;
    if (system_.take_halt()) break;
    if (!std::exchange(has_called_prolog_, false)) continue;
    mirror_.catch_up();
    if (mirror_.take_revision() || rules_generation_ != Database::generation(rule_clauses_)) {
      update_rules();
    }
  }
  return fired;
}

void Session::reset() {
  refuse_if_running();
  system_.forget_firings();
}

// The facts of a dynamic predicate may change freely, but not how it is defined.
std::uint64_t Session::version_of(const Predicate& predicate) const {
  const Relation* const relation = predicate.dynamic ? mirror_.find(predicate) : nullptr;
  return relation != nullptr ? 2 * relation->revision + 1 : 2 * Database::generation(predicate);
}

void Session::update_rules() {
  const std::size_t outdated = std::erase_if(active_, [this](const auto& entry) {
    const auto is_same = [this](auto use) { return version_of(*use.first) == use.second; };
    const RuleRecord& record = records_[static_cast<std::size_t>(entry.second)];
    if (std::ranges::all_of(record.relies_on, is_same)) return false;
    system_.retire_rule(entry.second);
    return true;
  });
  if (outdated == 0 && rules_generation_ == Database::generation(rule_clauses_)) return;

  rules_generation_.reset();
  mirror_.save();
  const Scope scope(m_);
  std::vector<ClauseTerm> fresh;
  std::vector<ClauseId> written;
  std::map<ClauseId, RuleId> gone = active_;
  m_.database().for_each_clause(rule_clauses_, [&](const ClauseTerm& clause) {
    written.push_back(clause.id);
    if (gone.erase(clause.id) == 0) fresh.push_back(clause);
    return true;
  });
  for (const auto& [clause, rule] : gone) {
    system_.retire_rule(rule);
    active_.erase(clause);
  }
  add_rules(fresh);
  std::vector<RuleId> order;
  for (const ClauseId clause : written) order.push_back(active_.at(clause));
  system_.order_rules(order);
  rules_generation_ = Database::generation(rule_clauses_);
}

void Session::add_rules(const std::vector<ClauseTerm>& clauses) {
  std::vector<RuleTerm> sources;
  for (const ClauseTerm& clause : clauses) {
    sources.emplace_back(m_, deref(clause.head).argument(0)).declare_targets();
  }
  std::vector<RuleRecord> records;
  std::vector<Translation> translations;
  for (std::size_t index = 0; index < clauses.size(); ++index) {
    const ClauseTerm& clause = clauses[index];
    records.push_back({sources[index].name, StoredTerm(m_, clause.head), clause.origin});
    translations.push_back(translate(sources[index], mirror_, goals_));
  }
  mirror_.catch_up();
  for (std::size_t index = 0; index < clauses.size(); ++index) {
    for (const Predicate* const predicate : translations[index].relies_on) {
      records[index].relies_on.emplace_back(predicate, version_of(*predicate));
    }
    records_.push_back(std::move(records[index]));
    active_[clauses[index].id] = system_.add_rule(std::move(translations[index].rule));
  }
}

// The roots of the call's goal, with its inputs bound.
const Cell* Session::load(const Call& call, std::span<const Value> slots) {
  const Cell* const roots = goals_[static_cast<std::size_t>(call.goal)].term.view().load(m_);
  for (std::size_t root = 1; const Slot slot : call.inputs) {
    m_.bind(deref(roots[root++]), mirror_.codec.term_of(slots[slot]));
  }
  has_called_prolog_ = true;
  return roots;
}

Value Session::output_of(const Goal& goal, const Cell* roots, std::size_t root) {
  if (const std::optional<Value> value = mirror_.codec.value_of(roots[root])) return *value;
  throw Ball(m_, throw_error(m_, m_.make_atom("instantiation_error"),
                             formatted("in the rule {}: {} leaves a variable unbound that the "
                                       "rest of the rule uses",
                                       goal.rule, io::term_to_text(m_, roots[0]))));
}

std::size_t Session::solve(const Call& call, std::span<const Value> slots,
                           std::vector<Value>& answers) {
  const Goal& goal = goals_[static_cast<std::size_t>(call.goal)];
  if (goal.uses_database) mirror_.save();
  const Scope scope(m_);
  const Cell* const roots = load(call, slots);
  std::set<std::vector<Value>> distinct;
  for (Query query(m_, *goal.module, deref(roots[0]));;) {
    const Outcome outcome = query.next();
    if (outcome.was_raised()) throw Ball(m_, raised);
    if (!outcome.succeeded()) return distinct.size();
    if (call.outputs.empty()) return 1;
    std::vector<Value> answer;
    for (std::size_t output = 0; output < call.outputs.size(); ++output) {
      answer.push_back(output_of(goal, roots, 1 + call.inputs.size() + output));
    }
    if (distinct.insert(answer).second) answers.append_range(answer);
    if (!query.may_have_more()) return distinct.size();
    constexpr std::size_t bytes_per_answer = 128;
    poll(distinct.size() * bytes_per_answer);
  }
}

void Session::perform(const Call& call, std::span<Value> slots) {
  const Goal& goal = goals_[static_cast<std::size_t>(call.goal)];
  if (goal.uses_database) {
    mirror_.catch_up();
    mirror_.save();
  }
  const Scope scope(m_);
  const Cell* const roots = load(call, slots);
  mirror_.hold_back(false);
  const Outcome outcome = m_.solve_once(*goal.module, deref(roots[0]));
  mirror_.hold_back(true);
  if (outcome.was_raised()) throw Ball(m_, raised);
  if (!outcome.succeeded()) {
    throw Ball(m_, throw_error(m_, m_.make_compound("action_failed", {m_.make_atom(goal.rule)}),
                               formatted("the actions of the rule {} failed at {}", goal.rule,
                                         io::term_to_text(m_, roots[0]))));
  }
  for (std::size_t root = 1 + call.inputs.size(); const Slot slot : call.outputs) {
    slots[slot] = output_of(goal, roots, root++);
  }
  if (goal.uses_database) system_.touch(RelationId::anything);
}

void Session::poll(std::size_t bytes) {
  if (m_.interrupted()) throw Ball(m_, raised);
  if (bytes <= m_.stack_limit()) return;
  throw Ball(m_, resource_error(m_, "memory",
                                "the rules need more memory than the flag stack_limit allows"));
}

void Session::trace(std::uint64_t cycle) {
  const std::vector<Instantiation> conflict_set = system_.conflict_set(most_traced + 1);
  if (conflict_set.empty()) return;
  std::string text = formatted("cycle {}\n", cycle);
  for (std::size_t rank = 0; const auto& [rule, match] : conflict_set) {
    if (rank == most_traced) {
      text += "        ...\n";
      break;
    }
    text += (rank++ == 0 ? "  fire  " : "        ") + records_[static_cast<std::size_t>(rule)].name;
    const Scope scope(m_);
    for (const char* separator = ": "; const Stamped chosen : match.chosen) {
      if (chosen.fact == nullptr) continue;
      text += std::exchange(separator, ", ") + io::term_to_text(m_, mirror_.term_of(*chosen.fact));
    }
    text += '\n';
  }
  io::Stream* const out = io::need_output(m_, Cell::none());
  if (out != nullptr) out->buffer() += text;
  if (out == nullptr || io::finish(m_, *out).was_raised()) throw Ball(m_, raised);
}

std::optional<Cell> Session::origin_of(const Predicate& predicate, Cell term) {
  const Relation* const relation = mirror_.find(predicate);
  const auto values = relation != nullptr ? mirror_.values_of(term) : std::nullopt;
  const Fact* const fact = values ? system_.find(relation->id, *values) : nullptr;
  if (fact == nullptr || fact->author == RuleId::none) return std::nullopt;

  const RuleRecord& record = records_[static_cast<std::size_t>(fact->author)];
  const Origin origin = record.origin;
  const Cell source = origin.file == 0
                          ? m_.make_atom("none")
                          : m_.make_compound(atom::colon, {m_.database().file_name(origin.file),
                                                           Cell::small(origin.line)});
  ListBuilder premises(m_);
  for (const Fact* const premise : fact->premises) premises.add(mirror_.term_of(*premise));
  return m_.make_compound("added", {record.term.load(m_), source, premises.finish()});
}

void Session::mark_atoms(AtomTable& table) const {
  for (const Goal& goal : goals_) table.mark(goal.term.view().cells);
  for (const RuleRecord& record : records_) table.mark(record.term.view().cells);
}

}  // namespace entail::production
