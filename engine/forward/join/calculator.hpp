// Evaluates expressions, a batch at a time. Intermediate numbers are never interned.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/forward/join/float_sum.hpp"
#include "engine/forward/join/patterns.hpp"
#include "engine/forward/join/scratch.hpp"
#include "engine/forward/rules/program.hpp"
#include "engine/forward/store/constants.hpp"

namespace entail::forward {

// An expression has no value: overflow, division by zero, an operand of the wrong kind.
struct Fault {
  std::string message;
};

struct Datum {
  Kind kind;
  union {
    std::int64_t integer;  // or the bits of a natural
    double real;
    Value value;  // for the kinds that are not numbers
  };
};

inline bool is_small_integer(Datum datum) {
  return datum.kind == Kind::integer && fits_small(datum.integer);
}

// What an aggregate has seen. The result does not depend on the order of its solutions.
struct Total {
  std::uint64_t count = 0;
  __int128_t sum = 0;
  FloatSum reals;
  Datum best{};
};

// Belongs to one thread. Members throw Fault.
class Calculator {
 public:
  Calculator(Constants& constants, Scratch& scratch) : constants_(constants), scratch_(scratch) {}

  // `columns` holds a batch for each variable.
  void evaluate(const Expression& expression, const Value* const* columns, std::size_t count,
                Datum* results);

  [[nodiscard]] Datum decode(Value value) const {
    if (is_small(value)) [[likely]] {
      return {.kind = Kind::integer, .integer = small_integer(value)};
    }
    return decode_interned(value);
  }
  Value encode(Datum datum) {
    if (is_small_integer(datum)) [[likely]] {
      return small_value(datum.integer);
    }
    return intern(datum);
  }

  void encode(const Datum* data, std::size_t count, Value* values);

  void accumulate(Aggregate function, Datum datum, Total& total) const;

  // Value::none if there is no result, as for the least of nothing.
  Value conclude(Aggregate function, Total& total, Value empty_sum, bool is_unsigned);

  // `limits` are the start, the end and perhaps the step.
  void for_each_in_range(Row limits, const std::function<void(Value)>& visit);

 private:
  [[nodiscard]] Datum decode_interned(Value value) const;
  Value intern(Datum datum);
  Datum apply(const Expression& expression, Datum left, Datum right, Datum third = {});
  Datum apply_to_text(const Expression& expression, Datum left, Datum right, Datum third);
  Datum convert(Op op, Datum datum);
  [[nodiscard]] std::string_view text(Datum datum) const;
  [[nodiscard]] int compare(Datum left, Datum right) const;
  [[nodiscard]] bool precedes(Datum left, Datum right) const;
  void require_number(Datum datum) const;

  Constants& constants_;
  Scratch& scratch_;
  Patterns patterns_;
};

}  // namespace entail::forward
