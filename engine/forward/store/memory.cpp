#include "engine/forward/store/memory.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "engine/term/huge_pages.hpp"

namespace entail::forward {
namespace {

constexpr std::size_t usual_region = std::size_t{64} << 20;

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
  if (bytes < smallest_cut) return std::free(block);
  try {
    mend(static_cast<std::byte*>(block), bytes);
  } catch (const std::bad_alloc&) {
    // Destructors call this. A gap that cannot be noted goes back with its region.
  }
}

// The first gap that fits, so that pages which were touched before are used again.
void* Memory::cut(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  for (Region& region : regions_) {
    const auto gap = std::ranges::find_if(region.gaps, [&](auto& g) { return g.second >= bytes; });
    if (gap == region.gaps.end()) continue;
    const auto [block, room] = *gap;
    region.gaps.erase(gap);
    if (room > bytes) region.gaps.emplace(block + bytes, room - bytes);
    return block;
  }
  std::size_t size = std::max(usual_region, round_up_to_huge_pages(bytes));
  std::byte* start = map_huge_pages(size);
  // Under `ulimit -v` there may still be room for the block alone.
  if (!start) start = map_huge_pages(size = round_up_to_huge_pages(bytes));
  if (!start) return nullptr;
  regions_.push_back({start, size, {}});
  if (size > bytes) regions_.back().gaps.emplace(start + bytes, size - bytes);
  return start;
}

void Memory::mend(std::byte* block, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  const auto region = std::ranges::find_if(regions_, [&](const Region& candidate) {
    return block >= candidate.start && block < candidate.start + candidate.bytes;
  });
  auto& gaps = region->gaps;
  const auto join_next = [&](auto gap) {
    const auto next = std::next(gap);
    if (next == gaps.end() || gap->first + gap->second != next->first) return;
    gap->second += next->second;
    gaps.erase(next);
  };
  const auto gap = gaps.emplace(block, bytes).first;
  join_next(gap);
  if (gap != gaps.begin()) join_next(std::prev(gap));

  if (region != regions_.begin() && gaps.begin()->second == region->bytes) {
    unmap_huge_pages(region->start, region->bytes);
    regions_.erase(region);
  }
}

}  // namespace entail::forward
