#include "engine/prover/saturation/splitter.hpp"

#include <algorithm>
#include <tuple>

#include "engine/prover/core/sat_solver.hpp"
#include "engine/prover/index/code_tree.hpp"

namespace entail::prover {
namespace {

// Including the SAT solver's share.
constexpr std::size_t bytes_per_variable = 600;
constexpr std::size_t bytes_per_clause = 250;

int sat_literal(SplitName name) {
  const int variable = static_cast<int>(variable_of(name)) + 1;
  return is_positive(name) ? variable : -variable;
}

std::vector<int> sat_clause(std::span<const SplitName> names) {
  std::vector<int> literals;
  for (const SplitName name : names) literals.push_back(sat_literal(name));
  return literals;
}

}  // namespace

Splitter::Splitter(Workspace& workspace)
    : workspace_(workspace), renaming_(workspace.terms, workspace.budget) {}

Splitter::~Splitter() = default;

// Goes by the variable masks, which at worst keep together what could have been split.
void Splitter::find_components(const Clause& clause) {
  boost::container::small_vector<std::uint32_t, 8> groups;
  for (const Literal literal : clause.literals()) {
    std::uint32_t merged = workspace_.terms.variables(literal.atom());
    if (merged == 0) continue;
    for (std::size_t i = groups.size(); i-- > 0;) {
      if ((groups[i] & merged) == 0) continue;
      merged |= groups[i];
      groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(i));
    }
    groups.push_back(merged);
  }
  components_.resize(groups.size());
  for (Literals& component : components_) component.clear();
  for (const Literal literal : clause.literals()) {
    const std::uint32_t variables = workspace_.terms.variables(literal.atom());
    std::size_t group = 0;
    while (group < groups.size() && (groups[group] & variables) == 0) ++group;
    (variables == 0 ? components_.emplace_back() : components_[group]).push_back(literal);
  }
}

bool Splitter::split(const Clause& clause) {
  workspace_.budget.spend(4 + 2 * clause.size);
  find_components(clause);
  const bool whole = components_.size() == 1;
  if (whole && (clause.never_named || !workspace_.strategy.name_known_components)) return false;
  SplitClause result{clause.id, {}};
  for (Literals& component : components_) {
    const std::optional<SplitName> name = name_component(component, clause, !whole);
    if (!name) return false;
    result.parts.push_back(*name);
  }
  add(std::move(result));
  return true;
}

// Variants usually get one name. A ground literal and its complement share a variable.
std::optional<SplitName> Splitter::name_component(Literals& component, const Clause& origin,
                                                  bool create) {
  const TermStore& terms = workspace_.terms;
  const bool positive = !terms.is_ground(component[0].atom()) || component[0].positive();
  if (!positive) component[0] = ~component[0];
  const std::uint64_t mask = symbol_mask(terms, component);
  if (!create && !component_masks_.contains(mask)) return std::nullopt;

  workspace_.budget.spend(12);
  std::ranges::sort(component, {}, [&](Literal literal) {
    const TermNode& atom = terms[literal.atom()];
    return std::tuple(atom.symbol, literal.positive(), atom.size, atom.symbols, literal);
  });
  renaming_.reserve(origin.variable_count);
  renaming_.clear();
  for (Literal& literal : component) literal = renaming_.apply(literal, Bank::first);
  if (const auto known = variables_.find(component); known != variables_.end()) {
    Clause& definition = workspace_.clauses[definitions_[known->second]];
    definition.age = std::min(definition.age, origin.age);
    definition.from_goal |= origin.from_goal;
    return split_name(known->second, positive);
  }
  if (!create) return std::nullopt;

  workspace_.budget.spend(100);
  const auto variable = static_cast<std::uint32_t>(definitions_.size());
  const Lineage lineage{.source = variable,
                        .age = origin.age,
                        .variable_count = renaming_.variable_count(),
                        .rule = Rule::split_definition,
                        .from_goal = origin.from_goal};
  definitions_.push_back(workspace_.clauses.commit(lineage, component).id);
  variables_.emplace(component, variable);
  component_masks_.insert(mask);
  states_.resize(states_.size() + 2);
  bytes_ += bytes_per_variable;
  return split_name(variable, positive);
}

bool Splitter::has_component(SplitName name) const {
  return is_positive(name) || workspace_.clauses[definition(name)].variable_count == 0;
}

Clause& Splitter::component_clause(SplitName name) {
  Draft draft;
  draft.copy(workspace_.clauses[definition(name)]);
  draft.rule = Rule::split_component;
  draft.splits = workspace_.split_sets.singleton(name);
  draft.never_named = true;
  if (!is_positive(name)) draft.literals[0] = ~draft.literals[0];
  return workspace_.clauses.commit(draft);
}

void Splitter::add(SplitClause clause) {
  const SplitSet assumed = workspace_.clauses[clause.origin].splits;
  Names literals = clause.parts;
  for (const SplitName name : clause.parts) {
    if (workspace_.split_sets.contains(assumed, name)) return;
  }
  for (const SplitName name : workspace_.split_sets.names(assumed)) literals.push_back(~name);
  workspace_.budget.spend(20 + 3 * literals.size());
  Names sorted = literals;
  std::ranges::sort(sorted);
  if (!known_.insert(std::move(sorted)).second) return;

  if (!solver_) solver_ = std::make_unique<SatSolver>();
  workspace_.budget.spend(40);
  solver_->add(sat_clause(literals));
  bytes_ += bytes_per_clause + 5 * literals.size() * sizeof(SplitName);
  unsettled_.push_back(static_cast<std::uint32_t>(clauses_.size()));
  clauses_.push_back(std::move(clause));
  literals_.push_back(std::move(literals));
}

void Splitter::watch(Clause& clause) {
  if (std::exchange(clause.watched, true)) return;
  for (const SplitName name : workspace_.split_sets.names(clause.splits)) {
    state(name).dependents.push_back(&clause);
  }
}

void Splitter::freeze(Clause& clause, SplitSet reasons) {
  clause.state = ClauseState::frozen;
  for (const SplitName name : workspace_.split_sets.names(reasons)) {
    workspace_.budget.spend(2);
    if (!workspace_.split_sets.contains(clause.splits, name)) state(name).frozen.push_back(&clause);
  }
}

void Splitter::assign(SplitName name) {
  state(name).assigned = true;
  touched_.push_back(name);
  solver_->prefer(sat_literal(name));
}

// Finds the clause a true literal. Best is one that is true already, then one that asserts nothing.
bool Splitter::satisfy(std::uint32_t clause, bool by_model) {
  workspace_.budget.spend(2 * literals_[clause].size());
  std::optional<SplitName> choice;
  for (const SplitName name : literals_[clause]) {
    if (state(name).assigned) {
      choice = name;
      break;
    }
    if (state(~name).assigned || (by_model && !solver_->is_true(sat_literal(name)))) continue;
    if (!choice || !has_component(name)) choice = name;
  }
  if (!choice) return false;
  if (!state(*choice).assigned) assign(*choice);
  state(*choice).satisfied.push_back(clause);
  return true;
}

// Withdraws the assignments that the solver's next model contradicts.
bool Splitter::follow_solver() {
  workspace_.budget.spend(200 + 8 * definitions_.size());
  const std::optional<bool> satisfiable = solver_->solve(workspace_.budget);
  refuted_ = satisfiable == false;
  if (satisfiable != true) return false;
  for (std::uint32_t index = 0; index < states_.size(); ++index) {
    const SplitName name{index};
    NameState& current = state(name);
    if (!current.assigned || solver_->is_true(sat_literal(name))) continue;
    current.assigned = false;
    solver_->prefer(sat_literal(~name));
    touched_.push_back(name);
    unsettled_.append_range(current.satisfied);
    current.satisfied.clear();
  }
  return true;
}

std::optional<Splitter::Changes> Splitter::update() {
  std::erase_if(unsettled_, [&](std::uint32_t clause) { return satisfy(clause, false); });
  if (!unsettled_.empty() && !follow_solver()) return std::nullopt;
  for (const std::uint32_t clause : unsettled_) {
    [[maybe_unused]] const bool satisfied = satisfy(clause, true);
    assert(satisfied);
  }
  unsettled_.clear();
  return collect_changes();
}

Splitter::Changes Splitter::collect_changes() {
  SplitSets& sets = workspace_.split_sets;
  Changes changes;
  std::vector<Clause*> thawed;
  for (const SplitName name : std::exchange(touched_, {})) {
    NameState& current = state(name);
    if (current.assigned == sets.holds(name)) continue;
    sets.assign(name, current.assigned);
    if (current.assigned) {
      if (has_component(name)) changes.restored.push_back(&component_clause(name));
      continue;
    }
    workspace_.budget.spend(3 * (current.dependents.size() + current.frozen.size()));
    changes.retracted.insert(changes.retracted.end(), current.dependents.begin(),
                             current.dependents.end());
    thawed.append_range(current.frozen);
    current.dependents.clear();
    current.frozen.clear();
  }
  for (Clause* clause : thawed) {
    if (clause->state != ClauseState::frozen) continue;
    clause->state = ClauseState::retired;
    if (sets.hold(clause->splits)) changes.restored.push_back(clause);
  }
  return changes;
}

// Solves again with a selector in each clause, and keeps the clauses whose selectors were needed.
std::vector<SplitClause> Splitter::contradictory_clauses(Budget& budget) const {
  SatSolver solver;
  std::vector<int> selectors;
  for (const Names& names : literals_) {
    selectors.push_back(static_cast<int>(definitions_.size() + selectors.size()) + 1);
    std::vector<int> clause = sat_clause(names);
    clause.push_back(-selectors.back());
    solver.add(clause);
  }
  if (solver.solve(budget, selectors) != false) return clauses_;
  std::vector<SplitClause> core;
  for (std::size_t i = 0; i < clauses_.size(); ++i) {
    if (solver.was_needed(selectors[i])) core.push_back(clauses_[i]);
  }
  return core;
}

}  // namespace entail::prover
