#include "engine/prover/clausify/clausifier.hpp"

#include "engine/prover/clausify/distribute.hpp"
#include "engine/prover/clausify/naming.hpp"
#include "engine/prover/clausify/normal_form.hpp"
#include "engine/prover/clausify/skolemize.hpp"

namespace entail::prover {
namespace {

using enum Connective;

ClauseRole clause_role(Role role) {
  if (role == Role::axiom) return ClauseRole::axiom;
  return role == Role::hypothesis ? ClauseRole::hypothesis : ClauseRole::goal;
}

}  // namespace

void Clausifier::add_premises(Theory& theory, Meter& meter, const UnusedDefinitions& unused) {
  for (; statements_seen_ < theory.statements.size(); ++statements_seen_) {
    const StatementId id{static_cast<std::uint32_t>(statements_seen_)};
    const Formula needed = unused.needed_part(theory, id);
    if (is_goal(theory[id].role) || needed == truth) continue;
    const Job job{theory, meter, id, clause_role(theory[id].role)};
    const LineId line = add_input(theory, id);
    if (theory[id].is_clause) {
      add_clauses(job, line, {});
    } else {
      add_formula(job, derive(rules::one_direction, needed, line));
    }
  }
}

void Clausifier::add_goals(Theory& theory, std::span<const StatementId> goals, Meter& meter) {
  if (goals.empty()) return;
  add_formula({theory, meter, goals[0], ClauseRole::goal}, add_negation(theory, goals));
}

void Clausifier::add_question(Theory& theory, StatementId goal, std::span<const Term> witnesses,
                              Meter& meter) {
  Job job{theory, meter, goal, ClauseRole::goal};
  if (!witnesses.empty()) {
    const SymbolId answer =
        theory.signature.fresh("answer", static_cast<std::uint32_t>(witnesses.size()),
                               SymbolKind::predicate, SymbolOrigin::answer);
    job.answer = theory.terms.make(answer, witnesses);
  }
  add_formula(job, add_negation(theory, {&goal, 1}));
}

void Clausifier::retain(Theory& theory, const std::vector<bool>& relevant) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < theory.clauses.size(); ++i) {
    if (!relevant[theory.clauses[i].statement]) continue;
    std::swap(theory.clauses[kept], theory.clauses[i]);
    origins_[kept++] = origins_[i];
  }
  theory.clauses.resize(kept);
  origins_.resize(kept);
  for (std::size_t i = 0; i < relevant.size(); ++i) {
    if (!relevant[i]) theory.statements[i].formula = truth;
  }
}

LineId Clausifier::add_input(const Theory& theory, StatementId statement) {
  return record_.add({.rule = std::string(rules::input),
                      .formula = theory[statement].formula,
                      .is_clause = theory[statement].is_clause,
                      .statement = statement});
}

LineId Clausifier::add_negation(Theory& theory, std::span<const StatementId> goals) {
  Line line{std::string(rules::negate_goal), negated_goal(theory, goals)};
  for (const StatementId goal : goals) line.parents.push_back(add_input(theory, goal));
  return record_.add(std::move(line));
}

// A step that changes nothing is not recorded.
LineId Clausifier::derive(std::string_view rule, Formula formula, LineId parent) {
  if (formula == record_[parent].formula) return parent;
  return record_.add({std::string(rule), formula, {parent}});
}

void Clausifier::add_formula(const Job& job, LineId line) {
  FormulaStore& formulas = job.theory.formulas;
  line = derive(rules::remove_constants,
                remove_constants(formulas, record_[line].formula, job.meter), line);
  const Named named =
      name_subformulas(job.theory, record_[line].formula, options_.naming_limit, job.meter);
  std::vector<LineId> parents{line};
  for (const auto& [variables, head, body, polarity] : named.definitions) {
    const auto closed = [&formulas, &over = variables](Connective connective, Formula left,
                                                       Formula right) {
      return formulas.quantify(forall, over, formulas.binary(connective, left, right));
    };
    LineId needed = parents.emplace_back(
        record_.add({.rule = std::string(rules::definition),
                     .formula = closed(equivalence, head, body),
                     .new_symbols = {job.theory.terms.symbol(formulas.term(head))}}));
    if (!polarity.negative) {
      needed = derive(rules::one_direction, closed(implication, head, body), needed);
    } else if (!polarity.positive) {
      needed = derive(rules::one_direction, closed(implication, body, head), needed);
    }
    add_named(job, needed, {});
  }
  if (!named.definitions.empty()) {
    line = record_.add({std::string(rules::name_parts), named.formula, std::move(parents)});
  }
  add_named(job, line, job.answer);
}

void Clausifier::add_named(const Job& job, LineId line, Term answer) {
  FormulaStore& formulas = job.theory.formulas;
  Formula formula = negation_normal_form(formulas, record_[line].formula, job.meter);
  line = derive(rules::nnf, formula, line);
  // Only Skolem functions gain from miniscoping. The witnesses of an answer must stay outermost.
  if (options_.miniscope && !answer && formulas.contains(formula, exists) &&
      formulas.contains(formula, forall)) {
    formula = miniscope(job.theory, formula, job.meter);
    line = derive(rules::miniscope, formula, line);
  }
  Skolemized skolemized = skolemize(job.theory, formula, job.meter);
  if (skolemized.formula != formula) {
    line = record_.add({.rule = std::string(rules::skolemize),
                        .formula = skolemized.formula,
                        .parents = {line},
                        .new_symbols = std::move(skolemized.symbols)});
  }
  add_clauses(job, line, answer);
}

void Clausifier::add_clauses(const Job& job, LineId line, Term answer) {
  for (Literals& clause : distribute(job.theory.formulas, record_[line].formula, job.meter)) {
    if (!tidy(clause)) continue;
    if (answer) clause.emplace_back(answer, true);
    job.meter.hold(sizeof(InputClause) + sizeof(Line) + clause.capacity() * sizeof(Literal));
    job.theory.clauses.push_back({std::move(clause), job.role, index_of(job.statement)});
    origins_.push_back(line);
  }
}

std::vector<std::vector<StatementId>> goal_sets(const Theory& theory) {
  std::vector<std::vector<StatementId>> sets(1);
  for (std::uint32_t i = 0; i < theory.statements.size(); ++i) {
    const Role role = theory.statements[i].role;
    if (role == Role::conjecture) sets[0].push_back(StatementId{i});
    if (role == Role::question) sets.push_back({StatementId{i}});
  }
  if (sets[0].empty()) sets.erase(sets.begin());
  return sets;
}

Formula negated_goal(Theory& theory, std::span<const StatementId> goals) {
  std::vector<Formula> conjuncts;
  for (const StatementId goal : goals) conjuncts.push_back(theory[goal].formula);
  return theory.formulas.negation(theory.formulas.junction(conjunction, conjuncts));
}

Clausifier clausify(Theory& theory, Meter& meter, const ClausifyOptions& options) {
  Clausifier clausifier(options);
  clausifier.add_premises(theory, meter);
  if (const auto sets = goal_sets(theory); !sets.empty())
    clausifier.add_goals(theory, sets[0], meter);
  return clausifier;
}

}  // namespace entail::prover
