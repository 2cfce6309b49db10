// The answers of one table, in the order found, without duplicates.
//
// Answers are flat terms laid end to end, so that a consumer needs only an offset. Variants are
// equal word for word, which lets a hash table do the work of a trie in one probe.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/term/stored_term.hpp"

namespace entail {

class AnswerSet {
 public:
  using Offset = std::uint32_t;

  // Where the answer with this key is, or end().
  [[nodiscard]] Offset find(FlatTerm key, std::uint64_t hash) const;
  // Adds an answer that is its own key, and is new.
  void add(FlatTerm answer, std::uint64_t hash);
  // For moded tables: adds an answer under a key. It supersedes the one at `old`, unless that is
  // end().
  void replace(Offset old, FlatTerm key, std::uint64_t hash, FlatTerm answer);

  [[nodiscard]] Offset end() const { return static_cast<Offset>(words_.size()); }
  // The first answer from `at` on that is not superseded.
  [[nodiscard]] Offset current_from(Offset at) const {
    while (at != end() && header(at).superseded) at = after(at);
    return at;
  }
  [[nodiscard]] Offset after(Offset at) const { return past(header(at).is_key ? past(at) : at); }
  [[nodiscard]] FlatTerm answer(Offset at) const { return term(header(at).is_key ? past(at) : at); }

  // Frees what only adding needs.
  void close();
  [[nodiscard]] std::size_t bytes() const { return (words_.size() + slots_.size()) * sizeof(Cell); }
  void mark_atoms(AtomTable& atoms) const { atoms.mark(words_); }

 private:
  struct Header {
    std::uint64_t cells : 31;
    std::uint64_t boxes : 31;
    std::uint64_t is_key : 1;  // the answer follows
    std::uint64_t superseded : 1;
  };
  struct Slot {
    std::uint32_t hash = 0;
    Offset at_plus_one = 0;
  };

  [[nodiscard]] Header header(Offset at) const { return std::bit_cast<Header>(words_[at]); }
  [[nodiscard]] Offset past(Offset at) const {
    return static_cast<Offset>(at + 1 + header(at).cells + header(at).boxes);
  }
  [[nodiscard]] FlatTerm term(Offset at) const {
    const Cell* const cells = words_.data() + at + 1;
    return {{cells, header(at).cells}, {cells + header(at).cells, header(at).boxes}};
  }
  Offset append(FlatTerm term, bool is_key);
  void index(Offset at, std::uint64_t hash);
  void place(Slot slot);

  std::vector<Cell> words_;
  std::vector<Slot> slots_;  // empty while a scan will do
  std::uint32_t count_ = 0;
};

}  // namespace entail
