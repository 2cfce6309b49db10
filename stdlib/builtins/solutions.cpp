// Finding all solutions.

#include "engine/backward/runtime.hpp"
#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/sorting.hpp"

namespace entail {
namespace {

bool check_result(Machine& m, Cell list) {
  return !m.iso || need_list_or_partial(m, list).has_value();
}

bool check_goal(Machine& m, Cell goal) {
  if (m.strip_module(goal) == nullptr) return false;
  if (!goal.is_callable()) expected(m, "callable", goal);
  return goal.is_callable();
}

//! findall(?Template, :Goal, -List) is det.
//! findall(?Template, :Goal, -List, ?Tail) is det.
// List holds a copy of Template for each solution of Goal, followed by Tail.
Outcome findall(Machine& m, Args args) {
  if (!check_goal(m, args[1]) || (args.size() == 3 && !check_result(m, args[2]))) return raised;
  return find_all(m, args[0], args[1], args[2], args.size() == 4 ? args[3] : atom::nil);
}

// The compiler turns findall/3 into these three.
Outcome findall_start(Machine& m, Args args) {
  if (!check_result(m, args[0])) return raised;
  open_bag(m);
  return true;
}

Outcome findall_add(Machine& m, Args args) {
  if (m.runtime().open_bags != 0) add_to_bag(m, args[0]);
  return true;
}

Outcome findall_finish(Machine& m, Args args) {
  return m.runtime().open_bags != 0 && m.unify(args[0], close_bag(m, atom::nil));
}

// The states below can reach a program inside a continuation, so their shape is checked.
template <Duplicates Policy>
Outcome deliver(Machine& m, Cell items, Cell result) {
  if (Policy == Duplicates::keep) return m.unify(result, items);
  if (!need_list(m, items)) return raised;
  std::vector<Keyed> entries;
  for (const Cell item : ListItems(items)) entries.push_back({item, item});
  sort_by_key(m, entries, Direction::ascending, Duplicates::remove);
  return m.unify(result, list_of_items(m, entries));
}

// The state is the solutions and the result.
template <Duplicates Policy>
Outcome deliver_only_group(Machine& m, Args state) {
  if (!state[0].is_cons()) return false;
  return deliver<Policy>(m, state[0], state[1]);
}

// The state is a list of Witness-Items, the free variables and the result.
template <Duplicates Policy>
Outcome deliver_groups(Machine& m, Args state) {
  if (!state[0].is_cons()) return false;
  if (state[0].tail().is_cons())
    m.retry_with(deliver_groups<Policy>, {state[0].tail(), state[1], state[2]});
  const Cell group = state[0].head();
  if (!group.is(atom::minus, 2) || !m.unify(state[1], group.argument(0))) return false;
  return deliver<Policy>(m, group.argument(1), state[2]);
}

// Witnesses that are variants belong together, so all of them are given the same variables.
template <Duplicates Policy>
Outcome group_by_witness(Machine& m, Args state) {
  if (!need_list(m, state[0])) return raised;
  std::vector<Keyed> entries;
  std::vector<Cell> shared;
  for (const Cell pair : ListItems(state[0])) {
    if (!pair.is(atom::minus, 2)) return false;
    const std::vector<Cell> variables = variables_of(pair.argument(0));
    for (std::size_t i = 0; i < variables.size(); ++i) {
      if (i == shared.size()) shared.push_back(variables[i]);
      m.unify(variables[i], shared[i]);
    }
    entries.push_back({pair.argument(0), pair.argument(1)});
  }
  for (Keyed& entry : entries) entry.key = deref(entry.key);
  sort_by_key(m, entries, Direction::ascending, Duplicates::keep);
  ListBuilder groups(m);
  for (auto first = entries.begin(); first != entries.end();) {
    const auto last = std::find_if(
        first, entries.end(), [&](const Keyed& e) { return !identical(m, e.key, first->key); });
    groups.add(m.make_compound(atom::minus, {first->key, list_of_items(m, {first, last})}));
    first = last;
  }
  // Sharing variables may have woken goals, which must run before a choice point is made.
  m.then(deliver_groups<Policy>, {groups.finish(), state[1], state[2]});
  return true;
}

//! bagof(?Template, :Goal, -Bag) is nondet.
//! setof(?Template, :Goal, -Set) is nondet.
// Gives the solutions of Goal for each value of its free variables, and fails if there are none.
// Variable^Goal makes a variable not free. setof/3 sorts the solutions and removes duplicates.
template <Duplicates Policy>
Outcome bagof(Machine& m, Args args) {
  Cell goal = args[1];
  Cell bound = args[0];
  Module* module = m.strip_module(goal);
  while (module != nullptr && goal.is(atom::caret, 2)) {
    bound = m.make_cons(goal.argument(0), bound);
    goal = goal.argument(1);
    module = m.strip_module(goal, *module);
  }
  if (module == nullptr || !check_goal(m, goal) || !check_result(m, args[2])) return raised;
  const std::vector<Cell> variables = variables_of(m.make_cons(bound, goal));
  const std::span<const Cell> free = std::span(variables).subspan(variables_of(bound).size());

  const Cell solutions = m.new_variable();
  Cell pattern = args[0];
  if (free.empty()) {
    m.then(deliver_only_group<Policy>, {solutions, args[2]});
  } else {
    const Cell witness = free.size() == 1 ? free[0] : m.make_compound(atom::var, free);
    pattern = m.make_compound(atom::minus, {witness, pattern});
    m.then(group_by_witness<Policy>, {solutions, witness, args[2]});
  }
  return find_all(m, pattern, m.make_compound(atom::colon, {module->name, goal}), solutions,
                  atom::nil);
}

constexpr BuiltinRow rows[] = {
    {"findall", 3, findall, Trait::iso},
    {"findall", 4, findall},
    {"$findall_start", 1, findall_start, Trait::iso},
    {"$findall_add", 1, findall_add, Trait::iso},
    {"$findall_finish", 1, findall_finish, Trait::iso},
    {"bagof", 3, bagof<Duplicates::keep>, Trait::iso},
    {"setof", 3, bagof<Duplicates::remove>, Trait::iso},
};

}  // namespace

void install_solutions(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
