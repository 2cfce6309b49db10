// The clauses that wait to be given, in several priority queues that take turns.
//
// With a horizon this is Riazanov and Voronkov's limited-resource strategy: each queue is cut to
// the length that it can still work off, and turns away whatever would come after that.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "engine/prover/saturation/workspace.hpp"

namespace entail::prover {

class Passive {
 public:
  explicit Passive(Workspace& workspace);

  // Fixes the costs of symbols and terms. The ordering must have been settled.
  void settle_costs(std::span<Clause* const> initial);

  // False if every queue would turn the clause away.
  bool is_reachable(const Lineage& lineage, std::span<const Literal> literals);

  void push(const Clause& clause);
  void push_urgent(const Clause& clause) { urgent_.push_back(clause.id); }

  // The next clause that is still passive and whose components hold, or null.
  Clause* pop();

  [[nodiscard]] bool dropped_any() const { return limited_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  enum class Criterion : std::uint8_t { age, size, cost, goal, length };

  struct Queue {
    Criterion criterion;
    std::uint32_t picks;
    std::int64_t credit = 0;
    std::uint32_t limit = std::numeric_limits<std::uint32_t>::max();  // priorities below it enter
    std::vector<std::uint64_t> heap;  // the priority above the clause id, least first
  };
  struct Measures {
    std::uint64_t size = 0;
    std::uint64_t cost = 0;
  };

  std::uint32_t cost(Term term);
  Measures measure(const Lineage& lineage, std::span<const Literal> literals);
  [[nodiscard]] std::uint32_t priority(Criterion criterion, const Lineage& lineage,
                                       std::size_t length, Measures measures) const;
  Queue* next_queue();
  Clause* if_waiting(ClauseId id);
  void cut_to_horizon();
  [[nodiscard]] std::optional<Reach> estimate_reach() const;

  Workspace& workspace_;
  const Strategy& strategy_;
  std::vector<Queue> queues_;
  std::vector<ClauseId> urgent_;
  std::uint32_t picks_per_round_ = 0;
  std::uint64_t picked_ = 0;
  std::uint64_t next_cut_ = 0;  // in ticks
  bool limited_ = false;
};

}  // namespace entail::prover
