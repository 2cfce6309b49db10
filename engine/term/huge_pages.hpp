// Memory for large tables that are read at random. On ordinary pages, page faults and address
// translation are most of their cost.
#pragma once

#include <cstddef>
#include <span>

namespace entail {

inline constexpr std::size_t huge_page = 2uz << 20;

constexpr std::size_t round_up_to_huge_pages(std::size_t bytes) {
  return (bytes + huge_page - 1) / huge_page * huge_page;
}

// Both round `bytes` up to whole huge pages. Null if the system refuses.
std::byte* map_huge_pages(std::size_t bytes);
void unmap_huge_pages(std::byte* start, std::size_t bytes);

// For memory that is about to be filled. Affects only the huge pages that lie wholly inside it.
void prefer_huge_pages(std::span<std::byte> memory);

}  // namespace entail
