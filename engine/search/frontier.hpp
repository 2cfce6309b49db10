// OPEN and CLOSED, and the best known paths to the states on them (Nilsson, Principles of
// Artificial Intelligence, 2.2).
//
// A node is one path to a state and never changes; a better path is a new node that supersedes it.
// Under a bound on the other measure, a cheap long path and a dear short one may both be needed, so
// a state keeps every node that no other beats. Without such a bound it has one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/proof/diagram.hpp"
#include "engine/search/open_list.hpp"
#include "engine/search/search.hpp"

namespace entail::search {

struct Node {
  enum class Status : std::uint8_t { open, closed, superseded };

  double g = 0;
  std::uint32_t depth = 0;
  StateId state{};
  NodeId parent = NodeId::none;
  LabelId label{};
  NodeId rival = NodeId::none;  // another unbeaten node of the same state
  Status status = Status::open;
};

class Frontier {
 public:
  enum class Reopening : std::uint8_t {
    never,
    sparingly,  // about once for each known state
    always,
  };

  struct Rules {
    OpenList::Discipline discipline = OpenList::Discipline::priority;
    bool compares_costs = true;
    bool compares_depths = false;
    Reopening reopening = Reopening::always;
    std::uint32_t layer_width = UINT32_MAX;
  };

  Frontier(const Rules& rules, Statistics& statistics)
      : rules_(rules), open_(rules.discipline), statistics_(&statistics) {}

  // Its depth is 0 unless depths are compared.
  Node operator[](NodeId id) const {
    const Stored& node = nodes_[index_of(id)];
    return {.g = node.g,
            .depth = rules_.compares_depths ? depths_[index_of(id)] : 0,
            .state = node.state,
            .parent = node.parent,
            .label = LabelId{node.label},
            .rival = has_rivals() ? rivals_[index_of(id)] : NodeId::none,
            .status = node.status};
  }

  [[nodiscard]] bool has_closed_at(std::uint32_t depth) const;

  // The first of a state's unbeaten nodes.
  [[nodiscard]] NodeId best_of(StateId state) const {
    return index_of(state) < best_.size() ? best_[index_of(state)] : NodeId::none;
  }

  // Whether no known path to the same state is as good.
  [[nodiscard]] bool admits(const Node& path) const {
    for (NodeId id = best_of(path.state); id != NodeId::none; id = (*this)[id].rival) {
      const Node known = (*this)[id];
      if (is_as_good(known, path)) return false;
      if (known.status == Node::Status::closed && !may_reopen()) return false;
    }
    return true;
  }

  // Puts an admitted path on OPEN.
  NodeId open(const Node& path, double key, double tie_break);

  // Ends the successors of one node.
  void settle() { open_.settle(); }

  // Moves the first node of OPEN to CLOSED. Nodes that fall out of a layer go to `dropped`.
  NodeId close_first(std::vector<NodeId>* dropped = nullptr);

  [[nodiscard]] std::size_t open_size() const { return open_size_; }

  // No node on OPEN has a lower key.
  [[nodiscard]] double lowest_key() const { return open_.empty() ? infinity : open_.lowest_key(); }

  void clear();
  [[nodiscard]] std::size_t bytes() const;

  // The lists for a trace. CLOSED is kept in order only on request, and is listed newest first.
  using Describe = std::function<std::string(const Node&)>;
  void keep_closed_order() { keeps_closed_order_ = true; }
  [[nodiscard]] TableCell list_open(const Describe& describe) const;
  [[nodiscard]] TableCell list_closed(const Describe& describe) const;

 private:
  // What every search needs of a node, in 20 bytes.
  struct [[gnu::packed]] Stored {
    double g;
    StateId state;
    NodeId parent;
    std::uint32_t label : 30;
    Node::Status status : 2;
  };

  [[nodiscard]] bool may_reopen() const {
    constexpr std::size_t free_reopenings = 1000;
    if (rules_.reopening != Reopening::sparingly) return rules_.reopening == Reopening::always;
    return statistics_->reopened < best_.size() + free_reopenings;
  }

  [[nodiscard]] bool has_rivals() const { return rules_.compares_costs && rules_.compares_depths; }

  [[nodiscard]] bool is_as_good(const Node& a, const Node& b) const {
    return (!rules_.compares_costs || a.g <= b.g) &&
           (!rules_.compares_depths || a.depth <= b.depth);
  }

  template <class Predicate>
  void supersede_if(StateId state, Predicate beaten);
  void begin_layer(std::vector<NodeId>* dropped);

  Rules rules_;
  Column<Stored> nodes_;
  Column<std::uint32_t> depths_;
  Column<NodeId> rivals_;
  Column<NodeId> best_;  // by state
  OpenList open_;        // may still hold superseded nodes
  std::size_t open_size_ = 0;
  std::size_t closed_size_ = 0;
  bool keeps_closed_order_ = false;
  std::vector<NodeId> closed_order_;
  Statistics* statistics_;
};

}  // namespace entail::search
