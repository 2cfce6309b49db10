#include "engine/forward/evaluate/maintenance.hpp"

#include <algorithm>

namespace entail::forward {
namespace {

constexpr auto each_update = Query::Use::each_update;

// The rule, started from the rows of `seed`, and concluding into `target`.
FlatRule seeded(FlatRule rule, Goal seed, RelationId target) {
  rule.body.insert(rule.body.begin(), std::move(seed));
  rule.relation = target;
  return rule;
}

Goal delta_of(RelationId relation, std::vector<Variable> arguments) {
  return {.relation = relation, .window = Window::delta, .arguments = std::move(arguments)};
}

FlatRule as_it_was(FlatRule rule) {
  for_each_reader(rule.body, [](Goal& goal, bool) { goal.window = Window::before; });
  return rule;
}

}  // namespace

Maintenance::Maintenance(Evaluation& evaluation) : evaluation_(evaluation) {
  for (const Declaration& declared : evaluation.program_.relations) {
    ledgers_.push_back({.lost = evaluation.add_relation(declared.arity),
                        .first_added = relation(RelationId(ledgers_.size())).end()});
  }
  for (const Stratum& stratum : evaluation.strata_.in_order) {
    Repairs& repairs = repairs_.emplace_back();
    evaluation.current_ = &stratum;
    if (stratum.rules.empty()) continue;
    for (const RelationId id : stratum.relations) {
      ledger(id).suspects = evaluation.add_relation(relation(id).width());
      ledger(id).supported = evaluation.add_relation(relation(id).width());
    }
    for (const FlatRule* rule : stratum.rules) {
      add_seeded_queries(*rule, repairs);
      add_head_queries(*rule, repairs);
    }
    evaluation.add_delta_queries(stratum, repairs.add_within, each_update);
    for (Queries* queries :
         {&repairs.suspect_from_below, &repairs.suspect_within, &repairs.check_support,
          &repairs.put_back, &repairs.add_from_below, &repairs.add_within}) {
      evaluation.executor_.prepare(*queries);
    }
  }
  for (std::size_t id = 0; id < ledgers_.size(); ++id) {
    Relation& each = relation(RelationId(id));
    each.catch_up(each.index(each.all_columns()));
  }
}

// A change to what a goal reads can break old solutions, and make new ones, only where they agree
// with the changed row.
void Maintenance::add_seeded_queries(const FlatRule& rule, Repairs& repairs) {
  const RelationId suspects = ledger(rule.relation).suspects;
  Bindings outermost = rule.initial_bindings();
  for (const Goal& goal : rule.body) outermost.run(goal);

  for_each_reader(rule.body, [&](const Goal& goal, bool nested) {
    FlatRule rest = rule;
    std::vector<Variable> arguments = goal.arguments;
    for (Variable& variable : arguments) {
      if (variable == Variable::none || !outermost.has(variable)) variable = rest.new_variable();
    }
    const bool is_positive = goal.kind == Goal::Kind::atom && !nested;
    if (is_positive) rest.body.erase(rest.body.begin() + (&goal - rule.body.data()));
    const Goal added = delta_of(goal.relation, arguments);
    const Goal lost{.relation = ledger(goal.relation).lost, .arguments = arguments};
    const auto breaks = [&](const Goal& seed, Queries& queries) {
      queries.emplace_back(seeded(as_it_was(rest), seed, suspects), each_update);
    };
    const auto makes = [&](const Goal& seed) {
      repairs.add_from_below.emplace_back(seeded(rest, seed, rule.relation), each_update);
    };

    if (evaluation_.is_recursive(goal, rule)) {
      return breaks(delta_of(lost.relation, arguments), repairs.suspect_within);
    }
    if (is_positive || nested) breaks(lost, repairs.suspect_from_below), makes(added);
    if (!is_positive) breaks(added, repairs.suspect_from_below), makes(lost);
  });
}

// These two run the rule backward, from a row of its head.
void Maintenance::add_head_queries(const FlatRule& rule, Repairs& repairs) {
  const Ledger& own = ledger(rule.relation);
  repairs.put_back.emplace_back(
      seeded(rule, {.relation = own.lost, .arguments = rule.head}, rule.relation), each_update);
  repairs.check_support.emplace_back(
      seeded(evaluation_.from_earlier_rows(rule),
             {.relation = own.suspects, .arguments = rule.head}, own.supported),
      each_update);
}

void Maintenance::insert(RelationId id, Row row) { relation(id).insert(row); }

void Maintenance::erase(RelationId id, Row row) { remove(id, row); }

void Maintenance::remove(RelationId id, Row row) {
  const std::optional<RowNumber> number = relation(id).find(row);
  if (!number) return;
  relation(id).remove(*number);
  relation(ledger(id).lost).insert(row);
}

void Maintenance::update(const Limits& limits, const Report& report) {
  const std::vector<Stratum>& strata = evaluation_.strata_.in_order;
  evaluation_.executor_.set_limits(limits);
  try {
    // Other evaluations may have moved the marks of the relations that they share.
    for (std::size_t id = 0; id < ledgers_.size(); ++id) {
      relation(RelationId(id)).advance();
      relation(RelationId(id)).start_delta_at(ledgers_[id].first_added);
      relation(ledgers_[id].lost).advance();
    }
    for (std::size_t level = 0; level < strata.size(); ++level) {
      if (!strata[level].rules.empty()) repair(strata[level], repairs_[level]);
    }
    for (const Stratum& stratum : strata) {
      for (const RelationId id : stratum.relations) {
        if (!stratum.rules.empty()) report_changes(id, report);
        relation(ledger(id).lost).clear();
        relation(id).forget_removed();
        ledger(id).first_added = relation(id).end();
      }
    }
  } catch (const Exhausted& exhausted) {
    evaluation_.stop(exhausted.reason);
  }
}

void Maintenance::repair(const Stratum& stratum, Repairs& repairs) {
  Executor& executor = evaluation_.executor_;
  evaluation_.current_ = &stratum;
  evaluation_.round_ = 0;
  executor.run(repairs.suspect_from_below);
  while (remove_unsupported(stratum, repairs)) executor.run(repairs.suspect_within);

  executor.run(repairs.put_back);
  executor.run(repairs.add_from_below);
  evaluation_.saturate(stratum, repairs.add_within);
  for (const RelationId id : stratum.relations) relation(id).start_delta_at(ledger(id).first_added);
}

// A row that stays because of one that goes later becomes a suspect again.
bool Maintenance::remove_unsupported(const Stratum& stratum, Repairs& repairs) {
  bool any = false;
  for (const RelationId id : stratum.relations) any |= relation(ledger(id).suspects).advance();
  if (!any) return false;
  evaluation_.executor_.run(repairs.check_support);

  any = false;
  for (const RelationId id : stratum.relations) {
    Relation& suspects = relation(ledger(id).suspects);
    Relation& supported = relation(ledger(id).supported);
    for (RowNumber number = 0; number < suspects.end(); ++number) {
      bool stays = false;
      supported.contains(suspects.row(number).data(), 1, &stays);
      if (!stays) remove(id, suspects.row(number));
    }
    suspects.clear();
    supported.clear();
    any |= relation(ledger(id).lost).advance();
  }
  return any;
}

void Maintenance::report_changes(RelationId id, const Report& report) {
  const Relation& now = relation(id);
  const Relation& lost = relation(ledger(id).lost);
  const std::size_t arity = evaluation_.program_.relations[number_of(id)].arity;
  const auto report_unless_in = [&](const Relation& other, Row row, bool is_added) {
    bool found = false;
    other.contains(row.data(), 1, &found);
    if (!found) report(id, row.first(arity), is_added);
  };
  for (RowNumber at = 0; at < lost.end(); ++at) report_unless_in(now, lost.row(at), false);
  for (RowNumber at = ledger(id).first_added; at < now.end(); ++at) {
    report_unless_in(lost, now.row(at), true);
  }
}

}  // namespace entail::forward
