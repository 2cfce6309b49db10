#include "stdlib/logic/knowledge.hpp"

#include <set>

#include "engine/backward/control.hpp"
#include "engine/backward/tabling.hpp"
#include "engine/prover/formula/names.hpp"
#include "engine/prover/formula/traversal.hpp"
#include "engine/prover/formula/variables.hpp"
#include "engine/term/inspect.hpp"
#include "engine/term/visit_guard.hpp"

namespace entail::logic {

using namespace prover;

namespace {

void add_predicates(const Theory& theory, Formula root, std::set<SymbolId>& predicates) {
  for_each_subformula(theory.formulas, root, [&](Formula formula) {
    if (theory.formulas.connective(formula) != Connective::atom) return;
    const SymbolId symbol = theory.terms.symbol(theory.formulas.term(formula));
    if (symbol != equality_symbol) predicates.insert(symbol);
  });
}

bool has_numbers(const Signature& signature) {
  for (std::uint32_t i = 0; i < signature.size(); ++i) {
    if (signature[SymbolId{i}].origin == SymbolOrigin::distinct &&
        !is_string(signature[SymbolId{i}]))
      return true;
  }
  return false;
}

// The numbers of retracted axioms and of earlier goals must not call for elements of their own.
void forget_unused_objects(Theory& theory) {
  const std::vector<bool> in_use = theory.symbols_in_use();
  for (std::uint32_t i = 0; i < in_use.size(); ++i) {
    if (!in_use[i] && theory.signature[SymbolId{i}].origin == SymbolOrigin::distinct)
      theory.signature.make_ordinary(SymbolId{i});
  }
}

bool is_arithmetic(std::string_view name) {
  static constexpr std::string_view names[] = {"<", ">", "=<", ">=", "=:=", "=\\=", "is"};
  return std::ranges::contains(names, name);
}

bool has_cut(Cell body) {
  std::vector<Cell> pending{body};
  VisitGuard guard;
  while (!pending.empty()) {
    const Cell goal = deref(pending.back());
    pending.pop_back();
    if (goal == atom::cut) return true;
    if ((is_control(goal) || goal.is(atom::colon, 2)) && !guard.repeats(goal))
      pending.insert(pending.end(), {goal.argument(0), goal.argument(1)});
  }
  return false;
}

}  // namespace

Question Knowledge::pose(Module& module, Cell goal, GoalSyntax syntax, Budget& budget) try {
  prepare(module);
  Theory& theory = prepared_->theory;
  Meter meter(theory, budget);
  Needs needs;
  std::vector<Cell> variables;
  Statement statement{.role = Role::question};
  if (syntax == GoalSyntax::formula) {
    variables = read_statements(machine_, goal, Role::question, theory, meter);
    statement = std::move(theory.statements.back());
    theory.statements.pop_back();
    include_formula(statement.formula, needs);
  } else {
    if (!is_acyclic(goal)) throw type_error(machine_, "acyclic_term", goal);
    TermReader reader(machine_, theory, meter);
    const Formula body =
        read_body(reader, module, goal, needs, "the goal", meter).value_or(falsity);
    const std::vector<Term> free = FreeVariables(theory, meter).of(body);
    for (const Term variable : free) variables.push_back(reader.cell_of(variable));
    statement.formula = theory.formulas.quantify(Connective::exists, free, body);
    include_formula(truth, needs);
  }
  const std::vector<bool> relevant = reach(needs, meter);
  prepared_->clausifier.add_premises(theory, meter);

  Question question{
      theory, prepared_->clausifier, {}, std::move(variables), std::move(needs.omission)};
  if (syntax == GoalSyntax::body) question.unknown = needs.unknown;
  question.clausifier.retain(question.theory, relevant);
  question.inquiry.goals = {question.theory.add(std::move(statement))};
  forget_unused_objects(question.theory);
  question.inquiry.witnesses = leading_variables(question.theory, question.inquiry.goals[0]);
  if (!goal.is_string()) question.inquiry.witnesses.resize(question.variables.size());
  prepared_->stale += 1;  // the goal leaves its symbols behind
  return question;
} catch (...) {
  prepared_.reset();
  throw;
}

void Knowledge::prepare(Module& module) {
  constexpr std::size_t tolerated_stale = 32;
  if (prepared_ && prepared_->module == &module && prepared_->version == axioms_.version() &&
      prepared_->stale <= tolerated_stale + prepared_->theory.statements.size() / 2) {
    return;
  }
  prepared_ = Prepared{&module, axioms_.version(), axioms_.theory()};
  std::set<SymbolId> predicates;
  for (const Statement& statement : axioms_.theory().statements) {
    if (!is_goal(statement.role)) add_predicates(axioms_.theory(), statement.formula, predicates);
  }
  prepared_->axiom_predicates.assign(predicates.begin(), predicates.end());
}

// A formula speaks of the program's predicates, never of a library's. The name of a built-in is
// free for axioms to use, but nobody who writes prove(1 < 2) should be told "false".
void Knowledge::include_formula(Formula goal, Needs& needs) {
  const Theory& theory = prepared_->theory;
  const std::vector<SymbolId>& in_axioms = prepared_->axiom_predicates;
  std::set<SymbolId> predicates(in_axioms.begin(), in_axioms.end());
  add_predicates(theory, goal, predicates);
  for (const SymbolId id : predicates) {
    const std::string_view name = given_name(theory.signature[id]);
    const Functor functor(machine_.intern(name), theory.signature[id].arity);
    const Predicate* const predicate = machine_.database().visible(*prepared_->module, functor);
    if (predicate == nullptr) continue;
    if (&predicate->module != &machine_.database().system()) {
      if (!predicate->library) needs.calls.push_back({prepared_->module, functor});
    } else if (!std::ranges::binary_search(in_axioms, id) ||
               (is_arithmetic(name) && has_numbers(theory.signature))) {
      needs.omission =
          "the prover does not know what the built-in " + indicator(functor) + " means";
    }
  }
}

// Marks the statements that matter: the axioms, and the clauses that `needs` leads to.
std::vector<bool> Knowledge::reach(Needs& needs, Meter& meter) {
  std::vector<bool> relevant(axioms_.theory().statements.size(), true);
  std::set<const Predicate*> seen;
  while (!needs.calls.empty()) {
    const PredicateCall call = needs.calls.back();
    needs.calls.pop_back();
    const Predicate* const predicate = resolve(call);
    if (predicate == nullptr && !needs.unknown && !is_in_axioms(call.functor)) needs.unknown = call;
    if (predicate == nullptr || !seen.insert(predicate).second) continue;
    const Translation& translation = translate(*predicate, meter);
    relevant.resize(prepared_->theory.statements.size());
    std::fill_n(relevant.begin() + static_cast<std::ptrdiff_t>(translation.first),
                translation.count, true);
    needs.calls.append_range(translation.needs.calls);
    if (!needs.omission) needs.omission = translation.needs.omission;
  }
  relevant.resize(prepared_->theory.statements.size());
  return relevant;
}

const Knowledge::Translation& Knowledge::translate(const Predicate& predicate, Meter& meter) {
  Database& database = machine_.database();
  Theory& theory = prepared_->theory;
  const auto [entry, is_new] = prepared_->translations.try_emplace(&predicate);
  Translation& translation = entry->second;
  if (!is_new && translation.generation == Database::generation(predicate)) return translation;
  prepared_->stale += translation.count;
  translation = {Database::generation(predicate), theory.statements.size()};
  if (predicate.builtin != nullptr) {
    translation.needs.omission = indicator(predicate.functor) + " is built in, and has no clauses";
    return translation;
  }
  if (has_table_modes(machine_, predicate)) {
    translation.needs.omission =
        "the table of " + indicator(predicate.functor) + " has modes, so it is not pure logic";
    return translation;
  }

  std::vector<ClauseTerm> clauses;
  database.for_each_clause(predicate, [&](const ClauseTerm& clause) {
    if (!axioms_.is_copy(clause.origin)) clauses.push_back(clause);
    return true;
  });
  const std::string name = symbol_name(&predicate, predicate.functor);
  for (const ClauseTerm& clause : clauses) {
    Statement statement{.line = clause.origin.line};
    if (clause.origin.file != 0)
      statement.file = theory.file_number(machine_.text(database.file_name(clause.origin.file)));
    TermReader reader(machine_, theory, meter);
    statement.formula = reader.atom(deref(clause.head), name);
    statement.is_clause = deref(clause.body) == atom::true_;
    if (!statement.is_clause) {
      std::string whose = "a clause of " + indicator(predicate.functor);
      if (statement.file != 0) whose += " (" + theory.place_of(statement) + ")";
      const std::optional<Formula> body =
          read_body(reader, predicate.module, clause.body, translation.needs, whose, meter);
      // The clauses after a cut hold only where that cut is not reached.
      if (!body && has_cut(clause.body)) break;
      if (!body) continue;
      statement.formula = closure(
          theory, theory.formulas.binary(Connective::implication, *body, statement.formula), meter);
    }
    theory.add(std::move(statement));
    ++translation.count;
  }
  return translation;
}

// Nothing if the body is not pure: it has more than conjunction, disjunction, = and predicates.
std::optional<Formula> Knowledge::read_body(TermReader& reader, Module& module, Cell body,
                                            Needs& needs, const std::string& whose, Meter& meter) {
  struct Goal {
    Cell term;
    Module* module;
  };
  std::optional<Functor> culprit;
  const auto enter = [&](Goal& goal, std::vector<Goal>& parts) {
    goal.term = deref(goal.term);
    if (goal.term.is(atom::colon, 2) && goal.term.argument(0).is_atom()) {
      parts.push_back(
          {goal.term.argument(1), &machine_.database().module(goal.term.argument(0).atom())});
    } else if (goal.term.is(atom::comma, 2) || goal.term.is(atom::semicolon, 2)) {
      for (const Cell part : goal.term.arguments()) parts.push_back({part, goal.module});
    }
  };
  const auto leave = [&](const Goal& goal, std::span<const Formula> parts) {
    if (!parts.empty()) {
      const bool either = goal.term.is(atom::semicolon, 2);
      return prepared_->theory.formulas.junction(
          either ? Connective::disjunction : Connective::conjunction, parts);
    }
    if (!goal.term.is_callable()) throw expected(machine_, "callable", goal.term);
    const PredicateCall call{goal.module, goal.term.functor()};
    const std::string_view name = machine_.text(call.functor.name());
    if (call.functor.arity() == 0
            ? name == "true" || name == "fail" || name == "false"
            : call.functor.arity() == 2 && (name == "=" || name == "unify_with_occurs_check")) {
      return reader.atom(goal.term, call.functor.arity() == 0 ? name : "=");
    }
    const Predicate* const predicate = resolve(call);
    const bool is_control =
        goal.term == atom::cut || goal.term.is(atom::arrow, 2) || goal.term.is(atom::soft_arrow, 2);
    if (is_control ||
        (predicate != nullptr && &predicate->module == &machine_.database().system())) {
      culprit = culprit.value_or(call.functor);
      return falsity;
    }
    needs.calls.push_back(call);
    return reader.atom(goal.term, symbol_name(predicate, call.functor));
  };
  const std::size_t calls = needs.calls.size();
  const Formula formula = recurse<Formula>(Goal{body, &module}, meter, enter, leave);
  if (!culprit) return formula;
  needs.calls.resize(calls);
  if (!needs.omission)
    needs.omission = whose + " calls " + indicator(*culprit) + ", so it is not pure logic";
  return std::nullopt;
}

bool Knowledge::is_in_axioms(Functor functor) {
  const SymbolId symbol = named_symbol(prepared_->theory.signature, machine_.text(functor.name()),
                                       functor.arity(), SymbolKind::predicate);
  return std::ranges::binary_search(prepared_->axiom_predicates, symbol);
}

// What the axioms speak of is not looked for in the libraries.
Predicate* Knowledge::resolve(PredicateCall call) {
  Database& database = machine_.database();
  if (call.module == prepared_->module && is_in_axioms(call.functor))
    return database.visible(*call.module, call.functor);
  const std::optional<Predicate*> predicate = database.resolve(*call.module, call.functor);
  if (!predicate) throw raised;
  return *predicate;
}

// Qualified if the plain name means something else to the module that asks.
std::string Knowledge::symbol_name(const Predicate* predicate, Functor functor) {
  const std::string name(machine_.text(functor.name()));
  if (predicate == nullptr || predicate == machine_.database().visible(*prepared_->module, functor))
    return name;
  return std::string(machine_.text(predicate->module.name)) + ":" + name;
}

std::string Knowledge::indicator(Functor functor) const {
  return std::string(machine_.text(functor.name())) + "/" + std::to_string(functor.arity());
}

}  // namespace entail::logic
