// The database: adding, finding and removing clauses.

#include "engine/backward/clause_search.hpp"
#include "engine/backward/control.hpp"
#include "stdlib/builtins/builtins.hpp"

namespace entail {
namespace {

struct ClauseParts {
  Module* module;  // of the head
  Module* body_module;
  Cell head;
  Cell body;
};

std::optional<ClauseParts> split_clause(Machine& m, Cell clause) {
  Module* const outer = m.strip_module(clause);
  if (outer == nullptr) return raised;
  const bool is_rule = clause.is(atom::neck, 2);
  Cell head = is_rule ? clause.argument(0) : clause;
  Module* const module = m.strip_module(head, *outer);
  if (module == nullptr) return raised;
  if (!head.is_callable()) return expected(m, "callable", head);
  return ClauseParts{module, outer, head, is_rule ? clause.argument(1) : atom::true_};
}

Raised not_dynamic(Machine& m, const Predicate& predicate, std::string_view action) {
  const bool modify = action == "modify";
  return permission_error(m, action, modify ? "static_procedure" : "private_procedure",
                          m.database().make_indicator(predicate));
}

// The predicate to change for `head`, made dynamic if it is new. Null if an error was raised.
Predicate* dynamic_target(Machine& m, Module& module, Cell head) {
  Database& database = m.database();
  Predicate* predicate = database.target_for(module, head);
  if (predicate == nullptr || predicate->dynamic) return predicate;
  if (predicate->defined &&
      (predicate->builtin != nullptr || Database::clause_count(*predicate) != 0)) {
    not_dynamic(m, *predicate, "modify");
    return nullptr;
  }
  predicate->defined = predicate->dynamic = true;
  predicate->imported = nullptr;
  database.changed(*predicate);
  return predicate;
}

//! assert(+Clause) is det.
//! assertz(+Clause) is det.
//! asserta(+Clause) is det.
//! assert(+Clause, -Reference) is det.
//! assertz(+Clause, -Reference) is det.
//! asserta(+Clause, -Reference) is det.
// Adds Clause to a dynamic predicate: last, or with asserta first. Running calls do not see it.
template <Where Place>
Outcome assert_clause(Machine& m, Args args) {
  std::optional<ClauseParts> clause = split_clause(m, args[0]);
  if (!clause) return raised;
  if (args.size() == 2 && !args[1].is_variable()) return uninstantiation_error(m, args[1]);
  if (clause->body != atom::true_ && !make_body(m, clause->body)) return raised;
  Predicate* predicate = dynamic_target(m, *clause->module, clause->head);
  if (predicate == nullptr) return raised;
  if (clause->body != atom::true_ && clause->body_module != &predicate->module) {
    clause->body = m.make_compound(atom::colon, {clause->body_module->name, clause->body});
  }
  const auto id = m.database().add(*predicate, clause->head, clause->body, {}, Place);
  if (!id) return raised;
  return args.size() == 1 || m.unify(args[1], m.database().make_reference(*predicate, *id));
}

//! retract(+Clause) is nondet.
// Removes each clause that unifies with Clause, one for each solution.
Outcome retract(Machine& m, Args args) {
  const std::optional<ClauseParts> clause = split_clause(m, args[0]);
  if (!clause) return raised;
  Predicate* predicate = m.database().visible(*clause->module, clause->head.functor());
  if (predicate == nullptr) return false;
  if (!predicate->dynamic) return not_dynamic(m, *predicate, "modify");
  return search_clauses(m, *predicate, ClauseAction::retract, clause->head, clause->body);
}

//! retractall(+Head) is det.
// Removes every clause whose head unifies with Head. An unknown predicate becomes dynamic.
Outcome retract_all(Machine& m, Args args) {
  Cell head = args[0];
  Module* module = m.strip_module(head);
  if (module == nullptr) return raised;
  Predicate* predicate =
      head.is_callable() ? m.database().visible(*module, head.functor()) : nullptr;
  if (predicate == nullptr || !predicate->dynamic) predicate = dynamic_target(m, *module, head);
  if (predicate == nullptr || !announce_read(m, *predicate, ClauseAction::retract)) return raised;
  erase_matching(m, *predicate, head, Erasing::all_clauses);
  return true;
}

Outcome clause_of_reference(Machine& m, Args args) {
  const auto reference = m.database().need_reference(args[2]);
  if (!reference) return raised;
  const std::optional<ClauseTerm> clause =
      m.database().clause(*reference->predicate, reference->id);
  if (!clause) return false;
  Module& home = reference->predicate->module;
  Cell head = clause->head;
  if (args[0].is(atom::colon, 2) || (args[0].is_variable() && &home != &m.context())) {
    head = m.make_compound(atom::colon, {home.name, head});
  }
  return m.unify(args[0], head) && m.unify(args[1], clause->body);
}

//! clause(:Head, ?Body) is nondet.
//! clause(:Head, ?Body, ?Reference) is nondet.
// There is a clause Head :- Body. Outside ISO mode, static predicates can be read too.
Outcome clause(Machine& m, Args args) {
  if (args.size() == 3 && !args[2].is_variable()) return clause_of_reference(m, args);
  Cell head = args[0];
  Module* module = m.strip_module(head);
  if (module == nullptr) return raised;
  if (!head.is_callable()) return expected(m, "callable", head);
  Predicate* predicate = m.database().visible(*module, head.functor());
  // Libraries, such as listing/1 and the debugger, read static clauses in any mode.
  const bool strict = m.iso && args.size() == 2 && &m.context() == &m.database().user();
  const bool hidden = predicate != nullptr && !predicate->dynamic &&
                      (predicate->builtin != nullptr || predicate->locked || strict);
  if (hidden) return not_dynamic(m, *predicate, "access");
  if (!args[1].is_variable() && !args[1].is_callable()) return type_error(m, "callable", args[1]);
  if (predicate == nullptr) return false;
  return search_clauses(m, *predicate, ClauseAction::inspect, head, args[1],
                        args.size() == 3 ? args[2] : Cell::none());
}

//! erase(+Reference) is det.
// Removes the clause or record that Reference stands for.
Outcome erase(Machine& m, Args args) {
  const auto reference = m.database().need_reference(args[0]);
  if (!reference) return raised;
  if (!reference->predicate->dynamic) return not_dynamic(m, *reference->predicate, "modify");
  if (m.database().erase(*reference->predicate, reference->id)) return true;
  return existence_error(m, "db_reference", args[0]);
}

constexpr BuiltinRow rows[] = {
    {"assert", 1, assert_clause<Where::last>},
    {"assertz", 1, assert_clause<Where::last>, Trait::iso},
    {"asserta", 1, assert_clause<Where::first>, Trait::iso},
    {"assert", 2, assert_clause<Where::last>},
    {"assertz", 2, assert_clause<Where::last>},
    {"asserta", 2, assert_clause<Where::first>},
    {"retract", 1, retract, Trait::iso},
    {"retractall", 1, retract_all, Trait::iso},
    {"clause", 2, clause, Trait::iso},
    {"clause", 3, clause},
    {"erase", 1, erase},
};

}  // namespace

void install_clauses(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
