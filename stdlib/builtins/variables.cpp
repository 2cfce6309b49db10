// Attributed variables and global variables.

#include "engine/backward/runtime.hpp"
#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/choices.hpp"

namespace entail {
namespace {

// The cell that holds the link for `module` in a chain of att/3, or else the end of the chain.
Cell* find_attribute(Cell variable, Cell module) {
  Cell* place = variable.address() + 1;
  while (deref(*place).is(atom::att, 3) && deref(*place).argument(0) != module)
    place = &deref(*place).arguments()[2];
  return place;
}

// No term can equal it, so a variable that only b_setval/2 made is gone again on backtracking.
constexpr Cell no_value = Cell::header({atom::nil, 0});

Cell* find_global(Machine& m, Atom name) {
  const auto& globals = m.runtime().globals;
  const auto found = globals.find(name.index);
  return found == globals.end() ? nullptr : found->second.arguments().data();
}

// '$log_attributes'(+Name): whenever the global variable Name holds a list that is not empty, each
// variable that is given an attribute is put in front of it.
Outcome log_attributes(Machine& m, Args args) {
  const auto name = need_atom(m, args[0]);
  if (!name) return raised;
  m.runtime().attribute_log = m.atoms().keep(*name);
  return true;
}

void log_attributed(Machine& m, Cell variable) {
  const std::optional<Atom>& name = m.runtime().attribute_log;
  Cell* const log = name ? find_global(m, *name) : nullptr;
  if (log != nullptr && deref(*log).is_cons()) m.assign(log, m.make_cons(variable, *log));
}

// Neither this nor its opposite wakes anything.
void attach_attributes(Machine& m, Cell variable, Cell attributes) {
  Cell* const home = m.allocate(2);
  home[0] = Cell::pointer(Tag::attributed, home);
  home[1] = attributes;
  m.bind(variable, home[0]);
}

void detach_attributes(Machine& m, Cell variable) {
  m.assign(variable.address(), m.new_variable());
}

//! put_attr(+Variable, +Module, +Value) is det.
// Gives Variable an attribute. Binding it then calls Module:attr_unify_hook(Value, Other).
Outcome put_attr(Machine& m, Args args) {
  if (!args[0].is_variable()) return uninstantiation_error(m, args[0]);
  if (!need_atom(m, args[1])) return raised;
  log_attributed(m, args[0]);
  Cell* const place = args[0].is_attributed() ? find_attribute(args[0], args[1]) : nullptr;
  if (place != nullptr && deref(*place).is(atom::att, 3)) {
    m.assign(&deref(*place).arguments()[1], args[2]);
    return true;
  }
  const Cell link = m.make_compound(atom::att, {args[1], args[2], atom::nil});
  if (place != nullptr) {
    m.assign(place, link);
  } else {
    attach_attributes(m, args[0], link);
  }
  return true;
}

//! get_attr(@Variable, +Module, -Value) is semidet.
// Variable has this attribute.
Outcome get_attr(Machine& m, Args args) {
  if (!args[0].is_attributed()) return false;
  if (!need_atom(m, args[1])) return raised;
  const Cell link = deref(*find_attribute(args[0], args[1]));
  return link.is(atom::att, 3) && m.unify(args[2], link.argument(1));
}

//! del_attr(@Variable, +Module) is det.
// Removes the attribute, if Variable has it.
Outcome del_attr(Machine& m, Args args) {
  if (!need_atom(m, args[1])) return raised;
  if (!args[0].is_attributed()) return true;
  Cell* const place = find_attribute(args[0], args[1]);
  if (deref(*place).is(atom::att, 3)) m.assign(place, deref(*place).argument(2));
  if (args[0].attributes() == atom::nil) detach_attributes(m, args[0]);
  return true;
}

//! get_attrs(@Variable, -Attributes) is semidet.
// Attributes is a chain of att(Module, Value, More) that ends in [].
Outcome get_attrs(Machine& m, Args args) {
  return args[0].is_attributed() && m.unify(args[1], args[0].attributes());
}

//! put_attrs(+Variable, +Attributes) is det.
// Replaces all the attributes of Variable.
Outcome put_attrs(Machine& m, Args args) {
  if (!args[0].is_variable()) return uninstantiation_error(m, args[0]);
  Cell end = args[1];
  for (std::size_t most = m.used_cells(); end.is(atom::att, 3) && most != 0; --most)
    end = end.argument(2);
  if (end != atom::nil) return expected(m, "attributes", end);
  log_attributed(m, args[0]);
  if (args[0].is_attributed()) {
    m.assign(args[0].address() + 1, args[1]);
  } else {
    attach_attributes(m, args[0], args[1]);
  }
  return true;
}

//! del_attrs(@Variable) is det.
// Removes all the attributes of Variable.
Outcome del_attrs(Machine& m, Args args) {
  if (args[0].is_attributed()) detach_attributes(m, args[0]);
  return true;
}

//! attvar(@Term) is semidet.
// Term is a variable with attributes.
Outcome attvar(Machine&, Args args) { return args[0].is_attributed(); }

//! term_attvars(@Term, -Variables) is det.
// The attributed variables in Term, and in their attributes.
Outcome term_attvars(Machine& m, Args args) {
  return m.unify(args[1], m.make_list(attributed_variables_of(args[0])));
}

//! b_setval(+Name, +Value) is det.
//! nb_setval(+Name, +Value) is det.
//! nb_linkval(+Name, +Value) is det.
// Sets a global variable. Backtracking undoes b_setval/2; the other two store a copy for good.
template <bool Forever>
Outcome setval(Machine& m, Args args) {
  const auto name = need_atom(m, args[0]);
  if (!name) return raised;
  Cell* place = find_global(m, *name);
  if (place == nullptr) {
    const Cell holder = m.make_compound(atom::var, {no_value});
    m.runtime().globals.emplace(m.atoms().keep(*name).index, holder);
    m.freeze();
    place = holder.arguments().data();
  }
  if (Forever) {
    m.assign_forever(place, args[1].is_pointer() ? m.copy(args[1]) : args[1]);
  } else {
    m.assign(place, args[1]);
  }
  return true;
}

//! b_getval(+Name, -Value) is det.
//! nb_getval(+Name, -Value) is det.
// Reads a global variable. It is an error if there is none.
Outcome getval(Machine& m, Args args) {
  const auto name = need_atom(m, args[0]);
  if (!name) return raised;
  const Cell* place = find_global(m, *name);
  if (place == nullptr || *place == no_value) return existence_error(m, "variable", args[0]);
  return m.unify(args[1], *place);
}

//! nb_current(?Name, ?Value) is nondet.
// Name is a global variable with this value.
Outcome nb_current(Machine& m, Args args) {
  ListBuilder pairs(m);
  for (const auto& [index, holder] : m.runtime().globals) {
    if (holder.argument(0) == no_value || (args[0].is_atom() && args[0] != Atom{index})) continue;
    pairs.add(m.make_cons(Atom{index}, holder.argument(0)));
  }
  return unify_with_each(m, m.make_cons(args[0], args[1]), pairs.finish());
}

//! nb_delete(+Name) is det.
// Removes a global variable.
Outcome nb_delete(Machine& m, Args args) {
  const auto name = need_atom(m, args[0]);
  if (!name) return raised;
  m.runtime().globals.erase(name->index);
  return true;
}

constexpr BuiltinRow rows[] = {
    {"put_attr", 3, put_attr},       {"get_attr", 3, get_attr},
    {"del_attr", 2, del_attr},       {"get_attrs", 2, get_attrs},
    {"put_attrs", 2, put_attrs},     {"del_attrs", 1, del_attrs},
    {"attvar", 1, attvar},           {"term_attvars", 2, term_attvars},
    {"b_setval", 2, setval<false>},  {"nb_setval", 2, setval<true>},
    {"nb_linkval", 2, setval<true>}, {"b_getval", 2, getval},
    {"nb_getval", 2, getval},        {"nb_current", 2, nb_current},
    {"nb_delete", 1, nb_delete},     {"$log_attributes", 1, log_attributes},
};

}  // namespace

void install_variables(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
