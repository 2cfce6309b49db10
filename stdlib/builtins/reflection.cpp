// Examining the program.

#include <algorithm>
#include <array>
#include <vector>

#include "engine/backward/control.hpp"
#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/choices.hpp"
#include "stdlib/builtins/predicates.hpp"
#include "stdlib/loader/embedded.hpp"
#include "stdlib/loader/modules.hpp"

namespace entail {
namespace {

// Moves the innermost Module: prefix of `term` to `module`. The bound ends it on a cyclic term.
void take_qualifier(Cell& module, Cell& term, bool may_be_unbound) {
  for (int prefixes = 0; prefixes < 1'000'000 && term.is(atom::colon, 2); ++prefixes) {
    if (!term.argument(0).is_atom() && !may_be_unbound) return;
    module = term.argument(0);
    term = term.argument(1);
  }
}

bool is_built_in(const Predicate& in_system) { return in_system.defined && !in_system.multifile; }
bool is_built_in(const Library& library) { return library.name.starts_with("system/"); }

// Built in, or imported by name. The answer does not depend on what has been autoloaded.
bool is_provided(Machine& m, const Module& module, Functor functor) {
  Database& database = m.database();
  const Predicate* own = database.find(module, functor);
  if (own != nullptr && own->imported != nullptr && own->imported->defined) return true;
  const Predicate* built_in = database.find(database.system(), functor);
  if (built_in != nullptr && is_built_in(*built_in)) return true;
  const Library* library = library_defining(m.text(functor.name()), functor.arity());
  return library != nullptr && is_built_in(*library);
}

void add_indicators(Machine& m, ListBuilder& answers, const Module& module, Cell name,
                    bool with_imports, bool is_grammar) {
  const std::int64_t hidden = is_grammar ? 2 : 0;
  for (const Predicate* own : module.predicates) {
    if (name.is_atom() && own->functor.name() != name.atom()) continue;
    if (!belongs_to_program(own->defined || !with_imports ? own : own->imported)) continue;
    if (own->functor.arity() < hidden) continue;
    const Cell indicator =
        m.make_compound(is_grammar ? atom::double_slash : atom::slash,
                        {own->functor.name(), Cell::small(own->functor.arity() - hidden)});
    answers.add(m.make_cons(module.name, indicator));
  }
}

//! current_predicate(:Indicator) is nondet.
// `Name/Arity` is a predicate of the program that the module defines or imports. Outside ISO mode,
// a built-in or an imported library predicate counts too, if it is named in full.
Outcome current_predicate(Machine& m, Args args) {
  Cell qualifier = m.context().name;
  Cell indicator = args[0];
  take_qualifier(qualifier, indicator, true);
  const bool is_grammar = indicator.is(atom::double_slash, 2);
  if (!indicator.is_variable() && !indicator.is(atom::slash, 2) && !is_grammar) {
    return type_error(m, "predicate_indicator", indicator);
  }
  const Cell name = indicator.is_variable() ? indicator : indicator.argument(0);
  const Cell arity = indicator.is_variable() ? indicator : indicator.argument(1);
  if (!(name.is_variable() || name.is_atom()) || !(arity.is_variable() || arity.is_integer())) {
    return type_error(m, "predicate_indicator", indicator);
  }
  if (!qualifier.is_variable() && !need_atom(m, qualifier)) return raised;

  Database& database = m.database();
  if (qualifier.is_atom() && name.is_atom() && arity.is_small()) {
    Module* module = database.find_module(qualifier.atom());
    const auto count = static_cast<std::size_t>(arity.small_value() + (is_grammar ? 2 : 0));
    if (module == nullptr || count > max_predicate_arity) return false;
    const Functor functor(name.atom(), count);
    return belongs_to_program(database.visible(*module, functor)) ||
           (!m.iso && is_provided(m, *module, functor));
  }
  ListBuilder answers(m);
  for (const Module* module : database.modules()) {
    if (qualifier.is_atom() && qualifier.atom() != module->name) continue;
    add_indicators(m, answers, *module, name, qualifier.is_atom(), is_grammar);
  }
  return unify_with_each(m, m.make_cons(qualifier, indicator), answers.finish());
}

std::optional<Origin> first_origin(Machine& m, const Predicate& predicate) {
  std::optional<Origin> origin;
  m.database().for_each_clause(predicate, [&](const ClauseTerm& clause) {
    if (clause.origin.file != 0) origin = clause.origin;
    return false;
  });
  return origin;
}

Cell properties_of(Machine& m, const Predicate& predicate, const Module& asker) {
  ListBuilder properties(m);
  const auto flag = [&](std::string_view name, bool holds) {
    if (holds) properties.add(m.make_atom(name));
  };
  const auto value = [&](std::string_view name, Cell argument) {
    properties.add(m.make_compound(name, {argument}));
  };
  const bool is_foreign = predicate.builtin != nullptr || predicate.locked;
  const bool is_system = is_foreign || (predicate.library && !predicate.dynamic);
  const auto& exports = m.service<Modules>().interface_of(predicate.module).predicates;
  flag("defined", true);
  flag("visible", true);
  flag(predicate.dynamic ? "dynamic" : "static", true);
  flag("built_in", is_system);
  flag("system", is_system);
  flag(is_foreign ? "foreign" : "interpreted", true);
  flag("iso", predicate.locked);
  flag("tabled", predicate.tabled);
  flag("multifile", predicate.multifile);
  flag("discontiguous", predicate.discontiguous);
  flag("exported", std::ranges::contains(exports, predicate.functor));
  value("implementation_module", predicate.module.name);
  if (&predicate.module != &asker) value("imported_from", predicate.module.name);
  if (!predicate.meta_arguments.empty()) {
    value("meta_predicate", m.make_compound(predicate.functor.name(), predicate.meta_arguments));
  }
  if (is_foreign) return properties.finish();
  value("number_of_clauses",
        m.make_integer(static_cast<std::int64_t>(Database::clause_count(predicate))));
  if (const std::optional<Origin> origin = first_origin(m, predicate)) {
    value("file", m.database().file_name(origin->file));
    value("line_count", Cell::small(origin->line));
  }
  return properties.finish();
}

// '$predicate_property'(:Head, ?Property), for a bound Head.
Outcome predicate_property(Machine& m, Args args) {
  Cell head = args[0];
  const Cell property = args[1];
  Module* module = m.strip_module(head);
  if (module == nullptr) return raised;
  if (!head.is_callable()) return false;
  if (head.functor().arity() > max_predicate_arity) return false;
  const std::optional<Predicate*> found = m.database().resolve(*module, head.functor());
  if (!found) return raised;
  if (*found == nullptr) return false;
  return unify_with_each(m, property, properties_of(m, **found, *module));
}

// '$built_in_heads'(-Heads): those that are public, whether written in C++ or in Prolog.
Outcome built_in_heads(Machine& m, Args args) {
  ListBuilder heads(m);
  const auto add = [&](Functor functor) {
    const bool is_qualifier = functor == Functor(atom::colon, 2);  // no head can stand for it
    if (!is_qualifier && !m.text(functor.name()).starts_with('$'))
      heads.add(m.make_general(functor));
  };
  for (const Predicate* predicate : m.database().system().predicates) {
    if (is_built_in(*predicate)) add(predicate->functor);
  }
  for (const LibraryExport& offer : autoload_index()) {
    if (is_built_in(embedded_libraries()[offer.library])) add({m.intern(offer.name), offer.arity});
  }
  return m.unify(args[0], heads.finish());
}

// For interpreters. '$program_predicate'(:Goal, -Module, -Head) succeeds if the program defines
// Goal by clauses, in Module. Head is Goal as those clauses see it: under the name that it has
// there, and with its meta-arguments qualified.
Outcome program_predicate(Machine& m, Args args) {
  Cell goal = args[0];
  Module* caller = m.strip_module(goal);
  if (caller == nullptr) return raised;
  if (!goal.is_callable() || goal.functor().arity() > max_predicate_arity) return false;
  const Predicate* predicate = m.database().visible(*caller, goal.functor());
  if (!belongs_to_program(predicate)) return false;
  if (predicate->functor != goal.functor() || !predicate->meta_arguments.empty()) {
    goal = goal.is_atom() ? predicate->functor.name()
                          : m.make_compound(predicate->functor.name(), goal.arguments());
  }
  for (std::size_t index = 0; index < predicate->meta_arguments.size(); ++index) {
    const bool is_goal = is_goal_argument(predicate->meta_arguments[index]);
    if (!is_goal || goal.argument(index).is(atom::colon, 2)) continue;
    goal.arguments()[index] = m.make_compound(atom::colon, {caller->name, goal.argument(index)});
  }
  return m.unify(args[1], predicate->module.name) && m.unify(args[2], goal);
}

// '$definition_stamp'(:Head, -Stamp): `other` unless the program defines Head, `facts` if it has
// no rules, and otherwise rules(Version).
Outcome definition_stamp(Machine& m, Args args) {
  const std::optional<Predicate*> found = predicate_of(m, args[0]);
  if (!found) return raised;
  const Predicate* predicate = *found;
  if (!belongs_to_program(predicate)) return m.unify(args[1], m.make_atom("other"));
  if (!Database::has_rules(*predicate)) return m.unify(args[1], m.make_atom("facts"));
  const Cell version = m.make_integer(static_cast<std::int64_t>(Database::generation(*predicate)));
  return m.unify(args[1], m.make_compound("rules", {version}));
}

// For interpreters. '$called_goal'(+Call, -Goal) gives the goal that call/N would run.
Outcome called_goal(Machine& m, Args args) {
  const Cell call = args[0];
  if (!call.is_structure() || call.functor().name() != atom::call) return false;
  if (call.functor().arity() == 0) return false;
  Cell module = Cell::none();
  Cell closure = call.argument(0);
  take_qualifier(module, closure, false);
  if (!closure.is_callable()) return false;
  std::vector<Cell> arguments(closure.arguments().begin(), closure.arguments().end());
  arguments.insert(arguments.end(), call.arguments().begin() + 1, call.arguments().end());
  const Cell goal =
      arguments.empty() ? closure : m.make_compound(closure.functor().name(), arguments);
  return m.unify(args[1], module.is_none() ? goal : m.make_compound(atom::colon, {module, goal}));
}

// '$clause_origin'(+Reference, -File, -Line) fails for a clause that was asserted.
Outcome clause_origin(Machine& m, Args args) {
  Database& database = m.database();
  const std::optional<Database::Reference> reference = database.need_reference(args[0]);
  if (!reference) return raised;
  const std::optional<ClauseTerm> clause = database.clause(*reference->predicate, reference->id);
  return clause && clause->origin.file != 0 &&
         m.unify(args[1], database.file_name(clause->origin.file)) &&
         m.unify(args[2], Cell::small(clause->origin.line));
}

//! current_module(?Module) is nondet.
// Module exists.
Outcome current_module(Machine& m, Args args) {
  ListBuilder names(m);
  for (const Module* module : m.database().modules()) {
    if (args[0].is_atom() || !m.text(module->name).starts_with('$')) names.add(module->name);
  }
  return unify_with_each(m, args[0], names.finish());
}

//! module_property(?Module, ?Property) is nondet.
// Property is `exports(Indicators)`, `exported_operators(Operators)`, `file(File)` or
// `class(user | library | system)`.
Outcome module_property(Machine& m, Args args) {
  ListBuilder answers(m);
  for (const Module* module : m.database().modules()) {
    if (!m.can_unify(args[0], module->name)) continue;
    const auto add = [&](std::string_view name, Cell value) {
      answers.add(m.make_cons(module->name, m.make_compound(name, {value})));
    };
    const Modules::Interface& interface = m.service<Modules>().interface_of(*module);
    const bool is_library = interface.file != nullptr && interface.file->library != nullptr;
    add("class", module->parent == nullptr ? atom::system
                 : is_library              ? m.intern("library")
                                           : atom::user);
    if (interface.file != nullptr) add("file", interface.file->name);
    ListBuilder exports(m);
    for (const Functor functor : interface.predicates) exports.add(m.make_indicator(functor));
    add("exports", exports.finish());
    ListBuilder operators(m);
    for (const StoredTerm& declaration : interface.operators) operators.add(declaration.load(m));
    if (!interface.operators.empty()) add("exported_operators", operators.finish());
  }
  return unify_with_each(m, m.make_cons(args[0], args[1]), answers.finish());
}

//! strip_module(+Term, -Module, -Plain) is det.
// Takes the `Module:` prefixes off Term. Without one, Module is the caller's.
Outcome strip_module(Machine& m, Args args) {
  Cell module = m.context().name;
  Cell term = args[0];
  take_qualifier(module, term, false);
  return m.unify(args[1], module) && m.unify(args[2], term);
}

//! context_module(-Module) is det.
// The module of the clause that calls it.
Outcome context_module(Machine& m, Args args) { return m.unify(args[0], m.context().name); }

constexpr auto rows = std::to_array<BuiltinRow>({
    {"current_predicate", 1, current_predicate, Trait::iso},
    {"$predicate_property", 2, predicate_property},
    {"$built_in_heads", 1, built_in_heads},
    {"$program_predicate", 3, program_predicate},
    {"$definition_stamp", 2, definition_stamp},
    {"$called_goal", 2, called_goal},
    {"$clause_origin", 3, clause_origin},
    {"current_module", 1, current_module},
    {"module_property", 2, module_property},
    {"strip_module", 3, strip_module},
    {"context_module", 1, context_module},
});

}  // namespace

void install_reflection(Machine& m) { m.database().define(rows); }

}  // namespace entail
