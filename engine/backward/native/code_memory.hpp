// Executable memory. Its pages are never writable and executable at once, and all of it lies in
// one reservation so that any jump within it is short.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "engine/term/gaps.hpp"

namespace entail {

class CodeMemory;

// A block of it, given back on destruction.
struct NativeCode {
  NativeCode(CodeMemory& memory, std::span<std::byte> bytes) : memory(memory), bytes(bytes) {}
  NativeCode(const NativeCode&) = delete;
  NativeCode& operator=(const NativeCode&) = delete;
  ~NativeCode();

  CodeMemory& memory;
  std::span<std::byte> bytes;
};

class CodeMemory {
 public:
  CodeMemory() = default;
  CodeMemory(const CodeMemory&) = delete;
  CodeMemory& operator=(const CodeMemory&) = delete;
  ~CodeMemory();

  // Null if there is no room.
  std::unique_ptr<NativeCode> allocate(std::size_t size);
  // False if the host refuses to make the block executable.
  static bool fill(NativeCode& block, std::span<const std::byte> contents);
  [[nodiscard]] std::size_t used() const { return reservation_.size() - free_.total(); }

 private:
  friend struct NativeCode;

  std::span<std::byte> reservation_;
  Gaps free_;
};

}  // namespace entail
