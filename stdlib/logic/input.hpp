// Reads a first-order problem in whichever notation it is written.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/prover/formula/theory.hpp"
#include "parser/source/source.hpp"

namespace entail::logic {

enum class Syntax : std::uint8_t { tptp, textbook };

// By the ending of the name or, if that is unknown, by how the text begins.
Syntax syntax_of(const Source& source);

// Throws Error and OutOfBudget.
void read_problem(const Source& source, prover::Theory& theory, prover::Meter& meter);

// Half of what the machine has, or of what the process may use.
std::size_t default_memory_limit();

}  // namespace entail::logic
