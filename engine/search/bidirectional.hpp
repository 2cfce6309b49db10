// Uniform-cost search from both ends (Pohl 1971). The first meeting need not be the cheapest, so it
// goes on until the two lowest costs on OPEN add up to no less than the best meeting.
#pragma once

#include <array>

#include "engine/search/frontier.hpp"
#include "engine/search/path_search.hpp"

namespace entail::search {

class Bidirectional final : public PathSearch {
 public:
  explicit Bidirectional(const PathSettings& settings);

  bool offer_start(Bytes state) override;
  void offer_goal(Bytes state) override;
  bool offer(const Successor& successor) override;
  [[nodiscard]] Path solution() const override;

 private:
  enum Side : std::uint8_t { forward, backward };

  Request advance() override;
  [[nodiscard]] std::size_t bytes() const override;

  void open_end(Side side, Bytes state);
  void open(Side side, const Node& path);
  [[nodiscard]] bool may_improve() const;
  void record_expansion();

  std::array<Frontier, 2> frontiers_;
  Side side_ = forward;
  NodeId current_ = NodeId::none;
  std::array<NodeId, 2> meeting_ = {NodeId::none, NodeId::none};
  double meeting_cost_ = infinity;
};

}  // namespace entail::search
