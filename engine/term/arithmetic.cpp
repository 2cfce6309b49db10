#include "engine/term/arithmetic.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "engine/term/arithmetic_workspace.hpp"
#include "engine/term/errors.hpp"
#include "engine/term/number.hpp"

namespace entail {
namespace {

// Evaluation cannot be interrupted, and sharing can hide an exponentially large expression.
constexpr std::size_t max_shared_steps = 1uz << 26;

constexpr std::int64_t max_code = 0x10FFFF;

Cell first_code(std::string_view text) {
  utf8proc_int32_t code = 0;
  utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  return Cell::small(code);
}

}  // namespace

bool numbers_are(Orderings orderings, Cell left, Cell right) {
  if (is_nan(left) || is_nan(right)) return orderings == Orderings::different;
  return accepts(orderings, compare_numbers(left, right));
}

Arithmetic::Arithmetic(Heap& heap) : heap(heap), workspace_(std::make_unique<Workspace>()) {
  for (const Evaluable& function : evaluables()) {
    const Atom name = heap.atoms().keep(function.name);
    if (name.index >= by_name_.size()) by_name_.resize(name.index + 1);
    by_name_[name.index][function.arity] = &function;
  }
}

Arithmetic::~Arithmetic() = default;

const Evaluable* Arithmetic::find(Functor functor) {
  if (functor.name().index >= by_name_.size() || functor.arity() >= by_name_[0].size()) {
    return nullptr;
  }
  return by_name_[functor.name().index][functor.arity()];
}

void Arithmetic::seed_random(std::optional<std::uint64_t> seed) {
  workspace_->random.reset();
  if (seed) workspace_->random.emplace(*seed);
}

void Arithmetic::blame(const Evaluable& function) {
  const Cell indicator = heap.make_indicator({heap.intern(function.name), function.arity});
  heap.unify(heap.ball.argument(1).argument(0),
             heap.make_compound(atom::colon, {atom::system, indicator}));
}

Cell Arithmetic::keep_only(Cell result, Cell* start) {
  if (!result.is_box() || result.address() < start) {
    heap.regs.top = start;
    return result;
  }
  if (result.address() == start) return result;
  heap.regs.top = std::ranges::copy(result.box_cells(), start).out;
  return Cell::pointer(Tag::box, start);
}

// "a", [0'a] and [a] all stand for the character's code.
Cell Arithmetic::character_value(Cell term) {
  if (term.is_string()) {
    if (term.string_length() == 1) return first_code(term.string_text());
    type_error(heap, "character", term);
  } else if (term.head().is_variable() || term.tail().is_variable()) {
    instantiation_error(heap);
  } else if (term.tail() != atom::nil) {
    type_error(heap, "[]", term);
  } else if (term.head().is_small() && term.head().small_value() >= 0 &&
             term.head().small_value() <= max_code) {
    return term.head();
  } else if (term.head().is_atom() && heap.atoms().length(term.head().atom()) == 1) {
    return first_code(heap.text(term.head().atom()));
  } else {
    type_error(heap, "character", term.head());
  }
  return Cell::none();
}

Cell Arithmetic::evaluate_compound(Cell expression) {
  Cell* const start = heap.regs.top;
  pending_.clear();
  values_.clear();
  Pending rest{nullptr, &expression, &expression + 1};
  const auto heap_cells = static_cast<std::size_t>(start - heap.base());
  for (std::size_t steps = 0;; ++steps) {
    Cell value;
    if (rest.next == rest.end) {
      if (rest.function == nullptr) return keep_only(values_.back(), start);
      const std::size_t first = values_.size() - rest.function->arity;
      value = apply(*rest.function, values_.data() + first);
      values_.resize(first);
      rest = pending_.back();
      pending_.pop_back();
    } else if (const Cell term = deref(*rest.next++); term.is_number()) {
      value = term;
    } else if (term.is_variable()) {
      instantiation_error(heap);
      return Cell::none();
    } else if (term.is_string() || (term.is_cons() && !heap.iso)) {
      value = character_value(term);
    } else {
      const Evaluable* function = find(term.functor());
      if (function == nullptr) {
        type_error(heap, "evaluable",
                   heap.make_indicator({heap.name_of(term), term.functor().arity()}));
        return Cell::none();
      }
      // Only a cyclic expression can be nested deeper than the heap is long.
      if (pending_.size() > heap_cells) {
        type_error(heap, "acyclic_term", expression);
        return Cell::none();
      }
      if (steps > 2 * heap_cells + max_shared_steps) {
        resource_error(heap, "expression_size", "the expression shares its parts too heavily");
        return Cell::none();
      }
      pending_.push_back(rest);
      const std::span<const Cell> arguments = term.arguments();
      rest = {function, arguments.data(), arguments.data() + arguments.size()};
      continue;
    }
    if (value.is_none()) return value;
    values_.push_back(value);
  }
}

}  // namespace entail
