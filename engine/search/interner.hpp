// Gives each distinct byte string a dense number, at a cost of about twelve bytes beside the
// string.
//
// The strings lie end to end in one buffer. A slot of the hash table holds a number in its low bits
// and part of the hash in the rest, so a probe seldom looks at the wrong string.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/search/column.hpp"

namespace entail::search {

// A state, an action or a problem in the caller's encoding. Equal things have equal bytes.
using Bytes = std::string_view;

template <class Element>
std::size_t bytes_in(const std::vector<Element>& vector) {
  return vector.capacity() * sizeof(Element);
}

// States are short, and std::hash spends more time on the call and the last few bytes than this.
inline std::uint64_t hash_of(Bytes bytes) {
  const auto mix = [](std::uint64_t word) {
    const __uint128_t product = __uint128_t{word} * 0x9E3779B97F4A7C15;
    return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
  };
  const auto load = [&](std::size_t at) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + at, sizeof word);
    return std::uint64_t{word};
  };
  std::uint64_t hash = mix(bytes.size() + 1);
  for (; bytes.size() > 8; bytes.remove_prefix(8)) hash = mix(hash ^ load(0) ^ load(4) << 32);
  if (bytes.size() >= 4) return mix(mix(hash ^ load(0) ^ load(bytes.size() - 4) << 32));
  for (const char byte : bytes) hash = (hash << 8 | hash >> 56) ^ static_cast<std::uint8_t>(byte);
  return mix(mix(hash));
}

template <class Id>
class Interner {
 public:
  Interner() {
    starts_.push_back({0});
    slots_.pad(mask_ + 1, vacant);
  }

  Id intern(Bytes bytes) {
    const std::uint64_t hash = hash_of(bytes);
    std::uint32_t& slot = slots_[locate(bytes, hash)];
    if (slot != vacant) return id_in(slot);
    buffer_.append(bytes);
    starts_.push_back({buffer_.size()});
    slot = tag_of(hash) | static_cast<std::uint32_t>(size());
    if (4 * size() > 3 * slots_.size()) grow();
    return static_cast<Id>(size() - 1);
  }

  [[nodiscard]] std::optional<Id> find(Bytes bytes) const {
    const std::uint32_t slot = slots_[locate(bytes, hash_of(bytes))];
    return slot == vacant ? std::nullopt : std::optional(id_in(slot));
  }

  // Valid until the next string is interned.
  Bytes operator[](Id id) const {
    const auto index = static_cast<std::size_t>(id);
    const std::size_t start = starts_[index].offset;
    return {buffer_.data() + start, starts_[index + 1].offset - start};
  }

  // Forgets all but the first `count` strings. No probe passes the slot of a later string.
  void truncate(std::size_t count) {
    while (size() > count) {
      const Bytes last = (*this)[static_cast<Id>(size() - 1)];
      slots_[locate(last, hash_of(last))] = vacant;
      buffer_.truncate(buffer_.size() - last.size());
      starts_.truncate(size());
    }
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t bytes() const {
    return buffer_.bytes() + starts_.bytes() + slots_.bytes();
  }

 private:
  static constexpr std::uint32_t vacant = 0;

  struct [[gnu::packed]] Start {
    std::uint64_t offset : 40;
  };

  [[nodiscard]] Id id_in(std::uint32_t slot) const { return Id{(slot & mask_) - 1}; }
  [[nodiscard]] std::uint32_t tag_of(std::uint64_t hash) const {
    return static_cast<std::uint32_t>(hash) & ~mask_;
  }

  // The slot that holds `bytes`, or else the one that would.
  [[nodiscard]] std::size_t locate(Bytes bytes, std::uint64_t hash) const {
    for (std::size_t at = hash & mask_;; at = (at + 1) & mask_) {
      const std::uint32_t slot = slots_[at];
      if (slot == vacant || (tag_of(slot) == tag_of(hash) && (*this)[id_in(slot)] == bytes))
        return at;
    }
  }

  void grow() {
    mask_ = 2 * mask_ + 1;
    slots_.truncate(0);
    slots_.pad(std::size_t{mask_} + 1, vacant);
    for (std::uint32_t index = 0; index < size(); ++index) {
      const std::uint64_t hash = hash_of((*this)[Id{index}]);
      std::size_t at = hash & mask_;
      while (slots_[at] != vacant) at = (at + 1) & mask_;
      slots_[at] = tag_of(hash) | (index + 1);
    }
  }

  Column<char> buffer_;
  Column<Start> starts_;
  Column<std::uint32_t> slots_;
  std::uint32_t mask_ = 15;
};

}  // namespace entail::search
