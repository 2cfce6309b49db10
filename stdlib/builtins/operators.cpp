// Operators and character conversion.

#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/choices.hpp"
#include "stdlib/io/arguments.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/io/text.hpp"

namespace entail {
namespace {

using namespace io;
using prolog::Fixity;
using prolog::Operator;

bool is_priority(Cell term) {
  return term.is_small() && term.small_value() >= 0 && term.small_value() <= prolog::max_priority;
}

Outcome check_name(Machine& m, const prolog::OperatorTable& table, Cell name, Operator definition) {
  if (!need_atom(m, name)) return raised;
  if (name == atom::comma) return permission_error(m, "modify", "operator", name);
  const Fixity fixity = fixity_of(definition.type);
  const prolog::OperatorRoles roles = table.find(name.atom());
  const bool bad_bar =
      name == atom::bar && (fixity != Fixity::infix || (definition && definition.priority <= 1000));
  const bool ambiguous = definition && (fixity == Fixity::infix     ? roles.postfix
                                        : fixity == Fixity::postfix ? roles.infix
                                                                    : Operator());
  if (bad_bar || name == atom::nil || name == atom::curly || (m.iso && ambiguous))
    return permission_error(m, "create", "operator", name);
  return true;
}

//! op(+Priority, +Type, :Names) is det.
// Makes each of Names an operator of the module being loaded, or of user. Priority 0 removes it.
Outcome op(Machine& m, Args args) {
  Cell names = args[2];
  Module* module = m.strip_module(names, *term_io(m).source_module);
  if (module == nullptr) return raised;
  if (args[0].is_variable() || args[1].is_variable() || names.is_variable())
    return instantiation_error(m);
  if (names.is_atom() && names != atom::nil) names = m.make_list({names});
  if (!need_integer(m, args[0]) || !need_atom(m, args[1]) || !need_list(m, names)) return raised;
  if (!is_priority(args[0])) return domain_error(m, "operator_priority", args[0]);
  const std::optional<prolog::OperatorType> type =
      prolog::operator_type_named(atom_text(m, args[1]));
  if (!type) return domain_error(m, "operator_specifier", args[1]);

  const Operator definition{static_cast<std::uint16_t>(args[0].small_value()), *type};
  prolog::OperatorTable& table = term_io(m).syntax(*module).operators;
  for (const Cell name : ListItems(names)) {
    if (check_name(m, table, name, definition).was_raised()) return raised;
  }
  for (const Cell name : ListItems(names)) table.define(m.atoms(), name.atom(), definition);
  return true;
}

//! current_op(?Priority, ?Type, :Name) is nondet.
// Name is an operator.
Outcome current_op(Machine& m, Args args) {
  Cell name = args[2];
  Module* module = m.strip_module(name, *term_io(m).source_module);
  if (module == nullptr) return raised;
  if (!args[0].is_variable() && !is_priority(args[0]))
    return domain_error(m, "operator_priority", args[0]);
  if (!args[1].is_variable() && !prolog::operator_type_named(atom_text(m, args[1])))
    return domain_error(m, "operator_specifier", args[1]);
  if (!name.is_variable() && !need_atom(m, name)) return raised;
  const prolog::OperatorTable& table = term_io(m).syntax(*module).operators;
  std::vector<Cell> found;
  for (const Atom candidate : name.is_atom() ? std::vector{name.atom()} : table.names()) {
    const prolog::OperatorRoles roles = table.find(candidate);
    for (const Operator role : {roles.prefix, roles.infix, roles.postfix}) {
      if (role)
        found.push_back(
            m.make_list({Cell::small(role.priority), m.make_atom(name_of(role.type)), candidate}));
    }
  }
  return unify_with_each(m, m.make_list({args[0], args[1], name}), m.make_list(found));
}

//! char_conversion(+From, +To) is det.
// While the flag char_conversion is on, the reader takes From for To outside quotes.
Outcome char_conversion(Machine& m, Args args) {
  if (args[0].is_variable() || args[1].is_variable()) return instantiation_error(m);
  const std::optional<char32_t> from = character_of(m, args[0]);
  const std::optional<char32_t> to = character_of(m, args[1]);
  if (!from || !to) return representation_error(m, "character");
  term_io(m).conversions[*from] = *to;
  if (from == to) term_io(m).conversions.erase(*from);
  return true;
}

//! current_char_conversion(?From, ?To) is nondet.
// From is converted to To. With From unbound, it gives the conversions that change something.
Outcome current_char_conversion(Machine& m, Args args) {
  for (const Cell character : args) {
    if (!character.is_variable() && !character_of(m, character))
      return type_error(m, "character", character);
  }
  const auto& conversions = term_io(m).conversions;
  if (args[0].is_atom() && !conversions.contains(*character_of(m, args[0])))
    return m.unify(args[0], args[1]);
  std::vector<Cell> pairs;
  for (const auto& [from, to] : conversions)
    pairs.push_back(m.make_cons(make_character(m, from), make_character(m, to)));
  return unify_with_each(m, m.make_cons(args[0], args[1]), m.make_list(pairs));
}

constexpr BuiltinRow rows[] = {
    {"op", 3, op, Trait::iso},
    {"current_op", 3, current_op, Trait::iso},
    {"char_conversion", 2, char_conversion, Trait::iso},
    {"current_char_conversion", 2, current_char_conversion, Trait::iso},
};

}  // namespace

void install_operators(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
