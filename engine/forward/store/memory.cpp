#include "engine/forward/store/memory.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "engine/term/huge_pages.hpp"

namespace entail::forward {
namespace {

constexpr std::size_t usual_region = 64uz << 20;

#ifdef ENTAIL_ADDRESS_SANITIZER
constexpr std::size_t smallest_cut = SIZE_MAX;  // the sanitizer guards only the C heap
#else
constexpr std::size_t smallest_cut = 8192;
#endif

std::size_t aligned_size(std::size_t bytes) {
  return (std::max<std::size_t>(bytes, 1) + Memory::alignment - 1) & -Memory::alignment;
}

}  // namespace

Memory::~Memory() {
  for (const Region& region : regions_) unmap_huge_pages(region.start, region.bytes);
}

void* Memory::allocate(std::size_t bytes) {
  bytes = aligned_size(bytes);
  void* block = nullptr;
  if (held_.fetch_add(bytes, std::memory_order_relaxed) + bytes <= limit_) {
    block = bytes < smallest_cut ? std::aligned_alloc(alignment, bytes) : cut(bytes);
  }
  if (block) return block;
  held_.fetch_sub(bytes, std::memory_order_relaxed);
  throw Exhausted{Exhaustion::memory};
}

void Memory::release(void* block, std::size_t bytes) {
  bytes = aligned_size(bytes);
  held_.fetch_sub(bytes, std::memory_order_relaxed);
  if (bytes < smallest_cut) {
    std::free(block);
  } else {
    mend({static_cast<std::byte*>(block), bytes});
  }
}

std::byte* Memory::cut(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  for (Region& region : regions_) {
    if (std::byte* block = region.gaps.take(bytes)) return block;
  }
  regions_.reserve(regions_.size() + 1);
  std::size_t size = std::max(usual_region, round_up_to_huge_pages(bytes));
  std::byte* start = map_huge_pages(size);
  // Under `ulimit -v` there may still be room for the block alone.
  if (!start) start = map_huge_pages(size = round_up_to_huge_pages(bytes));
  if (!start) return nullptr;
  Gaps& gaps = regions_.emplace_back(Region{start, size}).gaps;
  gaps.give({start, size});
  return gaps.take(bytes);
}

void Memory::mend(std::span<std::byte> block) {
  const std::scoped_lock lock(mutex_);
  const auto region = std::ranges::find_if(regions_, [&](const Region& candidate) {
    return block.data() >= candidate.start && block.data() < candidate.start + candidate.bytes;
  });
  region->gaps.give(block);
  if (region != regions_.begin() && region->gaps.total() == region->bytes) {
    unmap_huge_pages(region->start, region->bytes);
    regions_.erase(region);
  }
}

}  // namespace entail::forward
