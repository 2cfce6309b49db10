// What the writers of models share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/prover/formula/notation.hpp"
#include "engine/prover/model/model.hpp"

namespace entail::prover {

// An element that a distinct constant denotes is called by it. The others are e1, e2 and so on
// between `quotes`, with another letter if the theory has such names.
std::vector<std::string> element_names(const Theory& theory, const Model& model,
                                       const Notation& notation, std::string_view quotes);

// The symbols of the statements, apart from equality and the distinct constants.
std::vector<SymbolId> symbols_to_show(const Theory& theory);

}  // namespace entail::prover
