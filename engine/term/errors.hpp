// Prolog errors as values, and the argument checks that raise them.
//
// Each function here leaves error(Formal, _) in heap.ball and returns Raised, which converts to a
// built-in's Outcome and to an empty optional. The machine fills in the context:
//
//   const auto count = need_count(m, args[0]);
//   if (!count) return raised;
//   if (*count > 9) return domain_error(m, "digit", args[0]);
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/term/heap.hpp"

namespace entail {

struct Raised {
  template <typename T>
  constexpr operator std::optional<T>() const {
    return std::nullopt;
  }
};
inline constexpr Raised raised;

Raised throw_ball(Heap& heap, Cell ball);
// A message, if there is one, goes into context(_, Message).
Raised throw_error(Heap& heap, Cell formal, std::string_view message = {});

Raised instantiation_error(Heap& heap);
Raised uninstantiation_error(Heap& heap, Cell culprit);
Raised type_error(Heap& heap, std::string_view type, Cell culprit);
Raised domain_error(Heap& heap, std::string_view domain, Cell culprit);
Raised existence_error(Heap& heap, std::string_view kind, Cell culprit,
                       std::string_view message = {});
Raised permission_error(Heap& heap, std::string_view action, std::string_view kind, Cell culprit,
                        std::string_view message = {});
Raised representation_error(Heap& heap, std::string_view limit);
Raised evaluation_error(Heap& heap, std::string_view what);
Raised resource_error(Heap& heap, std::string_view resource, std::string_view message = {});

// An instantiation error if `culprit` is unbound, otherwise a type error.
Raised expected(Heap& heap, std::string_view type, Cell culprit);

std::optional<Atom> need_atom(Heap& heap, Cell term);
// An integer beyond 64 bits saturates.
std::optional<std::int64_t> need_integer(Heap& heap, Cell term);
// An integer that is not negative.
std::optional<std::size_t> need_count(Heap& heap, Cell term);
// Any number, as a double.
std::optional<double> need_number(Heap& heap, Cell term);
// A proper list; gives its length.
std::optional<std::size_t> need_list(Heap& heap, Cell term);
// A list or a partial list, as an output argument must be; gives its length so far.
std::optional<std::size_t> need_list_or_partial(Heap& heap, Cell term);

}  // namespace entail
