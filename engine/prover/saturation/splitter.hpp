// Splitting as in Voronkov's AVATAR.
//
// A clause whose literals fall into variable-disjoint components becomes a propositional clause
// over their names. A partial assignment satisfies all such clauses, and saturation works with the
// components that it makes true. A contradiction among those is one more propositional clause.
// The assignment is extended in place where it can be, so the SAT solver runs only on conflicts.
#pragma once

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "engine/prover/saturation/workspace.hpp"
#include "engine/prover/unify/substitution.hpp"

namespace entail::prover {

class SatSolver;

// A clause over split names: one of `parts` holds, or one of the origin's components does not.
struct SplitClause {
  ClauseId origin;
  std::vector<SplitName> parts;  // none if the origin is an empty clause
};

class Splitter {
 public:
  // What saturation must do to follow a new assignment.
  struct Changes {
    std::vector<Clause*> retracted;
    std::vector<Clause*> restored;  // new components, and clauses that are no longer redundant
  };

  explicit Splitter(Workspace& workspace);
  ~Splitter();

  // True if the clause is now represented by a propositional clause, and can be retired.
  bool split(const Clause& clause);
  void add_contradiction(const Clause& empty_clause) { add({empty_clause.id, {}}); }

  // Has `clause` retracted when one of its components stops holding.
  void watch(Clause& clause);

  // Marks `clause` as redundant for as long as `reasons` hold.
  void freeze(Clause& clause, SplitSet reasons);

  [[nodiscard]] bool needs_update() const { return !unsettled_.empty(); }

  // Makes the assignment satisfy the new clauses. Empty if it cannot, or if the budget ran out.
  std::optional<Changes> update();
  [[nodiscard]] bool refuted() const { return refuted_; }

  // After a refutation: some clauses that contradict each other; all of them if time is short.
  [[nodiscard]] std::vector<SplitClause> contradictory_clauses(Budget& budget) const;

  [[nodiscard]] ClauseId definition(SplitName name) const {
    return definitions_[variable_of(name)];
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  using Names = std::vector<SplitName>;

  struct NameState {
    bool assigned = false;
    std::vector<std::uint32_t> satisfied;  // the clauses that rely on this name being true
    std::vector<Clause*> dependents;
    std::vector<Clause*> frozen;
  };

  NameState& state(SplitName name) { return states_[index_of(name)]; }
  void find_components(const Clause& clause);
  std::optional<SplitName> name_component(Literals& component, const Clause& origin, bool create);
  [[nodiscard]] bool has_component(SplitName name) const;
  Clause& component_clause(SplitName name);
  void add(SplitClause clause);
  void assign(SplitName name);
  bool satisfy(std::uint32_t clause, bool by_model);
  bool follow_solver();
  Changes collect_changes();

  Workspace& workspace_;
  Substitution renaming_;
  std::unique_ptr<SatSolver> solver_;
  std::vector<Literals> components_;
  boost::unordered_flat_map<Literals, std::uint32_t> variables_;
  boost::unordered_flat_set<std::uint64_t> component_masks_;
  std::vector<ClauseId> definitions_;  // by variable
  std::vector<NameState> states_;
  std::vector<SplitClause> clauses_;
  std::vector<Names> literals_;  // of each clause
  boost::unordered_flat_set<Names> known_;
  std::vector<std::uint32_t> unsettled_;
  Names touched_;
  std::size_t bytes_ = 0;
  bool refuted_ = false;
};

}  // namespace entail::prover
