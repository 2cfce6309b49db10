// Facts, and the hash indexes that keep them in order of age.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/forward/production/rule.hpp"

namespace entail::production {

// Counts the changes to working memory.
using Time = std::uint64_t;

struct Selection;

// Its storage is used again once it has been removed and nothing holds it.
struct Fact {
  Time added = 0;  // 0 once it is removed
  RelationId relation{};
  std::uint32_t holders = 0;
  std::uint64_t hash = 0;
  boost::container::small_vector<Value, 8> arguments;
  boost::container::small_vector<Selection*, 3> selections;  // that it is in
  RuleId author = RuleId::none;                              // the rule that added it
  std::uint32_t copies = 0;                                  // that the host has
  boost::container::small_vector<Fact*, 3> premises;         // held while it is present

  [[nodiscard]] std::span<const Value> values() const {
    return {arguments.data(), arguments.size()};
  }
};

// A reference that does not hold its fact, and can tell whether that is still present.
struct Stamped {
  Time time = 0;
  Fact* fact = nullptr;

  [[nodiscard]] bool is_present() const { return fact->added == time; }
};

inline std::uint64_t key_at(std::span<const std::uint32_t> positions, const Fact& fact) {
  std::uint64_t key = 0;
  for (const std::uint32_t position : positions) key = hash_with(key, fact.arguments[position]);
  return key;
}

// Facts by a hash of some of their arguments. A reader must still compare those arguments.
class Index {
 public:
  explicit Index(std::vector<std::uint32_t> positions) : positions_(std::move(positions)) {}

  [[nodiscard]] const std::vector<std::uint32_t>& positions() const { return positions_; }

  // Times only grow.
  void insert(Stamped entry) { buckets_[key_at(positions_, *entry.fact)].entries.push_back(entry); }
  void erase(Stamped entry);

  // Oldest first. An erased entry may remain, without its fact.
  [[nodiscard]] std::span<const Stamped> find(std::uint64_t key) const {
    const auto found = buckets_.find(key);
    if (found == buckets_.end()) return {};
    const Bucket& bucket = found->second;
    return {bucket.entries.data() + bucket.first, bucket.entries.size() - bucket.first};
  }

 private:
  struct Bucket {
    boost::container::small_vector<Stamped, 2> entries;
    std::uint32_t first = 0;  // all before it are erased
    std::uint32_t erased = 0;
  };

  struct Identity {
    using is_avalanching = void;
    std::size_t operator()(std::uint64_t key) const { return key; }
  };

  std::vector<std::uint32_t> positions_;
  boost::unordered_flat_map<std::uint64_t, Bucket, Identity> buckets_;
};

}  // namespace entail::production
