// Control: calling goals, exceptions, cleanup and continuations.

#include "engine/backward/control.hpp"

#include "engine/backward/continuation.hpp"
#include "engine/backward/outcome.hpp"
#include "engine/backward/runtime.hpp"
#include "engine/backward/tabling.hpp"
#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"

namespace entail {
namespace {

//! true is det.
//! otherwise is det.
// Succeeds.
Outcome succeed(Machine&, Args) { return true; }

//! fail is failure.
//! false is failure.
// Fails.
Outcome fail(Machine&, Args) { return false; }

//! repeat is multi.
// Succeeds again on every backtrack.
Outcome repeat(Machine& m, Args) {
  m.retry_with(repeat, {});
  return true;
}

//! :First , :Second is nondet.
//! :Either ; :Or is nondet.
//! :Either | :Or is nondet.
//! :If -> :Then is nondet.
//! :If *-> :Then is nondet.
//! +Module : +Goal is nondet.
// Conjunction, disjunction, conditionals, and a goal in a module. `(If -> Then ; Else)` takes the
// first solution of If, and `*->` takes all of them.

// A control construct that is reached as a predicate, as by call(',', A, B).
Outcome construct(Machine& m, Args args) {
  return m.call(m.make_compound(m.running().functor.name(), args));
}

//! call(:Goal) is nondet.
//! call(:Closure, +Argument) is nondet.
// Calls Goal, or Closure with any number of arguments appended. A cut inside stays inside.
Outcome call(Machine& m, Args args) { return m.call(args[0], args.subspan(1)); }

//! apply(:Closure, +Arguments) is nondet.
// As call/N, with the arguments in a list.
Outcome apply(Machine& m, Args args) {
  if (!need_list(m, args[1])) return raised;
  std::vector<Cell> extra;
  for (const Cell argument : ListItems(args[1])) extra.push_back(argument);
  return m.call(args[0], extra);
}

//! \+(:Goal) is semidet.
//! not(:Goal) is semidet.
// Succeeds if Goal fails.
Outcome negation(Machine& m, Args args) {
  return call_if(m, m.context(), args[0], atom::fail, atom::true_);
}

//! once(:Goal) is semidet.
// Takes the first solution of Goal.
Outcome once(Machine& m, Args args) {
  return call_if(m, m.context(), args[0], atom::true_, Cell::none());
}

//! ignore(:Goal) is det.
// Takes the first solution of Goal, and succeeds even if there is none.
Outcome ignore(Machine& m, Args args) {
  return call_if(m, m.context(), args[0], atom::true_, atom::true_);
}

//! forall(:Condition, :Action) is semidet.
// Action succeeds for every solution of Condition.
Outcome forall(Machine& m, Args args) {
  const Cell counterexample = m.make_compound(
      atom::comma,
      {m.make_compound(atom::call, {args[0]}), m.make_compound(atom::not_provable, {args[1]})});
  return call_if(m, m.context(), counterexample, atom::fail, atom::true_);
}

//! \=(@Left, @Right) is semidet.
// The two terms do not unify.
Outcome not_unifiable(Machine& m, Args args) {
  return call_if(m, m.context(), m.make_compound(atom::equals, args), atom::fail, atom::true_);
}

//! catch(:Goal, ?Catcher, :Recovery) is nondet.
// Calls Goal. If it throws a ball that unifies with Catcher, calls Recovery instead.
Outcome catch_errors(Machine& m, Args args) {
  return call_catching(m, args[0], args[1], args[2], Catching::errors);
}

Outcome catch_abort(Machine& m, Args args) {
  return call_catching(m, args[0], m.make_compound(atom::unwind, {atom::abort}), args[1],
                       Catching::aborts);
}

//! throw(+Ball) is det.
// Unwinds to the nearest catch/3 that matches Ball.
Outcome throw_term(Machine& m, Args args) {
  if (args[0].is_variable()) return instantiation_error(m);
  m.ball = args[0];
  return jump_to(m, unwind(m));
}

//! halt is det.
//! halt(+Status) is det.
// Ends the program, after running the pending cleanup handlers. No catch/3 stops it.
Outcome halt(Machine& m, Args args) {
  const Cell status = args.empty() ? Cell::small(0) : args[0];
  if (!need_integer(m, status)) return raised;
  return throw_ball(m, m.make_compound(atom::unwind, {m.make_compound(atom::halt, {status})}));
}

//! abort is det.
// Abandons the running query.
Outcome abort(Machine& m, Args) {
  return throw_ball(m, m.make_compound(atom::unwind, {atom::abort}));
}

//! setup_call_cleanup(:Setup, :Goal, :Cleanup) is nondet.
//! setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :Cleanup) is nondet.
// Calls Setup once, then Goal, and Cleanup once Goal has no more solutions or they are cut.
// Catcher must unify with the reason: exit, fail, ! or exception(Ball).
Outcome setup_call_cleanup(Machine& m, Args args) {
  return call_with_setup(m, args[0], args[1], args.size() == 4 ? args[2] : m.new_variable(),
                         args.back());
}

//! call_cleanup(:Goal, :Cleanup) is nondet.
// As setup_call_cleanup/3 with nothing to set up.
Outcome call_cleanup(Machine& m, Args args) {
  return call_with_cleanup(m, args[0], m.new_variable(), args[1]);
}

//! reset(:Goal, ?Ball, -Continuation) is nondet.
// Calls Goal. If it calls shift(Ball), Continuation is a goal that runs the rest; otherwise 0.
Outcome reset(Machine& m, Args args) { return call_with_reset(m, args[0], args[1], args[2]); }

//! shift(+Ball) is det.
// Returns from the nearest reset/3 that matches Ball.
Outcome shift_ball(Machine& m, Args args) { return shift(m, args[0]); }

//! call_continuation(+Frames) is nondet.
// Runs a continuation that reset/3 gave.
Outcome call_continuation(Machine& m, Args args) {
  return resume_frames(m, args[0]) ? Outcome(true) : raised;
}

// Levels count from the bottom of the stack, so that they are small and show no address.
Cell depth_of(Machine& m, const ChoicePoint* choice) {
  return Cell::small(m.runtime().stack.end<Cell>() - reinterpret_cast<const Cell*>(choice));
}

//! prolog_current_choice(-Level) is det.
// Level stands for the newest choice point.
Outcome current_choice(Machine& m, Args args) {
  return m.unify(args[0], depth_of(m, m.control.choice));
}

// Makes the running clauses that would cut to `oldest_cut` or a newer choice point cut to the one
// before it. Of the frames that are older than it, only the first has run since it was made.
void lower_cut_levels(Machine& m, const ChoicePoint* oldest_cut) {
  for (Return at{m.control.frame, m.control.continuation};; at = at.outer()) {
    for (const std::uint16_t slot : site_of(at.site).levels) {
      Cell& level = at.frame->slots()[slot];
      if (choice_at(level) <= oldest_cut) level = level_of(oldest_cut->previous);
    }
    if (!is_newer(at.frame, oldest_cut)) return;
  }
}

//! prolog_cut_to(+Level) is det.
// Removes the choice points made since prolog_current_choice/1 gave Level.
Outcome cut_to_level(Machine& m, Args args) {
  const auto level = need_integer(m, args[0]);
  if (!level) return raised;
  ChoicePoint* choice = m.control.choice;
  const ChoicePoint* oldest_cut = nullptr;
  while (choice != m.runtime().barrier && depth_of(m, choice).small_value() > *level)
    oldest_cut = std::exchange(choice, choice->previous);
  if (oldest_cut == nullptr) return true;
  cut_to(m, choice);
  lower_cut_levels(m, oldest_cut);
  if (m.runtime().filling_tables) abandon_tables_above(m, choice);
  return true;
}

constexpr BuiltinRow rows[] = {
    {"true", 0, succeed, Trait::iso},
    {"otherwise", 0, succeed},
    {"!", 0, succeed, Trait::iso},
    {"fail", 0, fail, Trait::iso},
    {"false", 0, fail, Trait::iso},
    {"repeat", 0, repeat, Trait::iso},
    {",", 2, construct, Trait::iso},
    {";", 2, construct, Trait::iso},
    {"->", 2, construct, Trait::iso},
    {"*->", 2, construct, Trait::iso},
    {":", 2, construct, Trait::iso},
    {"|", 2, [](Machine& m, Args args) { return m.call(m.make_compound(atom::semicolon, args)); }},
    {"apply", 2, apply},
    {"\\+", 1, negation, Trait::iso},
    {"not", 1, negation},
    {"once", 1, once, Trait::iso},
    {"ignore", 1, ignore},
    {"forall", 2, forall},
    {"\\=", 2, not_unifiable, Trait::iso},
    {"catch", 3, catch_errors, Trait::iso},
    {"$catch_abort", 2, catch_abort},
    {"throw", 1, throw_term, Trait::iso},
    {"halt", 0, halt, Trait::iso},
    {"halt", 1, halt, Trait::iso},
    {"abort", 0, abort},
    {"setup_call_cleanup", 3, setup_call_cleanup},
    {"setup_call_catcher_cleanup", 4, setup_call_cleanup},
    {"call_cleanup", 2, call_cleanup},
    {"reset", 3, reset},
    {"shift", 1, shift_ball},
    {"call_continuation", 1, call_continuation},
    {"prolog_current_choice", 1, current_choice},
    {"prolog_cut_to", 1, cut_to_level},
    {"$choice", 1, current_choice},
    {"$cut", 1, cut_to_level},
};

constexpr std::uint32_t max_iso_call_arity = 8;
constexpr std::uint32_t max_call_arity = 24;

}  // namespace

void install_control(Machine& machine) {
  Database& database = machine.database();
  database.define(rows);
  for (std::uint32_t arity = 1; arity <= max_call_arity; ++arity) {
    database.define(std::array{
        BuiltinRow{"call", arity, call, arity <= max_iso_call_arity ? Trait::iso : Trait::none}});
  }
  if (!machine.iso) {
    database.define(
        std::array{BuiltinRow{"^", 2, [](Machine& m, Args args) { return m.call(args[1]); }}});
  }
}

}  // namespace entail
