// What the user is told about an inquiry, in each of the formats.
#pragma once

#include <string>
#include <vector>

#include "engine/prover/clausify/nine_steps.hpp"
#include "engine/prover/formula/notation.hpp"
#include "engine/prover/inquiry/inquiry.hpp"
#include "entail/prove.hpp"
#include "stdlib/logic/input.hpp"

namespace entail::logic {

ProofStatus status_of(Exhaustion exhaustion);
ProofStatus status_of(const prover::Inquiry& inquiry);

// "ran out of time", to follow "The prover".
std::string_view cause_of(ProofStatus undecided);

// The whole report for a problem that could not even be read.
std::string bare_report(const std::string& name, ProofStatus status, ProofFormat format);

// Values are written in the notation of the problem, and proofs in that of `format`. The first
// answer and its proof are always written, and the others as far as `limits` allow.
ProveResult report(const std::string& name, prover::Theory& theory,
                   const prover::Clausifier& clausifier, const prover::Inquiry& inquiry,
                   Syntax syntax, ProofFormat format, const Limits& limits);

// The formula after each of the nine steps. False if the steps had to stop short.
bool write_steps(std::string& out, const prover::TextbookSteps& steps,
                 const prover::Notation& notation);

}  // namespace entail::logic
