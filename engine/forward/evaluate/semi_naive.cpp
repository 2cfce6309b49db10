#include "engine/forward/evaluate/semi_naive.hpp"

#include <algorithm>

#include "engine/term/formatted.hpp"

namespace entail::forward {
namespace {

// A guess, which decides only whether a set is kept or built again.
bool may_be_fully_bound(const Goal& goal, const FlatRule& rule) {
  Bindings bound = rule.initial_bindings();
  for (const Goal& other : rule.body) {
    if (&other != &goal && other.kind != Goal::Kind::test) bound.run(other);
  }
  return std::ranges::all_of(goal.arguments,
                             [&](Variable variable) { return bound.has(variable); });
}

}  // namespace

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
      kept_(relations_.size()) {
  for (const FlatRule& rule : program_.rules) check_safety(rule);
}

void Evaluation::run() {
  // By level: the relations that are read for the last time, and those whose sets are.
  std::vector<std::size_t> last_read = strata_.level;
  std::vector<std::size_t> last_asked = strata_.level;
  for (const FlatRule& rule : program_.rules) {
    const std::size_t level = strata_.level[number_of(rule.relation)];
    for_each_reader(rule.body, [&](const Goal& goal, bool) {
      const std::size_t id = number_of(goal.relation);
      last_read[id] = std::max(last_read[id], level);
      if (may_be_fully_bound(goal, rule)) last_asked[id] = std::max(last_asked[id], level);
    });
  }
  const auto by_level = [&](const std::vector<std::size_t>& levels) {
    std::vector<std::vector<std::size_t>> ids(strata_.in_order.size());
    for (std::size_t id = 0; id < levels.size(); ++id) ids[levels[id]].push_back(id);
    return ids;
  };
  const auto unread = by_level(last_read);
  const auto unasked = by_level(last_asked);

  try {
    for (std::size_t level = 0; level < strata_.in_order.size(); ++level) {
      evaluate(strata_.in_order[level]);
      if (afterwards_ != Afterwards::read) continue;
      for (const std::size_t id : unasked[level]) relations_[id]->drop_set();
      for (const std::size_t id : unread[level]) {
        relations_[id]->drop_set();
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
  add_delta_queries(stratum, recursive, Query::Use::each_round);

  executor_.run(initial);
  saturate(stratum, recursive);

  for (const Queries* queries : {&initial, &recursive}) {
    for (const Query& query : *queries) {
      Effort& total = efforts_[query.rule().source];
      total = {total.seconds + query.effort().seconds, total.rows + query.effort().rows};
    }
  }
  if (afterwards_ != Afterwards::read) return;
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
void Evaluation::add_delta_queries(const Stratum& stratum, Queries& queries, Query::Use use) const {
  for (const FlatRule* rule : stratum.rules) {
    FlatRule variant = *rule;
    for (std::size_t i = 0; i < rule->body.size(); ++i) {
      if (!is_recursive(rule->body[i], *rule)) continue;
      FlatRule reading_delta = variant;
      std::vector<Goal>& body = reading_delta.body;
      body[i].window = Window::delta;
      std::rotate(body.begin(), body.begin() + i, body.begin() + i + 1);
      queries.emplace_back(std::move(reading_delta), use);
      variant.body[i].window = Window::old;
    }
  }
}

// The rule, for a head that is present, with its recursive atoms limited to rows earlier than that.
// The new goals come after the rule's own.
FlatRule Evaluation::from_earlier_rows(const FlatRule& rule) const {
  FlatRule limited = rule;
  const Variable head_row = limited.new_variable();
  for (std::size_t i = 0; i < rule.body.size(); ++i) {
    if (!is_recursive(rule.body[i], rule)) continue;
    const Variable row = limited.body[i].result = limited.new_variable();
    limited.body.push_back({.kind = Goal::Kind::earlier,
                            .relation = rule.body[i].relation,
                            .later = rule.relation,
                            .arguments = {row, head_row}});
  }
  if (limited.body.size() > rule.body.size()) {
    limited.body.push_back({.relation = rule.relation, .result = head_row, .arguments = rule.head});
  }
  return limited;
}

// A lone rule whose head shows every variable of its atoms cannot derive a row twice.
bool Evaluation::gives_distinct_rows(const Stratum& stratum) const {
  if (afterwards_ != Afterwards::read || stratum.rules.size() != 1) return false;
  const FlatRule& rule = *stratum.rules.front();
  Bindings shown = rule.initial_bindings();
  for (const Variable variable : rule.head) shown.add(variable);
  return relation(rule.relation).end() == 0 &&
         std::ranges::all_of(rule.body, [&](const Goal& goal) {
           if (goal.kind == Goal::Kind::range || is_recursive(goal, rule)) return false;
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
                formatted("while {} was still growing: {} rows after {} rounds, {} MiB in all",
                          program_.relations[number_of(largest)].name, relation(largest).size(),
                          round_, database_.memory.held() >> 20));
}

}  // namespace entail::forward
