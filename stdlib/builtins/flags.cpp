// Flags.

#include "stdlib/loader/flags.hpp"

#include <array>

#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/choices.hpp"

namespace entail {
namespace {

//! current_prolog_flag(?Flag, ?Value) is nondet.
// The flag has this value. docs/prolog.md lists the flags.
Outcome current_prolog_flag(Machine& m, Args args) {
  auto& flags = m.service<Flags>();
  if (args[0].is_variable()) {
    ListBuilder answers(m);
    for (const std::string_view name : flags.names()) {
      answers.add(m.make_cons(m.make_atom(name), *flags.get(name)));
    }
    return unify_with_each(m, m.make_cons(args[0], args[1]), answers.finish());
  }
  const std::optional<Atom> name = need_atom(m, args[0]);
  if (!name) return raised;
  const std::optional<Cell> value = flags.get(m.text(*name));
  if (!value && m.iso) return domain_error(m, "prolog_flag", args[0]);
  return value && m.unify(args[1], *value);
}

//! set_prolog_flag(+Flag, +Value) is det.
// Changes a flag. Outside ISO mode, a flag that does not exist is made.
Outcome set_prolog_flag(Machine& m, Args args) {
  if (args[1].is_variable()) return instantiation_error(m);
  const std::optional<Atom> name = need_atom(m, args[0]);
  if (!name) return raised;
  auto& flags = m.service<Flags>();
  if (m.iso && !flags.get(m.text(*name))) return domain_error(m, "prolog_flag", args[0]);
  return flags.set(m.text(*name), args[1]);
}

//! create_prolog_flag(+Flag, +Value, +Options) is det.
// Makes a flag. With the option `keep(true)`, one that exists keeps its value.
Outcome create_prolog_flag(Machine& m, Args args) {
  const std::optional<Atom> name = need_atom(m, args[0]);
  if (!name || !need_list(m, args[2])) return raised;
  auto& flags = m.service<Flags>();
  for (const Cell option : ListItems(args[2])) {
    const bool keeps = option.is(m.intern("keep"), 1) && option.argument(0) == atom::true_;
    if (keeps && flags.get(m.text(*name))) return true;
  }
  return flags.set(m.text(*name), args[1]);
}

constexpr auto rows = std::to_array<BuiltinRow>({
    {"current_prolog_flag", 2, current_prolog_flag, Trait::iso},
    {"set_prolog_flag", 2, set_prolog_flag, Trait::iso},
    {"create_prolog_flag", 3, create_prolog_flag},
});

}  // namespace

void install_flags(Machine& m) { m.database().define(rows); }

}  // namespace entail
