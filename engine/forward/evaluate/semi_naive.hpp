// Bottom-up evaluation to the least fixpoint, a stratum at a time. Each round joins only against
// the rows that the last one added (Bancilhon, "Naive Evaluation of Recursively Defined
// Relations", 1986).
#pragma once

#include <unordered_map>

#include "engine/forward/evaluate/executor.hpp"
#include "engine/forward/rules/strata.hpp"

namespace entail::forward {

// A limit ended the evaluation. The relations are incomplete, and fit only to be destroyed.
class Stopped : public Error {
 public:
  Stopped(Exhaustion reason, const std::string& circumstances);

  [[nodiscard]] Exhaustion reason() const { return reason_; }

 private:
  Exhaustion reason_;
};

// What must remain possible afterwards.
enum class Afterwards : std::uint8_t {
  read,     // only the relations marked as kept are read, row by row
  explain,  // derivations are rebuilt
  update,   // facts come and go
};

struct Progress {
  RelationId largest;  // of the stratum in hand
  std::size_t round;
};

class Evaluation {
 public:
  // `relations` holds the facts, with a relation for each that the program declares. Those that
  // no rule derives are left unchanged and may be shared, except with Afterwards::read.
  // Throws RuleError if the program is unsafe or cannot be stratified.
  Evaluation(Database& database, FlatProgram program, Relations relations, Afterwards afterwards,
             Controls controls = {});

  // With Afterwards::read, any other relation is emptied after its last use.
  void keep(RelationId relation) { kept_[number_of(relation)] = true; }

  // Throws RuleError for a fault in arithmetic, and Stopped.
  void run();

  [[nodiscard]] const FlatProgram& program() const { return program_; }
  [[nodiscard]] Relation& relation(RelationId id) const { return *relations_[number_of(id)]; }
  [[nodiscard]] Progress progress() const;
  [[nodiscard]] Effort effort(const Rule& rule) const;

 private:
  friend class Maintenance;
  friend class Explainer;

  [[nodiscard]] bool is_recursive(const Goal& goal, const FlatRule& rule) const;
  [[nodiscard]] bool gives_distinct_rows(const Stratum& stratum) const;
  void add_delta_queries(const Stratum& stratum, Queries& queries, Query::Use use) const;
  [[nodiscard]] FlatRule from_earlier_rows(const FlatRule& rule) const;
  void evaluate(const Stratum& stratum);
  bool advance(const Stratum& stratum);
  void saturate(const Stratum& stratum, Queries& recursive);
  RelationId add_relation(std::size_t arity);
  [[noreturn]] void stop(Exhaustion reason) const;

  Database& database_;
  FlatProgram program_;
  Strata strata_;
  Relations relations_;  // the program's, then those that updates and explanations work in
  Afterwards afterwards_;
  Executor executor_;
  std::vector<bool> kept_;
  std::unordered_map<const Rule*, Effort> efforts_;
  const Stratum* current_ = nullptr;
  std::size_t round_ = 0;
  Stamp clock_ = 0;
};

}  // namespace entail::forward
