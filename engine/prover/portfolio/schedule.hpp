// Which strategies are run, in what order and for how long.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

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
  std::uint64_t kiloticks;
  std::string_view strategy;
};

// In place of a strategy: a turn for the finite model finder, which goes on where it stopped.
inline constexpr std::string_view model_finder_slice = "models";

// Complete and fair. It ends every schedule.
inline constexpr std::string_view complete_strategy =
    "resolve_variables=off simplifiers=units screen=all";

// They take turns to find the further answers of a question. Reasoning forward ends on recursion
// over finite data, such as a graph; the others end on recursion over terms, such as lists.
inline constexpr std::string_view answer_strategies[] = {
    complete_strategy,
    "resolve_variables=off simplifiers=units screen=all select=positive prefer=specific",
    "resolve_variables=off simplifiers=units screen=all select=maximal",
};

std::span<const Slice> tuned_slices(ProblemClass problem_class);

// One round. Its first slice invents no symbols, and is longer if the proof should be `readable`.
std::vector<Slice> make_schedule(const Problem& problem, std::size_t statement_count,
                                 bool readable);

}  // namespace entail::prover
