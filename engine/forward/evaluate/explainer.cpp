#include "engine/forward/evaluate/explainer.hpp"

namespace entail::forward {

// A solution holds the variables that are shown, then the number of each atom's row.
Explainer::Reversal& Explainer::reverse(const FlatRule& rule) {
  const auto [entry, is_new] = reversals_.try_emplace(&rule);
  Reversal& reversal = entry->second;
  if (!is_new) return reversal;

  Bindings outermost = rule.initial_bindings();
  for (const Goal& goal : rule.body) outermost.run(goal);
  for (std::size_t i = 0; i < rule.source->variables.size(); ++i) {
    if (outermost.has(Variable(i))) reversal.shown.push_back(Variable(i));
  }
  FlatRule backward = evaluation_.from_earlier_rows(rule);
  backward.head = reversal.shown;
  for (Goal& goal : std::span(backward.body).first(rule.body.size())) {
    if (goal.kind != Goal::Kind::atom) continue;
    if (goal.result == Variable::none) goal.result = backward.new_variable();
    backward.head.push_back(goal.result);
  }
  backward.head = backward.padded(backward.head);
  backward.relation = reversal.answers = evaluation_.add_relation(backward.head.size());
  reversal.question = evaluation_.add_relation(rule.head.size());
  backward.body.insert(backward.body.begin(),
                       {.relation = reversal.question, .arguments = rule.head});
  reversal.query.emplace_back(std::move(backward), Query::Use::each_update);
  return reversal;
}

std::optional<Inference> Explainer::explain(RowId row) {
  const Strata& strata = evaluation_.strata_;
  for (const FlatRule* rule : strata.in_order[strata.level[number_of(row.relation)]].rules) {
    if (rule->relation != row.relation) continue;
    Reversal& reversal = reverse(*rule);
    Relation& question = evaluation_.relation(reversal.question);
    Relation& answers = evaluation_.relation(reversal.answers);
    question.clear();
    answers.clear();
    question.insert(evaluation_.relation(row.relation).row(row.number));
    question.advance();
    evaluation_.executor_.run(reversal.query);
    if (answers.end() == 0) continue;

    Inference inference{rule, std::vector(rule->source->variables.size(), Value::none)};
    const Value* next = answers.row(0).data();
    for (const Variable variable : reversal.shown)
      inference.bindings[number_of(variable)] = *next++;
    for (const Goal& goal : rule->body) {
      if (goal.kind == Goal::Kind::atom)
        inference.premises.push_back({goal.relation, bits(*next++)});
    }
    return inference;
  }
  return std::nullopt;
}

}  // namespace entail::forward
