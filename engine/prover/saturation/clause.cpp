#include "engine/prover/saturation/clause.hpp"

#include <algorithm>

namespace entail::prover {
namespace {

constexpr std::size_t small_block = 64uz << 10;
constexpr std::size_t large_block = 2uz << 20;

}  // namespace

Clause& ClauseStore::commit(const Lineage& lineage, std::span<const Literal> literals,
                            std::span<const Literal> unedited, std::span<const Edit> edits) {
  if (edits.empty()) unedited = {};
  const std::size_t bytes =
      sizeof(Clause) + literals.size_bytes() + unedited.size_bytes() + edits.size_bytes();
  if (bytes > static_cast<std::size_t>(end_ - next_)) {
    const std::size_t capacity =
        std::max(bytes, bytes_ < large_block / 4 ? small_block : large_block);
    next_ = blocks_.emplace_back(make_huge_array<std::byte>(capacity)).get();
    end_ = next_ + capacity;
    bytes_ += capacity;
  }
  auto* clause = new (next_) Clause{lineage};
  next_ += bytes;
  clause->id = static_cast<ClauseId>(clauses_.size());
  clause->size = static_cast<std::uint32_t>(literals.size());
  clause->unedited_size = static_cast<std::uint32_t>(unedited.size());
  clause->edit_count = static_cast<std::uint32_t>(edits.size());
  Literal* tail = clause->literals().data();
  tail = std::uninitialized_copy(literals.begin(), literals.end(), tail);
  tail = std::uninitialized_copy(unedited.begin(), unedited.end(), tail);
  std::uninitialized_copy(edits.begin(), edits.end(), reinterpret_cast<Edit*>(tail));
  clauses_.push_back(clause);
  return *clause;
}

void ClauseStore::discard_if_last(const Clause& clause) {
  if (clauses_.back() != &clause) return;
  auto* const start = reinterpret_cast<std::byte*>(clauses_.back());
  if (std::less_equal<>{}(blocks_.back().get(), start) && std::less<>{}(start, end_)) next_ = start;
  clauses_.pop_back();
}

}  // namespace entail::prover
