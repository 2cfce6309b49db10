// Declaring predicates.

#include <array>
#include <vector>

#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/predicates.hpp"
#include "stdlib/loader/modules.hpp"

namespace entail {
namespace {

Outcome declare_all(Machine& m, Cell indicators, bool Predicate::* property, bool value = true) {
  return for_each_declared(m, indicators, [&](const Declared& item) -> Outcome {
    const std::optional<Functor> functor = need_indicator(m, item.term);
    Predicate* predicate = functor ? m.service<Loader>().declare(item.module, *functor) : nullptr;
    if (predicate == nullptr) return raised;
    predicate->*property = value;
    predicate->defined = true;
    m.database().changed(*predicate);
    return true;
  });
}

//! dynamic(:Indicators) is det.
//! dynamic(:Indicators, +Options) is det.
//! thread_local(:Indicators) is det.
// Lets assert and retract change the predicates. Indicators is `Name/Arity` or `Name//Arity`, or a
// list or conjunction of them. Options are ignored, since every table is incremental.
Outcome dynamic(Machine& m, Args args) { return declare_all(m, args[0], &Predicate::dynamic); }

//! compile_predicates(:Indicators) is det.
// Makes dynamic predicates static, so that they run faster.
Outcome compile_predicates(Machine& m, Args args) {
  return declare_all(m, args[0], &Predicate::dynamic, false);
}

//! discontiguous(:Indicators) is det.
// Lets the clauses of the predicates lie apart in a file without a warning.
Outcome discontiguous(Machine& m, Args args) {
  return declare_all(m, args[0], &Predicate::discontiguous);
}

//! multifile(:Indicators) is det.
// Lets several files give clauses to the predicates.
Outcome multifile(Machine& m, Args args) { return declare_all(m, args[0], &Predicate::multifile); }

//! meta_predicate(:Heads) is det.
// Says which arguments are goals. One that is marked with an integer, `:`, `^` or `//` arrives as
// `Module:Argument`, with the caller's module. The integer counts the arguments to be added.
Outcome meta_predicate(Machine& m, Args args) {
  return for_each_declared(m, args[0], [&](const Declared& item) -> Outcome {
    const Cell head = item.term;
    if (!head.is_callable()) return expected(m, "callable", head);
    std::vector<Cell> marks;
    for (const Cell argument : head.arguments()) {
      const Cell mark = marks.emplace_back(deref(argument));
      if (mark.is_variable()) return instantiation_error(m);
      if (!mark.is_atom() && !mark.is_small()) {
        return domain_error(m, "meta_argument_specifier", mark);
      }
      if (mark.is_atom()) m.atoms().keep(mark.atom());
    }
    Predicate* predicate = m.service<Loader>().declare(item.module, head.functor());
    if (predicate == nullptr) return raised;
    predicate->meta_arguments = std::move(marks);
    m.database().changed(*predicate);
    return true;
  });
}

//! abolish(:Indicator) is det.
//! abolish(:Name, +Arity) is det.
// Removes a predicate with all its clauses. In ISO mode it must be dynamic.
Outcome abolish(Machine& m, Args args) {
  Cell indicator = args[0];
  Module* module = m.strip_module(indicator);
  if (module == nullptr) return raised;
  if (args.size() == 2) indicator = m.make_compound(atom::slash, {indicator, args[1]});
  const std::optional<Functor> functor = need_indicator(m, indicator);
  if (!functor) return raised;
  Database& database = m.database();
  Predicate* predicate = database.target_for(*module, m.make_general(*functor));
  if (predicate == nullptr) return raised;
  if (!predicate->defined) return true;
  if (!predicate->dynamic && (m.iso || predicate->library || predicate->builtin != nullptr)) {
    return permission_error(m, "modify", "static_procedure", database.make_indicator(*predicate));
  }
  database.erase_all(*predicate);
  // As in SWI-Prolog, a dynamic predicate stays known outside ISO mode.
  if (predicate->library || (predicate->dynamic && !m.iso)) return true;
  predicate->defined = predicate->dynamic = false;
  database.changed(*predicate);
  return true;
}

constexpr auto rows = std::to_array<BuiltinRow>({
    {"dynamic", 1, dynamic},
    {"dynamic", 2, dynamic},
    {"thread_local", 1, dynamic},
    {"compile_predicates", 1, compile_predicates},
    {"discontiguous", 1, discontiguous},
    {"multifile", 1, multifile},
    {"meta_predicate", 1, meta_predicate},
    {"abolish", 1, abolish, Trait::iso},
    {"abolish", 2, abolish},
});

}  // namespace

void install_declarations(Machine& m) { m.database().define(rows); }

}  // namespace entail
