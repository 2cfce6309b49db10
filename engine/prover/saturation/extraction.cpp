#include "engine/prover/saturation/extraction.hpp"

#include <algorithm>
#include <tuple>

#include "engine/prover/simplify/simplifier.hpp"

namespace entail::prover {

Refutation Extractor::refutation(const Clause& last) { return publish(derive(last.id)); }

Refutation Extractor::bare_answer(const Clause& last) {
  return {{publish(Line{Rule::simplification, {last.literals().begin(), last.literals().end()}})}};
}

Refutation Extractor::refutation(std::span<const SplitClause> contradiction) {
  Line last{Rule::sat_refutation};
  for (const SplitClause& clause : contradiction) {
    StepId step = derive(clause.origin);
    if (!clause.parts.empty()) {
      Line split{Rule::split_clause, {}, clause.parts, {step}};
      for (const SplitName name : clause.parts) {
        const StepId definition = derive(splitter_.definition(name));
        if (!std::ranges::contains(split.parents, definition)) split.parents.push_back(definition);
      }
      step = add(std::move(split));
    }
    if (line(step).names.empty()) return publish(step);
    last.parents.push_back(step);
  }
  return publish(add(std::move(last)));
}

StepId Extractor::derive(ClauseId root) {
  std::vector<ClauseId> pending{root};
  while (!pending.empty()) {
    const Clause& clause = workspace_.clauses[pending.back()];
    if (step_of_.contains(clause.id)) {
      pending.pop_back();
      continue;
    }
    const auto need = [&](ClauseId id) {
      if (id != ClauseId::none && !step_of_.contains(id)) pending.push_back(id);
    };
    for (const Edit& edit : clause.edits()) need(edit.by);
    need(clause.parents[1]);
    need(clause.parents[0]);
    if (pending.back() == clause.id) step_of_.emplace(clause.id, replay(clause));
  }
  return step_of_.at(root);
}

StepId Extractor::replay(const Clause& clause) {
  Line first{clause.rule, {clause.unedited().begin(), clause.unedited().end()}};
  first.source = clause.source;
  for (const ClauseId parent : clause.parents) {
    if (parent != ClauseId::none) first.parents.push_back(step_of_.at(parent));
  }
  if (clause.rule == Rule::split_component) {
    first.names.push_back(~workspace_.split_sets.names(clause.splits).front());
  }
  // A copy has the literals of its parent.
  StepId step = clause.rule == Rule::simplification ? first.parents[0] : add(std::move(first));
  for (const Edit& edit : clause.edits()) step = replay(step, edit);
  return step;
}

StepId Extractor::replay(StepId step, const Edit& edit) {
  Line next{Rule::distinct_objects, line(step).literals, {}, {step}};
  if (edit.by == ClauseId::none) {
    drop_distinct_equations(workspace_, next.literals);
  } else if (edit.to) {
    next.rule = Rule::rewriting;
    for (Literal& literal : next.literals) {
      literal = {replace(workspace_.terms, literal.atom(), edit.from, edit.to), literal.positive()};
    }
  } else {
    next.rule = Rule::subsumption_resolution;
    std::erase_if(next.literals, [&](Literal literal) { return literal.atom() == edit.from; });
  }
  if (next.literals == line(step).literals) return step;
  [[maybe_unused]] const bool meaningful = tidy(workspace_.terms, next.literals);
  assert(meaningful);
  if (edit.by != ClauseId::none) next.parents.push_back(step_of_.at(edit.by));
  return add(std::move(next));
}

StepId Extractor::add(Line next) {
  if (next.rule != Rule::sat_refutation) {
    for (const StepId parent : next.parents) {
      next.names.append_range(line(parent).names);
    }
    std::ranges::sort(next.names);
    next.names.erase(std::unique(next.names.begin(), next.names.end()), next.names.end());
  }
  lines_.push_back(std::move(next));
  return static_cast<StepId>(lines_.size() - 1);
}

Refutation Extractor::publish(StepId last) {
  std::vector<StepId> needed{last};
  boost::unordered_flat_map<StepId, StepId> position{{last, {}}};
  for (std::size_t next = 0; next < needed.size(); ++next) {
    for (const StepId parent : line(needed[next]).parents) {
      if (position.try_emplace(parent).second) needed.push_back(parent);
    }
  }
  // Inputs come first and in their own order, as a reader expects. Terms are defined next,
  // because a component may mention a name without depending on its definition.
  std::ranges::sort(needed, {}, [&](StepId step) {
    const bool is_input = line(step).rule == Rule::input;
    return std::tuple(!is_input, line(step).rule != Rule::term_definition,
                      is_input ? line(step).source : index_of(step));
  });
  Refutation refutation;
  for (const StepId step : needed) {
    position[step] = static_cast<StepId>(refutation.steps.size());
    Step& published = refutation.steps.emplace_back(publish(line(step)));
    for (const StepId parent : line(step).parents) published.parents.push_back(position[parent]);
  }
  return refutation;
}

Step Extractor::publish(const Line& line) {
  Step step{line.rule};
  if (line.rule == Rule::input) step.source = line.source;
  if (line.rule == Rule::term_definition) step.symbol = published(SymbolId{line.source});
  if (line.rule == Rule::split_definition) step.symbol = proposition(line.source);
  const auto symbol_image = [&](SymbolId local) { return published(local); };
  const auto variable_image = [](Term variable) { return variable; };
  for (const Literal literal : line.literals) {
    step.literals.emplace_back(
        translate(workspace_.terms, problem_.terms, literal.atom(), symbol_image, variable_image),
        literal.positive());
  }
  for (const SplitName name : line.names) {
    step.literals.emplace_back(problem_.terms.make(proposition(variable_of(name))),
                               is_positive(name));
  }
  return step;
}

SymbolId Extractor::published(SymbolId local) {
  LocalSymbol& symbol = workspace_.symbols[index_of(local)];
  if (!symbol.original) {
    symbol.original =
        problem_.signature.fresh("term", symbol.arity, SymbolKind::function, symbol.origin);
  }
  return *symbol.original;
}

SymbolId Extractor::proposition(std::uint32_t split_variable) {
  const auto [entry, is_new] = propositions_.try_emplace(split_variable);
  if (is_new)
    entry->second =
        problem_.signature.fresh("split", 0, SymbolKind::predicate, SymbolOrigin::split);
  return entry->second;
}

}  // namespace entail::prover
