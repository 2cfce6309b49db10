// From a Prolog clause to the evaluator's rules, one for each alternative of its body. Goals have
// their logical meaning, whatever their order.
#pragma once

#include <functional>
#include <vector>

#include "engine/backward/database.hpp"
#include "engine/backward/machine.hpp"
#include "engine/forward/rules/program.hpp"
#include "stdlib/forward/term_codec.hpp"

namespace entail::forward {

// Thrown with a Prolog error waiting in Heap::ball.
struct BallRaised {};

// The relation of a goal that has no meaning of its own here, or nothing for a built-in.
using FindRelation = std::function<std::optional<RelationId>(Module&, Functor)>;

struct ClauseToTranslate {
  Module& module;
  RelationId relation;
  Cell head;
  Cell body;
  Diagnostic place;
  bool is_question = false;  // its head is ours, and messages leave it out
};

// The first variables of each rule are variables_of(Head :- Body).
// Throws RuleError for a goal that forward chaining cannot run, and BallRaised.
std::vector<Rule> translate_clause(Machine& m, TermCodec& codec, const ClauseToTranslate& clause,
                                   const FindRelation& find_relation);

// The variables to which a solution of `goal` gives values: those outside its negations.
std::vector<Cell> answer_variables(Machine& m, Module& module, Cell goal);

// The operation that datalog_functor/3 knows as `name`, such as cat or unsigned(+), still without
// its operands.
std::optional<Expression> functor_named(const Heap& heap, Cell name, std::size_t arity);

}  // namespace entail::forward
