// From the intermediate form to instructions, in one pass over a clause.
//
// The generator tracks where each variable is: in a register, in the frame, or both. A frame is
// made only on the paths that need one, and a variable is stored in it just before the first call
// that it has to survive. Each slot is written at most once on any path, so backtracking never
// finds one changed.
#pragma once

#include <bitset>
#include <optional>
#include <span>

#include "engine/backward/assembler.hpp"
#include "engine/backward/compiler/clause.hpp"

namespace entail::compiler {

// What clause selection has found out before a clause starts.
struct Knowledge {
  // These arguments are dereferenced, and have the functor or constant that the head asks for.
  std::bitset<max_compiled_arity> matched;
  bool first_test_holds = false;  // the comparison that starts the body

  bool operator==(const Knowledge&) const = default;
};

// Where a guard that fails goes on.
struct Fallback {
  Label direct;      // when it has bound nothing
  Label after_undo;  // leads to an undo_trail
  Label retry;       // for the next clause, its entry; for a branch, none
  Variables needs;

  bool undo_used = false;
  bool retry_used = false;
};

class Generator {
 public:
  // `own_start` is where a call of the predicate to itself may jump, if anywhere.
  Generator(Machine& machine, Assembler& out, const Clause& clause, Label own_start);

  // `fallback` is null for the last clause that can match.
  void compiled_clause(const Knowledge& knowledge, Fallback* fallback);
  void clause_from_table();

 private:
  static constexpr Slot no_register = -1;
  static constexpr std::size_t usable_registers = 1024;
  // Above those that variables get.
  static constexpr Slot scratch_register = usable_registers;
  static constexpr Slot level_register = scratch_register + 1;
  static constexpr Slot builtin_window = scratch_register + 2;
  using Registers = std::bitset<usable_registers>;

  struct State {
    boost::container::small_vector<Slot, 32> registers;
    Variables seen;
    Variables in_frame;
    bool has_frame = false;
    bool may_wake = false;   // an attributed variable may have been bound
    bool may_clean = false;  // a cut may have left cleanup handlers to run
    bool has_called = false;
  };

  // The guard being generated.
  struct Guard {
    Fallback* fallback = nullptr;
    bool has_bound = false;
  };

  // places.cpp: registers, frames and sites.
  void start_goal(const Goal& goal);
  void occupy(const Variables& variables);
  Slot temporary();
  void release(Slot slot);
  Slot register_for(Variable variable);
  void define(Variable variable, Slot slot);
  [[nodiscard]] Slot place_of(Variable variable) const;
  [[nodiscard]] bool is_new(Cell term) const;
  Slot slot_in_frame(Variable variable);
  void move(Slot to, Slot from);
  void move_arguments(std::span<const Draft> sources);
  void ensure_frame();
  void spill(const Variables& variables);
  void forget_registers();
  Site& frame_site(const Variables& live);
  Site& save_registers(const Variables& live, bool with_level = false);
  void resume(const Site& saved);
  void call_true(const Site& saved);
  void wake(const Variables& live);

  // terms.cpp: building and unification.
  struct Layout {
    std::uint64_t root;  // the tag
    Slot cells = 0;
    boost::container::small_vector<std::pair<Variable, Slot>, 8> new_variables;  // and their cells
  };
  Layout lay_out(Cell term);
  void build(Cell term, Slot to);
  Slot value_of(Cell term);
  void will_bind();
  void unify_values(Slot left, Slot right);
  void match(Cell pattern, Slot source, bool source_dies, bool matched, std::size_t depth);
  void match_arguments(Cell pattern, Slot term, bool term_dies, std::size_t depth);
  void unify(const Goal& goal);
  void assign(Variable variable, Cell term);

  // arithmetic.cpp
  void is(const Goal& goal);
  void number_test(const Goal& goal);
  void arithmetic(const Goal& goal, std::span<const Cell> expressions, Slot result);
  Slot integer_value(Cell expression, Label otherwise, Slot result = no_register);
  void float_value(Cell expression, Slot f, bool may_be_integer, Label otherwise);
  void general_value(const Goal& goal, Cell expression, Slot result);
  void add_items(Cell expression, Expression& out, std::size_t depth);
  void initialise(const Variables& variables);

  // goals.cpp: calls and built-ins.
  void goal(const Goal& goal, bool last);
  void call(const Goal& goal, bool last);
  void inline_builtin(const Goal& goal);
  void builtin_on(const Goal& goal, std::span<const Slot> arguments);
  void test(const Goal& goal);
  void compare(const Goal& goal);
  void arg(const Goal& goal);
  void functor(const Goal& goal);

  // control.cpp: clauses, guards and branches.
  void start_clause(Op get_level);
  void finish_clause();
  void body(std::span<const Goal> goals, bool tail);
  void guard(std::span<const Goal> goals, bool commits, Fallback* fallback,
             const Variables& live_after);
  void guard_after_wake(std::span<const Goal> tests, bool commits, const Variables& live,
                        Label done);
  void branch(const Goal& goal, bool tail);
  void shallow_alternative(const Alternative& alternative, bool last, auto then);
  void deep_alternative(const Alternative& alternative, bool last, auto then);
  void join(const Variables& results, bool in_frame);

  void emit(const Draft& draft) { out_.emit(draft); }
  [[nodiscard]] bool shallow() const { return guard_.fallback != nullptr; }

  Machine& m;
  Assembler& out_;
  const Clause& clause_;
  Label own_start_;
  Knowledge knowledge_;

  State state_;
  Guard guard_;
  Label fail_;
  Fence fence_ = Fence::none;
  bool reachable_ = true;

  Registers busy_;              // for the current goal
  Registers pinned_;            // for a fallback or a join
  std::vector<Slot> reserved_;  // where a join expects each variable
  std::vector<Slot> frame_slots_;
  std::size_t frame_size_ = 0;
  std::vector<Assembler::Position> allocations_;
  std::vector<Site*> frame_sites_;
};

}  // namespace entail::compiler
