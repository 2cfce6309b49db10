// Backtracking: depth first along paths that repeat no state, with a memory of dead ends.
// It finds every such path that ends at its first goal.
#pragma once

#include <vector>

#include "engine/search/descent.hpp"

namespace entail::search {

class Backtrack final : public Descent {
 public:
  explicit Backtrack(const PathSettings& settings);

  bool offer_start(Bytes state) override;
  bool offer(const Successor& successor) override;
  void estimate(double score) override { waiting_.back().h = score; }

 private:
  enum class Standing : std::uint8_t { free, on_path, dead_end };

  Request advance() override;
  [[nodiscard]] std::size_t bytes() const override;

  Standing& standing_of(StateId state);
  void back_up();
  void record_entry();

  bool ordered_;
  std::vector<Standing> standings_;  // by state
  // The first so many states of the path are no dead ends even if nothing more is found below them:
  // a solution lies there, or a bound or the path check hid something.
  std::size_t excused_ = 0;
  std::vector<StateId> dead_ends_;  // kept for the trace only
};

}  // namespace entail::search
