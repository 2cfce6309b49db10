// Evaluation of arithmetic expressions, over unbounded integers and IEEE doubles.
// A result of Cell::none() means that an error was raised.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/term/heap.hpp"

namespace entail {

class Arithmetic;

struct Evaluable {
  std::string_view name;
  std::uint32_t arity;
  Cell (*apply)(Arithmetic&, const Cell* numbers);
};

// Every evaluable functor.
std::span<const Evaluable> evaluables();

// The orderings that a comparison accepts. NaN is `unordered` with everything.
enum class Orderings : std::uint8_t {
  less = 1,
  equal = 2,
  at_most = 3,
  greater = 4,
  different = 5,
  at_least = 6,
  any = 7,
};

constexpr bool accepts(Orderings orderings, int sign) {
  return (static_cast<int>(orderings) >> (1 + (sign > 0) - (sign < 0)) & 1) != 0;
}

// Compares two numbers by value. With a NaN, only `different` holds.
bool numbers_are(Orderings orderings, Cell left, Cell right);

class Arithmetic {
 public:
  explicit Arithmetic(Heap& heap);
  ~Arithmetic();

  Cell evaluate(Cell expression) {
    expression = deref(expression);
    return expression.is_number() ? expression : evaluate_compound(expression);
  }
  // Null if the functor is not evaluable.
  const Evaluable* find(Functor functor);
  // Applies it, and names it in the context of any error.
  Cell apply(const Evaluable& function, const Cell* numbers) {
    const Cell result = function.apply(*this, numbers);
    if (result.is_none()) [[unlikely]]
      blame(function);
    return result;
  }
  // Frees the intermediate results made since the heap's top was `start`.
  Cell keep_only(Cell result, Cell* start);

  // With no seed, the system provides one.
  void seed_random(std::optional<std::uint64_t> seed);

  struct Workspace;
  Heap& heap;
  Workspace& workspace() { return *workspace_; }

 private:
  Cell evaluate_compound(Cell expression);
  Cell character_value(Cell term);
  void blame(const Evaluable& function);

  // A function that waits for its arguments.
  struct Pending {
    const Evaluable* function;
    const Cell* next;
    const Cell* end;
  };

  std::vector<std::array<const Evaluable*, 4>> by_name_;  // by atom, then by arity
  std::vector<Pending> pending_;
  std::vector<Cell> values_;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace entail
