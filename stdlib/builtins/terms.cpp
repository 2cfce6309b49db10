// Testing, taking apart and building terms.

#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"

namespace entail {
namespace {

template <bool (Cell::*Test)() const>
Outcome has_type(Machine&, Args args) {
  return (args[0].*Test)();
}

inline std::optional<std::size_t> need_arity(Machine& m, Cell term) {
  if (term.is_small() && term.small_value() >= 0 && term.small_value() <= max_arity) {
    return term.small_value();
  }
  if (!need_count(m, term)) return raised;
  return resource_error(m, "memory", "a term cannot have so many arguments");
}

Cell with_fresh_arguments(Machine& m, Atom name, std::size_t arity) {
  return arity == 0 ? m.make_unfilled({name, 0}) : m.make_general({name, arity});
}

Cell arity_of(Cell term) { return Cell::small(static_cast<std::int64_t>(term.arguments().size())); }

//! functor(?Term, ?Name, ?Arity) is det.
// Term has this name and number of arguments. An atomic term is its own name.
Outcome functor(Machine& m, Args args) {
  if (!args[0].is_variable()) {
    return m.unify(args[1], args[0].is_compound() ? m.name_of(args[0]) : args[0]) &&
           m.unify(args[2], arity_of(args[0]));
  }
  if (args[1].is_variable() || args[2].is_variable()) return instantiation_error(m);
  if (args[1].is_compound()) return type_error(m, "atomic", args[1]);
  const auto arity = need_arity(m, args[2]);
  if (!arity) return raised;
  if (*arity == 0) return m.unify(args[0], args[1]);
  if (!args[1].is_atom()) return type_error(m, "atom", args[1]);
  return m.unify(args[0], m.make_general({args[1].atom(), *arity}));
}

// The state is the arguments of arg/3 and the position to try.
Outcome each_argument(Machine& m, Args state) {
  const auto position = static_cast<std::size_t>(state[3].small_value());
  if (position > state[1].arguments().size()) return false;
  if (position < state[1].arguments().size()) {
    m.retry_with(each_argument,
                 {state[0], state[1], state[2], Cell::small(state[3].small_value() + 1)});
  }
  return m.unify(state[0], state[3]) && m.unify(state[2], state[1].argument(position - 1));
}

//! arg(?Position, +Term, ?Argument) is nondet.
// Argument is at Position in Term, counting from 1.
Outcome arg(Machine& m, Args args) {
  if (m.iso && args[0].is_variable()) return instantiation_error(m);
  if (!args[1].is_variable() && !args[0].is_variable() && !args[0].is_integer())
    return type_error(m, "integer", args[0]);
  if (!args[1].is_compound()) return expected(m, "compound", args[1]);
  if (args[0].is_variable())
    return each_argument(m, std::array{args[0], args[1], args[2], Cell::small(1)});
  const std::int64_t position = *need_integer(m, args[0]);
  if (position < 0) return domain_error(m, "not_less_than_zero", args[0]);
  return position >= 1 && position <= arity_of(args[1]).small_value() &&
         m.unify(args[2], args[1].argument(static_cast<std::size_t>(position - 1)));
}

Outcome unify_compound(Machine& m, Cell term, Atom name, Cell arguments, std::size_t count) {
  const Cell built = m.make_unfilled({name, count});
  Cell* next = built.arguments().data();
  for (const Cell argument : ListItems(arguments)) *next++ = argument;
  return m.unify(term, built);
}

//! =..(?Term, ?List) is det.
// List is the name of Term followed by its arguments.
Outcome univ(Machine& m, Args args) {
  const Cell term = args[0];
  if (!term.is_variable()) {
    if (!need_list_or_partial(m, args[1])) return raised;
    return m.unify(args[1], m.make_cons(term.is_compound() ? m.name_of(term) : term,
                                        m.make_list(term.arguments())));
  }
  const auto length = need_list(m, args[1]);
  if (!length) return raised;
  if (*length == 0) return domain_error(m, "non_empty_list", args[1]);
  const Cell name = args[1].head();
  if (*length == 1)
    return name.is_atomic() ? Outcome(m.unify(term, name)) : expected(m, "atomic", name);
  if (!name.is_atom()) return expected(m, "atom", name);
  return unify_compound(m, term, name.atom(), args[1].tail(), *length - 1);
}

//! compound_name_arity(?Term, ?Name, ?Arity) is det.
// As functor/3, for compound terms only, including those such as f() with no arguments.
Outcome compound_name_arity(Machine& m, Args args) {
  if (args[0].is_compound()) return functor(m, args);
  if (!args[0].is_variable()) return type_error(m, "compound", args[0]);
  const auto name = need_atom(m, args[1]);
  const auto arity = name ? need_arity(m, args[2]) : std::nullopt;
  if (!arity) return raised;
  return m.unify(args[0], with_fresh_arguments(m, *name, *arity));
}

//! compound_name_arguments(?Term, ?Name, ?Arguments) is det.
// As =../2, for compound terms only.
Outcome compound_name_arguments(Machine& m, Args args) {
  if (args[0].is_compound()) {
    return m.unify(args[1], m.name_of(args[0])) &&
           m.unify(args[2], m.make_list(args[0].arguments()));
  }
  if (!args[0].is_variable()) return type_error(m, "compound", args[0]);
  const auto name = need_atom(m, args[1]);
  const auto length = name ? need_list(m, args[2]) : std::nullopt;
  if (!length) return raised;
  return unify_compound(m, args[0], *name, args[2], *length);
}

//! copy_term(+Term, -Copy) is det.
//! copy_term_nat(+Term, -Copy) is det.
//! duplicate_term(+Term, -Copy) is det.
// Copy is Term with fresh variables. copy_term_nat/2 leaves their attributes out.
template <Attributes Policy>
Outcome copy_term(Machine& m, Args args) {
  return m.unify(args[1], args[0].is_atomic() ? args[0] : m.copy(args[0], Policy));
}

//! term_variables(@Term, -Variables) is det.
//! term_variables(@Term, -Variables, ?Tail) is det.
// The distinct variables of Term, from left to right.
Outcome term_variables(Machine& m, Args args) {
  if (m.iso && args.size() == 2 && !need_list_or_partial(m, args[1])) return raised;
  return m.unify(args[1],
                 m.make_list(variables_of(args[0]), args.size() == 3 ? args[2] : atom::nil));
}

//! term_singletons(@Term, -Variables) is det.
// The variables that occur once in Term.
Outcome term_singletons(Machine& m, Args args) {
  return m.unify(args[1], m.make_list(singletons_of(m, args[0])));
}

//! numbervars(+Term) is det.
//! numbervars(+Term, +Start, -End) is det.
//! numbervars(+Term, +Start, -End, +Options) is det.
// Binds the variables of Term to '$VAR'(N), counting from Start. The options are singletons(true),
// which gives '$VAR'('_') to those that occur once, and attvar(bind), attvar(skip) or
// attvar(error).
Outcome numbervars(Machine& m, Args args) {
  auto next = need_integer(m, args.size() == 1 ? Cell::small(0) : args[1]);
  if (!next || (args.size() == 4 && !need_list(m, args[3]))) return raised;
  if (!fits_small(*next)) return representation_error(m, "tagged_integer");
  const auto has_option = [&](std::string_view name, std::string_view value) {
    for (const Cell option : ListItems(args.size() == 4 ? args[3] : atom::nil)) {
      if (option.is(m.intern(name), 1)) return option.argument(0) == m.intern(value);
    }
    return false;
  };
  const bool skip = has_option("attvar", "skip");
  const bool bind = has_option("attvar", "bind");
  const std::vector<Cell> variables = variables_of(args[0]);
  for (const Cell variable : variables) {
    if (variable.is_attributed() && !skip && !bind) return type_error(m, "free_of_attvar", args[0]);
  }
  const auto name = [&](Cell variable, auto label) {
    if (!deref(variable).is_variable() || (skip && variable.is_attributed())) return;
    m.assign(variable.address(), m.make_compound(atom::numbered_variable, {label()}));
  };
  if (has_option("singletons", "true")) {
    for (const Cell variable : singletons_of(m, args[0]))
      name(variable, [&] { return m.make_atom("_"); });
  }
  for (const Cell variable : variables) name(variable, [&] { return m.make_integer((*next)++); });
  return args.size() == 1 || m.unify(args[2], m.make_integer(*next));
}

// Depends on the text of atoms, so that it is the same in every run.
std::uint64_t stable_hash(Machine& m, FlatTerm term) {
  std::uint64_t hash = FlatTerm{{}, term.boxes}.hash();
  const auto of_text = [&](Atom name) { return std::hash<std::string_view>{}(m.text(name)); };
  for (const Cell cell : term.cells) {
    const Functor functor = Functor::from_bits(cell.bits());
    hash = mix_hash(hash, cell.is_atom()              ? of_text(cell.atom())
                          : cell.tag() == Tag::header ? of_text(functor.name()) + functor.arity()
                                                      : cell.bits());
  }
  return hash;
}

//! term_hash(@Term, -Hash) is det.
// Hash is a 24-bit integer that depends only on Term. It is left unbound unless Term is ground.
Outcome term_hash(Machine& m, Args args) {
  const FlatTerm term = m.flat_buffer().assign(m, args[0]);
  return !term.is_ground() ||
         m.unify(args[1], Cell::small(static_cast<std::int64_t>(stable_hash(m, term) >> 40)));
}

//! variant_hash(@Term, -Hash) is det.
// Hash is an integer that is the same for all variants of Term.
Outcome variant_hash(Machine& m, Args args) {
  return m.unify(args[1], Cell::small(static_cast<std::int64_t>(
                              stable_hash(m, m.flat_buffer().assign(m, args[0])) >> 4)));
}

//! unifiable(@Left, @Right, -Bindings) is semidet.
// Bindings is a list of Variable = Value that would make the two terms equal. Nothing is bound.
Outcome unifiable(Machine& m, Args args) {
  Cell bindings = atom::nil;
  {
    Heap::Trial trial(m);
    const bool unified = m.unify(args[0], args[1]);
    std::vector<Cell> pairs;
    const std::span<const TrailEntry> changes = trial.changes();
    for (auto entry = changes.rbegin(); unified && entry != changes.rend(); ++entry) {
      const Cell* const variable = Cell::from_bits(*entry).address();
      pairs.insert(pairs.end(), {Cell::reference(variable), *variable});
      if ((*entry & trail_value_flag) != 0) ++entry;
    }
    trial.undo();
    if (!unified) return false;
    for (std::size_t i = pairs.size(); i != 0; i -= 2) {
      bindings = m.make_cons(m.make_compound(atom::equals, {pairs[i - 2], pairs[i - 1]}), bindings);
    }
  }
  return m.unify(args[2], bindings);
}

//! setarg(+Position, +Term, +Value) is det.
//! nb_setarg(+Position, +Term, +Value) is det.
//! nb_linkarg(+Position, +Term, +Value) is det.
// Overwrites an argument of Term. Backtracking undoes setarg/3; the other two store a copy for
// good.
template <bool Forever>
Outcome setarg(Machine& m, Args args) {
  const auto position = need_count(m, args[0]);
  if (!position) return raised;
  if (!args[1].is_compound()) return expected(m, "compound", args[1]);
  if (*position == 0 || *position > args[1].arguments().size()) return false;
  Cell* const argument = &args[1].arguments()[*position - 1];
  if (Forever) {
    m.assign_forever(argument, args[2].is_pointer() ? m.copy(args[2]) : args[2]);
  } else {
    m.assign(argument, args[2]);
  }
  return true;
}

//! var(@Term) is semidet.
//! nonvar(@Term) is semidet.
//! atom(@Term) is semidet.
//! number(@Term) is semidet.
//! integer(@Term) is semidet.
//! rational(@Term) is semidet.
//! float(@Term) is semidet.
//! string(@Term) is semidet.
//! atomic(@Term) is semidet.
//! compound(@Term) is semidet.
//! callable(@Term) is semidet.
//! is_list(@Term) is semidet.
//! ground(@Term) is semidet.
//! acyclic_term(@Term) is semidet.
//! cyclic_term(@Term) is semidet.
// Tests what kind of term Term is. The only rational numbers are the integers.
constexpr BuiltinRow type_rows[] = {
    {"var", 1, has_type<&Cell::is_variable>, Trait::iso},
    {"nonvar", 1, [](Machine&, Args a) -> Outcome { return !a[0].is_variable(); }, Trait::iso},
    {"atom", 1, has_type<&Cell::is_atom>, Trait::iso},
    {"number", 1, has_type<&Cell::is_number>, Trait::iso},
    {"integer", 1, has_type<&Cell::is_integer>, Trait::iso},
    {"rational", 1, has_type<&Cell::is_integer>},
    {"float", 1, has_type<&Cell::is_float>, Trait::iso},
    {"string", 1, has_type<&Cell::is_string>},
    {"atomic", 1, has_type<&Cell::is_atomic>, Trait::iso},
    {"compound", 1, has_type<&Cell::is_compound>, Trait::iso},
    {"callable", 1, has_type<&Cell::is_callable>, Trait::iso},
    {"is_list", 1, [](Machine&, Args a) -> Outcome { return shape_of(a[0]).is_proper(); }},
    {"ground", 1, [](Machine&, Args a) -> Outcome { return is_ground(a[0]); }, Trait::iso},
    {"acyclic_term", 1, [](Machine&, Args a) -> Outcome { return is_acyclic(a[0]); }, Trait::iso},
    {"cyclic_term", 1, [](Machine&, Args a) -> Outcome { return !is_acyclic(a[0]); }},
};

//! =(?Left, ?Right) is semidet.
//! unify_with_occurs_check(?Left, ?Right) is semidet.
// Unifies two terms. Only the second refuses to make a cyclic term.
constexpr BuiltinRow unification_rows[] = {
    {"=", 2, [](Machine& m, Args a) -> Outcome { return m.unify(a[0], a[1]); }, Trait::iso},
    {"unify_with_occurs_check", 2,
     [](Machine& m, Args a) -> Outcome { return m.unify_with_occurs_check(a[0], a[1]); },
     Trait::iso},
};

Outcome subsumes_term(Machine& m, Args args) {
  const Subsumption verdict = subsumes(m, args[0], args[1]);
  if (verdict != Subsumption::if_hooks_agree) return verdict == Subsumption::yes;
  return m.call(m.database().system(), m.make_compound("$subsumes_waking", {args[0], args[1]}));
}

//! =@=(@Left, @Right) is semidet.
//! \=@=(@Left, @Right) is semidet.
//! subsumes_term(@General, @Specific) is semidet.
//! ?=(@Left, @Right) is semidet.
//! same_term(@Left, @Right) is semidet.
// In order: the terms are variants; they are not; Specific is an instance of General; no binding
// can change whether they are equal; they are one and the same term, as setarg/3 would show.
constexpr BuiltinRow relation_rows[] = {
    {"=@=", 2, [](Machine& m, Args a) -> Outcome { return is_variant(m, a[0], a[1]); }},
    {"\\=@=", 2, [](Machine& m, Args a) -> Outcome { return !is_variant(m, a[0], a[1]); }},
    {"subsumes_term", 2, subsumes_term, Trait::iso},
    {"?=", 2,
     [](Machine& m, Args a) -> Outcome {
       return identical(m, a[0], a[1]) || !m.can_unify(a[0], a[1]);
     }},
    {"same_term", 2,
     [](Machine& m, Args a) -> Outcome {
       return a[0].is_box() ? identical(m, a[0], a[1]) : a[0] == a[1];
     }},
};

constexpr BuiltinRow rows[] = {
    {"functor", 3, functor, Trait::iso},
    {"arg", 3, arg, Trait::iso},
    {"=..", 2, univ, Trait::iso},
    {"compound_name_arity", 3, compound_name_arity},
    {"compound_name_arguments", 3, compound_name_arguments},
    {"copy_term", 2, copy_term<Attributes::keep>, Trait::iso},
    {"duplicate_term", 2, copy_term<Attributes::keep>},
    {"copy_term_nat", 2, copy_term<Attributes::drop>},
    {"term_variables", 2, term_variables, Trait::iso},
    {"term_variables", 3, term_variables},
    {"term_singletons", 2, term_singletons},
    {"numbervars", 1, numbervars},
    {"numbervars", 3, numbervars},
    {"numbervars", 4, numbervars},
    {"term_hash", 2, term_hash},
    {"variant_hash", 2, variant_hash},
    {"unifiable", 3, unifiable},
    {"setarg", 3, setarg<false>},
    {"nb_setarg", 3, setarg<true>},
    {"nb_linkarg", 3, setarg<true>},
};

}  // namespace

void install_terms(Machine& machine) {
  machine.database().define(type_rows);
  machine.database().define(unification_rows);
  machine.database().define(relation_rows);
  machine.database().define(rows);
}

}  // namespace entail
