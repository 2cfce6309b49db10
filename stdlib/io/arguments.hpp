// Shapes of arguments and answers that many of the built-ins for text and streams share.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "engine/backward/machine.hpp"

namespace entail::io {

// The stream argument of a predicate that has a form without it: `args` has `full_arity` cells
// if the stream is given, and otherwise this gives Cell::none(), for the current stream.
inline Cell leading_stream(Args args, std::size_t full_arity) {
  return args.size() == full_arity ? args[0] : Cell::none();
}

enum class Verdict : std::uint8_t {
  accepted,
  unknown,  // an error in ISO mode, and otherwise ignored
  invalid,  // the value is wrong
  raised,
};

// Visits each Name(Value) of an option list. False means that an error was raised.
bool for_each_option(Heap& heap, Cell options, std::string_view domain,
                     const std::function<Verdict(std::string_view name, Cell value)>& visit);

// Sets `flag` from true or false.
Verdict read_flag(Cell value, bool& flag);

// The text of an atom; empty for any other term.
std::string_view atom_text(const Heap& heap, Cell term);

inline Cell make_count(std::size_t count) { return Cell::small(static_cast<std::int64_t>(count)); }
inline Cell make_boolean(bool value) { return value ? atom::true_ : atom::false_; }

}  // namespace entail::io
