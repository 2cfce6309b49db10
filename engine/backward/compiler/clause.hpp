// The compiler's intermediate form: a clause as a tree of classified goals.
//
//   lower()    turns the head into unifications with the argument registers, and control
//              constructs into branches
//   analyse()  finds what each goal may do, which guards need no choice point, and what is live
//
// The terms lie on the heap, with each variable replaced by its number.
#pragma once

#include <bitset>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/backward/instruction.hpp"
#include "engine/backward/machine.hpp"

namespace entail::compiler {

// A clause beyond any of these is interpreted as a term. They bound the compiler's recursion, and
// how far the stacks can grow between two safe points.
inline constexpr std::size_t max_variables = 256;
inline constexpr std::size_t max_compiled_arity = 128;
inline constexpr std::size_t max_goals = 1024;
inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_inline_cells = 2048;

// Larger ground terms are copied from a stored block.
inline constexpr std::size_t max_inline_ground_cells = 24;

using Variable = std::uint16_t;
using Variables = std::bitset<max_variables>;

inline Cell numbered(Variable variable) {
  return Cell::from_bits(std::uint64_t{variable} << tag_bits | tag_mask);
}
inline bool is_numbered(Cell term) { return term.tag() == Tag::header; }
inline Variable number_of(Cell term) { return static_cast<Variable>(term.bits() >> tag_bits); }

template <typename Visit>
void for_each(const Variables& variables, std::size_t count, Visit visit) {
  for (std::size_t v = 0; v < count; ++v) {
    if (variables[v]) visit(static_cast<Variable>(v));
  }
}

struct TermFacts {
  Variables variables;
  std::size_t cells = 0;

  [[nodiscard]] bool is_stored() const {
    return variables.none() && cells > max_inline_ground_cells;
  }
};
TermFacts facts_of(Cell term);

enum class GoalKind : std::uint8_t {
  call,
  inline_builtin,  // deterministic, so it needs no frame
  unify,
  type_test,
  order_test,   // ==, @< and the like
  number_test,  // <, =:= and the like
  is,
  compare,  // these three have a fast case when their outputs are new variables
  arg,
  functor,
  get_level,
  cut,
  fail,
  branch,
};

// What a goal may do, given which variables have occurred before it.
enum class Effect : std::uint8_t {
  assigns,  // only gives new variables their value
  reads,    // may fail or raise, so wake-ups must run first; binds nothing
  binds,
  anything,
};

enum class Commit : std::uint8_t { none, hard, soft };

struct Goal;
using Body = std::vector<Goal>;

// Condition -> Then, Condition *-> Then, or a plain Then.
struct Alternative {
  Commit commit = Commit::none;
  Body condition;
  Body then;
  Variable level = 0;  // holds the choice point to commit to
  Fence fence = Fence::none;
  bool shallow = false;  // the condition runs without a choice point
  Variables needed_by_then;
  Variables needed_later;  // by the alternatives after this one, and after the branch
};

struct Goal {
  GoalKind kind;
  boost::container::small_vector<Cell, 3> arguments;
  Predicate* predicate = nullptr;
  Orderings orderings = Orderings::any;
  std::uint8_t tags = 0;  // these two are for a type test
  std::uint8_t box_kinds = 0;
  std::vector<Alternative> alternatives;

  Effect effect = Effect::anything;
  bool needs_frame = false;
  Variables uses;
  Variables live_after;  // it may hold variables that have yet to occur
};

// Variables 0 to arity - 1 are the argument registers.
struct Clause {
  std::size_t arity = 0;
  std::size_t variable_count = 0;
  Origin origin;
  std::vector<Cell> head;  // the arguments
  Body body;               // starts with the head's unifications
  std::size_t head_goals = 0;
  std::optional<Variable> cut_level;

  // The first `guard_goals` goals can be tried before a choice point is made for the next clause.
  std::size_t guard_goals = 0;
  bool guard_commits = false;  // a cut followed them, and has been removed

  Variables voids;              // occur once
  Variables levels;             // hold choice points
  std::vector<Slot> preferred;  // the argument register that each is first passed in, or -1
};

// Whether calling it means the same as compiling it in place. A variable among the goals might be
// bound to a cut, or to something that is not callable, by the time of the call.
bool is_plain_body(Cell term);

// Replaces lambda expressions and compound goals that the clause passes on by calls of new
// predicates. A predicate that may take one, and is not loaded yet, is added to `unknown`.
void compile_closures(Machine& m, Module& module, std::span<const Cell> parts, Origin origin,
                      std::vector<Functor>& unknown);

// `parts` are the head's arguments and the body, fresh from FlatTerm::load; they are overwritten.
// Empty if the clause is too large to compile.
std::optional<Clause> lower(Machine& m, Module& module, std::span<const Cell> parts, Origin origin);

// A clause that is picked from a table at run time has its choice point already.
enum class Selection : std::uint8_t { compiled, from_table };
void analyse(Clause& clause, Selection selection);

}  // namespace entail::compiler
