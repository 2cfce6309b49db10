// Looking things up in lists and trees.

#include <array>

#include "engine/term/inspect.hpp"
#include "stdlib/builtins/builtins.hpp"

namespace entail {
namespace {

// A test that settles most mismatches without unifying. Both are dereferenced.
bool surely_differ(Cell key, Cell item) {
  if (key.is_variable() || item.is_variable()) return false;
  if (key.tag() != item.tag()) return true;
  if (!key.is_pointer()) return key != item;
  if (!key.is_structure()) return false;
  if (key.functor() != item.functor()) return true;
  if (key.functor().arity() == 0) return false;
  const Cell left = key.argument(0);
  const Cell right = item.argument(0);
  return !left.is_pointer() && !right.is_pointer() && left != right;
}

//! memberchk(?Item, ?List) is semidet.
// Unifies Item with the first element of List that it matches.
Outcome memberchk(Machine& m, Args args) {
  const Cell key = args[0];
  const std::size_t waiting = m.wakeups.size();
  Cell list = args[1];
  // Prolog, which can be interrupted, takes over a list so long that it may be cyclic.
  for (std::size_t steps = 1uz << 24; list.is_cons(); list = list.tail()) {
    if (--steps == 0) return m.call(m.make_compound("$memberchk", {list, key}));
    const Cell item = list.head();
    if (item == key) return true;
    if (surely_differ(key, item)) continue;
    {
      Heap::Trial trial(m);
      const bool unified = m.unify(key, item);
      if (unified && m.wakeups.size() == waiting) return true;
      trial.undo();
      m.wakeups.resize(waiting);
      if (!unified) continue;
    }
    // A constraint may yet reject this element, which takes backtracking.
    return m.call(m.make_compound("$memberchk", {list, key}));
  }
  if (list.is_variable()) return m.unify(list, m.make_cons(key, m.new_variable()));
  return list == atom::nil ? Outcome(false) : type_error(m, "list", list);
}

//! get_assoc(+Key, +Assoc, -Value) is semidet.
// Key has this value in an association list of library(assoc).
Outcome get_assoc(Machine& m, Args args) {
  const Cell key = args[0];
  Cell tree = args[1];
  const auto is_node = [](Cell term) { return term.is_structure() && term.functor().arity() == 5; };
  // An AVL tree that fits in memory is shallower than this.
  for (int depth = 0; depth < 100 && is_node(tree); ++depth) {
    const Cell here = tree.argument(0);
    if (here == key) return m.unify(args[2], tree.argument(1));
    const int order = key.is_small() && here.is_small()
                          ? (key.small_value() < here.small_value() ? -1 : 1)
                          : compare_terms(m, key, here);
    if (order == 0) return m.unify(args[2], tree.argument(1));
    tree = tree.argument(order < 0 ? 3 : 4);
  }
  return tree.is_atom() && m.text(tree.atom()) == "t" ? Outcome(false) : expected(m, "assoc", tree);
}

constexpr auto rows = std::to_array<BuiltinRow>({
    {"memberchk", 2, memberchk},
    {"get_assoc", 3, get_assoc},
});

}  // namespace

void install_lookup(Machine& m) { m.database().define(rows); }

}  // namespace entail
