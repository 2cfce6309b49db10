#include "engine/term/atom_table.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <new>

#include "engine/term/stored_term.hpp"

namespace entail {
namespace {

// What an atom costs beside its text: its entry, its slots and the allocator's header.
constexpr std::size_t bytes_per_atom = 64;

// Text up to this long has a hash of its own, so operators and characters need no comparison.
constexpr std::size_t tiny_bytes = 3;
constexpr std::uint32_t not_tiny = 1U << 31;

template <typename Word>
std::uint64_t load(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

std::uint32_t hash_of(std::string_view text) {
  const std::size_t size = text.size();
  if (size <= tiny_bytes) {
    auto packed = static_cast<std::uint32_t>(size);
    for (const unsigned char byte : text) packed = packed << 8 | byte;
    // Both steps are one to one on 31 bits.
    packed = packed * 0x9E3779B1U & ~not_tiny;
    return packed ^ packed >> 15;
  }
  const char* const end = text.data() + size;
  std::uint64_t hash = size << 56;
  if (size < 8) {
    hash = mix_hash(hash, load<std::uint32_t>(text.data()) | load<std::uint32_t>(end - 4) << 24);
  } else {
    for (const char* at = text.data(); at < end - 8; at += 8) {
      hash = mix_hash(hash, load<std::uint64_t>(at));
    }
    hash = mix_hash(hash, load<std::uint64_t>(end - 8));
  }
  return static_cast<std::uint32_t>(mix_hash(hash, size)) | not_tiny;
}

}  // namespace

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) count += (byte & 0xC0) != 0x80;
  return count;
}

AtomTable::AtomTable() : slots_(4096) {
  entries_.reserve(slots_.size() / 2);
#define ENTAIL_INTERN(name, text) keep(text);
  ENTAIL_KNOWN_ATOMS(ENTAIL_INTERN)
#undef ENTAIL_INTERN
}

AtomTable::~AtomTable() { assert(holders_.empty()); }

Atom AtomTable::intern(std::string_view text) {
  const auto hash = hash_of(text);
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  for (; slots_[at].index_plus_one != 0; at = (at + 1) & mask) {
    const Atom candidate{slots_[at].index_plus_one - 1};
    if (slots_[at].hash != hash) continue;
    if (text.size() <= tiny_bytes || this->text(candidate) == text) return candidate;
  }
  if (size() * 2 >= slots_.size()) [[unlikely]] {
    slots_ = std::vector<Slot>(2 * slots_.size());
    rehash();
    return intern(text);
  }
  const Atom atom = add(text, hash);
  slots_[at] = {hash, atom.index + 1};
  return atom;
}

Atom AtomTable::add(std::string_view text, std::uint32_t hash) {
  if (text.size() >= std::numeric_limits<std::uint32_t>::max()) throw std::bad_alloc();
  Entry entry{std::make_unique_for_overwrite<char[]>(text.size() + 1),
              static_cast<std::uint32_t>(text.size()),
              static_cast<std::uint32_t>(count_characters(text)), hash};
  *std::copy(text.begin(), text.end(), entry.text.get()) = '\0';
  Atom atom{static_cast<std::uint32_t>(entries_.size())};
  if (free_.empty()) {
    free_.reserve(std::bit_ceil(entries_.size() + 1));  // so that sweeping needs no memory
    entries_.emplace_back();
  } else {
    atom = {free_.back()};
    free_.pop_back();
  }
  bytes_ += text.size() + bytes_per_atom;
  entries_[atom.index] = std::move(entry);
  return atom;
}

// The slots must be empty.
void AtomTable::rehash() {
  const std::size_t mask = slots_.size() - 1;
  for (std::uint32_t index = 0; index < entries_.size(); ++index) {
    if (!exists({index})) continue;
    std::size_t at = entries_[index].hash & mask;
    while (slots_[at].index_plus_one != 0) at = (at + 1) & mask;
    slots_[at] = {entries_[index].hash, index + 1};
  }
}

void AtomTable::mark(std::span<const Cell> words) {
  for (const Cell word : words) {
    if (word.is_atom()) mark(word.atom());
    if (word.tag() == Tag::header) mark(Functor::from_bits(word.bits()).name());
  }
}

void AtomTable::sweep() {
  for (const AtomHolder* holder : holders_) holder->mark_atoms(*this);
  for (std::uint32_t index = 0; index < entries_.size(); ++index) {
    Entry& entry = entries_[index];
    if (entry.text != nullptr && !entry.marked && !entry.permanent) {
      free_.push_back(index);
      bytes_ -= entry.bytes + bytes_per_atom;
      entry = {};
    }
    entry.marked = false;
  }
  std::ranges::fill(slots_, Slot{});
  rehash();
}

AtomHolder::AtomHolder(AtomTable& table) : table_(table), position_(table.holders_.size()) {
  table.holders_.push_back(this);
}

AtomHolder::~AtomHolder() {
  std::vector<AtomHolder*>& holders = table_.holders_;
  holders.back()->position_ = position_;
  holders[position_] = holders.back();
  holders.pop_back();
}

}  // namespace entail
