#pragma once

#include "entail/term.hpp"

namespace entail {

// Throws Error if the text of `term` would be longer than max_written_size.
void require_writable(const Term& term);

}  // namespace entail
