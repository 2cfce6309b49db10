// Where variables are kept: registers, frames, and the sites that describe frames.

#include <algorithm>

#include "engine/backward/compiler/generator.hpp"
#include "engine/backward/database.hpp"

namespace entail::compiler {

Generator::Generator(Machine& machine, Assembler& out, const Clause& clause, Label own_start)
    : m(machine),
      out_(out),
      clause_(clause),
      own_start_(own_start),
      fail_(out.backtrack()),
      reserved_(clause.variable_count, no_register),
      frame_slots_(clause.variable_count, 0) {
  state_.registers.assign(clause.variable_count, no_register);
}

void Generator::start_goal(const Goal& goal) { occupy(goal.uses | goal.live_after); }

// Frees every register but those of `variables`.
void Generator::occupy(const Variables& variables) {
  busy_ = pinned_;
  for_each(variables, clause_.variable_count, [&](Variable v) {
    if (state_.registers[v] != no_register) busy_.set(state_.registers[v]);
  });
}

Slot Generator::temporary() {
  Slot x = 0;
  while (busy_.test(x)) ++x;
  busy_.set(x);
  return x;
}

void Generator::release(Slot slot) {
  if (slot >= 0 && !pinned_[slot]) busy_.reset(slot);
}

Slot Generator::register_for(Variable variable) {
  if (reserved_[variable] != no_register) return reserved_[variable];
  const Slot wanted = clause_.preferred[variable];
  if (wanted == no_register || busy_[wanted]) return temporary();
  busy_.set(wanted);
  return wanted;
}

void Generator::define(Variable variable, Slot slot) {
  state_.seen.set(variable);
  if (slot < 0) {
    state_.in_frame.set(variable);
  } else {
    state_.registers[variable] = slot;
    busy_.set(slot);
  }
}

Slot Generator::place_of(Variable variable) const {
  assert(state_.registers[variable] != no_register || state_.in_frame[variable]);
  return state_.registers[variable] != no_register ? state_.registers[variable]
                                                   : frame_slots_[variable];
}

bool Generator::is_new(Cell term) const {
  return is_numbered(term) && !state_.seen[number_of(term)];
}

Slot Generator::slot_in_frame(Variable variable) {
  if (frame_slots_[variable] == 0) frame_slots_[variable] = frame_slot(frame_size_++);
  return frame_slots_[variable];
}

void Generator::move(Slot to, Slot from) {
  if (to != from) emit({Op::move, to, from});
}

// Runs `move` and `load_constant` instructions as if all at once.
void Generator::move_arguments(std::span<const Draft> sources) {
  boost::container::small_vector<Draft, 8> waiting;
  for (const Draft& draft : sources) {
    if (draft.op != Op::move || draft.a != draft.b) waiting.push_back(draft);
  }
  const auto is_read = [&](Slot x) {
    return std::ranges::any_of(waiting,
                               [x](const Draft& d) { return d.op == Op::move && d.b == x; });
  };
  while (!waiting.empty()) {
    const auto ready = std::ranges::find_if(waiting, [&](const Draft& d) { return !is_read(d.a); });
    if (ready != waiting.end()) {
      emit(*ready);
      waiting.erase(ready);
      continue;
    }
    const Slot in_cycle = waiting.front().a;
    move(scratch_register, in_cycle);
    for (Draft& draft : waiting) {
      if (draft.b == in_cycle) draft.b = scratch_register;
    }
  }
}

void Generator::ensure_frame() {
  if (state_.has_frame) return;
  state_.has_frame = true;
  allocations_.push_back(out_.position());
  emit({Op::allocate});
}

void Generator::spill(const Variables& variables) {
  for_each(variables & state_.seen & ~state_.in_frame, clause_.variable_count, [&](Variable v) {
    move(slot_in_frame(v), state_.registers[v]);
    state_.in_frame.set(v);
  });
}

void Generator::forget_registers() {
  std::ranges::fill(state_.registers, no_register);
  state_.may_wake = state_.may_clean = false;
  state_.has_called = true;
}

Site& Generator::frame_site(const Variables& live) {
  Site& site = out_.new_site();
  site.origin = clause_.origin;
  site.fence = fence_;
  for_each(live & state_.in_frame, clause_.variable_count, [&](Variable v) {
    const auto index = static_cast<std::uint16_t>(frame_index(frame_slots_[v]));
    site.live.push_back(index);
    if (clause_.levels[v]) site.levels.push_back(index);
  });
  frame_sites_.push_back(&site);
  return site;
}

// Starts a call that the main line knows nothing of: the live registers go to a frame of their own.
Site& Generator::save_registers(const Variables& live, bool with_level) {
  if (state_.has_frame) {
    const Label description = out_.new_label();
    emit({.op = Op::continue_at, .target = description});
    out_.out_of_line([&] {
      out_.place(description);
      out_.entry(frame_site(live));
      out_.jump(out_.backtrack());  // never run
    });
  }
  Site& site = out_.new_site();
  site.origin = clause_.origin;
  site.fence = fence_;
  const auto save = [&](Slot x, bool is_level) {
    if (x == no_register || std::ranges::contains(site.registers, x)) return;
    if (is_level) site.levels.push_back(site.frame_size);
    site.live.push_back(site.frame_size++);
    site.registers.push_back(static_cast<std::uint16_t>(x));
  };
  for_each(live, clause_.variable_count,
           [&](Variable v) { save(state_.registers[v], clause_.levels[v]); });
  if (with_level) save(level_register, true);
  emit({.op = Op::save_registers, .k = operand(&site)});
  return site;
}

void Generator::resume(const Site& saved) {
  emit({.op = Op::restore_registers, .k = operand(&saved)});
}

// Any call is a safe point.
void Generator::call_true(const Site& saved) {
  Database& database = m.database();
  emit({.op = Op::call, .k = operand(&database.predicate(database.system(), {atom::true_, 0}))});
  out_.entry(saved);
  resume(saved);
}

void Generator::wake(const Variables& live) {
  if (!state_.may_wake && !state_.may_clean) return;
  state_.may_wake = state_.may_clean = false;
  const Label signalled = out_.new_label();
  const Label back = out_.new_label();
  emit({.op = Op::if_quiet, .fail = signalled});
  out_.place(back);
  out_.out_of_line([&] {
    out_.place(signalled);
    call_true(save_registers(live));
    out_.jump(back);
  });
}

}  // namespace entail::compiler
