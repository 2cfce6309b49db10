#include "engine/prover/core/huge_pages.hpp"

#include <sys/mman.h>

#include <new>

namespace entail::prover {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

// Clearing one huge page takes as long as the faults of about this much ordinary memory.
constexpr std::size_t smallest_huge_block = huge_page / 4;

}  // namespace

void* allocate_huge(std::size_t bytes) {
  if (bytes < smallest_huge_block) return ::operator new(bytes);
  bytes = (bytes + huge_page - 1) / huge_page * huge_page;
  void* block = ::operator new(bytes, std::align_val_t{huge_page});
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

void free_huge(void* block, std::size_t bytes) {
  if (bytes < smallest_huge_block) {
    ::operator delete(block);
  } else {
    ::operator delete(block, std::align_val_t{huge_page});
  }
}

}  // namespace entail::prover
