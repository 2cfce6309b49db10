// The prover's entry point: decides a clause set with a portfolio of saturation strategies and the
// finite model finder.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/prover/core/problem.hpp"
#include "engine/prover/core/refutation.hpp"
#include "engine/prover/model/model.hpp"
#include "engine/term/budget.hpp"

namespace entail::prover {

enum class Verdict : std::uint8_t { unsatisfiable, satisfiable, unknown };

struct Progress {
  std::uint32_t slices = 0;     // begun so far
  std::uint64_t generated = 0;  // clauses, over all slices
  std::uint64_t ticks = 0;
};

struct SolveOptions {
  // The limits are for the whole run: jobs share the memory and the ticks.
  Limits limits;
  // With one job, a run that ends before its deadline repeats exactly.
  unsigned jobs = 1;
  // Clauses of only answer literals to look for. None of those found subsumes a later one.
  std::size_t max_answers = 1;
  // Later answers come without their derivation, as one step. Together the proofs of many answers
  // can be far larger than the search that found them.
  std::size_t max_proofs = 20;
  // Tries longer for a proof without invented symbols, which people find easier to read.
  bool readable = false;
  // Called a few times a second, by one thread at a time.
  std::function<void(const Progress&)> on_progress;
};

struct Solution {
  Verdict verdict = Verdict::unknown;
  // One refutation, or one for each answer.
  std::vector<Refutation> refutations;
  // True if a complete saturation showed that every answer follows from those found.
  bool all_answers = false;
  // Of a satisfiable problem, if the finder has one.
  std::optional<Model> model;
  // The limit that ended the run, if one did. Ticks, if the search for further answers gave up.
  std::optional<Exhaustion> exhaustion;
  // True if saturation left out a clause for having an atom of over 16,384 symbols.
  bool has_oversized_atom = false;
  Progress effort;
};

// Adds the terms and the new symbols of the refutations to `problem`.
Solution solve(Problem& problem, const SolveOptions& options);

}  // namespace entail::prover
