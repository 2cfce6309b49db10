// Which strategies are run, in what order and for how long.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/prover/core/problem.hpp"

namespace entail::prover {

// All that the choice of a schedule depends on.
enum class ProblemClass : std::uint8_t {
  unit_equality,  // every clause is one equation or disequation
  no_equality,
  equality,
  large,  // of so many statements that most are probably irrelevant
};

ProblemClass classify(const Problem& problem, std::size_t statement_count);

struct Slice {
  std::uint32_t kiloticks;
  std::string_view strategy;
};

// In place of a strategy: a turn for the finite model finder, which goes on where it stopped.
inline constexpr std::string_view model_finder_slice = "models";

// Begins every schedule. It invents no symbols, so an exercise gets a proof as in the textbook.
inline constexpr Slice opening_slice{150, "unfold=off screen=all"};

// Ends every schedule. It is complete and fair, and also finds the further answers of a question.
inline constexpr Slice closing_slice{20'000, "resolve_variables=off simplifiers=units screen=all"};

std::span<const Slice> schedule_for(ProblemClass problem_class);

}  // namespace entail::prover
