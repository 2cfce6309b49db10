// The knowledge base as the evaluator sees it. A predicate's ground facts are copied to a relation
// once and then kept in step, so a question pays only for the rules that it needs.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "engine/forward/evaluate/maintenance.hpp"
#include "engine/forward/rules/magic.hpp"
#include "stdlib/forward/clause_translator.hpp"

namespace entail::forward {

// The clauses of one predicate.
struct Holding {
  std::shared_ptr<Relation> facts;
  std::map<std::vector<Value>, std::size_t> repeats;  // further copies of a fact
  std::vector<ClauseId> rules;                        // and the facts that hold variables
  std::optional<RelationId> maintained;               // `facts` in the materialisation
};

// The rules and facts that some predicates depend on, and then their consequences.
struct Reasoning {
  struct ClauseOfRule {
    Predicate* holder = nullptr;  // null for a question, and for a rule that copies facts
    ClauseId id{};
  };

  Program program;
  std::vector<ClauseOfRule> clauses;     // by rule
  std::vector<Predicate*> predicates;    // by relation; null for a question
  std::vector<Predicate*> fact_holders;  // by relation; null for a derived one
  std::unordered_map<const Predicate*, RelationId> relations;

  MagicProgram magic;
  std::optional<Evaluation> evaluation;
  std::optional<Maintenance> maintenance;

  // The relation that holds all the rows of `id`, if they were wanted.
  [[nodiscard]] Relation& complete(RelationId id) const {
    return evaluation->relation(*magic.complete[number_of(id)]);
  }
};

enum class Restriction : std::uint8_t {
  wherever_possible,
  where_needed,  // for relations that are unsafe without known arguments
};

// Members throw RuleError, Stopped, Exhausted and BallRaised.
class Knowledge {
 public:
  // Gives the predicate in which another's clauses are kept, and starts to watch it.
  using FindHolder = std::function<Predicate&(Predicate&)>;

  Knowledge(Machine& machine, Database& database, FindHolder find_holder);

  TermCodec& codec() { return codec_; }
  Calculator& calculator() { return calculator_; }

  // These two add to `reasoning` all that their result depends on.
  RelationId add_predicate(Reasoning& reasoning, Predicate& predicate);
  RelationId add_question(Reasoning& reasoning, Module& module, Cell answer, Cell goal);

  // Sets up reasoning.evaluation, which has yet to run.
  void prepare(Reasoning& reasoning, std::span<const RelationId> wanted, Restriction restriction,
               Afterwards afterwards, Controls controls);

  // Null if the predicate's clauses have not been read.
  Holding* find(const Predicate& holder);
  void forget(const Predicate& holder) { holdings_.erase(&holder); }

  // Those that were needed to read the clauses so far.
  [[nodiscard]] std::size_t constants_read() const { return constants_read_; }

 private:
  const Holding& read(Predicate& holder);
  RelationId relation_of(Reasoning& reasoning, Predicate& predicate);
  void translate(Reasoning& reasoning, const ClauseToTranslate& clause,
                 Reasoning::ClauseOfRule source);
  void translate_pending(Reasoning& reasoning);

  Machine& m_;
  Database& database_;
  FindHolder find_holder_;
  TermCodec codec_;
  Scratch scratch_;
  Calculator calculator_{database_.constants, scratch_};
  std::unordered_map<const Predicate*, Holding> holdings_;
  std::vector<Predicate*> pending_;
  std::size_t constants_read_ = 0;
};

// `head` with the name of `predicate`.
Cell renamed(Heap& heap, Cell head, const Predicate& predicate);

}  // namespace entail::forward
