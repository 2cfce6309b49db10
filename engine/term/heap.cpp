#include "engine/term/heap.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace entail {

// One unification can trail every variable on the heap, on top of a trail at its limit.
Heap::Heap(std::size_t bytes, std::size_t slack)
    : cells_(bytes + slack), trail_(2 * bytes + slack) {
  regs.top = regs.boundary = regs.floor = regs.old_top = regs.frozen_top = base();
  regs.trail = regs.old_trail = trail_base();
  regs.soft_limit = regs.hard_limit = base() + bytes / sizeof(Cell);
  regs.fuel = 0;
}

void Heap::pass_soft_limit(std::size_t cells) {
  if (static_cast<std::ptrdiff_t>(cells) > regs.hard_limit - regs.top) throw HeapOverflow();
  signal();
}

Cell Heap::make_wide(std::int64_t value) {
  Cell* box = allocate(2);
  const auto bits = static_cast<std::uint64_t>(value);
  box[0] = Cell::box_header(value < 0 ? BoxKind::big_negative : BoxKind::big_positive, 1);
  box[1] = Cell::from_bits(value < 0 ? -bits : bits);
  return Cell::pointer(Tag::box, box);
}

Cell Heap::make_string(std::string_view text) {
  if (text.size() >= std::numeric_limits<std::uint32_t>::max()) throw HeapOverflow();
  const std::size_t words = 2 + text.size() / sizeof(Cell);
  Cell* box = allocate(1 + words);
  box[0] = Cell::box_header(BoxKind::string, words);
  box[1] = Cell::from_bits(count_characters(text) << 32 | text.size());
  box[words] = Cell::none();  // equal strings are equal word for word, and end in NUL
  std::copy(text.begin(), text.end(), reinterpret_cast<char*>(box + 2));
  return Cell::pointer(Tag::box, box);
}

Cell Heap::make_list(std::span<const Cell> items, Cell tail) {
  if (items.empty()) return tail;
  Cell* const first = allocate(2 * items.size());
  Cell* pair = first;
  for (const Cell item : items) {
    pair[0] = item;
    pair[1] = Cell::pointer(Tag::list, pair + 2);
    pair += 2;
  }
  pair[-1] = tail;
  return Cell::pointer(Tag::list, first);
}

Cell Heap::make_unfilled(Functor functor) {
  if (functor == list_functor || functor == Functor(atom::dot, 2)) {
    return Cell::pointer(Tag::list, allocate(2));
  }
  Cell* structure = allocate(1 + functor.arity());
  *structure = Cell::header(functor);
  return Cell::pointer(Tag::structure, structure);
}

Cell Heap::make_general(Functor functor) {
  if (functor.arity() == 0) return functor.name();
  const Cell term = make_unfilled(functor);
  for (Cell& argument : term.arguments()) argument = Cell::reference(&argument);
  return term;
}

Cell Heap::make_compound(Atom name, std::span<const Cell> arguments) {
  const Cell term = make_unfilled({name, arguments.size()});
  Cell* next = term.arguments().data();
  for (const Cell argument : arguments) *next++ = argument;
  return term;
}

Cell Heap::make_compound(std::string_view name, std::initializer_list<Cell> arguments) {
  return make_compound(intern(name), arguments);
}

Cell Heap::make_indicator(Functor functor) {
  return make_compound(atom::slash, {functor.name(), Cell::small(functor.arity())});
}

// Always trailed, because undoing the binding is also what cancels the wake-up.
void Heap::bind_attributed(Cell variable, Cell value) {
  wakeups.push_back({variable.attributes(), value});
  *regs.trail++ = variable.bits();
  *regs.trail++ = Cell::reference(variable.address()).bits() | trail_value_flag;
  *variable.address() = value;
  signal();
}

void Heap::assign(Cell* cell, Cell value) {
  if (cell < regs.boundary) {
    *regs.trail++ = cell->bits();
    *regs.trail++ = Cell::reference(cell).bits() | trail_value_flag;
  }
  *cell = value;
}

void Heap::assign_forever(Cell* cell, Cell value) {
  *cell = value;
  if (!value.is_pointer()) return;
  if (untrailed.empty() || untrailed.back() != cell) untrailed.push_back(cell);
  freeze();
}

void Heap::freeze() {
  regs.frozen_top = regs.floor = regs.boundary = regs.top;
  *regs.trail++ = trail_watermark;
}

bool Heap::undo_trail(TrailEntry* start) {
  bool watermark = false;
  TrailEntry* entry = regs.trail;
  while (entry > start) {
    const Cell variable = Cell::from_bits(*--entry);
    if ((*entry & trail_value_flag) == 0) {
      *variable.address() = variable;
    } else if (*entry == trail_watermark) {
      watermark = true;
    } else {
      *variable.address() = Cell::from_bits(*--entry);
      if (!wakeups.empty() && *entry == Cell::pointer(Tag::attributed, variable.address()).bits()) {
        wakeups.pop_back();
      }
    }
  }
  regs.trail = start;
  return watermark;
}

void Heap::restore(HeapMark& mark) {
  if (undo_trail(mark.trail)) {
    mark.top = std::max(mark.top, regs.frozen_top);
    regs.old_top = std::min(regs.old_top, mark.top);
    regs.old_trail = std::min(regs.old_trail, mark.trail);
    regs.floor = std::max(regs.old_top, regs.frozen_top);
    regs.boundary = mark.top;
    *regs.trail++ = trail_watermark;  // for the older marks
    mark.trail = regs.trail;
  }
  regs.top = mark.top;
}

void Heap::release_unused() {
  constexpr std::size_t end = std::numeric_limits<std::size_t>::max();
  const auto kept = static_cast<std::size_t>(std::max(regs.top, regs.soft_limit) - base());
  cells_.release(kept * sizeof(Cell), end);
  trail_.release(static_cast<std::size_t>(regs.trail - trail_base()) * sizeof(TrailEntry), end);
}

Heap::Trial::Trial(Heap& heap)
    : heap_(heap), boundary_(heap.regs.boundary), start_(heap.regs.trail) {
  heap.regs.boundary = heap.regs.top;
}

Heap::Trial::~Trial() { heap_.regs.boundary = boundary_; }

void Heap::Trial::undo() { heap_.undo_trail(start_); }

}  // namespace entail
