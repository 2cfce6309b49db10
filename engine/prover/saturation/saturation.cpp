#include "engine/prover/saturation/saturation.hpp"

#include <algorithm>

#include "engine/prover/core/writing_time.hpp"
#include "engine/prover/preprocess/passes.hpp"
#include "engine/prover/saturation/extraction.hpp"
#include "engine/prover/saturation/selection.hpp"

namespace entail::prover {
namespace {

constexpr std::uint64_t ticks_between_pulses = 20'000'000;
constexpr std::uint64_t conclusions_between_accounts = 256;
constexpr std::uint32_t default_tolerance = 120;
constexpr std::uint32_t max_distance = 8;

// Answer literals must stay in their clauses, and in the user's own words.
Strategy fit_to_answers(Strategy strategy, bool has_answers) {
  if (has_answers) {
    strategy.splitting = Splitting::off;
    strategy.unfold_definitions = strategy.flatten_goal = false;
  }
  return strategy;
}

// A symbol is as far from the goal as the nearest clause that has it.
void measure_symbols(Workspace& workspace, std::span<Clause* const> inputs,
                     std::span<const std::uint32_t> distances) {
  for (LocalSymbol& symbol : workspace.symbols) symbol.distance = max_distance;
  for (const Clause* clause : inputs) {
    workspace.budget.spend(size_of(workspace.terms, clause->literals()));
    for (const Literal literal : clause->literals()) {
      for_each_application(workspace.terms, literal.atom(), [&](Term term) {
        std::uint8_t& distance = workspace.symbols[index_of(workspace.terms.symbol(term))].distance;
        if (distances[clause->source] < distance)
          distance = static_cast<std::uint8_t>(distances[clause->source]);
        return true;
      });
    }
  }
}

std::uint32_t hash_literals(std::span<const Literal> literals) {
  std::uint64_t sum = 0;
  for (const Literal literal : literals) sum += scramble(literal.bits());
  return static_cast<std::uint32_t>(sum);
}

// On Horn clauses without positive equations, selecting the heads is SLD resolution, which is
// complete whichever literal of a goal is taken. An answer literal counts as the head of a goal.
bool is_sld_resolution(const Strategy& strategy, const Problem& problem) {
  const auto is_horn = [&](const InputClause& clause) {
    const auto is_identity = [&](Literal literal) {
      return literal.positive() && is_equation(problem.terms, literal);
    };
    return std::ranges::count_if(clause.literals, &Literal::positive) <= 1 &&
           std::ranges::none_of(clause.literals, is_identity);
  };
  return strategy.selection == Selection::positive && strategy.splitting == Splitting::off &&
         !strategy.unit_resulting && std::ranges::all_of(problem.clauses, is_horn);
}

}  // namespace

Saturation::Saturation(const Strategy& strategy, const Limits& limits, std::size_t max_answers)
    : workspace_(strategy, limits),
      strategy_(workspace_.strategy),
      active_(workspace_),
      passive_(workspace_),
      simplifier_(workspace_),
      backward_(workspace_, active_, simplifier_.rewriter()),
      splitter_(workspace_),
      generator_(workspace_, active_, [this](Draft& draft) { consider(draft); }),
      side_step_(workspace_),
      max_answers_(max_answers) {}

// Between rounds, every inference among active clauses has been made or is redundant.
Saturation::Outcome Saturation::run(const Problem& problem, const Relevance& relevance,
                                    const std::function<void()>& pulse) {
  Budget& budget = workspace_.budget;
  start(problem, relevance);
  for (std::uint64_t next_pulse = ticks_between_pulses;;) {
    catch_up();
    if (finished()) return Outcome::refuted;
    if (budget.exhausted()) return Outcome::exhausted;
    Clause* given = passive_.pop();
    if (given == nullptr) break;
    process(*given);
    account();
    workspace_.terms.release_old_views();
    if (pulse && budget.ticks() >= next_pulse) {
      next_pulse = budget.ticks() + ticks_between_pulses;
      pulse();
    }
  }
  // Running dry shows satisfiability only if nothing needed was dropped.
  return workspace_.complete && !generator_.missed_any() ? Outcome::saturated : Outcome::incomplete;
}

void Saturation::start(const Problem& problem, const Relevance& relevance) {
  std::vector<std::uint32_t> distances(problem.clauses.size());
  if (strategy_.sine_tolerance > 0 || strategy_.distance_age > 0 || strategy_.distance_cost > 0) {
    distances = relevance.distances(
        strategy_.sine_tolerance > 0 ? strategy_.sine_tolerance : default_tolerance,
        workspace_.budget);
  }
  const std::uint32_t depth =
      strategy_.sine_depth > 0 ? strategy_.sine_depth : Relevance::unreached - 1;
  std::vector<std::uint32_t> positions;
  for (std::uint32_t position = 0; position < distances.size(); ++position) {
    if (strategy_.sine_tolerance == 0 || distances[position] <= depth)
      positions.push_back(position);
  }
  workspace_.complete = positions.size() == distances.size() &&
                        (is_complete(strategy_.selection) || is_sld_resolution(strategy_, problem));
  if (strategy_.seed != 0) {
    std::ranges::sort(positions, {},
                      [&](std::uint32_t position) { return scramble(position, strategy_.seed); });
  }

  std::vector<Clause*> clauses = workspace_.import(problem, positions);
  workspace_.strategy = fit_to_answers(strategy_, workspace_.has_answers);
  const bool has_goal =
      std::ranges::any_of(clauses, [](const Clause* clause) { return clause->from_goal; });
  for (Clause* clause : clauses) {
    clause->age = std::min(distances[clause->source], max_distance) * strategy_.distance_age;
    if (has_goal) continue;
    clause->from_goal = std::ranges::all_of(clause->literals(), &Literal::negative);
  }
  if (strategy_.distance_cost > 0) measure_symbols(workspace_, clauses, distances);
  eliminate_predicates(workspace_, clauses);
  if (workspace_.has_equations) {
    if (strategy_.unfold_definitions) unfold_definitions(workspace_, clauses);
    if (strategy_.flatten_goal) flatten_goal(workspace_, clauses);
    separate_distinct_objects(workspace_, clauses);
  }
  workspace_.settle_ordering(clauses);
  passive_.settle_costs(clauses);

  for (Clause* clause : clauses) {
    if (finished() || workspace_.budget.exhausted()) return;
    const bool is_hypothesis =
        clause->rule == Rule::input && problem.clauses[clause->source].role != ClauseRole::axiom;
    admit(*clause, strategy_.support == Support::off || clause->from_goal || is_hypothesis);
  }
}

void Saturation::admit(Clause& input, bool supported) {
  Clause* clause = &input;
  revision_.copy(input);
  const bool resolved = resolve_variables(revision_);
  if (revision_.rule != Rule::simplification) {
    if (!resolved) return;
    clause = &workspace_.clauses.commit(revision_);
  }
  if (supported || clause->size == 0 || is_answer(*clause)) return keep(*clause);
  workspace_.complete = false;
  activate(*clause, strategy_.support == Support::all);
}

void Saturation::process(Clause& picked) {
  Clause* given = simplify(picked, Screening::all);
  if (given == nullptr || settle_if_empty(*given)) return;
  if (strategy_.splitting != Splitting::off && splitter_.split(*given)) return retire(*given);
  ++statistics_.given;
  if (is_answer(*given)) {
    finals_.push_back(given);
    if (finals_.size() >= max_answers_) return finish();
  }
  if (strategy_.drop_joinable && strategy_.splitting == Splitting::off &&
      workspace_.is_unit_equation(given->literals()) &&
      is_ground_joinable(workspace_, simplifier_.rewriter(), (*given)[0].atom())) {
    // It may still simplify, but needs no inferences.
    workspace_.complete = false;
    given->state = ClauseState::retired;
    return simplifier_.add(*given);
  }
  simplifier_.add(*given);
  simplify_active_with(*given);
  activate(*given, false);
  generate_from(*given);
}

void Saturation::activate(Clause& clause, bool all_eligible) {
  if (clause.simplifier_slot == 0) simplifier_.add(clause);
  if (all_eligible) {
    select_all_literals(workspace_, clause);
  } else {
    select_literals(workspace_, active_, clause);
  }
  active_.insert(clause);
  splitter_.watch(clause);
  generator_.make_room_for(clause);
}

void Saturation::generate_from(const Clause& given) {
  generator_.resolution(given);
  generator_.factoring(given);
  generator_.equality_resolution(given);
  if (workspace_.has_equations) {
    generator_.equality_factoring(given);
    generator_.superposition(given);
    if (strategy_.extensionality) generator_.extensionality_resolution(given);
  }
  if (strategy_.unit_resulting) generator_.unit_resulting_resolution(given);
}

void Saturation::simplify_active_with(const Clause& simplifier) {
  for (Clause* clause : backward_.affected_by(simplifier)) {
    if (workspace_.budget.exhausted()) return;
    Clause* result = simplify(*clause, Screening::all);
    if (result == clause) {
      simplifier_.add(*clause);
    } else if (result != nullptr) {
      keep(*result);
    }
  }
}

// Does what had to wait while the active clauses were being searched.
void Saturation::catch_up() {
  while (!finished() && !workspace_.budget.exhausted()) {
    if (splitter_.needs_update()) {
      const std::optional<Splitter::Changes> changes = splitter_.update();
      if (!changes) return;
      for (Clause* clause : changes->retracted) {
        if (clause->state != ClauseState::frozen) retire(*clause);
      }
      for (const Clause* clause : changes->restored) {
        revision_.copy(*clause);
        Clause* result = simplify(workspace_.clauses.commit(revision_), strategy_.screening);
        if (result != nullptr) keep(*result);
      }
    } else if (!new_units_.empty()) {
      const Clause* unit = new_units_.back();
      new_units_.pop_back();
      if (unit->state == ClauseState::passive) simplify_active_with(*unit);
    } else {
      return;
    }
  }
}

// Takes a new conclusion as far as the passive queues, unless it is redundant or out of reach.
void Saturation::consider(Draft& draft) {
  if (++statistics_.generated % conclusions_between_accounts == 0) account();
  if (finished()) return;
  if (strategy_.resolve_variables && !resolve_variables(draft)) return;
  if (is_known(draft)) return;
  const bool may_shrink = workspace_.has_equations || draft.literals.size() <= 2;
  if (!may_shrink && !passive_.is_reachable(draft, draft.literals)) return;

  const Simplifier::Reduction reduction = simplifier_.reduce(draft, strategy_.screening);
  const SplitSet splits = workspace_.split_sets.join(draft.splits, reduction.reasons);
  if (splits != draft.splits) {
    splitter_.freeze(workspace_.clauses.commit(draft, draft.unedited), reduction.reasons);
    draft.splits = splits;
  }
  if (reduction.redundant || (!draft.edits.empty() && is_known(draft))) return;
  if (!draft.literals.empty() && !passive_.is_reachable(draft, draft.literals) &&
      !promises_refutation(draft.literals, draft.variable_count)) {
    return;
  }
  Clause& clause = workspace_.clauses.commit(draft);
  known_[hash_literals(draft.literals)] = clause.id;
  keep(clause);
}

// Applies equality resolution to each literal X != t in place. False if that gives a tautology.
bool Saturation::resolve_variables(Draft& draft) {
  for (auto i = static_cast<std::uint32_t>(draft.literals.size()); i-- > 0;) {
    if (draft.literals[i].positive()) continue;
    const TermNode& atom = workspace_.terms[draft.literals[i].atom()];
    if (atom.symbol != equality_symbol || !(atom[0].is_variable() || atom[1].is_variable()))
      continue;
    side_step_.unifier.reserve(draft.variable_count);
    if (!side_step_.unifier.unify(atom[0], Bank::first, atom[1], Bank::first)) continue;
    // Once saturation has begun this can lose refutations, if t is no variable (Waldmann, "On the
    // (in-)completeness of destructive equality resolution in the superposition calculus").
    if (statistics_.given > 0 && atom[0].is_variable() != atom[1].is_variable()) {
      workspace_.complete = false;
    }
    Clause& premise = workspace_.clauses.commit(draft);
    premise.state = ClauseState::retired;
    const bool meaningful =
        side_step_.without_literal(Rule::equality_resolution, {premise, i, Bank::first});
    std::swap(draft, side_step_.draft);
    draft.age = premise.age;
    if (!meaningful || workspace_.budget.exhausted()) return false;
    i = static_cast<std::uint32_t>(draft.literals.size());
  }
  return true;
}

// True if the same clause was kept before, and is either still there or redundant for good.
bool Saturation::is_known(const Draft& draft) {
  workspace_.budget.spend(4);
  const auto entry = known_.find(hash_literals(draft.literals));
  if (entry == known_.end()) return false;
  const Clause& known = workspace_.clauses[entry->second];
  const bool lasts =
      known.splits.empty() || (known.splits == draft.splits && known.state <= ClauseState::active);
  return lasts && std::ranges::is_permutation(known.literals(), draft.literals);
}

// The clause itself if nothing applies, else its replacement, or null. It is no simplifier after.
Clause* Saturation::simplify(Clause& clause, Screening screening) {
  simplifier_.remove(clause);
  revision_.copy(clause);
  const Simplifier::Reduction reduction = simplifier_.reduce(revision_, screening);
  if (!reduction.redundant && revision_.edits.empty()) return &clause;
  retire(clause, reduction.reasons);
  if (reduction.redundant) return nullptr;
  revision_.splits = workspace_.split_sets.join(clause.splits, reduction.reasons);
  revision_.never_named = false;
  return &workspace_.clauses.commit(revision_);
}

void Saturation::retire(Clause& clause, SplitSet reasons) {
  simplifier_.remove(clause);
  clause.state = ClauseState::retired;
  if (!reasons.empty()) splitter_.freeze(clause, reasons);
}

void Saturation::keep(Clause& clause) {
  workspace_.budget.spend(12);
  if (settle_if_empty(clause)) return;
  if (strategy_.splitting == Splitting::eager && splitter_.split(clause)) return retire(clause);
  ++statistics_.kept;
  passive_.push(clause);
  if (is_answer(clause) || promises_refutation(clause.literals(), clause.variable_count)) {
    passive_.push_urgent(clause);
  }
  const bool is_unit = clause.size == 1;
  if (strategy_.simplifiers == Simplifiers::all ||
      (strategy_.simplifiers == Simplifiers::units && is_unit)) {
    simplifier_.add(clause);
    splitter_.watch(clause);
    if (is_unit && strategy_.eager_units) new_units_.push_back(&clause);
  }
}

bool Saturation::settle_if_empty(Clause& clause) {
  if (clause.size > 0) return false;
  clause.state = ClauseState::retired;
  if (!clause.splits.empty()) {
    splitter_.add_contradiction(clause);
  } else if (!finished_) {
    finals_.assign(1, &clause);
    finish();
  }
  return true;
}

// Stopping the budget cuts short the searches that are under way.
void Saturation::finish() {
  finished_ = true;
  workspace_.budget.stop(Exhaustion::cancelled);
}

bool Saturation::is_answer(const Clause& clause) const {
  return workspace_.has_answers && std::ranges::all_of(clause.literals(), [&](Literal literal) {
           return workspace_.is_answer(literal);
         });
}

// True for a unit that gives the empty clause in one step, once it is active.
bool Saturation::promises_refutation(std::span<const Literal> literals,
                                     std::uint32_t variable_count) {
  if (literals.size() != 1) return false;
  const Literal unit = literals[0];
  const TermNode& atom = workspace_.terms[unit.atom()];
  Substitution& unifier = side_step_.unifier;
  unifier.reserve(variable_count);
  if (atom.symbol == equality_symbol) {
    return unit.negative() && unifier.unify(atom[0], Bank::first, atom[1], Bank::first);
  }
  FingerprintIndex& units = active_.unit_atoms.opposing(unit);
  units.retrieve(unit.atom(), Retrieval::unifiable, candidates_);
  return std::ranges::any_of(candidates_, [&](FingerprintIndex::Candidate candidate) {
    const std::span<const Occurrence> occurrences = units.occurrences(candidate);
    if (occurrences.empty()) return false;
    unifier.reserve(occurrences[0].clause->variable_count);
    return unifier.unify(unit.atom(), Bank::first, candidate.term, Bank::second);
  });
}

// Charges the new terms, each of which is a miss in the cache, and reports the memory.
void Saturation::account() {
  const std::size_t terms = workspace_.terms.count();
  workspace_.budget.spend(10 + 6 * (terms - std::exchange(terms_charged_, terms)));
  const std::size_t bytes = workspace_.terms.bytes() + workspace_.clauses.bytes() +
                            workspace_.split_sets.bytes() + active_.bytes() + passive_.bytes() +
                            simplifier_.bytes() + splitter_.bytes() +
                            known_.bucket_count() * sizeof(decltype(known_)::value_type);
  // An array that grows is briefly there twice.
  workspace_.budget.hold_bytes(bytes + bytes / 2);
}

std::vector<Refutation> Saturation::refutations(Problem& problem, Budget& budget,
                                                std::size_t max_proofs) {
  Extractor extractor(workspace_, splitter_, problem);
  std::vector<Refutation> result;
  WritingTime time(budget.limits(), 1.0 / 3);
  for (const Clause* last : finals_) {
    if (!result.empty() && time.is_up()) break;
    const bool in_full = result.size() < max_proofs || last->size == 0;
    result.push_back(in_full ? extractor.refutation(*last) : extractor.bare_answer(*last));
  }
  if (result.empty() && splitter_.refuted()) {
    result.push_back(extractor.refutation(splitter_.contradictory_clauses(budget)));
  }
  return result;
}

}  // namespace entail::prover
