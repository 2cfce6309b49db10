// Gives each distinct byte string a dense number. The strings lie end to end in one buffer, and
// the table holds part of each hash, so a miss seldom touches them and growth never does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace entail::search {

// A state, an action or a problem in the caller's encoding. Equal things have equal bytes.
using Bytes = std::string_view;

template <class Element>
std::size_t bytes_in(const std::vector<Element>& vector) {
  return vector.capacity() * sizeof(Element);
}

template <class Id>
class Interner {
 public:
  Id intern(Bytes bytes) {
    const std::uint32_t hash = hash_of(bytes);
    Slot& slot = slots_[locate(bytes, hash)];
    if (slot.id != vacant) return Id{slot.id};
    const auto id = static_cast<std::uint32_t>(size());
    slot = {hash, id};
    buffer_.append(bytes);
    starts_.push_back(buffer_.size());
    if (2 * size() > slots_.size()) grow();
    return Id{id};
  }

  [[nodiscard]] std::optional<Id> find(Bytes bytes) const {
    const Slot& slot = slots_[locate(bytes, hash_of(bytes))];
    return slot.id == vacant ? std::nullopt : std::optional(Id{slot.id});
  }

  // Valid until the next string is interned.
  Bytes operator[](Id id) const {
    const auto index = static_cast<std::size_t>(id);
    return {buffer_.data() + starts_[index], starts_[index + 1] - starts_[index]};
  }

  // Forgets all but the first `count` strings.
  void truncate(std::size_t count) {
    while (size() > count) {
      const Bytes last = (*this)[static_cast<Id>(size() - 1)];
      vacate(locate(last, hash_of(last)));
      starts_.pop_back();
      buffer_.resize(starts_.back());
    }
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

  [[nodiscard]] std::size_t bytes() const {
    return buffer_.capacity() + bytes_in(starts_) + bytes_in(slots_);
  }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t id = vacant;
  };

  static std::uint32_t hash_of(Bytes bytes) {
    return static_cast<std::uint32_t>(std::hash<Bytes>{}(bytes));
  }

  // The slot that holds `bytes`, or else the one that would.
  [[nodiscard]] std::size_t locate(Bytes bytes, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
      const Slot slot = slots_[at];
      if (slot.id == vacant || (slot.hash == hash && (*this)[Id{slot.id}] == bytes)) return at;
    }
  }

  // Moves later slots of the run into the hole, so that every probe still finds them.
  void vacate(std::size_t hole) {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = (hole + 1) & mask; slots_[at].id != vacant; at = (at + 1) & mask) {
      if (((at - slots_[at].hash) & mask) >= ((at - hole) & mask)) {
        slots_[std::exchange(hole, at)] = slots_[at];
      }
    }
    slots_[hole] = {};
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot slot : old) {
      if (slot.id == vacant) continue;
      std::size_t at = slot.hash & mask;
      while (slots_[at].id != vacant) at = (at + 1) & mask;
      slots_[at] = slot;
    }
  }

  std::string buffer_;
  std::vector<std::size_t> starts_ = {0};
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace entail::search
