#include "engine/backward/native/native.hpp"
namespace entail {
NativeTier::NativeTier(Machine& machine, NativeMode mode) : machine_(machine), mode_(mode) {}
std::int32_t NativeTier::patience() const { return 0; }
const Instruction* NativeTier::run(const Instruction& entry) { return &entry + 1; }
}  // namespace entail
