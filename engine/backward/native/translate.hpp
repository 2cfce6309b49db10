// The part of the native tier that needs asmjit. In a build without it, both functions refuse.
#pragma once

#include "engine/backward/native/native.hpp"

namespace entail::native {

// Fills in `stubs`, unless it returns null. `next` is Runtime::next.
std::unique_ptr<NativeCode> make_stubs(Machine& m, CodeMemory& memory,
                                       const Instruction* const& next, Stubs& stubs);

// Replaces the unit's native code with a translation of the instructions that have been visited.
bool translate(Machine& m, CodeMemory& memory, const Stubs& stubs, Code& code, Code** missed);

}  // namespace entail::native
