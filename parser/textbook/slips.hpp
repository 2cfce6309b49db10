// Names that the notation allows, but that were probably meant otherwise.
#pragma once

#include <optional>
#include <string>

#include "engine/prover/formula/theory.hpp"

namespace entail::textbook {

// Words for one such name. It may be the reason why a goal does not follow.
std::optional<std::string> likely_slip(const prover::Theory& theory);

}  // namespace entail::textbook
