#include "engine/backward/native/native.hpp"

#include <limits>
#include <utility>

#include "engine/backward/native/translate.hpp"

namespace entail {
namespace {

// Translating a unit takes about as long as interpreting it this many times.
constexpr std::int32_t entries_until_hot = 150;

}  // namespace

NativeTier::NativeTier(Machine& machine, NativeMode mode, const Instruction* const& next)
    : machine_(machine), mode_(mode) {
  if (mode != NativeMode::never) stub_code_ = native::make_stubs(machine, memory_, next, stubs_);
}

std::int32_t NativeTier::patience() const {
  return mode_ == NativeMode::always ? 0 : entries_until_hot;
}

void NativeTier::translate(Code& code) {
  code.patience = std::numeric_limits<std::int32_t>::max();
  try {
    if (mode_ == NativeMode::always) {
      for (Instruction& instruction : code.instructions) instruction.visits |= 1;
    }
    if (!native::translate(machine_, memory_, stubs_, code, &missed_)) return;
    // Translating again takes longer, the more there is of it.
    code.patience = entries_until_hot + static_cast<std::int32_t>(code.native->bytes.size() / 16);
  } catch (const std::bad_alloc&) {
    // The interpreter goes on running it.
  }
}

const Instruction* NativeTier::run(const Instruction& entry) {
  if (!covers(entry)) translate(*site_of(&entry).code);
  if (!covers(entry)) return &entry + 1;
  const Instruction* next = stubs_.enter(&machine_, &entry);
  if (Code* code = std::exchange(missed_, nullptr); code != nullptr && --code->patience < 0)
    translate(*code);
  return next;
}

}  // namespace entail
