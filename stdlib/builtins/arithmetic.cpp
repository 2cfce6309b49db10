// Arithmetic, counting and the length of lists.

#include "engine/backward/runtime.hpp"
#include "engine/term/list.hpp"
#include "engine/term/number.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/choices.hpp"

namespace entail {
namespace {

Outcome unify_value(Machine& m, Cell result, Cell expression) {
  const std::optional<Cell> value = m.evaluate(expression);
  if (!value) return raised;
  return m.unify(result, *value);
}

//! is(-Value, +Expression) is det.
// Evaluates Expression. Integers are unbounded.
Outcome is(Machine& m, Args args) { return unify_value(m, args[0], args[1]); }

//! =:=(+Left, +Right) is semidet.
//! =\=(+Left, +Right) is semidet.
//! <(+Left, +Right) is semidet.
//! =<(+Left, +Right) is semidet.
//! >(+Left, +Right) is semidet.
//! >=(+Left, +Right) is semidet.
// Evaluates both sides and compares them. An integer and a float are compared exactly.
template <Orderings Wanted>
Outcome number_test(Machine& m, Args args) {
  const std::optional<Cell> left = m.evaluate(args[0]);
  const std::optional<Cell> right = left ? m.evaluate(args[1]) : std::nullopt;
  if (!right) return raised;
  return numbers_are(Wanted, *left, *right);
}

Cell plus_one(Machine& m, Cell integer) {
  if (integer.is_small()) return m.make_integer(integer.small_value() + 1);
  return *m.evaluate(m.make_compound(atom::plus, {integer, Cell::small(1)}));
}

//! succ(?Number, ?Next) is semidet.
// Next is Number + 1, and neither is negative.
Outcome succ(Machine& m, Args args) {
  for (const Cell number : args) {
    if (!number.is_variable() && !need_count(m, number)) return raised;
  }
  if (!args[0].is_variable()) return m.unify(args[1], plus_one(m, args[0]));
  if (args[1].is_variable()) return instantiation_error(m);
  if (args[1] == Cell::small(0)) return false;
  return unify_value(m, args[0], m.make_compound(atom::minus, {args[1], Cell::small(1)}));
}

//! plus(?Left, ?Right, ?Sum) is semidet.
// Sum is Left + Right. Any one of the three may be unbound.
Outcome plus(Machine& m, Args args) {
  for (const Cell number : args) {
    if (!number.is_variable() && !need_number(m, number)) return raised;
  }
  if (args[0].is_variable())
    return unify_value(m, args[0], m.make_compound(atom::minus, {args[2], args[1]}));
  if (args[1].is_variable())
    return unify_value(m, args[1], m.make_compound(atom::minus, {args[2], args[0]}));
  return unify_value(m, args[2], m.make_compound(atom::plus, {args[0], args[1]}));
}

Outcome count_up(Machine& m, Args args) {
  const int order = args[1].is_atom() ? -1 : compare_numbers(args[0], args[1]);
  if (order < 0) m.retry_with(count_up, {plus_one(m, args[0]), args[1], args[2]});
  return order <= 0 && m.unify(args[2], args[0]);
}

// The common case, which counts in its choice point instead of making a new one each time.
Outcome next_small(Machine& m, Args) {
  ChoicePoint* const choice = m.control.choice;
  restore_choice(m, choice);
  Cell* const state = choice->saved();
  state[0] = Cell::small(state[0].small_value() + 1);
  if (state[0] == state[1]) pop_choice(m);
  m.bind(deref(state[2]), state[0]);
  return true;
}

//! between(+Low, +High, ?Value) is nondet.
// Value is an integer from Low to High, which may be inf.
Outcome between(Machine& m, Args args) {
  const bool endless = args[1] == atom::inf || args[1] == atom::infinite;
  if (!need_integer(m, args[0]) || (!endless && !need_integer(m, args[1]))) return raised;
  if (!args[2].is_variable()) {
    if (!need_integer(m, args[2])) return raised;
    return compare_numbers(args[0], args[2]) <= 0 &&
           (endless || compare_numbers(args[2], args[1]) <= 0);
  }
  if (!args[0].is_small() || !args[1].is_small() ||
      args[0].small_value() >= args[1].small_value()) {
    return count_up(m, args);
  }
  push_choice(m, m.runtime().sites.raw_retry(internal_call(m, next_small), args.size()), args);
  return m.unify(args[2], args[0]);
}

Cell fresh_list(Machine& m, std::size_t length) {
  if (length == 0) return atom::nil;
  if (length > m.capacity_cells()) throw HeapOverflow();
  Cell* const first = m.allocate(2 * length);
  for (Cell* pair = first; pair != first + 2 * length; pair += 2) {
    pair[0] = Cell::reference(pair);
    pair[1] = Cell::pointer(Tag::list, pair + 2);
  }
  first[2 * length - 1] = atom::nil;
  return Cell::pointer(Tag::list, first);
}

// The state is the open tail, the length, the items before the tail, and how many to add.
Outcome each_length(Machine& m, Args state) {
  const std::int64_t added = state[3].small_value();
  m.retry_with(each_length, {state[0], state[1], state[2], Cell::small(added + 1)});
  return m.unify(state[0], fresh_list(m, static_cast<std::size_t>(added))) &&
         m.unify(state[1], Cell::small(state[2].small_value() + added));
}

//! length(?List, ?Length) is nondet.
// List has Length items. A partial list is extended to each length in turn.
Outcome length(Machine& m, Args args) {
  if (!args[1].is_variable() && !args[1].is_integer()) return type_error(m, "integer", args[1]);
  const ListShape shape = shape_of(args[0]);
  const Cell known = Cell::small(static_cast<std::int64_t>(shape.length));
  if (args[1].is_integer() && sign_of(args[1]) < 0)
    return domain_error(m, "not_less_than_zero", args[1]);
  if (shape.is_proper()) return m.unify(args[1], known);
  if (!shape.is_partial()) return type_error(m, "list", args[0]);
  if (shape.tail == args[1]) return resource_error(m, "infinite_list");
  if (args[1].is_variable())
    return each_length(m, std::array{shape.tail, args[1], known, Cell::small(0)});
  const std::size_t wanted = *need_count(m, args[1]);
  return wanted >= shape.length && m.unify(shape.tail, fresh_list(m, wanted - shape.length));
}

// '$skip_list'(-Length, +List, -Tail)
Outcome skip_list(Machine& m, Args args) {
  const ListShape shape = shape_of(args[1]);
  return m.unify(args[0], Cell::small(static_cast<std::int64_t>(shape.length))) &&
         m.unify(args[2], shape.tail);
}

//! set_random(+Option) is det.
// With seed(Integer), makes the random numbers that follow repeatable; seed(random) undoes that.
Outcome set_random(Machine& m, Args args) {
  if (!args[0].is(m.intern("seed"), 1)) {
    return args[0].is_variable() ? instantiation_error(m)
                                 : domain_error(m, "random_option", args[0]);
  }
  const Cell seed = args[0].argument(0);
  if (seed.is_variable()) return instantiation_error(m);
  m.runtime().arithmetic.seed_random(seed == m.intern("random")
                                         ? std::nullopt
                                         : std::optional(m.flat_buffer().assign(m, seed).hash()));
  return true;
}

//! current_arithmetic_function(?Head) is nondet.
// Head is the most general form of an evaluable functor.
Outcome current_arithmetic_function(Machine& m, Args args) {
  ListBuilder heads(m);
  for (const Evaluable& function : evaluables())
    heads.add(m.make_general({m.intern(function.name), function.arity}));
  return unify_with_each(m, args[0], heads.finish());
}

constexpr BuiltinRow rows[] = {
    {"is", 2, is, Trait::iso},
    {"=:=", 2, number_test<Orderings::equal>, Trait::iso},
    {"=\\=", 2, number_test<Orderings::different>, Trait::iso},
    {"<", 2, number_test<Orderings::less>, Trait::iso},
    {"=<", 2, number_test<Orderings::at_most>, Trait::iso},
    {">", 2, number_test<Orderings::greater>, Trait::iso},
    {">=", 2, number_test<Orderings::at_least>, Trait::iso},
    {"succ", 2, succ},
    {"plus", 3, plus},
    {"between", 3, between},
    {"length", 2, length},
    {"$skip_list", 3, skip_list},
    {"set_random", 1, set_random},
    {"current_arithmetic_function", 1, current_arithmetic_function},
};

}  // namespace

void install_arithmetic(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
