// Saturation recurses over terms, as deep as max_atom_size. The stack of the calling thread may be
// far too small for that, so the prover brings its own.
#pragma once

#include <functional>

namespace entail::prover {

// Runs `work` in this thread, on a fresh stack. Passes on what it throws; throws std::bad_alloc if
// there is no address space for the stack.
void on_deep_stack(const std::function<void()>& work);

}  // namespace entail::prover
