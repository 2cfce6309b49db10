// The unused stretches of a range of addresses, for an allocator to cut blocks from.
#pragma once

#include <cstddef>
#include <map>
#include <span>

namespace entail {

class Gaps {
 public:
  // From the first gap that fits, so that pages which were touched before are used again. Null if
  // none does.
  std::byte* take(std::size_t bytes);

  // Joins the block to its neighbours. Without the memory to note it, the block stays in use.
  void give(std::span<std::byte> block) noexcept;

  [[nodiscard]] std::size_t total() const { return total_; }

 private:
  std::map<std::byte*, std::size_t> sizes_;
  std::size_t total_ = 0;
};

}  // namespace entail
