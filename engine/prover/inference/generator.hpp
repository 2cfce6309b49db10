// The generating rules of the superposition calculus (Bachmair and Ganzinger), and two
// short cuts. Each rule draws every conclusion that the given clause has with the
// active clauses, among which it must already be.
#pragma once

#include <vector>

#include "engine/prover/inference/conclusion.hpp"
#include "engine/prover/saturation/active_set.hpp"

namespace entail::prover {

class Generator {
 public:
  Generator(Workspace& workspace, ActiveSet& active, ConclusionSink sink)
      : workspace_(workspace),
        terms_(workspace.terms),
        active_(active),
        sink_(std::move(sink)),
        conclusion_(workspace),
        unifier_(conclusion_.unifier) {}

  // Must be told of every clause that becomes active.
  void make_room_for(const Clause& clause) { unifier_.reserve(clause.variable_count); }

  void resolution(const Clause& given);
  void factoring(const Clause& given);
  void superposition(const Clause& given);
  void equality_resolution(const Clause& given);
  void equality_factoring(const Clause& given);
  void extensionality_resolution(const Clause& given);
  void unit_resulting_resolution(const Clause& given);

  // True if a unification was abandoned, so that a conclusion may be missing.
  [[nodiscard]] bool missed_any() const { return unifier_.ever_gave_up(); }

 private:
  using Candidates = std::vector<FingerprintIndex::Candidate>;

  struct Place {
    const Clause* clause;
    std::uint32_t position;
  };

  // Calls `visit` for each occurrence in `index` that unifies with `query`. The unifier is then
  // set, with the query in the first bank and the occurrence in the second.
  template <class Visit>
  void for_each_partner(FingerprintIndex& index, Term query, Visit&& visit) {
    index.retrieve(query, Retrieval::unifiable, candidates_);
    for (const FingerprintIndex::Candidate candidate : candidates_) {
      if (!unifier_.unify(query, Bank::first, candidate.term, Bank::second)) continue;
      for (const Occurrence& occurrence : index.occurrences(candidate)) {
        if (workspace_.budget.exhausted()) return;
        visit(candidate.term, occurrence);
      }
    }
  }

  bool side_stays_maximal(const Premise& premise, std::uint32_t side);
  void superpose(const Premise& from, std::uint32_t from_side, const Premise& into,
                 std::uint32_t into_side, Term target);
  void factor_equations(const Premise& premise, std::uint32_t side, std::uint32_t other_position);
  void resolve_with_units(const Clause& nucleus, std::uint32_t position);
  void resolve_with_unit(const Premise& nucleus, const Clause& unit, std::uint32_t next_position);

  Workspace& workspace_;
  TermStore& terms_;
  ActiveSet& active_;
  ConclusionSink sink_;
  Conclusion conclusion_;
  Substitution& unifier_;
  Candidates candidates_;
  std::vector<Term> targets_;
  std::vector<Place> extensionality_axioms_;
  std::vector<Place> disequations_;
  std::uint32_t unit_steps_left_ = 0;
};

}  // namespace entail::prover
