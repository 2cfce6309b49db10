#include "engine/prover/core/term.hpp"

#include <algorithm>
#include <new>

namespace entail::prover {
namespace {

constexpr std::size_t node_words = sizeof(TermNode) / sizeof(std::uint32_t);
constexpr std::size_t initial_words = 4096;
constexpr std::size_t initial_slots = 512;
constexpr std::size_t max_words = 1uz << 31;

std::uint32_t hash_application(SymbolId symbol, std::span<const Term> arguments) {
  constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15;
  std::uint64_t hash = (index_of(symbol) + std::uint64_t{1}) * multiplier;
  for (const Term argument : arguments) hash = (hash ^ (hash >> 29) ^ argument.bits()) * multiplier;
  return static_cast<std::uint32_t>(hash >> 32);
}

}  // namespace

TermStore::TermStore()
    : words_(make_huge_array<std::uint32_t>(initial_words)),
      capacity_(initial_words),
      table_(initial_slots) {}

TermStore::TermStore(const TermStore& other)
    : words_(make_huge_array<std::uint32_t>(other.capacity_)),
      used_(other.used_),
      capacity_(other.capacity_),
      table_(other.table_),
      hashed_(other.hashed_),
      count_(other.count_) {
  std::copy_n(other.words_.get(), used_, words_.get());
}

inline bool TermStore::is_application(Term term, SymbolId symbol,
                                      std::span<const Term> arguments) const {
  const TermNode& node = (*this)[term];
  if (node.symbol != symbol || node.arity != arguments.size()) return false;
  for (std::uint32_t i = 0; i < node.arity; ++i) {
    if (node[i] != arguments[i]) return false;
  }
  return true;
}

// Each application points to the first term that has it as its newest argument, and only the later
// such terms are hashed. Most terms are built on a new one, and so never miss the cache in the
// table.
Term TermStore::make(SymbolId symbol, std::span<const Term> arguments) {
  Term newest;
  for (const Term argument : arguments)
    newest = std::max(newest, argument.is_variable() ? Term() : argument);
  if (!newest) return find_or_hash(symbol, arguments);
  if (const Term parent = (*this)[newest].first_parent) {
    return is_application(parent, symbol, arguments) ? parent : find_or_hash(symbol, arguments);
  }
  const Term term = append(symbol, arguments);
  return caches(newest).first_parent = term;
}

Term TermStore::find_or_hash(SymbolId symbol, std::span<const Term> arguments) {
  const std::uint32_t hash = hash_application(symbol, arguments);
  const std::size_t mask = table_.size() - 1;
  std::size_t position = hash & mask;
  for (; table_[position].term; position = (position + 1) & mask) {
    const Slot slot = table_[position];
    if (slot.hash == hash && is_application(slot.term, symbol, arguments)) return slot.term;
  }
  const Term term = append(symbol, arguments);
  table_[position] = {hash, term};
  if (++hashed_ * 2 > table_.size()) grow_table();
  return term;
}

std::size_t TermStore::bytes() const {
  return used_ * sizeof(std::uint32_t) * (outgrown_.empty() ? 1 : 2) + table_.size() * sizeof(Slot);
}

Term TermStore::append(SymbolId symbol, std::span<const Term> arguments) {
  const std::size_t end = used_ + node_words + arguments.size();
  if (end > capacity_) grow_words(end);
  auto* node = new (&words_[used_])
      TermNode{symbol, static_cast<std::uint32_t>(arguments.size()), 1, 0, symbol_bit(symbol)};
  auto* slot = reinterpret_cast<Term*>(node + 1);
  for (const Term argument : arguments) {
    new (slot++) Term(argument);
    node->size = std::min(node->size + size(argument), max_term_size);
    node->variables |= variables(argument);
    node->symbols |= symbols(argument);
  }
  const Term term = Term::from_bits(static_cast<std::uint32_t>(used_ * 2));
  used_ = end;
  ++count_;
  return term;
}

void TermStore::grow_words(std::size_t needed) {
  if (needed > max_words) throw std::bad_alloc();
  const std::size_t capacity = std::min(std::max(needed, capacity_ * 4), max_words);
  auto words = make_huge_array<std::uint32_t>(capacity);
  std::copy_n(words_.get(), used_, words.get());
  outgrown_.push_back(std::move(words_));
  words_ = std::move(words);
  capacity_ = capacity;
}

void TermStore::grow_table() {
  HugeVector<Slot> table(table_.size() * 2);
  const std::size_t mask = table.size() - 1;
  for (const Slot slot : table_) {
    if (!slot.term) continue;
    std::size_t position = slot.hash & mask;
    while (table[position].term) position = (position + 1) & mask;
    table[position] = slot;
  }
  table_ = std::move(table);
}

}  // namespace entail::prover
