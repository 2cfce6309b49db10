// Control constructs at run time: calling a term, catch/3, cleanup handlers and findall/3.
//
// A called term is never compiled. Its conjunctions become frames and its disjunctions choice
// points, each holding the rest of the term.
#pragma once

#include "engine/backward/frames.hpp"

namespace entail {

// The fixed return addresses and alternatives of these constructs.
struct ControlSites {
  const Instruction* rest;         // of a conjunction
  const Instruction* commit;       // after the condition of an if-then
  const Instruction* commit_else;  // ... that has an else branch
  const Instruction* soft_commit;
  const Instruction* otherwise;  // the next branch
  const Instruction* dead_end;   // an alternative that only fails
  const Instruction* gather;
  const Instruction* catcher;
  const Instruction* leave_catch;
  const Instruction* cleanup;
  const Instruction* leave_cleanup;
  const Instruction* leave_setup;  // these two are shields: see is_shielded_from
  const Instruction* leave_handler;
  const Instruction* call;       // of a recovery goal or a cleanup handler
  const Instruction* rethrow;    // after the latter
  const Instruction* succeeded;  // these three end a query
  const Instruction* failed;
  const Instruction* raised;
};

// A BuiltinCall for the machine's own functions.
BuiltinCall internal_call(Machine& m, Builtin function);
void make_control_sites(Machine& m);
void make_exception_sites(Machine& m);

inline bool is_control(Cell term) {
  if (!term.is_structure()) return false;
  const Functor functor = term.functor();
  return functor == Functor(atom::comma, 2) || functor == Functor(atom::semicolon, 2) ||
         functor == Functor(atom::arrow, 2) || functor == Functor(atom::soft_arrow, 2);
}

// Whether meta_predicate/1 marks an argument as one that is qualified with the caller's module.
inline bool is_goal_argument(Cell mark) {
  return mark.is_small() || mark == atom::colon || mark == atom::caret ||
         mark == atom::double_slash;
}

// Checks that every goal in `body` is callable, and wraps those that are variables in call/1.
std::optional<Cell> make_body(Heap& heap, Cell body);
// Goes on as `body`, which came from make_body. Its cuts go back to `barrier`.
Outcome run_body(Machine& m, Module& module, Cell body, ChoicePoint* barrier);
// Goes on as (Condition -> Then ; Else), where the last two came from make_body.
Outcome call_if(Machine& m, Module& module, Cell condition, Cell then, Cell otherwise);

// Removes the choice points newer than `choice`. Their cleanup handlers run at the next safe point.
void cut_to(Machine& m, ChoicePoint* choice);
// Disables `choice` if its alternative is still `alternative`.
void soft_cut(Machine& m, ChoicePoint* choice, const Instruction* alternative);

enum class Catching : std::uint8_t { errors, aborts };
Outcome call_catching(Machine& m, Cell goal, Cell catcher, Cell recovery, Catching catching);
// These four let a continuation take a catch/3 along; `frame` is its `leave_catch` frame.
// The first searches from `choice`, which it moves on, and gives none() if the catch was cut away.
Cell describe_catch(Machine& m, Frame* frame, ChoicePoint*& choice);
void leave_catch_frame(Machine& m, Frame* frame);
bool is_catch_description(Cell term);
void enter_described_catch(Machine& m, Cell description);
// Calls `cleanup` once `goal` is finished, if `catcher` unifies with how it ended.
Outcome call_with_cleanup(Machine& m, Cell goal, Cell catcher, Cell cleanup);
// The same, after the first solution of `setup`.
Outcome call_with_setup(Machine& m, Cell setup, Cell goal, Cell catcher, Cell cleanup);
// Makes what runs next count as a cleanup handler, until it returns.
void enter_handler(Machine& m);
// Whether a setup goal or a cleanup handler that began after the alarm was set is running, so that
// raising the alarm now could leave something not cleaned up.
bool is_shielded_from(Machine& m, AlarmId alarm);

void open_bag(Machine& m);
// These two need an open bag.
void add_to_bag(Machine& m, Cell term);
Cell close_bag(Machine& m, Cell tail);
// Goes on as findall/4.
Outcome find_all(Machine& m, Cell pattern, Cell goal, Cell list, Cell tail);

// The module that a frame or choice point names. A continuation may hold any term there.
Module& module_named(Machine& m, Cell name);

}  // namespace entail
