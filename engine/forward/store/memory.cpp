#include "engine/forward/store/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace entail::forward {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t usual_region = std::size_t{64} << 20;

#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t smallest_cut = SIZE_MAX;  // the sanitizer guards only the C heap
#else
constexpr std::size_t smallest_cut = 8192;
#endif

std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (std::max<std::size_t>(bytes, 1) + unit - 1) / unit * unit;
}

std::byte* map_huge_pages(std::size_t bytes) {
  void* mapped =
      mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page;
  std::byte* start = static_cast<std::byte*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(start + bytes, huge_page - lead);
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, MADV_HUGEPAGE);
#endif
  return start;
}

}  // namespace

Memory::~Memory() {
  for (const Region& region : regions_) munmap(region.start, region.bytes);
}

void* Memory::allocate(std::size_t bytes) {
  bytes = round_up(bytes, alignment);
  void* block = nullptr;
  if (held_.fetch_add(bytes, std::memory_order_relaxed) + bytes <= limit_) {
    block = bytes < smallest_cut ? std::aligned_alloc(alignment, bytes) : cut(bytes);
  }
  if (block) return block;
  held_.fetch_sub(bytes, std::memory_order_relaxed);
  throw Exhausted{Exhaustion::memory};
}

void Memory::release(void* block, std::size_t bytes) {
  bytes = round_up(bytes, alignment);
  held_.fetch_sub(bytes, std::memory_order_relaxed);
  if (bytes < smallest_cut) {
    std::free(block);
  } else {
    mend(static_cast<std::byte*>(block), bytes);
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
  const std::size_t size = std::max(usual_region, round_up(bytes, huge_page));
  std::byte* start = map_huge_pages(size);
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
    munmap(region->start, region->bytes);
    regions_.erase(region);
  }
}

}  // namespace entail::forward
