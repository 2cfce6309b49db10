// Iterative-deepening A* (Korf 1985): rounds of depth-first search, each bounded by the lowest f
// that the last one cut off.
//
// A fixed number of states keep their estimate and their best path from round to round (Reinefeld
// and Marsland 1994), which spares small spaces the exponential cost of finding each state by every
// path. Any further state is known only while the path that generated it lasts.
#pragma once

#include <vector>

#include "engine/search/descent.hpp"

namespace entail::search {

class IdaStar final : public Descent {
 public:
  explicit IdaStar(const PathSettings& settings);

  bool offer_start(Bytes state) override;
  bool offer(const Successor& successor) override;
  void estimate(double remaining) override;

 private:
  struct Record {
    double g = infinity;
    double h = -1;  // negative until known
    std::uint32_t depth = any_depth;
    std::uint32_t round = 0;  // the last one in which this path was taken
  };

  // How much was interned when a state of the path was entered.
  struct Mark {
    std::size_t states;
    std::size_t labels;
  };

  Request advance() override;
  [[nodiscard]] std::size_t bytes() const override;

  bool push(const Entry& entry);
  [[nodiscard]] bool is_beaten(const Entry& entry) const;
  bool take(const Entry& entry);
  void back_up();
  void begin_round();
  void record_entry();

  bool informed_;
  std::size_t most_remembered_;
  std::vector<Entry> starts_;
  std::vector<Record> records_;  // by state
  std::vector<Mark> marks_;      // beside path_
  std::uint32_t round_ = 0;
  double bound_ = 0;
  double next_bound_ = infinity;
};

}  // namespace entail::search
