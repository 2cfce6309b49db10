#include "engine/backward/collector.hpp"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_set.hpp>
#include <ranges>

#include "engine/backward/runtime.hpp"
#include "engine/term/budget.hpp"

// Counting bits is most of the work of sliding, and every x86-64 processor in use can do it.
#ifdef __x86_64__
#define ENTAIL_COUNTS_BITS [[gnu::target("popcnt")]]
#else
#define ENTAIL_COUNTS_BITS
#endif

namespace entail {
namespace {

constexpr std::size_t min_nursery_cells = 1uz << 19;
constexpr std::size_t min_full_cells = 1uz << 21;
constexpr std::size_t mark_bits = 64;

std::size_t trail_size(const Machine& m) {
  return static_cast<std::size_t>(m.regs.trail - m.trail_base());
}

}  // namespace

bool Collector::is_due() const {
  return m.regs.top > m.regs.soft_limit || m.regs.trail > trail_limit_ || full_requested_ ||
         m.options().gc_stress || m.untrailed.size() > min_nursery_cells;
}

void Collector::request_all() {
  full_requested_ = true;
  m.signal();
}

void Collector::release_after_unwinding() {
  release_requested_ = true;
  request_all();
}

// Every collection walks the stack, so the nursery grows with it.
void Collector::schedule() {
  const std::size_t nursery = std::max({min_nursery_cells, 2 * stack_words(m), m.used_cells() / 8});
  const std::size_t room = m.capacity_cells() - std::min(m.capacity_cells(), m.used_cells());
  m.regs.soft_limit = room > nursery ? m.regs.top + nursery : m.regs.hard_limit;
  trail_limit_ = m.trail_base() + std::min(trail_size(m) + nursery, m.capacity_cells());
}

void Collector::collect(std::span<Cell> registers) {
  const HeapMark start = m.runtime().barrier->mark;
  bool full = full_requested_ || m.regs.old_top <= start.top ||
              static_cast<std::size_t>(m.regs.old_top - m.base()) + trail_size(m) >
                  std::max(full_at_cells_, min_full_cells);
  if (m.options().gc_stress && !full_requested_ && m.regs.top <= m.regs.soft_limit) {
    // On a deep stack or a large heap, collecting at every safe point would take quadratic time.
    if (++stress_skips_ * 256 + 4096 < stack_words(m)) return;
    stress_skips_ = 0;
    full = full || collections % (7 + m.used_cells() / 256) == 0;
    if (collections % 1024 == 0) m.runtime().sweep_at_atom_bytes = 0;
  }
  if (full) {
    collect_all(registers);
  } else {
    collect_from(m.regs.old_top, std::max(m.regs.old_trail, start.trail), registers);
  }
}

void Collector::collect_all(std::span<Cell> registers) {
  const HeapMark start = m.runtime().barrier->mark;
  collect_from(start.top, start.trail, registers);
  full_at_cells_ = 3 * (m.used_cells() + trail_size(m)) + stack_words(m);
  full_requested_ = false;
  if (!std::exchange(release_requested_, false)) return;
  m.release_unused();
  Region& stack = m.runtime().stack;
  stack.release(0, static_cast<std::size_t>(stack_top(m) - stack.begin<Cell>()) * sizeof(Cell));
  marks_ = {};
  marks_before_ = {};
  roots_ = {};
  changes_ = {};
}

inline bool Collector::is_marked(const Cell* cell) const {
  return (marks_[index_of(cell) / mark_bits] >> index_of(cell) % mark_bits & 1) != 0;
}

// False if it was marked already.
inline bool Collector::set_mark(const Cell* cell) {
  std::uint64_t& word = marks_[index_of(cell) / mark_bits];
  const std::uint64_t bit = std::uint64_t{1} << index_of(cell) % mark_bits;
  const bool fresh = (word & bit) == 0;
  word |= bit;
  return fresh;
}

// Cells are marked one by one, since a variable can outlive the structure around it. The first
// argument is followed first, so a long list needs no stack.
void Collector::mark(Cell term) {
  for (;;) {
    const Cell* const start = term.address();
    std::span<const Cell> cells(start, term.tag() == Tag::reference ? 1 : 2);
    if (term.is_structure()) {
      cells = set_mark(start) ? term.arguments() : std::span<Cell>();
    } else if (term.is_box()) {
      for (const Cell& word : is_marked(start) ? std::span<const Cell>() : term.box_cells())
        set_mark(&word);
      cells = {};
    }
    term = Cell::none();
    for (const Cell& cell : std::views::reverse(cells)) {
      if (!set_mark(&cell) || !is_young(cell)) continue;
      if (!term.is_none()) pending_.push_back(term);
      term = cell;
    }
    if (!term.is_none()) continue;
    if (pending_.empty()) return;
    term = pending_.back();
    pending_.pop_back();
  }
}

inline void Collector::add_root(Cell& place) {
  if (!is_young(place)) return;
  roots_.push_back({&place, place});
  mark(place);
}

// The frames beyond the first that is older than `older` are reached from that choice point.
void Collector::mark_frames(Frame* frame, const Instruction* site, const ChoicePoint* older) {
  while (site != m.runtime().control.succeeded) {
    for (const std::uint16_t slot : site_of(site).live) add_root(frame->slots()[slot]);
    if (!is_newer(frame, older)) return;
    site = frame->continuation;
    frame = frame->previous;
  }
}

// An entry is needed if its cell outlives backtracking to the choice point before it. Of several
// assignments to one cell since then, only the first is.
void Collector::mark_trail(TrailEntry* first_entry) {
  changes_.clear();
  ChoicePoint* choice = m.control.choice;
  for (const TrailEntry* entry = m.regs.trail; entry > first_entry;) {
    const TrailEntry word = *--entry;
    if (word == trail_watermark) continue;
    Cell* const cell = Cell::from_bits(word).address();
    const Cell old = (word & trail_value_flag) != 0 ? Cell::from_bits(*--entry) : Cell::none();
    while (choice->mark.trail > entry) choice = choice->previous;
    if (cell < lowest_) add_root(*cell);
    if (cell < std::max(choice->mark.top, m.regs.frozen_top))
      changes_.push_back({cell, old, choice});
  }
  boost::unordered_flat_set<std::pair<const Cell*, const ChoicePoint*>> assigned;
  for (auto& change : std::views::reverse(changes_)) {
    if (change.old.is_none()) continue;
    // Undoing the binding of an attributed variable also cancels its wake-up.
    if (!change.old.is_attributed() && !assigned.emplace(change.cell, change.choice).second) {
      change.cell = nullptr;
    } else if (is_young(change.old)) {
      mark(change.old);
    }
  }
}

ENTAIL_COUNTS_BITS inline Cell* Collector::forward(const Cell* cell) const {
  const std::size_t word = index_of(cell) / mark_bits;
  const std::uint64_t below = marks_[word] & ((std::uint64_t{1} << index_of(cell) % mark_bits) - 1);
  return lowest_ + marks_before_[word] + __builtin_popcountll(below);
}

ENTAIL_COUNTS_BITS inline Cell Collector::forward(Cell term) const {
  return is_young(term) ? Cell::pointer(term.tag(), forward(term.address())) : term;
}

ENTAIL_COUNTS_BITS Cell* Collector::slide() {
  marks_before_.resize(marks_.size());
  std::size_t total = 0;
  for (std::size_t word = 0; word < marks_.size(); ++word) {
    marks_before_[word] = total;
    total += static_cast<std::size_t>(__builtin_popcountll(marks_[word]));
  }
  Cell* to = lowest_;
  std::size_t raw_words = 0;
  for (std::size_t word = 0; word < marks_.size(); ++word) {
    for (std::uint64_t bits = marks_[word]; bits != 0; bits &= bits - 1) {
      const Cell cell =
          lowest_[word * mark_bits + static_cast<std::size_t>(std::countr_zero(bits))];
      if (raw_words != 0) {
        --raw_words;
        *to++ = cell;
        continue;
      }
      if (cell.is_box_header()) raw_words = cell.box_words();
      *to++ = forward(cell);
    }
  }
  for (const Root& root : roots_) *root.place = forward(root.value);
  return to;
}

ENTAIL_COUNTS_BITS void Collector::rewrite_trail(TrailEntry* first_entry) {
  std::erase_if(changes_, [&](const Change& change) {
    return change.cell == nullptr || (change.cell >= lowest_ && !is_marked(change.cell));
  });
  TrailEntry* end = first_entry;
  for (const Change& change : changes_) end += change.old.is_none() ? 1 : 2;

  TrailEntry* entry = end;
  auto change = changes_.begin();
  for (ChoicePoint* choice = m.control.choice;; choice = choice->previous) {
    for (; change != changes_.end() && change->choice == choice; ++change) {
      *--entry = forward(Cell::reference(change->cell)).bits() |
                 (change->old.is_none() ? 0 : trail_value_flag);
      if (!change->old.is_none()) *--entry = forward(change->old).bits();
    }
    if (choice->mark.trail >= first_entry) choice->mark.trail = entry;
    if (choice->mark.top > lowest_) choice->mark.top = forward(choice->mark.top);
    if (choice == m.runtime().barrier) break;
  }
  *end = trail_watermark;
  m.regs.trail = m.regs.old_trail = end + 1;
  if (m.regs.frozen_top > lowest_) m.regs.frozen_top = forward(m.regs.frozen_top);
}

void Collector::collect_from(Cell* lowest, TrailEntry* first_entry, std::span<Cell> registers) {
  const double began = wall_seconds();
  Runtime& runtime = m.runtime();
  lowest_ = lowest;
  marks_.assign(index_of(m.regs.top) / mark_bits + 1, 0);
  roots_.clear();
  pending_.clear();

  for (Cell& x : registers) add_root(x);
  for (Wakeup& wakeup : m.wakeups) {
    add_root(wakeup.attributes);
    add_root(wakeup.value);
  }
  for (Cell& goal : runtime.cleanups) add_root(goal);
  for (auto& [name, holder] : runtime.globals) add_root(holder);
  std::ranges::sort(m.untrailed);
  m.untrailed.erase(std::unique(m.untrailed.begin(), m.untrailed.end()), m.untrailed.end());
  for (Cell* cell : m.untrailed) {
    if (cell < lowest_) add_root(*cell);
  }
  mark_frames(m.control.frame, m.control.continuation, m.control.choice);
  for (ChoicePoint* choice = m.control.choice; choice != runtime.barrier;
       choice = choice->previous) {
    for (Cell& saved : choice->arguments()) add_root(saved);
    mark_frames(choice->frame, choice->continuation, choice->previous);
  }
  mark_trail(first_entry);

  Cell* const top = slide();
  rewrite_trail(first_entry);
  // Cells below a query's start stay roots for as long as it runs, and for the queries around it.
  std::erase_if(m.untrailed, [&](const Cell* cell) { return cell >= runtime.barrier->mark.top; });
  collected_cells += static_cast<std::size_t>(m.regs.top - top);
  m.regs.top = m.regs.old_top = m.regs.floor = m.regs.boundary = top;
  schedule();
  ++collections;
  seconds += wall_seconds() - began;
}

}  // namespace entail
