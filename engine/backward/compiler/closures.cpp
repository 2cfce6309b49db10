// Gives predicates of their own to the goals and closures that a clause passes on to be called,
// which would otherwise be interpreted as terms. For a lambda expression:
//
//     scale(K, Xs, Ys) :- maplist([X, Y]>>(Y is K * X), Xs, Ys).
//
//     scale(K, Xs, Ys) :- maplist('$closure'(K), Xs, Ys).
//     '$closure'(K0, A, B) :- ( atomic(K0) -> K = K0 ; copy_term_nat(K0, K) ), A = X, B = Y, Y is K
//     * X.
//
// The meaning stays that of >>/N, which copies the lambda before each call. The stored clause is
// not changed.

#include <algorithm>
#include <ranges>

#include "engine/backward/clause_search.hpp"
#include "engine/backward/compiler/clause.hpp"
#include "engine/backward/control.hpp"
#include "engine/backward/database.hpp"
#include "engine/term/formatted.hpp"
#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"

namespace entail::compiler {
namespace {

bool is_lambda(Cell term) { return deref(term).is(atom::shift_right, 2); }

bool contains(const std::vector<Cell>& variables, Cell variable) {
  return std::ranges::contains(variables, variable);
}

Cell conjunction(Heap& heap, std::span<const Cell> goals, Cell last) {
  for (const Cell goal : std::views::reverse(goals))
    last = heap.make_compound(atom::comma, {goal, last});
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

// The predicate is named after its text, so that compiling the clause again finds it. Returns the
// closure that calls it.
std::optional<Cell> define(Machine& m, Module& module, std::span<const Cell> closure,
                           std::span<const Cell> head, Cell body, Origin origin) {
  if (head.size() > max_compiled_arity || !is_plain_body(body)) return std::nullopt;
  const std::uint64_t hash = FlatBuffer().assign(m, m.make_list(head, body)).hash();
  const Atom name = m.intern(formatted("$closure_{:x}", hash));
  Predicate& predicate = m.database().predicate(module, {name, head.size()});
  predicate.library = true;
  const Cell term = make_head(m, predicate.functor, head);
  if (!predicate.defined && !m.database().add(predicate, term, body, origin)) return std::nullopt;
  return make_head(m, {name, closure.size()}, closure);
}

Cell free_part(Cell lambda) {
  return lambda.argument(0).is(atom::slash, 2) ? lambda.argument(0).argument(0) : atom::nil;
}

// The closure that replaces `lambda`, which is called with `count` arguments. `elsewhere` are the
// variables of the rest of the clause.
std::optional<Cell> define_lambda(Machine& m, Module& module, Cell lambda, std::size_t count,
                                  const std::vector<Cell>& elsewhere, Origin origin) {
  const bool has_free = lambda.argument(0).is(atom::slash, 2);
  const Cell free = free_part(lambda);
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
  closure.append_range(shared);

  std::vector<Cell> goals;
  while (head.size() < closure.size()) head.push_back(m.new_variable());
  if (!shared.empty())
    goals.push_back(copying_goal(m, std::span(head).last(shared.size()), shared, free));
  for (const Cell parameter : ListItems(parameters)) {
    head.push_back(shared.empty() ? parameter : m.new_variable());
    if (!shared.empty()) goals.push_back(m.make_compound(atom::equals, {head.back(), parameter}));
  }
  return define(m, module, closure, head, conjunction(m, goals, lambda.argument(1)), origin);
}

// A predicate that does nothing with a goal but call it. One that a program defines might look
// inside, as a meta-interpreter does.
struct GoalTaker {
  std::string_view name;
  std::uint32_t arity;
  std::size_t position;
  bool inlined = false;  // by lower(), so only what is inside the goal is of interest
};

constexpr GoalTaker goal_takers[] = {
    {"catch", 3, 0},     {"aggregate_all", 3, 1}, {"bagof", 3, 1},        {"setof", 3, 1},
    {"findall", 4, 1},   {"findall", 3, 1, true}, {"forall", 2, 0, true}, {"forall", 2, 1, true},
    {"\\+", 1, 0, true}, {"once", 1, 0, true},    {"ignore", 1, 0, true},
};

class ClosurePass {
 public:
  ClosurePass(Machine& machine, Module& module, std::vector<Functor>& unknown)
      : m(machine), module_(module), unknown_(unknown) {}

  void run(std::span<const Cell> parts, Origin origin) {
    pending_.push_back(parts.back());
    for (std::size_t seen = 0; !pending_.empty() && seen < max_goals; ++seen) {
      const Cell goal = deref(pending_.back());
      pending_.pop_back();
      if (is_control(goal)) {
        pending_.append_range(goal.arguments());
      } else if (goal.is_structure()) {
        look_at(goal);
      }
    }
    // A variable that occurs only in lambdas is never bound, since each call copies it.
    for (const Lambda& lambda : lambdas_) *lambda.place = free_part(lambda.term);
    const std::vector<Cell> elsewhere =
        lambdas_.empty() ? std::vector<Cell>() : variables_of(m.make_list(parts));
    for (const Lambda& lambda : lambdas_) {
      *lambda.place = define_lambda(m, module_, lambda.term, lambda.count, elsewhere, origin)
                          .value_or(lambda.term);
    }
    for (Cell* const place : std::views::reverse(goals_)) {
      const std::vector<Cell> variables = variables_of(*place);
      *place = define(m, module_, variables, variables, *place, origin).value_or(*place);
    }
  }

 private:
  struct Lambda {
    Cell* place;
    Cell term;
    std::size_t count;
  };

  void look_at(Cell goal) {
    const Predicate* callee = m.database().visible(module_, goal.functor());
    if (callee == nullptr && std::ranges::any_of(goal.arguments(), is_lambda))
      unknown_.push_back(goal.functor());
    for (const GoalTaker& taker : goal_takers) {
      if (goal.functor().arity() != taker.arity || m.text(goal.functor().name()) != taker.name)
        continue;
      if (callee == nullptr) unknown_.push_back(goal.functor());
      if (callee == nullptr || !callee->library) return;
      Cell* place = &goal.arguments()[taker.position];
      while (deref(*place).is(atom::caret, 2)) place = &deref(*place).arguments()[1];
      // A closure would hide a lambda's variables from bagof/3 and setof/3, for which they are
      // free.
      if (!taker.name.ends_with("of")) pending_.push_back(*place);
      if (!taker.inlined && is_control(deref(*place))) goals_.push_back(place);
    }
    for (std::size_t position = 0; callee != nullptr && position < callee->meta_arguments.size();
         ++position) {
      const Cell count = callee->meta_arguments[position];
      if (position >= goal.arguments().size() || !is_lambda(goal.argument(position)) ||
          !count.is_small())
        continue;
      const auto extra = static_cast<std::size_t>(count.small_value());
      const Predicate* meaning = extra < max_compiled_arity
                                     ? m.database().visible(module_, {atom::shift_right, 2 + extra})
                                     : nullptr;
      if (meaning != nullptr && meaning->builtin != nullptr)
        lambdas_.push_back({&goal.arguments()[position], goal.argument(position), extra});
    }
  }

  Machine& m;
  Module& module_;
  std::vector<Functor>& unknown_;
  std::vector<Cell> pending_;
  std::vector<Lambda> lambdas_;
  std::vector<Cell*> goals_;  // outer ones first
};

}  // namespace

void compile_closures(Machine& m, Module& module, std::span<const Cell> parts, Origin origin,
                      std::vector<Functor>& unknown) {
  ClosurePass(m, module, unknown).run(parts, origin);
}

}  // namespace entail::compiler
