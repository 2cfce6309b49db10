// An allocator for large arrays that are read at random. On ordinary pages, page faults and address
// translation are most of their cost.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace entail::prover {

void* allocate_huge(std::size_t bytes);
void free_huge(void* block, std::size_t bytes);

template <class T>
struct HugePageAllocator {
  using value_type = T;

  HugePageAllocator() = default;
  template <class Other>
  HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_huge(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) { free_huge(block, count * sizeof(T)); }
  friend bool operator==(HugePageAllocator, HugePageAllocator) { return true; }
};

template <class T>
using HugeVector = std::vector<T, HugePageAllocator<T>>;

// Uninitialised elements, which cost nothing until they are touched.
template <class T>
struct HugeDeleter {
  std::size_t count = 0;
  void operator()(T* block) const { HugePageAllocator<T>().deallocate(block, count); }
};
template <class T>
using HugeArray = std::unique_ptr<T[], HugeDeleter<T>>;

template <class T>
HugeArray<T> make_huge_array(std::size_t count) {
  return {HugePageAllocator<T>().allocate(count), {count}};
}

}  // namespace entail::prover
