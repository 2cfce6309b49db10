// Turns a lambda expression that a clause passes to a meta-predicate into a predicate of its own:
//
//     scale(K, Xs, Ys) :- maplist([X, Y]>>(Y is K * X), Xs, Ys).
//
//     scale(K, Xs, Ys) :- maplist('$lambda'(K), Xs, Ys).
//     '$lambda'(K0, A, B) :- ( atomic(K0) -> K = K0 ; copy_term_nat(K0, K) ), A = X, B = Y, Y is K
//     * X.
//
// The meaning stays that of >>/N, which copies the lambda before each call. The stored clause is
// not changed.

#include <fmt/core.h>

#include <algorithm>

#include "engine/backward/clause_search.hpp"
#include "engine/backward/compiler/clause.hpp"
#include "engine/backward/control.hpp"
#include "engine/backward/database.hpp"
#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"

namespace entail::compiler {
namespace {

bool is_lambda(Cell term) { return deref(term).is(atom::shift_right, 2); }

bool contains(const std::vector<Cell>& variables, Cell variable) {
  return std::ranges::count(variables, variable) != 0;
}

Cell conjunction(Heap& heap, std::span<const Cell> goals, Cell last) {
  for (auto goal = goals.rbegin(); goal != goals.rend(); ++goal)
    last = heap.make_compound(atom::comma, {*goal, last});
  return last;
}

// The goal that gives each of `shared` its copy of the value in `passed`.
Cell copying_goal(Heap& heap, std::span<const Cell> passed, std::span<const Cell> shared,
                  Cell free) {
  std::vector<Cell> tests;
  std::vector<Cell> aliases;
  for (std::size_t i = 0; i < shared.size(); ++i) {
    tests.push_back(heap.make_compound(atom::atomic, {passed[i]}));
    aliases.push_back(heap.make_compound(atom::equals, {shared[i], passed[i]}));
  }
  const Cell copy = heap.make_compound(
      "copy_term_nat", {heap.make_list(passed, free), heap.make_list(shared, free)});
  const Cell cheap = heap.make_compound(atom::arrow, {conjunction(heap, tests, atom::true_),
                                                      conjunction(heap, aliases, atom::true_)});
  return heap.make_compound(atom::semicolon,
                            {cheap, heap.make_compound(atom::colon, {atom::system, copy})});
}

// The closure that replaces `lambda`, which is called with `count` arguments. `elsewhere` are the
// variables of the rest of the clause.
std::optional<Cell> define_lambda(Machine& m, Module& module, Cell lambda, std::size_t count,
                                  const std::vector<Cell>& elsewhere, Origin origin) {
  const bool has_free = lambda.argument(0).is(atom::slash, 2);
  const Cell free = has_free ? lambda.argument(0).argument(0) : atom::nil;
  const Cell parameters = has_free ? lambda.argument(0).argument(1) : lambda.argument(0);
  const ListShape shape = shape_of(parameters);
  if (!shape.is_proper() || shape.length != count || !is_plain_body(lambda.argument(1)))
    return std::nullopt;

  std::vector<Cell> closure = variables_of(free);
  std::vector<Cell> shared = variables_of(lambda);
  std::erase_if(shared, [&](Cell variable) {
    return contains(closure, variable) || !contains(elsewhere, variable);
  });
  std::vector<Cell> head = closure;
  closure.insert(closure.end(), shared.begin(), shared.end());
  if (closure.size() + count > max_compiled_arity) return std::nullopt;

  std::vector<Cell> goals;
  while (head.size() < closure.size()) head.push_back(m.new_variable());
  if (!shared.empty())
    goals.push_back(copying_goal(m, std::span(head).last(shared.size()), shared, free));
  for (const Cell parameter : ListItems(parameters)) {
    head.push_back(shared.empty() ? parameter : m.new_variable());
    if (!shared.empty()) goals.push_back(m.make_compound(atom::equals, {head.back(), parameter}));
  }
  const Cell body = conjunction(m, goals, lambda.argument(1));

  // Named after its text, so that compiling the clause again finds it.
  const std::uint64_t hash = FlatBuffer().assign(m, m.make_list(head, body)).hash();
  const Atom name = m.intern(fmt::format("$lambda_{:x}", hash));
  Predicate& predicate = m.database().predicate(module, {name, head.size()});
  predicate.library = true;
  if (!predicate.defined &&
      !m.database().add(predicate, make_head(m, predicate.functor, head), body, origin))
    return std::nullopt;
  return make_head(m, {name, closure.size()}, closure);
}

bool takes_goal(const Predicate& callee, std::size_t position) {
  if (position < callee.meta_arguments.size())
    return callee.meta_arguments[position] == Cell::small(0);
  const Atom name = callee.functor.name();
  if (callee.builtin == nullptr || name == atom::findall)
    return callee.builtin != nullptr && position == 1;
  return name == atom::not_provable || name == atom::forall || name == atom::once ||
         name == atom::ignore;
}

}  // namespace

void compile_lambdas(Machine& m, Module& module, std::span<const Cell> parts, Origin origin,
                     std::vector<Functor>& unknown) {
  std::vector<Cell> pending{parts.back()};
  for (std::size_t seen = 0; !pending.empty() && seen < max_goals; ++seen) {
    const Cell goal = deref(pending.back());
    pending.pop_back();
    if (is_control(goal)) {
      pending.insert(pending.end(), goal.arguments().begin(), goal.arguments().end());
      continue;
    }
    if (!goal.is_structure()) continue;
    const Predicate* callee = m.database().visible(module, goal.functor());
    if (callee == nullptr && std::ranges::any_of(goal.arguments(), is_lambda))
      unknown.push_back(goal.functor());
    for (std::size_t position = 0; callee != nullptr && position < goal.arguments().size();
         ++position) {
      Cell& argument = goal.arguments()[position];
      if (takes_goal(*callee, position)) pending.push_back(argument);
      if (!is_lambda(argument) || position >= callee->meta_arguments.size()) continue;
      const Cell count = callee->meta_arguments[position];
      const Predicate* meaning = m.database().visible(
          module, {atom::shift_right, 2 + static_cast<std::size_t>(count.small_value() & 15)});
      if (!count.is_small() || meaning == nullptr || meaning->builtin == nullptr) continue;
      const Cell lambda = deref(std::exchange(argument, atom::nil));
      const std::vector<Cell> elsewhere = variables_of(m.make_list(parts));
      argument = define_lambda(m, module, lambda, static_cast<std::size_t>(count.small_value()),
                               elsewhere, origin)
                     .value_or(lambda);
    }
  }
}

}  // namespace entail::compiler
