// Perfectly shared terms: equal terms of one store have equal 32-bit handles. Atoms are terms
// whose symbol is a predicate. Terms never change and are freed only with their store.
#pragma once

#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include "engine/prover/core/huge_pages.hpp"
#include "engine/prover/core/signature.hpp"

namespace entail::prover {

// A numbered variable, an application held by a TermStore, or (by default) no term.
class Term {
 public:
  constexpr Term() = default;
  static constexpr Term variable(std::uint32_t number) { return from_bits(number << 1 | 1); }
  static constexpr Term from_bits(std::uint32_t bits) {
    Term term;
    term.bits_ = bits;
    return term;
  }

  [[nodiscard]] constexpr bool is_variable() const { return (bits_ & 1) != 0; }
  [[nodiscard]] constexpr std::uint32_t variable_number() const { return bits_ >> 1; }
  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
  constexpr explicit operator bool() const { return bits_ != 0; }

  // The order is arbitrary but repeatable. An application sorts after the applications in it.
  friend constexpr auto operator<=>(Term, Term) = default;
  friend constexpr std::size_t hash_value(Term term) { return term.bits_; }

 private:
  std::uint32_t bits_ = 0;
};

// What the store knows about an application. Its arguments follow it in memory.
struct TermNode {
  SymbolId symbol;
  std::uint32_t arity;
  std::uint32_t size;       // symbols and variables when written out, capped at max_term_size
  std::uint32_t variables;  // bit min(n, 31) is set if variable n occurs
  std::uint32_t symbols;    // bit n mod 32 is set if symbol n occurs
  Term first_parent;        // see TermStore::make
  // Caches of the saturation that owns the store; zero until it fills them.
  std::uint32_t ordering;
  std::uint32_t cost;
  std::uint32_t rewriting;

  [[nodiscard]] const Term* begin() const { return reinterpret_cast<const Term*>(this + 1); }
  [[nodiscard]] const Term* end() const { return begin() + arity; }
  Term operator[](std::uint32_t position) const { return begin()[position]; }
};

inline constexpr std::uint32_t max_term_size = 1U << 30;

constexpr std::uint32_t variable_bit(std::uint32_t number) {
  return 1U << (number < 31 ? number : 31);
}

constexpr std::uint32_t symbol_bit(SymbolId symbol) { return 1U << index_of(symbol) % 32; }

class TermStore {
 public:
  TermStore();
  TermStore(const TermStore& other);  // handles of `other` are valid in the copy
  TermStore& operator=(const TermStore& other) { return *this = TermStore(other); }
  TermStore(TermStore&&) noexcept = default;
  TermStore& operator=(TermStore&&) noexcept = default;

  // Throws std::bad_alloc when the handles run out, at 8 GiB.
  Term make(SymbolId symbol, std::span<const Term> arguments = {});
  Term make(SymbolId symbol, std::initializer_list<Term> arguments) {
    return make(symbol, std::span(arguments.begin(), arguments.size()));
  }

  // Nodes and argument spans stay readable while more terms are made, but a node's caches must be
  // looked up afresh.
  const TermNode& operator[](Term term) const {
    assert(term && !term.is_variable());
    return *reinterpret_cast<const TermNode*>(words_.get() + term.bits() / 2);
  }
  TermNode& caches(Term term) { return const_cast<TermNode&>((*this)[term]); }

  [[nodiscard]] SymbolId symbol(Term term) const { return (*this)[term].symbol; }
  [[nodiscard]] std::span<const Term> arguments(Term term) const {
    const TermNode& node = (*this)[term];
    return {node.begin(), node.arity};
  }

  // These accept variables too.
  [[nodiscard]] std::uint32_t size(Term term) const {
    return term.is_variable() ? 1 : (*this)[term].size;
  }
  [[nodiscard]] std::uint32_t variables(Term term) const {
    return term.is_variable() ? variable_bit(term.variable_number()) : (*this)[term].variables;
  }
  [[nodiscard]] std::uint32_t symbols(Term term) const {
    return term.is_variable() ? 0 : (*this)[term].symbols;
  }
  [[nodiscard]] bool is_ground(Term term) const { return variables(term) == 0; }

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t bytes() const;

  // Frees the memory that keeps earlier nodes and spans readable. None may still be in use.
  void release_old_views() { outgrown_.clear(); }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Term term;
  };

  [[nodiscard]] bool is_application(Term term, SymbolId symbol,
                                    std::span<const Term> arguments) const;
  Term find_or_hash(SymbolId symbol, std::span<const Term> arguments);
  Term append(SymbolId symbol, std::span<const Term> arguments);
  void grow_words(std::size_t needed);
  void grow_table();

  HugeArray<std::uint32_t> words_;
  std::size_t used_ = 1;  // word 0 would give the handle of no term
  std::size_t capacity_ = 0;
  std::vector<HugeArray<std::uint32_t>> outgrown_;
  HugeVector<Slot> table_;  // open addressing, at most half full
  std::size_t hashed_ = 0;
  std::size_t count_ = 0;
};

}  // namespace entail::prover

template <>
struct std::hash<entail::prover::Term> {
  std::size_t operator()(entail::prover::Term term) const { return hash_value(term); }
};
