// Terms as short byte strings, for the states and moves of a search. Equal ground terms get equal
// bytes. A list of small numbers takes one byte an item, where the heap takes sixteen.
//
// Subterms follow their parent, left to right. Each starts with a byte of three bits for its kind
// and five for a small number, or for the start or the length of a larger one. Names are numbered
// as they are met, so theirs are small too.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/term/heap.hpp"

namespace entail::search {

// Keeps every atom that it has encoded.
class TermCodec final : public AtomHolder {
 public:
  enum class Result : std::uint8_t { ground, not_ground, cyclic };

  explicit TermCodec(Heap& heap) : AtomHolder(heap.atoms()), heap_(heap) {}

  void clear() { size_ = 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  // Valid until the next append().
  [[nodiscard]] std::string_view bytes(std::size_t from, std::size_t to) const {
    return {buffer_.data() + from, to - from};
  }
  [[nodiscard]] std::string_view bytes() const { return bytes(0, size_); }

  // Throws HeapOverflow if the term, with its shared parts written out, would not fit the heap.
  Result append(Cell term);

  // Builds the first term of `bytes`, and steps past it. Variables are fresh.
  Cell take(std::string_view& bytes);
  Cell decode(std::string_view bytes) { return take(bytes); }

  void mark_atoms(AtomTable& table) const override;

 private:
  bool make_room(std::size_t bytes, Cell term);
  std::int64_t number_of(Functor name);
  std::int64_t number_of_variable(Cell variable);

  Heap& heap_;
  std::vector<char> buffer_;
  std::size_t size_ = 0;
  std::vector<Functor> names_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> numbers_;
  std::vector<Cell> pending_;
  std::vector<Cell*> holes_;
  std::vector<Cell> variables_;
};

}  // namespace entail::search
