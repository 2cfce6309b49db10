// The machine's state that built-ins outside this folder have no business with.
#pragma once

#include <boost/container/flat_map.hpp>
#include <memory>
#include <vector>

#include "engine/backward/collector.hpp"
#include "engine/backward/control.hpp"
#include "engine/backward/frames.hpp"
#include "engine/backward/native/native.hpp"
#include "engine/backward/system_sites.hpp"
#include "engine/term/arithmetic.hpp"

namespace entail {

// Safe points come at least every `poll_interval` calls and returns. Compiled code checks no
// limits in between, so each stack reserves room for that much growth beyond its limit.
inline constexpr std::int64_t poll_interval = 512;
inline constexpr std::size_t stack_slack = 32uz << 20;

inline constexpr std::size_t reserve_bytes = 4uz << 20;

// The answers that a findall/3 has gathered, as one flat list.
struct Bag {
  FlatBuffer list;
  std::size_t last = 0;                 // the index of its last pair
  const ChoicePoint* choice = nullptr;  // the newest one when it began
  std::size_t bytes_outside = 0;        // in the bags that were open then
};

struct Runtime {
  Runtime(Machine& machine, std::size_t bytes);

  const Instruction* next = nullptr;  // after Outcome::jump or HelperResult::leave
  NativeTier native;                  // outlives all code
  SystemSites sites;
  ControlSites control;
  Arithmetic arithmetic;
  Collector collector;

  Region stack;
  const std::size_t reserved_bytes;
  std::size_t stack_limit;

  const Predicate* running = nullptr;  // the current built-in, as its caller's module knows it
  std::size_t argument_count = 0;      // registers that a nested query must preserve
  std::vector<Cell> saved_arguments;
  ChoicePoint* barrier = nullptr;  // of the innermost running query
  std::size_t query_depth = 0;

  // The predicates of recent calls of terms, by a hash of module and functor.
  std::array<const Predicate*, 256> called{};

  std::uint64_t inferences = 0;  // up to the last safe point
  boost::container::flat_map<AlarmId, Alarm> alarms;
  std::uint32_t last_alarm = 0;
  std::uint32_t postponements = 0;  // of what is due; see is_shielded_from

  std::vector<Cell> cleanups;  // goals whose choice points were cut, to run at the next safe point
  // Given up when memory runs out, so that the error can be raised and reported.
  std::unique_ptr<std::byte[]> reserve;
  FlatBuffer ball;        // while the stack unwinds
  std::vector<Bag> bags;  // those from `open_bags` on are spare
  std::size_t open_bags = 0;
  // Global variables, by atom index. Each is a frozen term whose one argument is the value.
  boost::container::flat_map<std::uint32_t, Cell> globals;
  // Once call_residue_vars/2 has run, the global variable that lists those given attributes.
  std::optional<Atom> attribute_log;
  boost::container::flat_map<std::int64_t, std::unique_ptr<Resource>> resources;
  std::int64_t last_resource = 0;

  std::uint64_t generation = 0;  // counts changes to all clauses
  bool filling_tables = false;
  Service* tabling = nullptr;  // once there is a tabled predicate

  std::vector<std::unique_ptr<Code>> retired;  // replaced, but perhaps still running
  std::size_t sweep_at_atom_bytes;
  std::size_t sweep_at_retired;
  std::size_t sweeps = 0;
};

inline std::size_t bytes_in_bags(const Runtime& runtime) {
  if (runtime.open_bags == 0) return 0;
  const Bag& innermost = runtime.bags[runtime.open_bags - 1];
  return innermost.bytes_outside + innermost.list.view().cells.size_bytes() +
         innermost.list.view().boxes.size_bytes();
}

// What the database keeps for each Predicate.
struct PredicateRecord : Predicate {
  PredicateRecord(Machine& machine, Module& module, Functor functor);

  Instruction unlinked;  // the entry until a call has looked the predicate up
  bool read_by_tables = false;
};

inline PredicateRecord& record_of(Predicate& predicate) {
  return static_cast<PredicateRecord&>(predicate);
}

// linker.cpp: makes the next call look the predicate up, and compile it, again.
void unlink(Machine& m, Predicate& predicate);
void unlink_everything(Machine& m);
// The clauses of a predicate whose calls pass through other code first.
const Instruction* worker_of(Machine& m, Predicate& definition);
// After a clause was added or erased.
void clauses_changed(Machine& m, Predicate& predicate);

// sweep.cpp: frees unused atoms and retired code. `entry` is where the machine is, or null.
void sweep(Machine& m, const Instruction* entry);

// safe_point.cpp: does whatever is waiting, and says where to go on. `entry` is the predicate
// being entered, or null on a return.
const Instruction* safe_point(Machine& m, const Instruction* entry);
void refuel(Machine& m, std::int64_t units);
std::size_t stack_words(Machine& m);
std::size_t bytes_in_use(Machine& m);

// exceptions.cpp: throws Heap::ball.
const Instruction* unwind(Machine& m) noexcept;
// Throws the Prolog error for the C++ exception being handled.
const Instruction* unwind_for_exception(Machine& m) noexcept;
Raised stack_overflow(Machine& m, const Predicate* culprit);

}  // namespace entail
