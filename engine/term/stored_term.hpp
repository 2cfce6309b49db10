// Terms outside the heap, in the flat form that clauses, tables, findall/3 and the other
// reasoning methods exchange.
//
// A flat term is a run of cells, roots first, followed by the boxes. A pointer cell holds a byte
// offset in place of an address: into the boxes for a box, otherwise into the cells. Loading it is
// one pass that adds an address. Cells are laid out breadth first, so variants are equal word for
// word. (Cyclic terms, and those whose sharing hides over a million cells, keep their sharing and
// so are the exception.)
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/term/heap.hpp"

namespace entail {

struct FlatTerm {
  std::span<const Cell> cells;
  std::span<const Cell> boxes;

  // Copies it to the heap, with fresh variables, and returns the roots.
  Cell* load(Heap& heap) const;
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] bool is_ground() const;
  bool operator==(const FlatTerm& other) const;

  // The cell that a pointer cell of this term refers to.
  [[nodiscard]] const Cell* target(Cell pointer) const {
    return (pointer.is_box() ? boxes : cells).data() + pointer.bits() / sizeof(Cell);
  }
};

enum class Attributes : std::uint8_t { drop, keep };

// Flattens terms. Reuse one: it keeps its storage.
class FlatBuffer {
 public:
  // Replaces the contents; the view lasts until the next change.
  FlatTerm assign(Heap& heap, std::span<const Cell> roots,
                  Attributes attributes = Attributes::drop) {
    clear();
    append(heap, roots, attributes);
    return view();
  }
  FlatTerm assign(Heap& heap, Cell root, Attributes attributes = Attributes::drop) {
    return assign(heap, std::span(&root, 1), attributes);
  }
  // Adds terms that share no variables with those before; returns the index of the first root.
  std::size_t append(Heap& heap, std::span<const Cell> roots, Attributes attributes);

  void clear() {
    cells_.clear();
    boxes_.clear();
  }
  [[nodiscard]] FlatTerm view() const { return {cells_, boxes_}; }
  // Whether the latest term was cyclic.
  [[nodiscard]] bool was_cyclic() const { return cyclic_; }
  Cell& operator[](std::size_t index) { return cells_[index]; }
  static Cell offset(Tag tag, std::size_t index) {
    return Cell::from_bits(index * sizeof(Cell) | static_cast<std::uint8_t>(tag));
  }

 private:
  template <typename Place>
  bool flatten(std::span<const Cell> roots, Attributes attributes, Place place);
  Cell place_compound(Cell compound);

  std::vector<Cell> cells_;
  std::vector<Cell> boxes_;
  std::vector<Cell> variables_;
  bool cyclic_ = false;
};

// A flat term in one allocation of its own. Its holder must mark view().cells for atom collection.
class StoredTerm {
 public:
  StoredTerm() = default;
  explicit StoredTerm(FlatTerm term);
  StoredTerm(Heap& heap, Cell term, Attributes attributes = Attributes::drop);

  explicit operator bool() const { return words_ != nullptr; }
  [[nodiscard]] FlatTerm view() const {
    if (!words_) return {};
    const std::size_t cells = static_cast<std::uint32_t>(words_[0].bits());
    return {{words_.get() + 1, cells}, {words_.get() + 1 + cells, words_[0].bits() >> 32}};
  }
  // The first root, on the heap.
  Cell load(Heap& heap) const { return *view().load(heap); }

 private:
  std::unique_ptr<Cell[]> words_;  // the two sizes, the cells, the boxes
};

// Mixes a word into a hash.
constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t word) {
  const __uint128_t product = static_cast<__uint128_t>(hash ^ word) * 0x9E3779B97F4A7C15U;
  return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
}

}  // namespace entail
