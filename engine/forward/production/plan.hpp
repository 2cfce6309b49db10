// How to find the matches of a rule that one change to working memory has brought about.
//
// Every match has exactly one such change: the latest of the additions of its facts and the
// removals of facts that its negations forbid. A rule has a plan for each pattern that the change
// may concern. The plan binds that pattern first, and then takes the conditions as they are
// written, except that a pattern with a bound argument goes before one that has none.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "engine/forward/production/working_memory.hpp"

namespace entail::production {

struct CompiledRule;

// An argument that must be matched: no constant, and no variable that occurs only here.
struct Argument {
  std::uint32_t position;
  const Term* term;
};

// How to match a pattern, once it is known which of its variables are bound.
struct Reader {
  struct Variable {
    std::uint32_t position;
    Slot slot;
  };

  boost::container::small_vector<Variable, 8> variables;  // first those that it binds
  std::size_t bound = 0;
  std::vector<Argument> structures;
  std::vector<Slot> bound_in_structures;
};

struct Step {
  Condition::Kind kind;
  std::size_t condition;
  const Index* index = nullptr;
  const Index* removed = nullptr;  // for a negation: the facts that it has lately lost
  boost::container::small_vector<const Term*, 2> key;
  Reader reader;
  std::vector<Slot> binds;
};

struct Plan {
  enum class Trigger : std::uint8_t { start, addition, removal };

  // One look at an index shows that most changes lead nowhere, before they cost a seed.
  [[nodiscard]] bool leads_nowhere(const Fact& fact) const {
    return first_index != nullptr &&
           first_index->find(key_at({first_key.data(), first_key.size()}, fact)).empty();
  }

  CompiledRule* rule;
  Trigger trigger = Trigger::start;
  std::size_t condition = 0;  // that the change concerns
  Time triggered = 0;         // the last change that could have given that condition a match

  // If the first step looks for a fact by a key that the changed fact holds: where.
  const Index* first_index = nullptr;
  boost::container::small_vector<std::uint32_t, 2> first_key;

  bool in_written_order = true;
  std::size_t independent = 0;  // how many leading conditions share no variable with that one
  std::vector<Step> steps;
  Reader reader;  // of the changed fact
};

// A match belongs to a later change if a fact that would have blocked it was removed later. So
// while a rule has changes waiting, it keeps the facts that its negations lose, by time of removal.
struct RemovedFacts {
  std::vector<std::unique_ptr<Index>> indexes;
  std::deque<Stamped> facts;
};

struct CompiledRule {
  CompiledRule(RuleId id, Rule rule, WorkingMemory& memory);
  CompiledRule(const CompiledRule&) = delete;

  // Whether the rule's conditions call goals that read working memory. Nothing tells how a change
  // to what they read affects them, so it makes the rule stale: its seeds are void, and it is
  // matched afresh, less the matches that have fired.
  [[nodiscard]] bool is_opaque() const { return !source.watched.empty(); }

  [[nodiscard]] bool may_match() const {
    for (const Selection* const selection : required) {
      if (selection->size == 0) return false;
    }
    return !is_stale;
  }

  RuleId id;
  std::size_t position;  // among the rules as they are written
  Rule source;
  std::vector<Selection*> selections;            // by condition; null for a test
  std::vector<std::vector<Argument>> arguments;  // by condition
  std::vector<const Selection*> required;
  std::deque<Plan> plans;
  std::map<std::size_t, RemovedFacts> removed;  // by condition

  // So many leading conditions are known to have no match, which spares the rule the seeds of its
  // later ones: a clock that ticks need not look again at all that was blocked before.
  std::size_t barren = 0;

  std::size_t level = 0;    // of the agenda
  std::size_t waiting = 0;  // seeds
  bool keeps_removed = false;
  bool retired = false;

  // For an opaque rule.
  bool is_stale = false;
  Time changed = 0;                                  // when it last became stale
  std::map<std::vector<std::uint64_t>, Time> fired;  // when, by identity_of()
  std::int64_t room = 0;  // for more fired matches and removed facts, before they are reviewed
};

using CompiledRules = std::map<RuleId, CompiledRule>;

}  // namespace entail::production
