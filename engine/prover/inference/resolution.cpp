// Binary resolution and factoring, and the two kinds of resolution that ignore the ordering.
#include "engine/prover/inference/generator.hpp"
#include "engine/prover/saturation/selection.hpp"

namespace entail::prover {
namespace {

// Unit-resulting resolution adds nothing to completeness, so it may be cut short.
constexpr std::uint32_t max_nucleus_size = 10;
constexpr std::uint32_t max_unit_steps = 1000;
constexpr std::size_t max_extensionality_axioms = 24;

// The position of X = Y in a clause with no disequation, which would make it a law of injectivity.
std::optional<std::uint32_t> extensional_literal(const TermStore& terms, const Clause& clause) {
  std::optional<std::uint32_t> position;
  for (std::uint32_t i = 0; i < clause.size; ++i) {
    const TermNode& atom = terms[clause[i].atom()];
    if (atom.symbol != equality_symbol) continue;
    const bool of_variables = atom[0].is_variable() && atom[1].is_variable();
    if (clause[i].negative() || (of_variables && position)) return std::nullopt;
    if (of_variables) position = i;
  }
  return position;
}

}  // namespace

void Generator::resolution(const Clause& given) {
  for (std::uint32_t i = 0; i < given.eligible; ++i) {
    if (is_equation(terms_, given[i])) continue;
    const Premise own{given, i, Bank::first};
    FingerprintIndex& index = active_.eligible_atoms.opposing(given[i]);
    for_each_partner(index, given[i].atom(), [&](Term /*atom*/, const Occurrence& occurrence) {
      const Premise partner{*occurrence.clause, occurrence.literal, Bank::second};
      if (conclusion_.is_out_of_reach(own, partner, [](std::int64_t /*limit*/) { return 0; }))
        return;
      unifier_.restart_numbering();
      if (conclusion_.stays_eligible(own) && conclusion_.stays_eligible(partner) &&
          conclusion_.resolvent(own, partner)) {
        sink_(conclusion_.draft);
      }
    });
  }
}

void Generator::factoring(const Clause& given) {
  const bool positive_only = is_complete(workspace_.strategy.selection);
  for (std::uint32_t i = 0; i < given.eligible; ++i) {
    if (is_equation(terms_, given[i]) || (positive_only && given[i].negative())) continue;
    for (std::uint32_t j = i + 1; j < given.size && !workspace_.budget.exhausted(); ++j) {
      if (given[j].positive() == given[i].positive() &&
          unifier_.unify(given[i].atom(), Bank::first, given[j].atom(), Bank::first) &&
          conclusion_.without_literal(Rule::factoring, {given, j, Bank::first})) {
        sink_(conclusion_.draft);
      }
    }
  }
}

// The ordering keeps X = Y from ever being eligible in the axiom that sets with the same members
// are equal, so a goal s != t could not call on it (Gupta, Kovács, Kragl and Voronkov,
// "Extensional crisis and proving identity").
void Generator::extensionality_resolution(const Clause& given) {
  const auto resolve = [&](Place axiom, Place goal) {
    const Premise first{*axiom.clause, axiom.position, Bank::first};
    const Premise second{*goal.clause, goal.position, Bank::second};
    if (axiom.clause->state == ClauseState::active && goal.clause->state == ClauseState::active &&
        unifier_.unify(first.literal().atom(), first.bank, second.literal().atom(), second.bank) &&
        conclusion_.resolvent(first, second)) {
      sink_(conclusion_.draft);
    }
    workspace_.budget.spend();
  };
  if (const std::optional<std::uint32_t> position = extensional_literal(terms_, given)) {
    if (extensionality_axioms_.size() == max_extensionality_axioms) return;
    extensionality_axioms_.push_back({&given, *position});
    for (const Place goal : disequations_) resolve(extensionality_axioms_.back(), goal);
    return;
  }
  for (std::uint32_t i = 0; i < given.eligible; ++i) {
    if (given[i].positive() || !is_equation(terms_, given[i]) || !terms_.is_ground(given[i].atom()))
      continue;
    disequations_.push_back({&given, i});
    for (const Place axiom : extensionality_axioms_) resolve(axiom, disequations_.back());
  }
}

void Generator::unit_resulting_resolution(const Clause& given) {
  unit_steps_left_ = max_unit_steps;
  if (given.size > 1) {
    if (given.size <= max_nucleus_size) resolve_with_units(given, 0);
    return;
  }
  if (is_equation(terms_, given[0])) return;
  FingerprintIndex& index = active_.atoms.opposing(given[0]);
  Candidates candidates;
  index.retrieve(given[0].atom(), Retrieval::unifiable, candidates);
  for (const FingerprintIndex::Candidate candidate : candidates) {
    for (const Occurrence& occurrence : index.occurrences(candidate)) {
      if (occurrence.clause->size > max_nucleus_size) continue;
      unit_steps_left_ = max_unit_steps / 10;
      resolve_with_unit({*occurrence.clause, occurrence.literal, Bank::first}, given, 0);
    }
  }
}

// Resolves away all literals but one. At position 1, the first literal is the one that stays.
void Generator::resolve_with_units(const Clause& nucleus, std::uint32_t position) {
  Candidates candidates;
  for (; position < 2; ++position) {
    FingerprintIndex& index = active_.unit_atoms.opposing(nucleus[position]);
    index.retrieve(nucleus[position].atom(), Retrieval::unifiable, candidates);
    for (const FingerprintIndex::Candidate candidate : candidates) {
      const std::span<const Occurrence> units = index.occurrences(candidate);
      if (units.empty()) continue;
      if (unit_steps_left_ == 0 || workspace_.budget.exhausted()) return;
      --unit_steps_left_;
      resolve_with_unit({nucleus, position, Bank::first}, *units[0].clause, position);
    }
  }
}

void Generator::resolve_with_unit(const Premise& nucleus, const Clause& unit,
                                  std::uint32_t next_position) {
  if (!unifier_.unify(nucleus.literal().atom(), Bank::first, unit[0].atom(), Bank::second) ||
      !conclusion_.resolvent(nucleus, {unit, 0, Bank::second})) {
    return;
  }
  Draft& draft = conclusion_.draft;
  if (draft.literals.size() <= 1) {
    sink_(draft);
    return;
  }
  --draft.age;  // the whole chain counts as one inference
  Clause& partial = workspace_.clauses.commit(draft);
  partial.state = ClauseState::retired;
  make_room_for(partial);
  resolve_with_units(partial, next_position);
  workspace_.clauses.discard_if_last(partial);
}

}  // namespace entail::prover
