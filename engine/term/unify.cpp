#include <algorithm>

#include "engine/term/heap.hpp"
#include "engine/term/inspect.hpp"
#include "engine/term/visit_guard.hpp"

namespace entail {
namespace {

// Binding the younger variable saves trail entries; binding the plain one saves a wake-up.
bool binds_first(Cell variable, Cell other) {
  if (!other.is_variable()) return true;
  if (variable.is_attributed() != other.is_attributed()) return other.is_attributed();
  return variable.address() > other.address();
}

}  // namespace

// Runs left to right, and keeps nothing on the stack for a last argument.
template <bool CheckOccurs>
bool Heap::unify_terms(Cell left, Cell right) {
  VisitGuard guard;
  std::size_t depth = 0;
  const Cell* next_left = nullptr;
  const Cell* next_right = nullptr;
  std::size_t count = 0;
  for (;;) {
    if (left.is_variable() || right.is_variable()) {
      if (!left.is_variable() || !binds_first(left, right)) std::swap(left, right);
      if (CheckOccurs && right.is_compound() && occurs_in(left, right)) return false;
      if (left != right) bind(left, right);
    } else if (left == right) {
    } else if (!left.is_pointer() || left.tag() != right.tag()) {
      return false;
    } else if (left.is_box()) {
      if (!std::ranges::equal(left.box_cells(), right.box_cells())) return false;
    } else if (left.is_structure() && *left.address() != *right.address()) {
      return false;
    } else if (!guard.repeats(left, right)) {
      if (count != 0) {
        if (depth == pending_.size()) pending_.resize(2 * depth + 16);
        pending_[depth++] = {next_left, next_right, count};
      }
      next_left = left.arguments().data();
      next_right = right.address() + left.is_structure();
      count = left.arguments().size();
    }
    if (count == 0) {
      if (depth == 0) return true;
      const PendingArguments& rest = pending_[--depth];
      next_left = rest.left;
      next_right = rest.right;
      count = rest.count;
    }
    left = deref(*next_left++);
    right = deref(*next_right++);
    --count;
  }
}

// Most compound terms that meet have only variables and constants to compare, which needs neither
// a stack nor a guard.
bool Heap::unify_general(Cell left, Cell right) {
  if (occurs_check) return unify_terms<true>(left, right);
  if (!left.is_structure() || !right.is_structure()) return unify_terms<false>(left, right);
  if (*left.address() != *right.address()) return false;
  const Cell* other = right.address();
  for (const Cell argument : left.arguments()) {
    const Cell a = deref(argument);
    const Cell b = deref(*++other);
    if (a == b) continue;
    if (a.tag() == Tag::reference) {
      const bool older = b.tag() == Tag::reference && a.bits() < b.bits();
      bind(older ? b : a, older ? a : b);
    } else if (b.tag() == Tag::reference) {
      bind(b, a);
    } else if ((!a.is_pointer() && !b.is_pointer()) || !unify_terms<false>(a, b)) {
      return false;
    }
  }
  return true;
}

bool Heap::unify_with_occurs_check(Cell left, Cell right) {
  return unify_terms<true>(deref(left), deref(right));
}

bool Heap::try_unify(Cell left, Cell right) {
  Trial trial(*this);
  if (unify(left, right)) return true;
  trial.undo();
  return false;
}

bool Heap::can_unify(Cell left, Cell right) {
  Trial trial(*this);
  const bool unified = unify(left, right);
  trial.undo();
  return unified;
}

}  // namespace entail
