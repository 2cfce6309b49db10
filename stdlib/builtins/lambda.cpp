// Lambda expressions, as in library(yall).

#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"

namespace entail {
namespace {

// A fresh copy of the two parts, which shares only the variables of `free` with them.
std::span<const Cell> renamed(Machine& m, Cell free, Cell first, Cell second) {
  const Cell* copy = m.flat_buffer().assign(m, std::array{first, second, free}).load(m);
  m.unify(copy[2], free);
  return {copy, 2};
}

//! >>(+Parameters, :Body) is nondet.
// The closure Parameters>>Body, or Free/Parameters>>Body. Each call takes a fresh copy, apart from
// the variables in Free, unifies the list Parameters with its first arguments, and calls Body with
// the rest.
Outcome lambda(Machine& m, Args args) {
  const bool has_free = args[0].is(atom::slash, 2);
  const Cell declared = has_free ? args[0].argument(1) : args[0];
  if (!need_list(m, declared)) return raised;
  const std::span<const Cell> copy =
      renamed(m, has_free ? args[0].argument(0) : atom::nil, declared, args[1]);
  Args actual = args.subspan(2);
  for (const Cell parameter : ListItems(copy[0])) {
    if (actual.empty())
      return domain_error(m, "lambda_parameters",
                          m.make_compound(atom::shift_right, args.first(2)));
    if (!m.unify(parameter, actual.front())) return false;
    actual = actual.subspan(1);
  }
  return m.call(copy[1], actual);
}

//! /(+Free, :Body) is nondet.
// The closure Free/Body, which calls a fresh copy of Body apart from the variables in {Free}.
Outcome free_lambda(Machine& m, Args args) {
  if (args[0] != atom::curly && !args[0].is(atom::curly, 1))
    return expected(m, "lambda_free", args[0]);
  return m.call(renamed(m, args[0], atom::nil, args[1])[1], args.subspan(2));
}

constexpr std::uint32_t max_lambda_arguments = 7;

}  // namespace

void install_lambda(Machine& machine) {
  for (std::uint32_t arity = 2; arity <= 2 + max_lambda_arguments; ++arity) {
    machine.database().define(
        std::array{BuiltinRow{">>", arity, lambda}, BuiltinRow{"/", arity, free_lambda}});
  }
}

}  // namespace entail
