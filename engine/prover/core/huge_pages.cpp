#include "engine/prover/core/huge_pages.hpp"

#include <sys/mman.h>

#include <new>

namespace entail::prover {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

// Clearing one huge page takes as long as the faults of about this much ordinary memory.
constexpr std::size_t smallest_huge_block = huge_page / 4;

std::size_t whole_pages(std::size_t bytes) {
  return (bytes + huge_page - 1) / huge_page * huge_page;
}

}  // namespace

void* allocate_huge(std::size_t bytes) {
  if (bytes < smallest_huge_block) return ::operator new(bytes);
  // Mapped directly, because the C heap would keep the memory of one slice through the next.
  bytes = whole_pages(bytes);
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

void free_huge(void* block, std::size_t bytes) {
  if (bytes < smallest_huge_block) {
    ::operator delete(block);
  } else {
    munmap(block, whole_pages(bytes));
  }
}

}  // namespace entail::prover
