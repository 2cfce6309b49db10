#include "engine/search/frontier.hpp"

#include <algorithm>

#include "engine/search/journal.hpp"

namespace entail::search {

template <class Predicate>
void Frontier::supersede_if(StateId state, Predicate beaten) {
  for (NodeId* link = &best_[index_of(state)]; *link != NodeId::none;) {
    const std::size_t index = index_of(*link);
    const Node known = (*this)[*link];
    if (!beaten(*link)) {
      if (!has_rivals()) return;
      link = &rivals_[index];
      continue;
    }
    if (known.status == Node::Status::closed) {
      --closed_size_;
      ++statistics_->reopened;
    } else {
      --open_size_;
    }
    nodes_[index].status = Node::Status::superseded;
    *link = known.rival;
  }
}

NodeId Frontier::open(const Node& path, double key, double tie_break) {
  best_.pad(index_of(path.state) + 1, NodeId::none);
  supersede_if(path.state, [&](NodeId known) { return is_as_good(path, (*this)[known]); });
  const auto id = static_cast<NodeId>(nodes_.size());
  const NodeId rival = std::exchange(best_[index_of(path.state)], id);
  nodes_.push_back(Stored{path.g, path.state, path.parent, static_cast<std::uint32_t>(path.label),
                          Node::Status::open});
  if (rules_.compares_depths) depths_.push_back(path.depth);
  if (has_rivals()) rivals_.push_back(rival);
  // Adding zero turns -0.0, whose bits would sort last, into 0.0.
  open_.push({key + 0.0, static_cast<float>(tie_break + 0.0), id});
  ++open_size_;
  return id;
}

bool Frontier::has_closed_at(std::uint32_t depth) const {
  for (std::size_t index = 0; index < depths_.size(); ++index) {
    if (depths_[index] == depth && nodes_[index].status == Node::Status::closed) return true;
  }
  return false;
}

// The states that fall out of the beam are forgotten, so a later layer may take them up.
void Frontier::begin_layer(std::vector<NodeId>* dropped) {
  std::vector<OpenList::Entry>& layer = open_.next_layer();
  std::erase_if(layer,
                [this](auto entry) { return (*this)[entry.node].status != Node::Status::open; });
  for (; layer.size() > rules_.layer_width; layer.pop_back()) {
    const NodeId last = layer.back().node;
    supersede_if((*this)[last].state, [last](NodeId known) { return known == last; });
    if (dropped != nullptr) dropped->push_back(last);
  }
  open_.begin_layer();
}

NodeId Frontier::close_first(std::vector<NodeId>* dropped) {
  while (open_size_ > 0) {
    if (open_.is_between_layers()) begin_layer(dropped);
    const NodeId id = open_.pop();
    Stored& node = nodes_[index_of(id)];
    if (node.status != Node::Status::open) continue;
    node.status = Node::Status::closed;
    --open_size_;
    ++closed_size_;
    if (keeps_closed_order_) closed_order_.push_back(id);
    return id;
  }
  return NodeId::none;
}

void Frontier::clear() {
  nodes_.truncate(0);
  depths_.truncate(0);
  rivals_.truncate(0);
  best_.truncate(0);
  closed_order_.clear();
  open_ = OpenList(rules_.discipline);
  open_size_ = closed_size_ = 0;
}

std::size_t Frontier::bytes() const {
  return nodes_.bytes() + depths_.bytes() + rivals_.bytes() + best_.bytes() +
         bytes_in(closed_order_) + open_.bytes();
}

TableCell Frontier::list_open(const Describe& describe) const {
  const std::vector<OpenList::Entry> entries = open_.in_order();
  auto next = entries.begin();
  return list_cell(open_size_, [&](std::size_t) {
    while ((*this)[next->node].status != Node::Status::open) ++next;
    return describe((*this)[next++->node]);
  });
}

TableCell Frontier::list_closed(const Describe& describe) const {
  auto next = closed_order_.rbegin();
  return list_cell(closed_size_, [&](std::size_t) {
    while ((*this)[*next].status != Node::Status::closed) ++next;
    return describe((*this)[*next++]);
  });
}

}  // namespace entail::search
