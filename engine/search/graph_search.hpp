// The OPEN/CLOSED procedure. Breadth first, depth first, iterative deepening, uniform cost, ordered
// search, beam search, hill climbing and A* differ only in how they order OPEN and compare paths.
#pragma once

#include <string>
#include <vector>

#include "engine/search/frontier.hpp"
#include "engine/search/path_search.hpp"

namespace entail::search {

class GraphSearch final : public PathSearch {
 public:
  explicit GraphSearch(const PathSettings& settings);

  bool offer_start(Bytes state) override;
  bool offer(const Successor& successor) override;
  void estimate(double remaining) override;
  void report_goal() override;
  [[nodiscard]] Path solution() const override;

  // OPEN is ordered by f: the sum of g and h, one of them, or neither.
  struct Ordering {
    OpenList::Discipline discipline;
    bool uses_g = false;
    bool uses_h = false;
    bool counts_moves = false;  // paths are compared by their length, not their cost
  };

 private:
  Request advance() override;
  [[nodiscard]] std::size_t bytes() const override;

  bool consider(const Node& path);
  void open(const Node& path);
  bool deepen();
  [[nodiscard]] double h_of(StateId state) const;
  [[nodiscard]] double f_of(const Node& node) const;

  void record_expansion();
  void record_selection();
  [[nodiscard]] std::string measures_of(const Node& node) const;

  Ordering ordering_;
  bool informed_;
  std::uint32_t depth_bound_;  // of this round, when deepening
  Frontier frontier_;
  std::vector<StateId> starts_;
  Column<double> estimates_;  // by state; negative until known
  Node awaiting_estimate_;
  NodeId current_ = NodeId::none;
  bool found_ = false;
  std::vector<NodeId> dropped_;
};

}  // namespace entail::search
