// Predicates that the host has written in C++.
#pragma once

#include <string_view>
#include <variant>

#include "stdlib/facade/engine_core.hpp"

namespace entail {

using HostFunction = std::variant<HostPredicate, HostRelation>;

// Throws Error if the name is that of an ISO built-in, or of a predicate with clauses.
void define_host_predicate(EngineCore& core, std::string_view name, std::size_t arity,
                           HostFunction function);

}  // namespace entail
