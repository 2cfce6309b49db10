// The set of facts, sorted into the selections that the rules' patterns make of them (the alpha
// memories of Forgy's Rete). A new fact finds its selections by hashing its constants, so the cost
// of a change does not grow with the number of rules that it does not concern.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "engine/forward/production/fact.hpp"

namespace entail::production {

struct Plan;

// A requirement on one argument: `unify` or `differ` with a constant, or a comparison with an
// integer. A comparison lets other values through, for the rule's own test to judge.
struct Filter {
  std::uint32_t position;
  Test::Kind kind;
  Value value;

  auto operator<=>(const Filter&) const = default;
};

struct Selection {
  std::vector<Filter> filters;
  boost::container::small_vector<std::unique_ptr<Index>, 2> indexes;
  std::size_t size = 0;
  std::vector<Plan*> on_addition;  // in the order of the rules
  std::vector<Plan*> on_removal;
};

class WorkingMemory {
 public:
  RelationId declare();

  Selection& selection(RelationId relation, std::vector<Filter> filters);
  const Index& index(RelationId relation, Selection& selection,
                     std::vector<std::uint32_t> positions);

  [[nodiscard]] Fact* find(RelationId relation, std::span<const Value> values) const;

  // Null if it is there already.
  Fact* add(RelationId relation, std::span<const Value> values, Time now);

  // The caller must hold the fact.
  void remove(Fact& fact);

  static void hold(Fact& fact) { ++fact.holders; }
  void release(Fact& fact) {
    if (--fact.holders == 0 && fact.added == 0) unused_.push_back(&fact);
  }

  // Oldest first.
  [[nodiscard]] std::vector<Stamped> facts_of(RelationId relation) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Key {
    std::uint64_t hash;
    std::span<const Value> values;
  };

  struct ByValues {
    using is_transparent = void;
    using is_avalanching = void;
    std::size_t operator()(const Fact* fact) const { return fact->hash; }
    std::size_t operator()(const Key& key) const { return key.hash; }
    bool operator()(const Fact* a, const Fact* b) const { return a == b; }
    bool operator()(const Key& key, const Fact* fact) const;
  };

  // The selections that require constants at the same positions, by a hash of those.
  struct Dispatch {
    std::vector<std::uint32_t> positions;
    boost::unordered_flat_map<std::uint64_t, std::vector<Selection*>> selections;
  };

  struct Relation {
    boost::unordered_flat_set<Fact*, ByValues, ByValues> facts;
    std::vector<Dispatch> dispatches;
  };

  [[nodiscard]] const Relation& at(RelationId id) const {
    return relations_[static_cast<std::size_t>(id)];
  }
  Relation& at(RelationId id) { return relations_[static_cast<std::size_t>(id)]; }
  static void offer(Selection& selection, Fact& fact);

  std::vector<Relation> relations_;
  std::deque<Selection> selections_;
  std::deque<Fact> facts_;
  std::vector<Fact*> unused_;
};

}  // namespace entail::production
