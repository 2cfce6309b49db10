#include "engine/forward/evaluate/semi_naive.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace entail::forward {

Stopped::Stopped(Exhaustion reason, const std::string& circumstances)
    : Error((reason == Exhaustion::cancelled ? "interrupted "
             : reason == Exhaustion::memory  ? "reached the memory limit "
                                             : "reached the time limit ") +
            circumstances),
      reason_(reason) {}

Evaluation::Evaluation(Database& database, FlatProgram program, Relations relations,
                       Afterwards afterwards, Controls controls)
    : database_(database),
      program_(std::move(program)),
      strata_(stratify(program_)),
      relations_(std::move(relations)),
      afterwards_(afterwards),
      executor_(database, relations_, std::move(controls)),
      kept_(relations_.size()) {}

void Evaluation::run() {
  std::vector<std::size_t> last_use = strata_.level;
  for (const FlatRule& rule : program_.rules) {
    for_each_reader(rule.body, [&](const Goal& goal, bool) {
      std::size_t& last = last_use[number_of(goal.relation)];
      last = std::max(last, strata_.level[number_of(rule.relation)]);
    });
  }
  std::vector<std::vector<std::size_t>> finished(strata_.in_order.size());
  for (std::size_t id = 0; id < last_use.size(); ++id) finished[last_use[id]].push_back(id);

  try {
    for (std::size_t level = 0; level < strata_.in_order.size(); ++level) {
      evaluate(strata_.in_order[level]);
      if (afterwards_ != Afterwards::read) continue;
      for (const std::size_t id : finished[level]) {
        relations_[id]->drop_indexes();
        if (!kept_[id]) relations_[id]->clear();
      }
    }
  } catch (const Exhausted& exhausted) {
    stop(exhausted.reason);
  }
}

void Evaluation::evaluate(const Stratum& stratum) {
  current_ = &stratum;
  round_ = 0;
  Queries initial;
  Queries recursive;
  const auto use = gives_distinct_rows(stratum) ? Query::Use::once_distinct : Query::Use::once;
  for (const FlatRule* rule : stratum.rules) {
    const auto recurs = [&](const Goal& goal) { return is_recursive(goal, *rule); };
    if (std::ranges::none_of(rule->body, recurs)) initial.emplace_back(*rule, use);
  }
  add_delta_queries(stratum, recursive);

  executor_.run(initial);
  saturate(stratum, recursive);

  for (const Queries* queries : {&initial, &recursive}) {
    for (const Query& query : *queries) {
      Effort& total = efforts_[query.rule().source];
      total = {total.seconds + query.effort().seconds, total.rows + query.effort().rows};
    }
  }
  if (afterwards_ == Afterwards::update) return;
  if (stratum.rules.empty() && afterwards_ != Afterwards::read) return;
  for (const RelationId id : stratum.relations) relation(id).seal();
}

void Evaluation::saturate(const Stratum& stratum, Queries& recursive) {
  while (advance(stratum)) {
    ++round_;
    executor_.run(recursive);
  }
}

bool Evaluation::advance(const Stratum& stratum) {
  bool grew = false;
  ++clock_;
  for (const RelationId id : stratum.relations) {
    if (!relation(id).advance()) continue;
    grew = true;
    if (afterwards_ != Afterwards::read && !stratum.rules.empty()) relation(id).stamp(clock_);
  }
  return grew;
}

bool Evaluation::is_recursive(const Goal& goal, const FlatRule& rule) const {
  return goal.kind == Goal::Kind::atom && strata_.together(goal.relation, rule.relation);
}

// A rule gets one query for each recursive atom, which reads the delta. The recursive atoms before
// that one read only old rows, so no combination of rows is joined twice.
void Evaluation::add_delta_queries(const Stratum& stratum, Queries& queries) const {
  for (const FlatRule* rule : stratum.rules) {
    FlatRule variant = *rule;
    for (Goal& goal : variant.body) {
      if (!is_recursive(goal, *rule)) continue;
      goal.window = Window::delta;
      queries.emplace_back(variant, Query::Use::each_round);
      goal.window = Window::old;
    }
  }
}

// A lone rule whose head shows every variable of its atoms cannot derive a row twice.
bool Evaluation::gives_distinct_rows(const Stratum& stratum) const {
  if (afterwards_ != Afterwards::read || stratum.rules.size() != 1) return false;
  const FlatRule& rule = *stratum.rules.front();
  Bindings shown = rule.initial_bindings();
  for (const Variable variable : rule.head) shown.add(variable);
  return relation(rule.relation).end() == 0 &&
         std::ranges::all_of(rule.body, [&](const Goal& goal) {
           if (goal.can_fault() || is_recursive(goal, rule)) return false;
           return goal.kind != Goal::Kind::atom ||
                  std::ranges::all_of(goal.arguments, [&](Variable v) { return shown.has(v); });
         });
}

RelationId Evaluation::add_relation(std::size_t arity) {
  relations_.push_back(database_.new_relation(arity));
  return RelationId(relations_.size() - 1);
}

Progress Evaluation::progress() const {
  const auto size = [&](RelationId id) { return relation(id).end(); };
  return {*std::ranges::max_element(current_->relations, {}, size), round_};
}

Effort Evaluation::effort(const Rule& rule) const {
  const auto found = efforts_.find(&rule);
  return found == efforts_.end() ? Effort() : found->second;
}

void Evaluation::stop(Exhaustion reason) const {
  const RelationId largest = progress().largest;
  throw Stopped(reason,
                fmt::format("while {} was still growing: {} rows after {} rounds, {} MiB in all",
                            program_.relations[number_of(largest)].name, relation(largest).size(),
                            round_, database_.memory.held() >> 20));
}

}  // namespace entail::forward
