#include "engine/prover/inquiry/inquiry.hpp"

#include <algorithm>
#include <new>
#include <set>
#include <stdexcept>

#include "engine/prover/check/matching.hpp"
#include "engine/prover/core/deep_stack.hpp"
#include "engine/prover/index/code_tree.hpp"
#include "engine/prover/model/evaluate.hpp"
#include "engine/prover/model/finder.hpp"

namespace entail::prover {
namespace {

bool uses_goal(const Theory& theory, const Refutation& refutation) {
  if (!refutation.steps.back().literals.empty()) return true;  // an answer
  return std::ranges::any_of(refutation.steps, [&](const Step& step) {
    return step.rule == Rule::input &&
           is_goal(theory.statements[theory.clauses[step.source].statement].role);
  });
}

// "a or anything" is the definite answer "a". If all the alternatives of an answer unify, factoring
// steps are added that merge them.
void make_definite(Theory& theory, Refutation& refutation, Meter& meter) {
  check::Unifier unifier(theory.terms, meter);
  std::vector<Literals> factors;
  for (Literals clause = refutation.steps.back().literals; clause.size() > 1;) {
    if (!unifier.unify(clause.back().atom(), clause.front().atom())) return;
    clause.pop_back();
    clause = factors.emplace_back(unifier.apply(clause));
  }
  for (Literals& factor : factors) {
    const StepId parent{static_cast<std::uint32_t>(refutation.steps.size() - 1)};
    refutation.steps.push_back({Rule::factoring, std::move(factor), {parent}});
  }
}

// An answer can be overtaken: "a or b" says nothing once "a" is known.
void drop_weaker_answers(const Theory& theory, std::vector<Refutation>& refutations) {
  Budget unlimited;
  std::set<Literals> later;
  CodeTree later_general(theory.terms, unlimited);  // all but the single ground answers
  const auto is_later = [&](Literal literal) { return later.contains({literal}); };
  std::vector<Refutation> kept;
  for (; !refutations.empty(); refutations.pop_back()) {
    const Literals& claim = refutations.back().steps.back().literals;
    const auto length = static_cast<std::uint32_t>(claim.size());
    if (std::ranges::any_of(claim, is_later) || later_general.find(claim, length, false) ||
        !later.insert(claim).second) {
      continue;
    }
    if (length > 1 || !theory.terms.is_ground(claim[0].atom())) later_general.insert(claim, 0);
    kept.push_back(std::move(refutations.back()));
  }
  std::ranges::reverse(kept);
  refutations = std::move(kept);
}

void record_refutations(Theory& theory, Inquiry& inquiry, std::vector<Refutation> refutations) {
  Budget unlimited;
  Meter meter(theory, unlimited);
  for (Refutation& refutation : refutations) make_definite(theory, refutation, meter);
  if (refutations.size() > 1) on_deep_stack([&] { drop_weaker_answers(theory, refutations); });
  std::vector<Answer> answers;
  for (Refutation& refutation : refutations) {
    Answer& answer = answers.emplace_back();
    for (const Literal literal : refutation.steps.back().literals) {
      const TermNode& values = theory.terms[literal.atom()];
      answer.rows.emplace_back(values.begin(), values.end());
    }
    answer.refutation = std::move(refutation);
  }
  inquiry.finding = inquiry.goals.empty()                          ? Finding::unsatisfiable
                    : uses_goal(theory, answers.back().refutation) ? Finding::theorem
                                                                   : Finding::contradictory_axioms;
  inquiry.answers = std::move(answers);
}

// Evaluates the statements themselves, so a fault in clausifying or encoding them would show.
void adopt_model(Theory& theory, Inquiry& inquiry, const UnusedDefinitions& unused, Model model,
                 Meter& meter) {
  unused.repair(theory, model, meter);
  const auto is_true = [&](const Statement& statement) {
    return holds(theory, model, statement.formula, meter);
  };
  const bool premises_hold = std::ranges::all_of(
      theory.statements,
      [&](const Statement& statement) { return is_goal(statement.role) || is_true(statement); });
  const bool goal_holds =
      !inquiry.goals.empty() &&
      std::ranges::all_of(inquiry.goals, [&](StatementId goal) { return is_true(theory[goal]); });
  if (!premises_hold || goal_holds) {
    throw std::logic_error("the model that was found does not fit the problem; please report this");
  }
  inquiry.model = std::move(model);
}

// A saturation has settled the matter, but a small model would show why. It is worth a moment.
void illustrate(Theory& theory, Inquiry& inquiry, const UnusedDefinitions& unused,
                Limits limits) try {
  limits.ticks = 2'000'000;
  Budget budget(limits);
  Meter meter(theory, budget);
  if (std::optional<Model> model = ModelFinder(theory).run(budget))
    adopt_model(theory, inquiry, unused, std::move(*model), meter);
} catch (const OutOfBudget&) {
  // The verdict stands without it.
}

void run(Theory& theory, Clausifier& clausifier, Inquiry& inquiry, const SolveOptions& options) {
  Budget budget(options.limits);
  Meter meter(theory, budget);
  // Premises that were clausified earlier may be meant for other goals too, and stay whole.
  const UnusedDefinitions unused =
      clausifier.is_empty() ? UnusedDefinitions(theory, inquiry.goals, meter) : UnusedDefinitions();
  clausifier.add_premises(theory, meter, unused);
  if (inquiry.witnesses.empty()) {
    clausifier.add_goals(theory, inquiry.goals, meter);
  } else {
    clausifier.add_question(theory, inquiry.goals[0], inquiry.witnesses, meter);
  }
  Solution solution = solve(theory, options);
  inquiry.exhaustion = solution.exhaustion;
  inquiry.has_oversized_atom = solution.has_oversized_atom;
  inquiry.refutations_found = solution.refutations.size();
  if (solution.verdict == Verdict::unsatisfiable) {
    record_refutations(theory, inquiry, std::move(solution.refutations));
  } else if (solution.verdict == Verdict::satisfiable) {
    if (solution.model) adopt_model(theory, inquiry, unused, std::move(*solution.model), meter);
    inquiry.finding = inquiry.goals.empty() ? Finding::satisfiable : Finding::counter_satisfiable;
    if (!inquiry.model && inquiry.wants_model) illustrate(theory, inquiry, unused, options.limits);
  }
  // Last, so that running out of memory above cannot pass for "there are no answers".
  inquiry.all_answers = solution.all_answers;
}

}  // namespace

std::vector<Term> leading_variables(const Theory& theory, StatementId goal) {
  std::vector<Term> variables;
  theory.formulas.strip(Connective::exists, theory[goal].formula, variables);
  return variables;
}

void decide(Theory& theory, Clausifier& clausifier, Inquiry& inquiry, SolveOptions options) {
  if (inquiry.witnesses.empty()) options.max_answers = 1;
  try {
    run(theory, clausifier, inquiry, options);
  } catch (const OutOfBudget& stop) {
    inquiry.exhaustion = stop.reason;
  } catch (const std::bad_alloc&) {
    inquiry.exhaustion = Exhaustion::memory;
  }
}

}  // namespace entail::prover
