#include "engine/prover/core/huge_pages.hpp"

#include <new>

#include "engine/term/huge_pages.hpp"

namespace entail::prover {
namespace {

// Clearing one huge page takes as long as the faults of about this much ordinary memory.
constexpr std::size_t smallest_huge_block = huge_page / 4;

}  // namespace

void* allocate_huge(std::size_t bytes) {
  if (bytes < smallest_huge_block) return ::operator new(bytes);
  // Mapped directly, because the C heap would keep the memory of one slice through the next.
  std::byte* block = map_huge_pages(bytes);
  if (!block) throw std::bad_alloc();
  return block;
}

void free_huge(void* block, std::size_t bytes) {
  if (bytes < smallest_huge_block) {
    ::operator delete(block);
  } else {
    unmap_huge_pages(static_cast<std::byte*>(block), bytes);
  }
}

}  // namespace entail::prover
