#include "engine/term/huge_pages.hpp"

#include <sys/mman.h>

#include <cstdint>

namespace entail {

// One page more is mapped, and trimmed, because only aligned addresses get huge pages.
std::byte* map_huge_pages(std::size_t bytes) {
  bytes = round_up_to_huge_pages(bytes);
  void* mapped =
      mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page;
  std::byte* start = static_cast<std::byte*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(start + bytes, huge_page - lead);
  prefer_huge_pages({start, bytes});
  return start;
}

void unmap_huge_pages(std::byte* start, std::size_t bytes) {
  munmap(start, round_up_to_huge_pages(bytes));
}

void prefer_huge_pages(std::span<std::byte> memory) {
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(memory.data()) % huge_page;
  if (memory.size() < skipped + huge_page) return;
  madvise(&memory[skipped], (memory.size() - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace entail
