// Predicates and modules.
//
// A module has its own Predicate for every name that its code calls. If the module does not define
// it, that Predicate is a link to the definition that the module sees, and so knows the caller's
// module without any register for it. Predicates and modules live as long as the engine.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/backward/builtin.hpp"

namespace entail {

struct Code;
struct Instruction;
struct Predicate;
class ClauseTable;

// Names a clause among all that its predicate has ever had.
enum class ClauseId : std::uint64_t {};

// Where a clause was read. File 0 means that it was asserted.
struct Origin {
  std::uint16_t file = 0;
  std::uint32_t line = 0;
};

// Watches a predicate's clauses. Add it to Predicate::observers through Database::observe.
class PredicateObserver {
 public:
  virtual ~PredicateObserver() = default;
  // `head` is a heap term and `body` is `true` for a fact. These two must not change the database.
  virtual void added(Predicate& /*predicate*/, Cell /*head*/, Cell /*body*/) {}
  virtual void erased(Predicate& /*predicate*/, Cell /*head*/, Cell /*body*/) {}
  // Runs before a call, clause/2, retract/1 or retractall/1 looks at the clauses, if
  // Predicate::announces_reads is set. It may change the database. False means that it raised.
  virtual bool before_read(Predicate& /*predicate*/) { return true; }
};

struct Module {
  Atom name;
  Module* parent;  // where names that it lacks are sought: user for programs, system for libraries
  std::vector<Predicate*> predicates;  // links too, in order of first mention
};

// After changing a field other than the plain flags, call Database::changed.
struct Predicate {
  Predicate(Module& module, Functor functor);
  ~Predicate();

  const Instruction* entry = nullptr;  // the stable slot that calls go through
  Module& module;
  const Functor functor;

  bool defined = false;  // by clauses, a declaration or C++
  bool dynamic = false;
  bool tabled = false;
  // Plain flags.
  bool locked = false;   // an ISO built-in or control construct: never redefined, in any module
  bool library = false;  // part of entail, so left out of listings and backtraces
  bool discontiguous = false;
  bool multifile = false;
  bool announces_reads = false;

  Builtin builtin = nullptr;
  Trait traits = Trait::none;
  Predicate* imported = nullptr;  // the definition that this one is an explicit import of
  // From meta_predicate/1, one per argument. Those that are an integer, :, ^ or // are qualified
  // with the caller's module on entry.
  std::vector<Cell> meta_arguments;
  std::vector<PredicateObserver*> observers;

  // The machine's own.
  std::unique_ptr<ClauseTable> clauses;  // null until there is a clause
  std::unique_ptr<Code> code;
  std::unique_ptr<Code> worker;     // the clauses of a tabled predicate
  Predicate* definition = nullptr;  // what calls reach, once they have looked
  std::vector<Predicate*> links;    // those that share this one's entry
  bool inlined = false;             // compiled code relies on this meaning the built-in
};

}  // namespace entail
