// The heap of mutable terms, with the trail that undoes changes to it.
//
// Functions that build terms throw HeapOverflow when the heap is full. The machine turns that,
// like std::bad_alloc, into a resource error before it can cross Prolog frames.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <span>
#include <string_view>
#include <vector>

#include "engine/term/atom_table.hpp"
#include "engine/term/cell.hpp"
#include "engine/term/region.hpp"

namespace entail {

struct HeapOverflow : std::bad_alloc {};

// A trail entry is the address of a variable to unbind. With the low bit set, it is the address
// of a cell whose old value is the entry below; that bit alone is a watermark (see Heap::restore).
using TrailEntry = std::uint64_t;
inline constexpr TrailEntry trail_value_flag = 1;
inline constexpr TrailEntry trail_watermark = trail_value_flag;

// A state to backtrack to.
struct HeapMark {
  Cell* top;
  TrailEntry* trail;
};

// An attributed variable was bound, and its hooks have yet to run.
struct Wakeup {
  Cell attributes;
  Cell value;
};

// The part of the heap's state that compiled code and the collector work on directly.
struct HeapRegisters {
  Cell* top;
  TrailEntry* trail;
  Cell* boundary;         // changes below it are trailed: max(newest choice point's top, floor)
  Cell* floor;            // max(old_top, frozen_top)
  std::int64_t fuel;      // the limit word: negative makes the machine stop at its next safe point
  Cell* soft_limit;       // a collection is due
  Cell* hard_limit;       // building fails
  Cell* old_top;          // cells below it have survived a collection
  Cell* frozen_top;       // backtracking frees nothing below it
  TrailEntry* old_trail;  // entries from here on name every old cell that points to a young one
};

class Heap {
 public:
  // `bytes` is the most that terms may take; `slack` is how far compiled code may overshoot.
  explicit Heap(std::size_t bytes = 1uz << 30, std::size_t slack = 0);

  HeapRegisters regs;
  bool iso = false;           // strict ISO mode
  bool occurs_check = false;  // set it through Machine::set_occurs_check
  Cell ball = Cell::none();   // the exception being raised; see errors.hpp
  std::vector<Wakeup> wakeups;
  std::vector<Cell*> untrailed;  // cells changed by assign_forever(), for the collector

  AtomTable& atoms() { return atoms_; }
  [[nodiscard]] const AtomTable& atoms() const { return atoms_; }
  Atom intern(std::string_view text) { return atoms_.intern(text); }
  [[nodiscard]] std::string_view text(Atom atom) const { return atoms_.text(atom); }
  // The name of a callable term, as programs see it: a list cell is '.' in ISO mode.
  [[nodiscard]] Atom name_of(Cell term) const {
    return iso && term.is_cons() ? atom::dot : term.functor().name();
  }

  // Building.

  Cell* allocate(std::size_t cells) {
    if (static_cast<std::ptrdiff_t>(cells) > regs.soft_limit - regs.top) pass_soft_limit(cells);
    Cell* start = regs.top;
    regs.top += cells;
    return start;
  }
  Cell new_variable() {
    Cell* cell = allocate(1);
    return *cell = Cell::reference(cell);
  }
  Cell make_atom(std::string_view text) { return intern(text); }
  Cell make_integer(std::int64_t value) {
    return fits_small(value) ? Cell::small(value) : make_wide(value);
  }
  Cell make_float(double value) {
    Cell* box = allocate(2);
    box[0] = Cell::box_header(BoxKind::floating, 1);
    box[1] = std::bit_cast<Cell>(value);
    return Cell::pointer(Tag::box, box);
  }
  Cell make_string(std::string_view text);
  Cell make_cons(Cell head, Cell tail) {
    Cell* pair = allocate(2);
    pair[0] = head;
    pair[1] = tail;
    return Cell::pointer(Tag::list, pair);
  }
  Cell make_list(std::span<const Cell> items, Cell tail = atom::nil);
  Cell make_list(std::initializer_list<Cell> items) { return make_list(std::span(items)); }
  // The caller fills in arguments(). Both '[|]'/2 and '.'/2 give a list cell.
  Cell make_unfilled(Functor functor);
  // A compound term whose arguments are fresh variables, or the atom if the arity is 0.
  Cell make_general(Functor functor);
  Cell make_compound(Atom name, std::span<const Cell> arguments);
  Cell make_compound(Atom name, std::initializer_list<Cell> arguments) {
    return make_compound(name, std::span(arguments));
  }
  Cell make_compound(std::string_view name, std::initializer_list<Cell> arguments);
  // Name/Arity.
  Cell make_indicator(Functor functor);

  // Binding.

  // `variable` is dereferenced and unbound.
  void bind(Cell variable, Cell value) {
    if (variable.is_attributed()) [[unlikely]] {
      bind_attributed(variable, value);
      return;
    }
    Cell* cell = variable.address();
    *cell = value;
    if (cell < regs.boundary) *regs.trail++ = variable.bits();
  }
  // Ends on cyclic terms. After a failure some bindings may remain, for backtracking to undo.
  bool unify(Cell left, Cell right) {
    left = deref(left);
    right = deref(right);
    if (left == right) return true;
    if (left.tag() == Tag::reference && right.tag() > Tag::attributed) {
      bind(left, right);
      return true;
    }
    return unify_general(left, right);
  }
  bool unify_with_occurs_check(Cell left, Cell right);
  // Unifies, or else changes nothing.
  bool try_unify(Cell left, Cell right);
  // Changes nothing, and ignores attributes.
  bool can_unify(Cell left, Cell right);

  // Overwrites a heap cell until backtracking.
  void assign(Cell* cell, Cell value);
  // Overwrites a heap cell for good. `value` is atomic or a fresh copy.
  void assign_forever(Cell* cell, Cell value);
  // Keeps backtracking from freeing anything that is on the heap now.
  void freeze();

  // Trails every change while it lives, so that they can all be undone.
  class Trial {
   public:
    explicit Trial(Heap& heap);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();
    void undo();
    [[nodiscard]] std::span<const TrailEntry> changes() const { return {start_, heap_.regs.trail}; }

   private:
    Heap& heap_;
    Cell* boundary_;
    TrailEntry* start_;
  };

  // Backtracking.

  [[nodiscard]] HeapMark mark() const { return {regs.top, regs.trail}; }
  // Undoes the changes and frees the terms made since `mark`. A watermark on the trail says that
  // the heap was frozen or collected meanwhile; `mark` then moves up past what must stay.
  void restore(HeapMark& mark);
  // Undoes the changes trailed from `start` on, and says whether a watermark was among them.
  bool undo_trail(TrailEntry* start);

  // Makes the machine stop at its next safe point. The low bits of the fuel count inferences.
  void signal() { regs.fuel = (regs.fuel & (fuel_unit - 1)) - fuel_unit; }
  static constexpr std::int64_t fuel_unit = 1 << 16;

  [[nodiscard]] Cell* base() const { return cells_.begin<Cell>(); }
  [[nodiscard]] TrailEntry* trail_base() const { return trail_.begin<TrailEntry>(); }
  [[nodiscard]] std::size_t used_cells() const {
    return static_cast<std::size_t>(regs.top - base());
  }
  [[nodiscard]] std::size_t capacity_cells() const {
    return static_cast<std::size_t>(regs.hard_limit - base());
  }
  // Returns memory above the soft limit and the top of the trail to the system.
  void release_unused();

 private:
  void pass_soft_limit(std::size_t cells);
  Cell make_wide(std::int64_t value);
  void bind_attributed(Cell variable, Cell value);
  bool unify_general(Cell left, Cell right);
  template <bool CheckOccurs>
  bool unify_terms(Cell left, Cell right);

  // Arguments that unification has yet to visit.
  struct PendingArguments {
    const Cell* left;
    const Cell* right;
    std::size_t count;
  };

  AtomTable atoms_;
  Region cells_;
  Region trail_;
  std::vector<PendingArguments> pending_;
};

}  // namespace entail
