// From clauses as written to the evaluator's rules and facts.
#pragma once

#include "parser/datalog/declarations.hpp"

namespace entail::datalog {

// Adds a fact, or a rule for each alternative of the body.
void lower(const Scoped<ClauseSyntax>& clause, const Declarations& declarations, Program& program,
           forward::Constants& constants);

}  // namespace entail::datalog
