// Clauses as saturation keeps them, each with the record of how it was derived.
//
// A conclusion starts as a Draft and is simplified in place, which logs its edits. Most drafts are
// found redundant and cost no memory; the rest are committed and never change again, but for the
// order of their literals.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/prover/core/refutation.hpp"
#include "engine/prover/saturation/split_sets.hpp"

namespace entail::prover {

// Parents and simplifiers have smaller ids than their conclusions.
enum class ClauseId : std::uint32_t { none };

constexpr std::uint32_t index_of(ClauseId clause) { return static_cast<std::uint32_t>(clause); }

enum class ClauseState : std::uint8_t {
  passive,
  active,
  frozen,  // redundant only while certain split components hold
  retired,
};

// One simplification of a draft.
struct Edit {
  Term from;      // the rewritten term, or the atom of the removed literal
  Term to;        // no term for a removal
  ClauseId by{};  // none for the removal of all equations between distinct objects
};

// What a clause has besides its literals.
struct Lineage {
  std::array<ClauseId, 2> parents{};
  std::uint32_t source = 0;          // input position, split variable or defined symbol, by rule
  std::uint32_t age = 0;             // the depth of its derivation
  std::uint32_t variable_count = 0;  // its variables are numbered below this
  SplitSet splits;                   // the components that it depends on
  Rule rule = Rule::input;
  bool from_goal = false;
  // Set for a component, and once the clause may have made a component redundant.
  bool never_named = false;
};

struct Clause : Lineage {
  ClauseId id{};
  std::uint32_t size = 0;
  std::uint32_t eligible = 0;  // the first so many literals take part in inferences
  std::uint32_t unedited_size = 0;
  std::uint32_t edit_count = 0;
  std::uint32_t simplifier_slot = 0;           // nonzero while it simplifies other clauses
  std::array<std::uint32_t, 2> symbol_bits{};  // the halves of symbols(), set on activation
  ClauseState state = ClauseState::passive;
  bool eligible_by_order = false;  // its eligible literals are the maximal ones
  bool watched = false;            // the splitter will retract it when one of its components goes

  [[nodiscard]] std::uint64_t symbols() const { return std::bit_cast<std::uint64_t>(symbol_bits); }

  // The literals, the unedited literals and the edits follow the header in memory.
  std::span<Literal> literals() { return {reinterpret_cast<Literal*>(this + 1), size}; }
  [[nodiscard]] std::span<const Literal> literals() const {
    return {reinterpret_cast<const Literal*>(this + 1), size};
  }
  Literal operator[](std::uint32_t position) const { return literals()[position]; }

  // The conclusion of the rule, before the edits.
  [[nodiscard]] std::span<const Literal> unedited() const {
    return edit_count == 0 ? literals() : std::span(literals().data() + size, unedited_size);
  }
  [[nodiscard]] std::span<const Edit> edits() const {
    return {reinterpret_cast<const Edit*>(literals().data() + size + unedited_size), edit_count};
  }
};

struct Draft : Lineage {
  Literals literals;
  Literals unedited;  // meaningful only if there are edits
  std::vector<Edit> edits;

  void start(const Lineage& lineage) {
    static_cast<Lineage&>(*this) = lineage;
    literals.clear();
    edits.clear();
  }

  // Becomes a child of `clause` with the same literals.
  void copy(const Clause& clause) {
    start(clause);
    rule = Rule::simplification;
    parents = {clause.id, ClauseId::none};
    literals.assign(clause.literals().begin(), clause.literals().end());
  }
};

// Owns the clauses of one saturation. They never move.
class ClauseStore {
 public:
  Clause& commit(const Draft& draft) {
    return commit(draft, draft.literals, draft.unedited, draft.edits);
  }
  Clause& commit(const Lineage& lineage, std::span<const Literal> literals,
                 std::span<const Literal> unedited = {}, std::span<const Edit> edits = {});

  // Frees `clause` if nothing was committed after it. The caller must not use it again.
  void discard_if_last(const Clause& clause);

  Clause& operator[](ClauseId id) const { return *clauses_[index_of(id)]; }
  [[nodiscard]] std::size_t bytes() const { return bytes_ + clauses_.size() * sizeof(Clause*); }

 private:
  std::vector<Clause*> clauses_{nullptr};
  std::vector<HugeArray<std::byte>> blocks_;
  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace entail::prover
