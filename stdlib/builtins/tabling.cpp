// Tabling: remembering the answers of calls, so that recursion through cycles ends.

#include "engine/backward/tabling.hpp"

#include <algorithm>

#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/predicates.hpp"
#include "stdlib/loader/loader.hpp"

namespace entail {
namespace {

std::optional<TableMode> need_mode(Machine& m, Module& context, Cell mode) {
  if (mode.is_variable() || mode == atom::plus || mode == m.intern("index")) return TableMode{};
  if (mode == atom::first || mode == atom::minus) return TableMode{TableMode::first};
  if (mode == atom::last) return TableMode{TableMode::last};
  if (mode == atom::min) return TableMode{TableMode::min};
  if (mode == atom::max) return TableMode{TableMode::max};
  if (mode == atom::sum) return TableMode{TableMode::sum};
  const bool is_lattice = mode.is(m.intern("lattice"), 1);
  if (!is_lattice && !mode.is(m.intern("po"), 1)) return domain_error(m, "tabled_mode", mode);
  Cell named = mode.argument(0);
  Module* module = m.strip_module(named, context);
  if (module != nullptr && named.is(atom::slash, 2)) {
    named = named.argument(0);
    module = m.strip_module(named, *module);
  }
  if (module == nullptr) return raised;
  if (!named.is_callable()) return expected(m, "callable", named);
  return TableMode{is_lattice ? TableMode::lattice : TableMode::partial_order, module->name,
                   m.atoms().keep(named.functor().name())};
}

Outcome declare(Machine& m, Module& module, Cell specification, bool dynamic) {
  if (!specification.is_callable()) return expected(m, "callable", specification);
  Functor functor = specification.functor();
  std::vector<TableMode> modes;
  if (specification.is(atom::slash, 2) || specification.is(atom::double_slash, 2)) {
    Cell named = specification.argument(0);
    if (named.is(atom::colon, 2)) {
      Module* inner = m.strip_module(named, module);
      if (inner == nullptr) return raised;
      return declare(m, *inner, m.make_compound(functor.name(), {named, specification.argument(1)}),
                     dynamic);
    }
    const auto name = need_atom(m, named);
    const auto arity = name ? need_count(m, specification.argument(1)) : std::nullopt;
    if (!arity) return raised;
    if (*arity > max_predicate_arity - 2) return representation_error(m, "max_procedure_arity");
    functor = {*name, *arity + (specification.is(atom::slash, 2) ? 0 : 2)};
  } else {
    for (const Cell argument : specification.arguments()) {
      const std::optional<TableMode> mode = need_mode(m, module, deref(argument));
      if (!mode) return raised;
      modes.push_back(*mode);
    }
  }
  Predicate* predicate = m.service<Loader>().declare(module, functor);
  if (predicate == nullptr) return raised;
  predicate->dynamic |= dynamic;
  declare_tabled(m, *predicate, std::move(modes));
  return true;
}

//! table(:Specification) is det.
// Tables each Name/Arity or Name//Arity in Specification. In a head such as path(_, _, min), an
// argument may be first, last, min, max, sum, lattice(Name/3) or po(Name/2), and then one answer is
// kept for each value of the others. A table is recomputed after a predicate under it changes.
Outcome table(Machine& m, Args args) {
  return for_each_declared(m, args[0], [&](const Declared& item) {
    // Of the options only `dynamic` matters: every table is incremental.
    const FlatTerm options = m.flat_buffer().assign(m, item.options);
    return declare(m, item.module, item.term,
                   std::ranges::contains(options.cells, m.make_atom("dynamic")));
  });
}

//! abolish_all_tables is det.
// Forgets the answers in every table.
Outcome abolish_all_tables(Machine& m, Args) {
  abolish_tables(m, nullptr);
  return true;
}

//! abolish_table_subgoals(:Goal) is det.
// Forgets the answers in the tables of Goal's predicate.
Outcome abolish_table_subgoals(Machine& m, Args args) {
  const std::optional<Predicate*> predicate = predicate_of(m, args[0]);
  if (!predicate) return raised;
  if (*predicate != nullptr) abolish_tables(m, *predicate);
  return true;
}

// '$is_moded'(:Head)
Outcome is_moded(Machine& m, Args args) {
  const std::optional<Predicate*> predicate = predicate_of(m, args[0]);
  if (!predicate) return raised;
  return *predicate != nullptr && has_table_modes(m, **predicate);
}

//! tnot(:Goal) is semidet.
// As \+/1. Negation through a cycle of tabled goals is an error.
Outcome tnot(Machine& m, Args args) { return m.call(m.make_compound(atom::not_provable, args)); }

constexpr BuiltinRow rows[] = {
    {"table", 1, table},
    {"abolish_all_tables", 0, abolish_all_tables},
    {"abolish_table_subgoals", 1, abolish_table_subgoals},
    {"$is_moded", 1, is_moded},
    {"tnot", 1, tnot},
};

}  // namespace

void install_tabling(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
