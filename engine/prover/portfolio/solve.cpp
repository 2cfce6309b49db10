#include "engine/prover/portfolio/solve.hpp"

namespace entail::prover {

Solution solve(Problem& /*problem*/, const SolveOptions& /*options*/) { return {}; }

}  // namespace entail::prover
