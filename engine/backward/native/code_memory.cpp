#include "engine/backward/native/code_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "engine/term/region.hpp"

namespace entail {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t most_bytes = std::size_t{256} << 20;

}  // namespace

NativeCode::~NativeCode() {
  try {
    memory.release(bytes);
  } catch (const std::bad_alloc&) {
    // The block stays unused.
  }
}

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
    free_.emplace(reservation_.data(), bytes);
  }
  size = (size + cache_line - 1) / cache_line * cache_line;
  const auto gap = std::ranges::find_if(free_, [size](const auto& g) { return g.second >= size; });
  if (gap == free_.end()) return nullptr;
  const auto [start, room] = *gap;
  free_.erase(gap);
  if (room > size) free_.emplace(start + size, room - size);
  used_ += size;
  return std::make_unique<NativeCode>(*this, std::span(start, size));
}

bool CodeMemory::fill(NativeCode& block, std::span<const std::byte> contents) {
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  const std::size_t lead = reinterpret_cast<std::uintptr_t>(block.bytes.data()) % page;
  std::byte* const first_page = block.bytes.data() - lead;
  if (mprotect(first_page, lead + block.bytes.size(), PROT_READ | PROT_WRITE) != 0) return false;
  std::ranges::copy(contents, block.bytes.begin());
  return mprotect(first_page, lead + block.bytes.size(), PROT_READ | PROT_EXEC) == 0;
}

void CodeMemory::release(std::span<std::byte> block) {
  used_ -= block.size();
  auto gap = free_.emplace(block.data(), block.size()).first;
  const auto absorb_next = [this](auto left) {
    const auto right = std::next(left);
    if (right == free_.end() || left->first + left->second != right->first) return;
    left->second += right->second;
    free_.erase(right);
  };
  absorb_next(gap);
  if (gap != free_.begin()) absorb_next(std::prev(gap));
}

}  // namespace entail
