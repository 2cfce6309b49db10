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
  pending_.clear();
  PendingArguments rest{nullptr, nullptr, 0};
  for (;;) {
    if (left == right) {
    } else if (left.is_variable() || right.is_variable()) {
      if (!left.is_variable() || !binds_first(left, right)) std::swap(left, right);
      if (CheckOccurs && right.is_compound() && occurs_in(left, right)) return false;
      bind(left, right);
    } else if (left.tag() != right.tag() || !left.is_pointer()) {
      return false;
    } else if (left.is_box()) {
      if (!std::ranges::equal(left.box_cells(), right.box_cells())) return false;
    } else if (left.is_structure() && *left.address() != *right.address()) {
      return false;
    } else if (!guard.repeats(left, right)) {
      if (rest.count != 0) pending_.push_back(rest);
      const std::span<const Cell> arguments = left.arguments();
      rest = {arguments.data(), right.address() + left.is_structure(), arguments.size()};
    }
    if (rest.count == 0) {
      if (pending_.empty()) return true;
      rest = pending_.back();
      pending_.pop_back();
    }
    left = deref(*rest.left++);
    right = deref(*rest.right++);
    --rest.count;
  }
}

bool Heap::unify_general(Cell left, Cell right) {
  return occurs_check ? unify_terms<true>(left, right) : unify_terms<false>(left, right);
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
