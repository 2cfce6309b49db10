#include "engine/backward/control.hpp"

#include "engine/backward/database.hpp"
#include "engine/backward/outcome.hpp"
#include "engine/term/visit_guard.hpp"

namespace entail {
namespace {

// The frames and choice points here hold a body, its module and its cut barrier.
Outcome run_saved_body(Machine& m, Args saved) {
  return run_body(m, module_named(m, saved[1]), saved[0], choice_at(saved[2]));
}

// A fourth slot holds the choice point to commit to.
Outcome commit(Machine& m, Args saved) {
  cut_to(m, choice_at(saved[3]));
  return run_saved_body(m, saved);
}

Outcome commit_before_else(Machine& m, Args saved) { return commit(m, saved); }

Outcome commit_softly(Machine& m, Args saved) {
  soft_cut(m, choice_at(saved[3]), m.runtime().control.otherwise);
  return run_saved_body(m, saved);
}

Outcome fail(Machine&, Args) { return false; }

Outcome gather(Machine& m, Args saved) {
  if (m.runtime().open_bags != 0) add_to_bag(m, saved[0]);
  return false;
}

Outcome deliver_bag(Machine& m, Args saved) {
  return m.runtime().open_bags != 0 && m.unify(saved[0], close_bag(m, saved[1]));
}

// Leaves the frame and choice point for what follows `condition`; returns its cut barrier.
ChoicePoint* enter_condition(Machine& m, Cell module, Cell level, Cell then, Cell otherwise,
                             bool soft) {
  const ControlSites& sites = m.runtime().control;
  ChoicePoint* const before = m.control.choice;
  if (!otherwise.is_none()) push_choice(m, sites.otherwise, std::array{otherwise, module, level});
  if (soft && otherwise.is_none()) {
    push_frame(m, sites.rest, std::array{then, module, level});
  } else if (soft) {
    push_frame(m, sites.soft_commit, std::array{then, module, level, level_of(m.control.choice)});
  } else {
    push_frame(m, otherwise.is_none() ? sites.commit : sites.commit_else,
               std::array{then, module, level, level_of(before)});
  }
  return m.control.choice;
}

inline Outcome enter_predicate(Machine& m, Module& module, Cell goal, std::span<const Cell> extra) {
  const std::span<const Cell> own = goal.arguments();
  const std::size_t arity = own.size() + extra.size();
  if (arity > max_predicate_arity) return representation_error(m, "max_procedure_arity");
  Cell* const x = m.control.x.data();
  // The extra arguments may be in the registers already.
  if (extra.data() < x + own.size() && extra.data() >= x) {
    for (std::size_t i = extra.size(); i-- > 0;) x[own.size() + i] = extra[i];
  } else {
    for (std::size_t i = 0; i < extra.size(); ++i) x[own.size() + i] = extra[i];
  }
  for (std::size_t i = 0; i < own.size(); ++i) x[i] = own[i];
  const Functor functor(goal.functor().name(), arity);
  auto& called = m.runtime().called;
  const Predicate*& predicate =
      called[(functor.name().index * 5 + arity + module.name.index * 3) % called.size()];
  if (predicate == nullptr || predicate->functor != functor || &predicate->module != &module) {
    predicate = &m.database().predicate(module, functor);
  }
  return jump_to(m, predicate->entry);
}

// Copies the control constructs. A cyclic body overflows the heap.
void wrap_variable_goals(Heap& heap, Cell& body) {
  std::vector<Cell*> pending{&body};
  while (!pending.empty()) {
    Cell* const place = pending.back();
    pending.pop_back();
    const Cell goal = deref(*place);
    if (goal.is_variable()) {
      *place = heap.make_compound(atom::call, {goal});
    } else if (is_control(goal)) {
      *place = heap.make_compound(goal.functor().name(), goal.arguments());
      pending.insert(pending.end(), {&place->arguments()[1], &place->arguments()[0]});
    }
  }
}

}  // namespace

BuiltinCall internal_call(Machine& m, Builtin function) {
  return {function, &m.database().predicate(m.database().system(), {atom::call, 1})};
}

void make_control_sites(Machine& m) {
  SystemSites& sites = m.runtime().sites;
  ControlSites& control = m.runtime().control;
  control.rest = sites.then(internal_call(m, run_saved_body), 3, 1);
  control.commit = sites.then(internal_call(m, commit), 4, 2);
  control.commit_else = sites.then(internal_call(m, commit_before_else), 4, 2, Fence::negation);
  control.soft_commit = sites.then(internal_call(m, commit_softly), 4, 2, Fence::negation);
  control.otherwise = sites.retry(internal_call(m, run_saved_body), 3);
  control.dead_end = sites.retry(internal_call(m, fail), 0);
  control.gather = sites.then(internal_call(m, gather), 1, 0, Fence::findall);
  control.succeeded = sites.stop(Outcome::succeed);
  control.failed = sites.stop(Outcome::fail);
  control.raised = sites.stop(Outcome::raise);
}

Module& module_named(Machine& m, Cell name) {
  Database& database = m.database();
  return name == atom::user || !name.is_atom() ? database.user() : database.module(name.atom());
}

std::optional<Cell> make_body(Heap& heap, Cell body) {
  boost::container::small_vector<Cell, 16> pending;
  VisitGuard guard;
  bool has_variables = false;
  for (Cell goal = deref(body);;) {
    if (is_control(goal) && !guard.repeats(goal)) {
      pending.push_back(goal.argument(1));
      goal = goal.argument(0);
      continue;
    }
    has_variables |= goal.is_variable();
    if (!goal.is_variable() && !goal.is_callable()) return type_error(heap, "callable", body);
    if (pending.empty()) break;
    goal = pending.back();
    pending.pop_back();
  }
  if (has_variables) wrap_variable_goals(heap, body);
  return deref(body);
}

Outcome run_body(Machine& m, Module& first_module, Cell body, ChoicePoint* barrier) {
  const ControlSites& sites = m.runtime().control;
  Module* module = &first_module;
  // What is waiting for a safe point must run before any choice point is made or cut.
  const bool waiting = !m.wakeups.empty() || !m.runtime().cleanups.empty();
  for (std::int64_t steps = waiting ? poll_interval : 0;; ++steps) {
    body = deref(body);
    const Cell name = module->name;
    const Cell level = level_of(barrier);
    if (steps == poll_interval) {
      push_frame(m, sites.rest, std::array{body, name, level});
      m.signal();
      return true;
    }
    if (body == atom::true_) {
      ++m.runtime().inferences;  // or a cyclic conjunction of them would escape an inference limit
      return true;
    }
    if (body == atom::cut) {
      cut_to(m, barrier);
      return true;
    }
    if (body.is(atom::colon, 2)) {
      module = m.strip_module(body, *module);
      if (module == nullptr) return raised;
      if (body.is_variable()) return instantiation_error(m);
      const std::optional<Cell> inner = make_body(m, body);
      if (!inner) return raised;
      body = *inner;
      continue;
    }
    if (!body.is_callable()) return expected(m, "callable", body);
    if (!is_control(body)) return enter_predicate(m, *module, body, {});

    const Cell left = body.argument(0);
    const Cell right = body.argument(1);
    const bool disjunction = body.is(atom::semicolon, 2);
    const Cell test = disjunction ? left : body;
    if (test.is(atom::arrow, 2) || test.is(atom::soft_arrow, 2)) {
      barrier = enter_condition(m, name, level, test.argument(1),
                                disjunction ? right : Cell::none(), test.is(atom::soft_arrow, 2));
      body = test.argument(0);
      continue;
    }
    if (disjunction) {
      push_choice(m, sites.otherwise, std::array{right, name, level});
    } else {
      push_frame(m, sites.rest, std::array{right, name, level});
    }
    body = left;
  }
}

Outcome call_if(Machine& m, Module& module, Cell condition, Cell then, Cell otherwise) {
  if (deref(condition).is_variable()) return instantiation_error(m);
  const std::optional<Cell> body = make_body(m, condition);
  if (!body) return raised;
  ChoicePoint* barrier =
      enter_condition(m, module.name, level_of(m.control.choice), then, otherwise, false);
  return run_body(m, module, *body, barrier);
}

Outcome Machine::call(Cell goal, std::span<const Cell> extra) {
  return call(runtime_->running->module, goal, extra);
}

Outcome Machine::call(Module& from, Cell goal, std::span<const Cell> extra) {
  Module* module = &from;
  goal = deref(goal);
  if (goal.is(atom::colon, 2) && goal.argument(0) == atom::user) {
    module = &database_->user();
    goal = goal.argument(1);
  }
  if (goal.is(atom::colon, 2) && (module = strip_module(goal, *module)) == nullptr) return raised;
  if (!goal.is_callable()) return expected(*this, "callable", goal);
  if (!extra.empty() || !is_control(goal)) return enter_predicate(*this, *module, goal, extra);
  const std::optional<Cell> body = make_body(*this, goal);
  if (!body) return raised;
  return run_body(*this, *module, *body, control.choice);
}

void Machine::then(Builtin next, std::span<const Cell> state) {
  push_frame(*this, runtime_->sites.then({next, runtime_->running}, state.size()), state);
}

void Machine::retry_with(Builtin again, std::span<const Cell> state) {
  ++regs.fuel;  // each solution is an inference, or no limit would end "repeat, fail"
  push_choice(*this, runtime_->sites.retry({again, runtime_->running}, state.size()), state);
}

void soft_cut(Machine& m, ChoicePoint* choice, const Instruction* alternative) {
  if (choice->alternative != alternative) return;
  choice->alternative = m.runtime().control.dead_end;
  if (choice == m.control.choice) pop_choice(m);
}

void open_bag(Machine& m) {
  Runtime& runtime = m.runtime();
  if (runtime.open_bags == runtime.bags.size()) runtime.bags.emplace_back();
  Bag& bag = runtime.bags[runtime.open_bags];
  bag.bytes_outside = bytes_in_bags(runtime);
  ++runtime.open_bags;
  bag.list.clear();
  bag.choice = m.control.choice;
}

void add_to_bag(Machine& m, Cell term) {
  Bag& bag = m.runtime().bags[m.runtime().open_bags - 1];
  const std::size_t pair =
      bag.list.append(m, std::array<Cell, 2>{term, atom::nil}, Attributes::keep);
  if (pair != 0) bag.list[bag.last + 1] = FlatBuffer::offset(Tag::list, pair);
  bag.last = pair;
}

Cell close_bag(Machine& m, Cell tail) {
  constexpr std::size_t cells_worth_keeping = 1U << 20;
  Bag& bag = m.runtime().bags[--m.runtime().open_bags];
  const FlatTerm list = bag.list.view();
  if (list.cells.empty()) return tail;
  Cell* const first = list.load(m);
  first[bag.last + 1] = tail;
  if (list.cells.size() + list.boxes.size() > cells_worth_keeping) bag = {};
  return Cell::pointer(Tag::list, first);
}

Outcome find_all(Machine& m, Cell pattern, Cell goal, Cell list, Cell tail) {
  open_bag(m);
  m.retry_with(deliver_bag, {list, tail});
  push_frame(m, m.runtime().control.gather, std::array{pattern});
  return m.call(goal);
}

}  // namespace entail
