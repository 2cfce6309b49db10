#include "stdlib/forward/questions.hpp"

#include "engine/forward/evaluate/explainer.hpp"
#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"
#include "stdlib/forward/chaining.hpp"

namespace entail::forward {
namespace {

struct Question {
  Question(Machine& m, Knowledge& knowledge, Module& module, Cell goal) {
    const std::vector<Cell> variables = answer_variables(m, module, goal);
    pattern = variables.empty() ? Cell(atom::question) : m.make_compound(atom::question, variables);
    const RelationId wanted[] = {knowledge.add_question(reasoning, module, pattern, goal)};
    knowledge.prepare(reasoning, wanted, Restriction::wherever_possible, Afterwards::explain,
                      {.limits = m.service<Chaining>().limits()});
    reasoning.evaluation->run();
    answers = *reasoning.magic.complete[number_of(wanted[0])];
  }

  [[nodiscard]] const Relation& rows() const { return reasoning.evaluation->relation(answers); }

  Reasoning reasoning;
  Cell pattern = atom::nil;
  RelationId answers{};
};

// Lists the steps of a derivation, premises first, with each fact only once.
class StepWriter {
 public:
  StepWriter(Machine& m, TermCodec& codec, Reasoning& reasoning, Cell goal)
      : m_(m),
        codec_(codec),
        reasoning_(reasoning),
        explainer_(*reasoning.evaluation),
        steps_(m),
        goal_(goal) {}

  Cell write(RowId answer) {
    for (open(answer); !path_.empty();) {
      Open& current = path_.back();
      if (current.numbers.size() == current.premises.size()) {
        close();
      } else if (const auto known = numbers_.find(key_of(current.premises[current.numbers.size()]));
                 known != numbers_.end()) {
        current.numbers.push_back(known->second);
      } else {
        open(current.premises[current.numbers.size()]);
      }
    }
    return steps_.finish();
  }

 private:
  using Key = std::pair<const Predicate*, std::vector<Value>>;

  struct Open {
    RowId row;
    std::optional<Inference> inference;  // empty for a fact
    std::vector<RowId> premises;
    std::vector<Cell> numbers;  // of the premises that are done
  };

  [[nodiscard]] Key key_of(RowId row) const {
    const Row values = reasoning_.evaluation->relation(row.relation).row(row.number);
    const RelationId original = *reasoning_.magic.originals[number_of(row.relation)];
    return {reasoning_.predicates[number_of(original)], {values.begin(), values.end()}};
  }

  [[nodiscard]] Reasoning::ClauseOfRule clause_of(const Inference& inference) const {
    return reasoning_.clauses[inference.rule->source - reasoning_.program.rules.data()];
  }

  void open(RowId row) {
    Open opened{row, explainer_.explain(row)};
    if (opened.inference && !path_.empty() && !clause_of(*opened.inference).holder)
      opened.inference.reset();
    if (opened.inference) {
      const auto is_no_guard = [&](RowId premise) {
        return reasoning_.magic.originals[number_of(premise.relation)].has_value();
      };
      std::ranges::copy_if(opened.inference->premises, back_inserter(opened.premises), is_no_guard);
    }
    path_.push_back(std::move(opened));
  }

  // The same fact may have been derived on the way, under another pattern of arguments.
  void close() {
    const Open done = std::move(path_.back());
    path_.pop_back();
    const Key key = key_of(done.row);
    const Cell next = Cell::small(static_cast<std::int64_t>(numbers_.size()) + 1);
    const auto [entry, is_new] = numbers_.emplace(key, next);
    if (!path_.empty()) path_.back().numbers.push_back(entry->second);
    if (!is_new) return;
    Cell conclusion = goal_;
    Cell reason = m_.make_atom("goal");
    if (const Predicate* predicate = key.first) {
      const Row arguments = Row(key.second).first(predicate->functor.arity());
      conclusion = m_.make_compound(
          atom::colon,
          {predicate->module.name, codec_.decode(predicate->functor.name(), arguments)});
      reason = done.inference ? applied_rule(*done.inference) : m_.make_atom("fact");
    }
    steps_.add(m_.make_compound("step", {next, conclusion, reason, m_.make_list(done.numbers)}));
  }

  Cell applied_rule(const Inference& inference) {
    const auto [holder, id] = clause_of(inference);
    const ClauseTerm clause = m_.database().clause(*holder, id).value();
    const std::vector<Cell> variables =
        variables_of(m_.make_compound(atom::neck, {clause.head, clause.body}));
    for (std::size_t i = 0; i < variables.size(); ++i) {
      if (inference.bindings[i] != Value::none)
        m_.bind(variables[i], codec_.decode(inference.bindings[i]));
    }
    return m_.make_compound("rule", {m_.database().make_reference(*holder, id), clause.body});
  }

  Machine& m_;
  TermCodec& codec_;
  Reasoning& reasoning_;
  Explainer explainer_;
  ListBuilder steps_;
  Cell goal_;
  std::vector<Open> path_;
  std::map<Key, Cell> numbers_;
};

}  // namespace

Outcome find_answers(Machine& m, Module& module, Cell goal, Cell pattern, Cell answers) {
  if (!is_acyclic(goal)) return type_error(m, "acyclic_term", goal);
  return m.service<Chaining>().attempt([&](Knowledge& knowledge) -> Outcome {
    const Question question(m, knowledge, module, goal);
    const std::size_t arity = question.pattern.arguments().size();
    ListBuilder all(m);
    for (RowNumber number = 0; number < question.rows().end(); ++number) {
      all.add(knowledge.codec().decode(atom::question, question.rows().row(number).first(arity)));
    }
    return m.unify(pattern, question.pattern) && m.unify(answers, all.finish());
  });
}

Outcome find_derivation(Machine& m, Module& module, Cell goal, Cell steps) {
  if (!is_acyclic(goal)) return type_error(m, "acyclic_term", goal);
  return m.service<Chaining>().attempt([&](Knowledge& knowledge) -> Outcome {
    Question question(m, knowledge, module, goal);
    if (question.rows().end() == 0) return false;
    const Cell whole = m.make_compound(atom::colon, {module.name, goal});
    return m.unify(
        steps,
        StepWriter(m, knowledge.codec(), question.reasoning, whole).write({question.answers, 0}));
  });
}

}  // namespace entail::forward
