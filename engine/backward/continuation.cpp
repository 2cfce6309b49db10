#include "engine/backward/continuation.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <ranges>

#include "engine/backward/outcome.hpp"
#include "engine/term/list.hpp"

namespace entail {
namespace {

constexpr std::size_t catch_words = 16;  // at most, for its choice point and its frame

// Runs when the goal of a reset/3 ends without a shift.
Outcome leave_reset(Machine& m, Args saved) { return m.unify(saved[1], Cell::small(0)); }

// A frame that only saves registers goes on to use the frame of its clause, which lies outside it.
// So where two neighbours belong to the same code, they may be resumed only as neighbours.
struct CapturedSite {
  const Instruction* site;
  const Instruction* outer;  // null if any will do
};

struct CapturedSites : Service {
  explicit CapturedSites(Machine& m)
      : frame_name(m.atoms().keep("$frame")),
        reset(m.runtime().sites.then(internal_call(m, leave_reset), 2)) {}

  Cell number_of(const Instruction* site, const Instruction* outer) {
    Code* const code = site_of(site).code;
    if (code->predicate == nullptr || site_of(outer).code != code) outer = nullptr;
    const auto [entry, fresh] = numbers.try_emplace({site, outer}, sites.size());
    if (fresh) sites.push_back({site, outer});
    code->captured = true;
    return Cell::small(static_cast<std::int64_t>(entry->second));
  }

  // Null unless `frame` is well formed.
  [[nodiscard]] const CapturedSite* site_for(Cell frame) const {
    if (!frame.is_structure() || frame.arguments().empty() || !frame.argument(0).is_small())
      return nullptr;
    const auto number = static_cast<std::size_t>(frame.argument(0).small_value());
    if (number >= sites.size()) return nullptr;
    const CapturedSite& known = sites[number];
    return frame.is(frame_name, site_of(known.site).live.size() + 1) ? &known : nullptr;
  }

  const Atom frame_name;
  const Instruction* const reset;
  std::vector<CapturedSite> sites;
  boost::unordered_flat_map<std::pair<const Instruction*, const Instruction*>, std::size_t> numbers;
};

}  // namespace

Cell capture_frames(Machine& m, Return from, Return to) {
  CapturedSites& captured = m.service<CapturedSites>();
  ListBuilder frames(m);
  ChoicePoint* choice = m.control.choice;
  for (; from.frame != to.frame; from = from.outer()) {
    if (from.site == m.runtime().control.leave_catch) {
      const Cell description = describe_catch(m, from.frame, choice);
      if (!description.is_none()) frames.add(description);
      continue;
    }
    const Site& site = site_of(from.site);
    const Cell frame = m.make_unfilled({captured.frame_name, site.live.size() + 1});
    Cell* argument = frame.arguments().data();
    *argument++ = captured.number_of(from.site, from.outer().site);
    for (const std::uint16_t slot : site.live) {
      *argument++ =
          std::ranges::contains(site.levels, slot) ? Cell::small(0) : from.frame->slots()[slot];
    }
    frames.add(frame);
  }
  return frames.finish();
}

bool resume_frames(Machine& m, Cell frames) {
  const CapturedSites& captured = m.service<CapturedSites>();
  if (!need_list(m, frames)) return false;
  boost::container::small_vector<Cell, 8> innermost_first;
  std::size_t words = 0;
  const Instruction* awaited = nullptr;
  const auto refuse = [&] {
    type_error(m, "continuation", frames);
    return false;
  };
  for (const Cell frame : ListItems(frames)) {
    const CapturedSite* const known = captured.site_for(frame);
    if (known == nullptr && !is_catch_description(frame)) return refuse();
    const Instruction* const site = known != nullptr ? known->site : nullptr;
    if (awaited != nullptr && site != awaited) return refuse();
    awaited = known != nullptr ? known->outer : nullptr;
    words +=
        site != nullptr ? site_of(site).frame_size + sizeof(Frame) / sizeof(Cell) : catch_words;
    innermost_first.push_back(frame);
  }
  if (awaited != nullptr) return refuse();
  if ((stack_words(m) + words) * sizeof(Cell) > m.stack_limit()) throw HeapOverflow();
  for (const Cell frame : std::views::reverse(innermost_first)) {
    const CapturedSite* const known = captured.site_for(frame);
    if (known == nullptr) {
      enter_described_catch(m, frame);
      continue;
    }
    const Site& site = site_of(known->site);
    Cell* const slots = push_frame(m, known->site, site.frame_size);
    const Cell* value = frame.arguments().data() + 1;
    for (const std::uint16_t slot : site.live) slots[slot] = *value++;
    for (const std::uint16_t slot : site.levels) slots[slot] = level_of(m.control.choice);
  }
  return true;
}

Outcome call_with_reset(Machine& m, Cell goal, Cell ball, Cell continuation) {
  push_frame(m, m.service<CapturedSites>().reset, std::array{ball, continuation});
  return m.call(goal);
}

Outcome shift(Machine& m, Cell ball) {
  const ControlSites& sites = m.runtime().control;
  const Instruction* const reset = m.service<CapturedSites>().reset;
  const Return here{m.control.frame, m.control.continuation};
  Return at = here;
  for (; at.site != reset || !m.can_unify(at.frame->slots()[0], ball); at = at.outer()) {
    if (at.site == sites.succeeded || site_of(at.site).fence == Fence::findall) {
      return existence_error(m, "reset", ball, "No matching reset/3 call");
    }
  }
  const Cell continuation = m.make_compound("call_continuation", {capture_frames(m, here, at)});
  for (Return inner = here; inner.frame != at.frame; inner = inner.outer()) {
    if (inner.site == sites.leave_catch) leave_catch_frame(m, inner.frame);
  }
  const Cell* const wanted = at.frame->slots();
  m.control.frame = at.frame;
  pop_frame(m);
  return m.unify(wanted[0], ball) && m.unify(wanted[1], continuation);
}

}  // namespace entail
