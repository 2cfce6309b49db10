// A clause set with the symbols and terms that it is written in.
#pragma once

#include <vector>

#include "engine/prover/core/literal.hpp"

namespace entail::prover {

struct Problem {
  Signature signature;
  TermStore terms;
  std::vector<InputClause> clauses;
};

}  // namespace entail::prover
