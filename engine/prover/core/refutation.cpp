#include "engine/prover/core/refutation.hpp"

namespace entail::prover {

std::string_view rule_name(Rule rule) {
  switch (rule) {
    case Rule::input: return "input";
    case Rule::resolution: return "resolution";
    case Rule::factoring: return "factoring";
    case Rule::superposition: return "superposition";
    case Rule::equality_resolution: return "equality_resolution";
    case Rule::equality_factoring: return "equality_factoring";
    case Rule::rewriting: return "rewriting";
    case Rule::subsumption_resolution: return "subsumption_resolution";
    case Rule::simplification: return "simplification";
    case Rule::distinct_objects: return "distinct_objects";
    case Rule::term_definition: return "term_definition";
    case Rule::split_definition: return "split_definition";
    case Rule::split_component: return "split_component";
    case Rule::split_clause: return "split_clause";
    case Rule::sat_refutation: return "sat_refutation";
  }
  return {};
}

}  // namespace entail::prover
