// Frames and choice points share one stack, which grows towards lower addresses: of two, the
// newer has the lower address.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "engine/backward/instruction.hpp"
#include "engine/backward/machine.hpp"

namespace entail {

// The slots follow. Which of them are live is told by the site that returns into the frame.
struct Frame {
  Frame* previous;
  const Instruction* continuation;  // returns into `previous`

  Cell* slots() { return reinterpret_cast<Cell*>(this + 1); }
};

// The saved registers follow; the alternative's site says how many.
struct ChoicePoint {
  const Instruction* alternative;
  ChoicePoint* previous;
  Frame* frame;
  const Instruction* continuation;  // describes `frame`
  HeapMark mark;

  Cell* saved() { return reinterpret_cast<Cell*>(this + 1); }
  std::span<Cell> arguments() { return {saved(), site_of(alternative).arguments}; }
};

// A choice point as a term, which the collector takes for an integer.
inline Cell level_of(const ChoicePoint* choice) {
  return Cell::pointer(Tag::integer, reinterpret_cast<const Cell*>(choice));
}
inline ChoicePoint* choice_at(Cell level) {
  return reinterpret_cast<ChoicePoint*>(level.address());
}

inline bool is_newer(const Frame* frame, const ChoicePoint* choice) {
  return reinterpret_cast<const std::byte*>(frame) < reinterpret_cast<const std::byte*>(choice);
}

inline Cell* stack_top(const Machine& m) {
  return std::min(reinterpret_cast<Cell*>(m.control.frame),
                  reinterpret_cast<Cell*>(m.control.choice));
}

// Pushes a frame that `site` returns into, and leaves its slots for the caller to fill.
inline Cell* push_frame(Machine& m, const Instruction* site, std::size_t size) {
  auto* frame = reinterpret_cast<Frame*>(stack_top(m) - size) - 1;
  *frame = {m.control.frame, m.control.continuation};
  m.control.frame = frame;
  m.control.continuation = site;
  return frame->slots();
}

inline void push_frame(Machine& m, const Instruction* site, std::span<const Cell> slots) {
  Cell* next = push_frame(m, site, slots.size());
  for (const Cell cell : slots) *next++ = cell;
}

inline void pop_frame(Machine& m) {
  m.control.continuation = m.control.frame->continuation;
  m.control.frame = m.control.frame->previous;
}

// `extra` more words follow the saved cells, for the caller's own use.
inline ChoicePoint* push_choice(Machine& m, const Instruction* alternative,
                                std::span<const Cell> saved, std::size_t extra = 0) {
  auto* choice = reinterpret_cast<ChoicePoint*>(stack_top(m) - saved.size() - extra) - 1;
  *choice = {alternative, m.control.choice, m.control.frame, m.control.continuation, m.mark()};
  Cell* next = choice->saved();
  for (const Cell cell : saved) *next++ = cell;
  m.control.choice = choice;
  m.regs.boundary = m.regs.top;
  return choice;
}

// Discards the choice points that are newer than `choice`, none of which has a cleanup handler.
inline void set_choice(Machine& m, ChoicePoint* choice) {
  m.control.choice = choice;
  m.regs.boundary = std::max(choice->mark.top, m.regs.floor);
}

inline void pop_choice(Machine& m) { set_choice(m, m.control.choice->previous); }

// Goes back to the state that `choice` recorded, which stays the newest choice point.
inline void restore_choice(Machine& m, ChoicePoint* choice) {
  m.restore(choice->mark);
  m.control.frame = choice->frame;
  m.control.continuation = choice->continuation;
  set_choice(m, choice);
}

inline Cell& slot_at(Machine& m, Slot slot) {
  return slot >= 0 ? m.control.x[static_cast<std::size_t>(slot)]
                   : m.control.frame->slots()[frame_index(slot)];
}

}  // namespace entail
