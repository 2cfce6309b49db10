// The heap's garbage collector: mark into a side bitmap, then slide.
//
// Sliding keeps cells in order, so choice points still divide the heap and variables keep their
// age. Survivors become old, and most collections look only at what is younger. The trail is the
// write barrier for that: Heap's `floor` makes every change to an old cell be trailed.
//
// A nested query collects only what was made since it began, since C++ below it may hold terms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/backward/frames.hpp"

namespace entail {

class Collector {
 public:
  explicit Collector(Machine& machine) : m(machine) {}

  [[nodiscard]] bool is_due() const;
  // Only at a safe point. `registers` are the live ones.
  void collect(std::span<Cell> registers);
  void collect_all(std::span<Cell> registers);
  // Asks for a full collection at the next safe point.
  void request_all();
  // ... after which the memory of the stacks goes back to the system.
  void release_after_unwinding();
  // Sets the limits at which the next collection is due.
  void schedule();

  std::size_t collections = 0;
  std::size_t collected_cells = 0;
  double seconds = 0;

 private:
  struct Root {
    Cell* place;
    Cell value;  // as it was, so that a root may be listed twice
  };
  // A trail entry that is still needed. `old` is none() for a plain binding.
  struct Change {
    Cell* cell;
    Cell old;
    ChoicePoint* choice;  // the newest one that predates it
  };

  void collect_from(Cell* lowest, TrailEntry* first_entry, std::span<Cell> registers);
  [[nodiscard]] bool is_young(Cell cell) const {
    return cell.is_pointer() && cell.address() >= lowest_;
  }
  [[nodiscard]] std::size_t index_of(const Cell* cell) const {
    return static_cast<std::size_t>(cell - lowest_);
  }
  [[nodiscard]] bool is_marked(const Cell* cell) const;
  bool set_mark(const Cell* cell);
  void mark(Cell term);
  void add_root(Cell& place);
  void mark_frames(Frame* frame, const Instruction* site, const ChoicePoint* older);
  void mark_trail(TrailEntry* first_entry);
  [[nodiscard]] Cell* forward(const Cell* cell) const;
  [[nodiscard]] Cell forward(Cell term) const;
  Cell* slide();
  void rewrite_trail(TrailEntry* first_entry);

  Machine& m;
  Cell* lowest_ = nullptr;
  std::vector<std::uint64_t> marks_;
  std::vector<std::size_t> marks_before_;  // for each word of marks_
  std::vector<Cell> pending_;
  std::vector<Root> roots_;
  std::vector<Change> changes_;  // newest first

  const TrailEntry* trail_limit_ = nullptr;
  std::size_t full_at_cells_ = 0;
  std::size_t stress_skips_ = 0;
  bool full_requested_ = false;
  bool release_requested_ = false;
};

}  // namespace entail
