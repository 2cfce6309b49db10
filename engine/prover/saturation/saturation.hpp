// One run of the given-clause loop under one strategy.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <vector>

#include "engine/prover/inference/generator.hpp"
#include "engine/prover/preprocess/sine.hpp"
#include "engine/prover/saturation/passive.hpp"
#include "engine/prover/saturation/splitter.hpp"
#include "engine/prover/simplify/backward.hpp"
#include "engine/prover/simplify/simplifier.hpp"

namespace entail::prover {

class Saturation {
 public:
  enum class Outcome : std::uint8_t {
    refuted,     // the empty clause, or as many answers as were wanted
    saturated,   // no refutation exists, and no answer but those that were found
    incomplete,  // it ran dry after dropping something
    exhausted,   // budget().reason() says of what
  };

  struct Statistics {
    std::uint64_t generated = 0;
    std::uint64_t kept = 0;
    std::uint64_t given = 0;
  };

  Saturation(const Strategy& strategy, const Limits& limits, std::size_t max_answers = 1);

  // Only reads `problem`. `pulse` is called a few times a second. Runs once.
  Outcome run(const Problem& problem, const Relevance& relevance,
              const std::function<void()>& pulse = {});

  [[nodiscard]] bool has_refutations() const { return splitter_.refuted() || !finals_.empty(); }
  [[nodiscard]] std::size_t answer_count() const { return finals_.size(); }
  [[nodiscard]] bool found_answer() const { return !finals_.empty() && finals_.back()->size > 0; }

  // Adds their terms and symbols to `problem`. Shortening them may use `budget`. Answers after the
  // first are left out once a third of its time has passed.
  std::vector<Refutation> refutations(Problem& problem, Budget& budget,
                                      std::size_t max_proofs = SIZE_MAX);

  [[nodiscard]] bool met_horizon() const { return passive_.dropped_any(); }
  [[nodiscard]] const Budget& budget() const { return workspace_.budget; }
  [[nodiscard]] const Statistics& statistics() const { return statistics_; }

 private:
  void start(const Problem& problem, const Relevance& relevance);
  void admit(Clause& input, bool supported);
  [[nodiscard]] bool finished() const { return finished_ || splitter_.refuted(); }
  void process(Clause& picked);
  void activate(Clause& clause, bool all_eligible);
  void generate_from(const Clause& given);
  void simplify_active_with(const Clause& simplifier);
  void catch_up();

  void consider(Draft& draft);
  bool resolve_variables(Draft& draft);
  bool is_known(const Draft& draft);
  Clause* simplify(Clause& clause, Screening screening);
  void retire(Clause& clause, SplitSet reasons = {});
  void keep(Clause& clause);
  bool settle_if_empty(Clause& clause);
  void finish();
  [[nodiscard]] bool is_answer(const Clause& clause) const;
  bool promises_refutation(std::span<const Literal> literals, std::uint32_t variable_count);
  void account();

  Workspace workspace_;
  const Strategy& strategy_;
  ActiveSet active_;
  Passive passive_;
  Simplifier simplifier_;
  BackwardSearch backward_;
  Splitter splitter_;
  Generator generator_;
  Conclusion side_step_;  // for inferences made while the generator is in the middle of its own

  Draft revision_;
  // Kept conclusions, by hash.
  boost::unordered_flat_map<std::uint32_t, ClauseId, boost::hash<std::uint32_t>, std::equal_to<>,
                            HugePageAllocator<std::pair<const std::uint32_t, ClauseId>>>
      known_;
  std::vector<Clause*> new_units_;
  std::vector<FingerprintIndex::Candidate> candidates_;
  std::vector<const Clause*> finals_;
  std::size_t max_answers_;
  std::size_t terms_charged_ = 0;
  Statistics statistics_;
  bool finished_ = false;
};

}  // namespace entail::prover
