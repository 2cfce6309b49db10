// The modules, predicates and clauses of one engine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/backward/predicate.hpp"

namespace entail {

enum class Where : std::uint8_t { first, last };

// A clause on the heap.
struct ClauseTerm {
  ClauseId id;
  Cell head;
  Cell body;
  Origin origin;
};

class Database {
 public:
  explicit Database(Machine& machine);
  ~Database();

  Module& system() { return *system_; }
  Module& user() { return *user_; }
  // Makes it, with user as its parent, if it is new.
  Module& module(Atom name);
  Module* find_module(Atom name);
  [[nodiscard]] std::span<Module* const> modules() const { return modules_; }

  // The module's own entry for the name, which may be neither defined nor linked yet.
  // The arity is at most max_predicate_arity.
  Predicate& predicate(Module& module, Functor functor);
  Predicate* find(const Module& module, Functor functor);
  // The definition that the module sees now, through imports and parents; it loads nothing.
  Predicate* visible(Module& module, Functor functor);
  // As visible(), after trying the autoload hook. Empty means that an error was raised.
  std::optional<Predicate*> resolve(Module& module, Functor functor);

  // Defines built-ins in the system module.
  void define(std::span<const BuiltinRow> rows);
  // Drops the code of `predicate`, and makes every call to its name look it up again.
  void changed(Predicate& predicate);
  void observe(Predicate& predicate, PredicateObserver& observer);

  // The predicate that a clause with this head goes to, for `module`: its own, or the dynamic or
  // multifile one that it imports. Null, with an error raised, if the head is not callable or is
  // that of a locked predicate.
  Predicate* target_for(Module& module, Cell head);
  // Adds a clause and marks the predicate defined; whether that is allowed is the caller's
  // business. The body runs in the predicate's module. Raises if it is not a valid body, or if
  // the clause is cyclic.
  std::optional<ClauseId> add(Predicate& predicate, Cell head, Cell body, Origin origin = {},
                              Where where = Where::last);
  // False if it was gone already.
  bool erase(Predicate& predicate, ClauseId clause);
  // Erases the first fact that unifies with `head`, and binds nothing.
  bool erase_fact(Predicate& predicate, Cell head);
  void erase_all(Predicate& predicate);
  // Erases the clauses that were read from one file.
  void erase_from(Predicate& predicate, std::uint16_t file);

  [[nodiscard]] static std::size_t clause_count(const Predicate& predicate);
  [[nodiscard]] static bool has_rules(const Predicate& predicate);
  // Changes whenever a clause is added or erased.
  [[nodiscard]] static std::uint64_t generation(const Predicate& predicate);
  std::optional<ClauseTerm> clause(const Predicate& predicate, ClauseId id);
  // Visits the clauses in order until `visit` returns false. It must not change this predicate.
  // The terms stay on the heap, unless `visit` frees them with a Scope or a HeapMark of its own.
  void for_each_clause(const Predicate& predicate,
                       const std::function<bool(const ClauseTerm&)>& visit);

  // '$clause'(Module, Name, Arity, Id), as clause/3 and assertz/2 give it.
  Cell make_reference(const Predicate& predicate, ClauseId id);
  struct Reference {
    Predicate* predicate;
    ClauseId id;
  };
  std::optional<Reference> need_reference(Cell term);
  // Name/Arity, or Module:Name/Arity outside user and the libraries.
  Cell make_indicator(const Predicate& predicate);

  // Numbers a source file, from 1. Past 65,535 files it gives 0.
  std::uint16_t file_number(Atom name);
  [[nodiscard]] Atom file_name(std::uint16_t number) const { return files_[number]; }

 private:
  struct Maps;

  Machine& machine_;
  std::unique_ptr<Maps> maps_;
  std::vector<Module*> modules_;
  std::vector<Atom> files_;
  Module* system_;
  Module* user_;
};

}  // namespace entail
