#include "stdlib/loader/expansion.hpp"

#include <vector>

#include "engine/term/list.hpp"
#include "stdlib/loader/grammar.hpp"

namespace entail {
namespace {

constexpr std::string_view term_hook = "term_expansion";
constexpr std::string_view goal_hook = "goal_expansion";

bool has_clauses(Machine& m, Module& module, std::string_view hook, std::size_t arity) {
  const Predicate* predicate = m.database().find(module, {m.intern(hook), arity});
  if (predicate != nullptr && predicate->imported != nullptr) predicate = predicate->imported;
  return predicate != nullptr && Database::clause_count(*predicate) > 0;
}

// The modules, from `module` up, in which a hook has clauses. A library heeds only its own.
std::vector<Module*> modules_with(Machine& m, Module& module, std::string_view hook) {
  std::vector<Module*> found;
  Database& database = m.database();
  for (Module* next = &module; next != nullptr; next = next->parent) {
    if (has_clauses(m, *next, hook, 2) || has_clauses(m, *next, hook, 4)) found.push_back(next);
    if (next->parent == &database.system() && next != &database.user()) break;
  }
  return found;
}

// The hook with four arguments comes first. The positions that it takes are left unbound.
Outcome call_term_hook(Machine& m, Module& holder, Cell term, Cell result) {
  if (has_clauses(m, holder, term_hook, 4)) {
    const Outcome outcome = m.solve_once(
        holder, m.make_compound(term_hook, {term, m.new_variable(), result, m.new_variable()}));
    if (outcome.kind() != Outcome::fail) return outcome;
  }
  if (!has_clauses(m, holder, term_hook, 2)) return false;
  return m.solve_once(holder, m.make_compound(term_hook, {term, result}));
}

// Appends `term`, or the items if it is a list.
bool append_terms(Machine& m, std::vector<Cell>& terms, Cell term) {
  if (!term.is_cons() && term != atom::nil) {
    terms.push_back(term);
    return true;
  }
  if (!need_list(m, term)) return false;
  for (const Cell item : ListItems(term)) terms.push_back(item);
  return true;
}

std::optional<Cell> expand_goals(Machine& m, Module& module, Cell clause) {
  const bool has_body = clause.is(atom::neck, 2) || clause.is(atom::neck, 1) ||
                        clause.is(atom::rule_arrow, 2) || clause.is(atom::colon, 2);
  if (!has_body || modules_with(m, module, goal_hook).empty()) return clause;
  const Cell result = m.new_variable();
  const Cell goal = m.make_compound("$expand_clause", {clause, module.name, result});
  const Outcome outcome = m.solve_once(m.database().system(), goal);
  if (outcome.was_raised()) return raised;
  return outcome.succeeded() ? result : clause;
}

}  // namespace

bool is_expansion_hook(const Machine& m, Functor functor) {
  const std::string_view name = m.text(functor.name());
  return (functor.arity() == 2 || functor.arity() == 4) && (name == term_hook || name == goal_hook);
}

bool has_expansion_hooks(Machine& m, Module& module) {
  if (&module == &m.database().system()) return false;
  return !modules_with(m, module, term_hook).empty() || !modules_with(m, module, goal_hook).empty();
}

std::optional<Cell> expand_term(Machine& m, Module& module, Cell term) {
  if (term.is_variable()) return term;
  std::vector<Cell> terms{term};
  bool is_list = false;
  for (Module* holder : modules_with(m, module, term_hook)) {
    std::vector<Cell> expanded;
    for (const Cell item : terms) {
      const Cell result = m.new_variable();
      const Outcome outcome = call_term_hook(m, *holder, item, result);
      if (outcome.was_raised()) return raised;
      if (!outcome.succeeded()) {
        expanded.push_back(item);
        continue;
      }
      is_list |= deref(result).is_cons() || deref(result) == atom::nil;
      if (!append_terms(m, expanded, deref(result))) return raised;
    }
    terms = std::move(expanded);
  }
  for (Cell& item : terms) {
    std::optional<Cell> clause = item;
    if (item.is(atom::grammar_arrow, 2)) clause = translate_grammar_rule(m, item);
    if (clause) clause = expand_goals(m, module, *clause);
    if (!clause) return raised;
    item = deref(*clause);
  }
  return is_list ? m.make_list(terms) : terms.front();
}

}  // namespace entail
