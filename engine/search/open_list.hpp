// OPEN: the nodes that wait to be expanded. Its discipline is what tells the strategies apart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace entail::search {

// Nodes are numbered in the order in which they were generated.
enum class NodeId : std::uint32_t { none = UINT32_MAX };

constexpr std::size_t index_of(NodeId id) { return static_cast<std::size_t>(id); }

class OpenList {
 public:
  enum class Discipline : std::uint8_t {
    queue,     // first in, first out
    stack,     // the latest successors first, and the lowest key among them
    priority,  // the lowest key of all
    layers,    // one generation after another, each by key
  };

  struct Entry {
    double key = 0;
    float tie_break = 0;  // lower goes first, and then the older node
    NodeId node = NodeId::none;
  };

  explicit OpenList(Discipline discipline) : discipline_(discipline) {}

  // The successors of one node are pushed, and then settled before the next is taken.
  void push(const Entry& entry);
  void settle();

  // For layers: whether the next pop() starts a generation, and that generation, best first, which
  // the caller may shorten.
  [[nodiscard]] bool is_between_layers() const {
    return discipline_ == Discipline::layers && head_ == settled_;
  }
  std::vector<Entry>& next_layer();
  void begin_layer() { settled_ = entries_.size(); }

  [[nodiscard]] bool empty() const { return head_ == entries_.size(); }
  [[nodiscard]] double lowest_key() const { return entries_.front().key; }  // for priority
  NodeId pop();

  // Every entry, in the order in which they would be taken.
  [[nodiscard]] std::vector<Entry> in_order() const;

  [[nodiscard]] std::size_t bytes() const { return entries_.capacity() * sizeof(Entry); }

 private:
  void drop_taken();
  void sift_up(std::size_t at, Entry entry);
  NodeId pop_lowest();

  Discipline discipline_;
  std::vector<Entry> entries_;
  std::size_t head_ = 0;     // queue and layers: the entries before it are taken
  std::size_t settled_ = 0;  // stack and layers: the entries from it on are not yet in order
};

}  // namespace entail::search
