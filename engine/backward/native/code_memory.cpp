#include "engine/backward/native/code_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "engine/term/region.hpp"

namespace entail {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t most_bytes = 256uz << 20;

}  // namespace

NativeCode::~NativeCode() { memory.free_.give(bytes); }

CodeMemory::~CodeMemory() {
  if (!reservation_.empty()) munmap(reservation_.data(), reservation_.size());
}

std::unique_ptr<NativeCode> CodeMemory::allocate(std::size_t size) {
  if (reservation_.empty()) {
    const std::size_t bytes = std::min(most_bytes, Region::address_space_limit() / 32);
    void* start =
        mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return nullptr;
    reservation_ = {static_cast<std::byte*>(start), bytes};
    free_.give(reservation_);
  }
  size = (size + cache_line - 1) / cache_line * cache_line;
  std::byte* start = free_.take(size);
  return start ? std::make_unique<NativeCode>(*this, std::span(start, size)) : nullptr;
}

bool CodeMemory::fill(NativeCode& block, std::span<const std::byte> contents) {
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  const std::size_t lead = reinterpret_cast<std::uintptr_t>(block.bytes.data()) % page;
  std::byte* const first_page = block.bytes.data() - lead;
  if (mprotect(first_page, lead + block.bytes.size(), PROT_READ | PROT_WRITE) != 0) return false;
  std::ranges::copy(contents, block.bytes.begin());
  return mprotect(first_page, lead + block.bytes.size(), PROT_READ | PROT_EXEC) == 0;
}

}  // namespace entail
