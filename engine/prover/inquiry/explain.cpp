#include "engine/prover/inquiry/explain.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/prover/check/clause_steps.hpp"
#include "engine/prover/formula/variables.hpp"

namespace entail::prover {
namespace {

bool only_rearranges(const Line& line) {
  return line.rule == rules::remove_constants || line.rule == rules::nnf ||
         line.rule == rules::miniscope || line.rule == rules::one_direction;
}

std::string wording(std::string rule) {
  static constexpr std::pair<std::string_view, std::string_view> wordings[] = {
      {rules::negate_goal, "negated goal"},     {rules::name_parts, "naming"},
      {rules::skolemize, "Skolemization"},      {rules::distribute, "clause form"},
      {"subsumption_resolution", "resolution"}, {"sat_refutation", "propositional reasoning"}};
  for (const auto& [name, words] : wordings) {
    if (name == rule) return std::string(words);
  }
  std::ranges::replace(rule, '_', ' ');
  return rule;
}

class Explainer {
 public:
  Explainer(Theory& theory, const Notation& notation)
      : theory_(theory), notation_(notation), meter_(theory, unlimited_) {}

  Derivation run(const Clausifier& clausifier, const Refutation& refutation) {
    const Proof proof = clausifier.complete(theory_, refutation, meter_, AnswerLiterals::keep);
    for (const Line& line : proof.lines) {
      // A formula that is a clause already is not repeated as one.
      const bool repeats =
          line.rule == rules::distribute && shown(line.parents[0]).formula == line.formula;
      shown_.push_back(only_rearranges(line) || repeats ? shown(line.parents[0]) : show(line));
    }
    return std::move(derivation_);
  }

 private:
  struct Shown {
    entail::StepId step;
    Formula formula;
  };

  [[nodiscard]] Shown shown(LineId line) const { return shown_[index_of(line)]; }

  [[nodiscard]] Literals clause_of(Formula formula) const {
    return *check::as_clause(theory_.formulas, formula);
  }

  Shown show(const Line& line) {
    entail::Step step{.rule = wording(line.rule)};
    for (const LineId parent : line.parents) step.premises.push_back(shown(parent).step);
    Formula formula = line.formula;
    if (line.statement) {
      describe(theory_[*line.statement], step);
    } else if (line.rule == rules::negate_goal) {
      step.role = StepRole::goal;
    } else if (line.rule == rules::distribute) {
      formula = renamed_apart(formula);
    } else if (check::parent_count(line.rule) == line.parents.size()) {
      formula = replayed(line, step.bindings);
    }
    step.conclusion = notation_.text(formula);
    return {derivation_.add(std::move(step)), formula};
  }

  void describe(const Statement& statement, entail::Step& step) const {
    const bool denied = statement.role == Role::negated_conjecture;
    step.role = is_goal(statement.role) || denied ? StepRole::goal : StepRole::given;
    step.rule = is_goal(statement.role)              ? "goal"
                : denied                             ? "negated goal"
                : statement.role == Role::hypothesis ? "hypothesis"
                                                     : "axiom";
    if (!statement.name.empty() && statement.name != unnamed(statement.line))
      step.rule += " " + statement.name;
    step.source = theory_.place_of(statement);
  }

  // As in the last of the nine steps, so that a unifier is not ambiguous.
  Formula renamed_apart(Formula clause) {
    const std::vector<Term> variables = variables_of(theory_.terms, clause_of(clause));
    std::vector<Term> clashing;
    for (const Term variable : variables) {
      if (!in_use_.insert(variable).second) clashing.push_back(variable);
    }
    Scopes names;
    for (const Term variable : clashing) {
      // Variables that differ only in their digits draw on the same numbers.
      const Term stem = theory_.variables.numbered(variable, 1);
      Term name = variable;
      while (!in_use_.insert(name).second)
        name = theory_.variables.numbered(variable, 2 + renamings_[stem]++);
      names.bind(variable, name);
    }
    return substitute(theory_, clause, names, meter_);
  }

  // Finds the unifier, and names the variables of the conclusion after those of the parents.
  Formula replayed(const Line& line, std::vector<Binding>& bindings) {
    std::vector<Literals> parents;
    for (const LineId parent : line.parents) parents.push_back(clause_of(shown(parent).formula));
    const Literals conclusion = clause_of(line.formula);
    const std::optional<check::Replay> replay =
        check::replay(theory_, line.rule, parents, conclusion, meter_);
    if (!replay) return line.formula;

    // A variable of the second parent gets a prime if the first has one of its name.
    const std::vector<Term> first = variables_of(theory_.terms, parents[0]);
    std::set<Term> taken(first.begin(), first.end());
    Scopes names;
    if (parents.size() > 1) {
      const std::vector<Term> second = variables_of(theory_.terms, parents[1]);
      taken.insert(second.begin(), second.end());
      for (const Term variable : second) {
        const bool clashes = std::ranges::contains(first, variable);
        names.bind(Term::variable(variable.variable_number() + replay->offset),
                   clashes ? unused(variable, taken) : variable);
      }
    }
    const auto named = [&](Term term) { return names.apply(theory_.terms, term, meter_); };
    for (const auto& [variable, value] : replay->unifier) {
      bindings.push_back({notation_.text(named(variable)), notation_.text(named(value))});
    }

    std::vector<std::pair<Term, Term>> renaming(replay->renaming.begin(), replay->renaming.end());
    std::ranges::sort(renaming);
    Scopes inherited;
    taken.clear();
    for (const auto& [variable, image] : renaming) {
      if (image.is_variable() && !inherited[image])
        inherited.bind(image, unused(named(variable), taken));
    }
    for (const Term variable : variables_of(theory_.terms, conclusion)) {
      if (!inherited[variable]) inherited.bind(variable, unused(variable, taken));
    }
    return substitute(theory_, line.formula, inherited, meter_);
  }

  Term unused(Term variable, std::set<Term>& taken) {
    while (!taken.insert(variable).second)
      variable = theory_.variables.intern(theory_.variables[variable] + "'");
    return variable;
  }

  Theory& theory_;
  const Notation& notation_;
  Budget unlimited_;
  Meter meter_;
  Derivation derivation_;
  std::vector<Shown> shown_;  // by line
  std::map<Term, std::uint32_t> renamings_;
  std::set<Term> in_use_;  // by the clauses of the input
};

}  // namespace

Derivation explain(Theory& theory, const Clausifier& clausifier, const Refutation& refutation,
                   const Notation& notation) {
  return Explainer(theory, notation).run(clausifier, refutation);
}

}  // namespace entail::prover
