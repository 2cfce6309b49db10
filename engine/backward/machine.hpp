// The abstract machine, as built-ins and embedders see it: a heap, a database, and control.
// docs/architecture.md describes how it works.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <typeinfo>
#include <vector>

#include "engine/backward/builtin.hpp"
#include "engine/term/errors.hpp"
#include "engine/term/heap.hpp"
#include "engine/term/stored_term.hpp"

namespace entail {

struct ChoicePoint;
struct Frame;
struct Instruction;
struct Module;
struct Predicate;
struct Runtime;
class Database;

enum class NativeMode : std::uint8_t { never, when_hot, always };

struct MachineOptions {
  std::size_t stack_limit = 1uz << 30;  // bytes, for the heap and stacks together
  bool iso = false;
  bool sandbox = false;    // built-ins with Trait::host raise a permission error
  bool gc_stress = false;  // collect at every safe point
  NativeMode native = NativeMode::when_hot;
  // Setting it, from any thread or a signal handler, throws unwind(abort) and clears it.
  std::atomic<bool>* interrupt = nullptr;
};

// State that built-ins keep for the life of an engine; see Machine::service.
class Service {
 public:
  virtual ~Service() = default;
};

// A C++ object that Prolog code refers to by a handle; see Machine::add_resource.
class Resource {
 public:
  virtual ~Resource() = default;
};

// A bound on the running computation. Once it is passed, `ball` is thrown, once.
struct Alarm {
  double deadline = std::numeric_limits<double>::infinity();  // compared with wall_seconds()
  std::uint64_t inferences = std::numeric_limits<std::uint64_t>::max();  // with inferences()
  // With held_bytes(), at safe points. It counts as passed if collecting leaves under an eighth
  // free.
  std::size_t bytes = std::numeric_limits<std::size_t>::max();
  StoredTerm ball;
};
enum class AlarmId : std::uint32_t {};

// A caller that is waiting for the running goal.
struct StackEntry {
  const Predicate* predicate;
  std::uint16_t file;  // see Database::file_name
  std::uint32_t line;  // of the clause
};

struct MachineStatistics {
  std::size_t heap_bytes;
  std::size_t stack_bytes;
  std::size_t trail_bytes;
  std::size_t collections;
  std::size_t collected_bytes;
  double collection_seconds;
  std::size_t atom_collections;
  std::size_t native_bytes;
};

inline constexpr std::size_t max_predicate_arity = 1024;
inline constexpr std::size_t register_count = 4096;

// What compiled code works on, beside the HeapRegisters.
struct ControlRegisters {
  Frame* frame;
  const Instruction* continuation;
  ChoicePoint* choice;
  ChoicePoint* cut_barrier;     // for a clause that was picked from a ClauseTable
  ChoicePoint* newest_cleanup;  // cutting it away must run its handler
  TrailEntry* shallow_trail;    // where the trail stood before a guard that may bind
  std::array<double, 8> floats;
  std::array<Cell, register_count> x;
};

class Machine : public Heap {
 public:
  explicit Machine(const MachineOptions& options = {});
  ~Machine();

  ControlRegisters control;

  struct Hooks {
    // Asked to define a predicate that `module` cannot see, as by loading a library.
    std::function<Outcome(Module& module, Functor functor)> autoload;
    // Decides a call to a predicate that is still unknown. Unset, it is an existence error.
    std::function<Outcome(Module& module, Functor functor)> unknown;
    // Sees each exception while the stack that threw it still stands.
    std::function<void(Cell ball)> thrown;
    // For profilers: sees the predicate being entered, about every thousandth call.
    std::function<void(const Predicate&)> sample;
  } hooks;

  [[nodiscard]] const MachineOptions& options() const { return options_; }
  Database& database() { return *database_; }
  Runtime& runtime() { return *runtime_; }
  // Scratch space for whichever built-in is running.
  FlatBuffer& flat_buffer() { return flat_buffer_; }

  // The engine's one T, which derives from Service and is made from a Machine& on first use.
  template <typename T>
  T& service() {
    for (const ServiceSlot& slot : services_) {
      if (slot.type == &typeid(T)) return static_cast<T&>(*slot.service);
    }
    return static_cast<T&>(add_service(typeid(T), std::make_unique<T>(*this)));
  }

  // Handles are integers that are never reused. Prolog code frees them in a cleanup handler.
  Cell add_resource(std::unique_ptr<Resource> resource);
  void free_resource(Cell handle);
  // Null, with an existence error raised, if `handle` does not stand for a T.
  template <typename T>
  T* resource(Cell handle) {
    Resource* found = find_resource(handle);
    if (found != nullptr && typeid(*found) == typeid(T)) return static_cast<T*>(found);
    existence_error(*this, "handle", handle);
    return nullptr;
  }

  // For the running built-in.

  // The module that it was called from.
  [[nodiscard]] Module& context() const;
  // The built-in itself.
  [[nodiscard]] const Predicate& running() const;
  // Removes Module: prefixes from `term`. Null, with an error raised, for a bad module name.
  Module* strip_module(Cell& term);
  Module* strip_module(Cell& term, Module& module);

  // Leaves a choice point: backtracking calls `again` on `state`. Call it before binding anything.
  void retry_with(Builtin again, std::span<const Cell> state);
  void retry_with(Builtin again, std::initializer_list<Cell> state) {
    retry_with(again, std::span(state));
  }
  // Return one of these to go on as `goal`, with `extra` arguments appended, as call/N does.
  Outcome call(Cell goal, std::span<const Cell> extra = {});
  Outcome call(Module& module, Cell goal, std::span<const Cell> extra = {});
  // Makes each success of the running built-in (or of the goal that it goes on as) continue with
  // `next` on `state`.
  void then(Builtin next, std::span<const Cell> state);
  void then(Builtin next, std::initializer_list<Cell> state) { then(next, std::span(state)); }

  // Running goals from C++.

  // Runs `goal` to its first solution and keeps the bindings. An exception is left in `ball`.
  Outcome solve_once(Module& module, Cell goal);

  // Evaluates arithmetic. Empty means that an error was raised.
  std::optional<Cell> evaluate(Cell expression);
  // A copy with fresh variables.
  Cell copy(Cell term, Attributes attributes = Attributes::keep) {
    return *flat_buffer_.assign(*this, term, attributes).load(*this);
  }

  // Settings and measures.

  void set_occurs_check(bool on);
  // It cannot grow past the limit that the machine was made with; returns what took effect.
  std::size_t set_stack_limit(std::size_t bytes);
  [[nodiscard]] std::size_t stack_limit() const;
  AlarmId set_alarm(Alarm alarm);
  void clear_alarm(AlarmId id);
  // For built-ins that run long: true, with the ball raised, after an interrupt or an alarm.
  bool interrupted();
  // The nearest deadline of any alarm.
  [[nodiscard]] double deadline() const;

  [[nodiscard]] std::uint64_t inferences() const;
  // Roughly the memory held outside the stacks: by atoms, predicates, clauses, tables, the
  // solutions that findall/3 has gathered, and what hold_bytes() reports.
  [[nodiscard]] std::size_t held_bytes() const;
  // A negative amount gives memory back.
  void hold_bytes(std::ptrdiff_t bytes) {
    held_bytes_ += static_cast<std::size_t>(bytes);
    if (bytes > std::ptrdiff_t{1} << 14) signal();
  }
  [[nodiscard]] MachineStatistics statistics() const;
  // The callers of the running goal, innermost first. Last calls leave no entry.
  [[nodiscard]] std::vector<StackEntry> backtrace(std::size_t most) const;

 private:
  struct ServiceSlot {
    const std::type_info* type;
    std::unique_ptr<Service> service;
  };

  Machine(const MachineOptions& options, std::size_t bytes);
  Service& add_service(const std::type_info& type, std::unique_ptr<Service> service);
  Resource* find_resource(Cell handle);

  MachineOptions options_;
  std::size_t held_bytes_ = 0;
  FlatBuffer flat_buffer_;
  std::unique_ptr<Runtime> runtime_;
  std::unique_ptr<Database> database_;
  std::vector<ServiceSlot> services_;
};

// Frees the terms made during its life and undoes their bindings. Scopes and queries nest: each
// must end before the one that was open when it began.
class Scope {
 public:
  explicit Scope(Machine& machine);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope();

 private:
  Machine& machine_;
  ChoicePoint* barrier_;
};

// The solutions of a goal, one at a time. Terms made before it began never move while it lives.
// Terms made or reached through bindings since then are good until the next call of next().
class Query {
 public:
  Query(Machine& machine, Module& module, Cell goal);
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  // Discards the choices that are left, running their cleanup handlers, and keeps the bindings.
  ~Query();

  // Succeeds, fails, or raises with the exception in Heap::ball. No catch/3 stops a ball
  // of the form unwind(Why): that is how halt/1, aborts and an embedder's limits get here.
  Outcome next();
  // After a solution: false if there can be no other.
  [[nodiscard]] bool may_have_more() const;

 private:
  Machine& machine_;
  Module& module_;
  Cell goal_;
  ChoicePoint* barrier_;
  bool started_ = false;
  bool finished_ = false;
};

}  // namespace entail
