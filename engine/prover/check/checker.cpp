#include "engine/prover/check/checker.hpp"

#include <array>
#include <set>

#include "engine/prover/check/clause_steps.hpp"
#include "engine/prover/check/formula_steps.hpp"
#include "engine/prover/check/propositional.hpp"
#include "engine/prover/formula/traversal.hpp"
#include "engine/prover/formula/variables.hpp"

namespace entail::prover {
namespace {

using namespace check;
using enum Connective;

struct Rejection {
  std::string reason;
};

void require(bool condition, std::string_view reason) {
  if (!condition) throw Rejection{std::string(reason)};
}

class Checker {
 public:
  Checker(Theory& theory, const Proof& proof, Meter& meter)
      : theory_(theory),
        formulas_(theory.formulas),
        terms_(theory.terms),
        proof_(proof),
        meter_(meter),
        used_(theory.signature.size()) {
    for (const Statement& statement : theory.statements) {
      note_symbols(statement.formula);
      (is_goal(statement.role) ? goals_ : premises_).insert(statement.formula);
    }
    in_theory_ = used_;
  }

  CheckResult run() {
    CheckResult result;
    bool refuted = false;
    for (; position_ < proof_.lines.size(); ++position_) {
      const Line& line = proof_.lines[position_];
      if (position_ == 0 ||
          (refuted && proof_.lines[position_ - 1].is_clause && line.rule == rules::input)) {
        start_refutation();
        result.uses_goal.push_back(false);
      }
      try {
        check_line(line);
      } catch (Rejection& rejection) {
        result.fault = {LineId{position_}, std::move(rejection.reason)};
        return result;
      }
      rests_on_goal_.push_back(line.rule == rules::negate_goal ||
                               std::ranges::any_of(line.parents, [&](LineId parent) {
                                 return rests_on_goal_[index_of(parent)];
                               }));
      refuted = line.formula == falsity && !only_goals_.contains(LineId{position_});
      result.uses_goal.back() = rests_on_goal_.back();
    }
    if (!refuted) result.fault = {std::nullopt, "the proof does not end in the empty clause"};
    return result;
  }

 private:
  void start_refutation() {
    first_line_ = position_;
    used_ = in_theory_;
    negated_.reset();
  }

  void check_line(const Line& line) {
    using Check = void (Checker::*)(const Line&);
    static constexpr std::pair<std::string_view, Check> checks[] = {
        {rules::input, &Checker::input},
        {rules::negate_goal, &Checker::negate_goal},
        {rules::definition, &Checker::definition},
        {rules::name_parts, &Checker::name_parts},
        {rules::one_direction, &Checker::one_direction},
        {rules::remove_constants, &Checker::normal_form},
        {rules::nnf, &Checker::normal_form},
        {rules::miniscope, &Checker::miniscope},
        {rules::skolemize, &Checker::skolemize},
        {rules::distribute, &Checker::distribute},
        {"term_definition", &Checker::term_definition},
        {"split_definition", &Checker::definition},
        {"split_component", &Checker::split_component},
        {"split_clause", &Checker::split_clause},
        {"sat_refutation", &Checker::sat_refutation},
        {"distinct_objects", &Checker::distinct_objects},
    };
    for (const LineId parent : line.parents) {
      require(index_of(parent) >= first_line_ && index_of(parent) < position_,
              "one of its parents is no earlier step");
      require(line.rule == rules::negate_goal || !only_goals_.contains(parent),
              "it assumes the goal that is to be proved");
    }
    const auto* const known =
        std::ranges::find(checks, line.rule, [](const auto& entry) { return entry.first; });
    (this->*(known != std::end(checks) ? known->second : &Checker::clause_inference))(line);
    note_symbols(line.formula);
  }

  template <class Visit>
  void for_each_term(Formula root, Visit visit) {
    for_each_subformula(formulas_, root, [&](Formula formula) {
      meter_.tick();
      if (formulas_.term(formula)) for_each_subterm(terms_, formulas_.term(formula), visit);
    });
  }

  void note_symbols(Formula formula) {
    for_each_term(formula, [&](Term term) {
      if (term.is_variable()) return false;
      const SymbolId symbol = terms_.symbol(term);
      // A new distinct object would say that the domain has one more element.
      require(in_theory_.empty() || in_theory_[index_of(symbol)] ||
                  theory_.signature[symbol].origin != SymbolOrigin::distinct,
              "it has a number or a distinct object that the problem lacks");
      used_[index_of(symbol)] = true;
      return true;
    });
  }

  void introduce(SymbolId symbol) {
    require(symbol != equality_symbol && !used_[index_of(symbol)],
            "the symbol " + theory_.signature[symbol].name + " is not new");
    used_[index_of(symbol)] = true;
  }

  // With the variables numbered in the order in which they first occur.
  Formula standardized(Formula formula) {
    Scopes numbers;
    for_each_term(formula, [&](Term term) {
      if (term.is_variable() && !numbers[term]) {
        numbers.bind(term, Term::variable(static_cast<std::uint32_t>(numbers.size())));
      }
      return true;
    });
    return substitute(theory_, formula, numbers, meter_);
  }

  // Each set gets the standardized forms of its members when a formula is first not found in it.
  bool is_among(Formula formula, std::set<Formula>& statements, bool& widened) {
    if (statements.contains(formula)) return true;
    if (!std::exchange(widened, true)) {
      for (const Formula statement : std::set(statements))
        statements.insert(standardized(statement));
    }
    return statements.contains(standardized(formula));
  }

  Formula only_parent(const Line& line) const {
    require(line.parents.size() == 1, "its rule takes one parent");
    return proof_[line.parents[0]].formula;
  }

  Literals clause_of(Formula formula) const {
    std::optional<Literals> clause = as_clause(formulas_, formula);
    require(clause.has_value(), "its rule works on clauses only");
    return std::move(*clause);
  }

  std::vector<Literals> parent_clauses(const Line& line) const {
    std::vector<Literals> clauses;
    for (const LineId parent : line.parents) clauses.push_back(clause_of(proof_[parent].formula));
    return clauses;
  }

  Equivalence cited_definition(LineId id) const {
    const Line& line = proof_[id];
    require(line.rule == rules::definition || line.rule == "split_definition",
            "a parent that should be a definition is none");
    return *as_equivalence(formulas_, line.formula);
  }

  void input(const Line& line) {
    if (premises_.contains(line.formula)) return;
    if (!goals_.contains(line.formula) && is_among(line.formula, premises_, premises_widened_))
      return;
    require(is_among(line.formula, goals_, goals_widened_), "it is not in the problem");
    only_goals_.insert(LineId{position_});
  }

  void negate_goal(const Line& line) {
    std::vector<Formula> conjuncts;
    std::set<Formula> negated;
    for (const LineId parent : line.parents) {
      conjuncts.push_back(proof_[parent].formula);
      negated.insert(standardized(conjuncts.back()));
    }
    require(line.formula == formulas_.negation(formulas_.junction(conjunction, conjuncts)),
            "it is not the negation of its parents");
    std::set<Formula> conjectures;
    bool is_question = false;
    for (const Statement& statement : theory_.statements) {
      if (statement.role == Role::conjecture) conjectures.insert(standardized(statement.formula));
      if (statement.role == Role::question && negated == std::set{standardized(statement.formula)})
        is_question = true;
    }
    require(is_question || (!negated.empty() && negated == conjectures),
            "its parents are neither all the conjectures nor one question");
    require(!negated_ || negated_ == negated, "another goal has been negated already");
    negated_ = std::move(negated);
  }

  // Whether `head` is a symbol applied to different variables, among them the free ones of `body`.
  bool can_name(Term head, Formula body) {
    if (head.is_variable()) return false;
    const std::set<Term> arguments(terms_[head].begin(), terms_[head].end());
    return arguments.size() == terms_[head].arity &&
           std::ranges::all_of(arguments, &Term::is_variable) &&
           std::ranges::includes(arguments, FreeVariables(theory_, meter_).of(body));
  }

  void definition(const Line& line) {
    const std::optional<Equivalence> sides = as_equivalence(formulas_, line.formula);
    require(sides && formulas_.connective(sides->left) == atom &&
                can_name(formulas_.term(sides->left), sides->right),
            "it does not have the form of a definition");
    note_symbols(sides->right);
    introduce(terms_.symbol(formulas_.term(sides->left)));
  }

  void term_definition(const Line& line) {
    const Literals clause = clause_of(line.formula);
    require(clause.size() == 1 && clause[0].positive() && is_equation(terms_, clause[0]),
            "it is no equation");
    for (const Literal equation : orientations(terms_, clause[0])) {
      const Term body = terms_[equation.atom()][0];
      const Term head = terms_[equation.atom()][1];
      const Formula about_body = formulas_.atom(terms_.make(equality_symbol, {body, body}));
      if (!can_name(head, about_body) || used_[index_of(terms_.symbol(head))]) continue;
      note_symbols(about_body);
      return introduce(terms_.symbol(head));
    }
    throw Rejection{"neither side is a new function of the variables of the other"};
  }

  void name_parts(const Line& line) {
    require(!line.parents.empty(), "it has no parent");
    std::vector<Equivalence> definitions;
    for (const LineId id : std::span(line.parents).subspan(1))
      definitions.push_back(cited_definition(id));
    require(
        unfolds_to(formulas_, line.formula, proof_[line.parents[0]].formula, definitions, meter_),
        "unfolding the definitions does not give its first parent");
  }

  void one_direction(const Line& line) {
    Formula parent = only_parent(line);
    Formula child = line.formula;
    while (formulas_.connective(parent) == forall || formulas_.connective(parent) == implication) {
      const bool same_prefix = formulas_.connective(child) == formulas_.connective(parent) &&
                               formulas_.term(child) == formulas_.term(parent) &&
                               (formulas_.connective(parent) == forall ||
                                formulas_.operand(child) == formulas_.operand(parent));
      require(same_prefix, "it has other quantifiers or conditions than its parent");
      parent = formulas_.operands(parent).back();
      child = formulas_.operands(child).back();
    }
    const std::optional<Equivalence> sides = as_equivalence(formulas_, parent);
    require(sides && (child == formulas_.binary(implication, sides->left, sides->right) ||
                      child == formulas_.binary(implication, sides->right, sides->left)),
            "it is no direction of an equivalence in its parent");
  }

  void normal_form(const Line& line) {
    require(same_normal_form(theory_, only_parent(line), line.formula, meter_),
            "it has another normal form than its parent");
  }

  void miniscope(const Line& line) {
    require(is_miniscoped(theory_, only_parent(line), line.formula, meter_),
            "it is not its parent with the quantifiers moved inward");
  }

  void skolemize(const Line& line) {
    const auto functions = skolem_functions(theory_, only_parent(line), line.formula, meter_);
    require(functions.has_value(),
            "it is not its parent with a function of the right variables for each existential one");
    for (const SymbolId function : *functions) introduce(function);
  }

  void distribute(const Line& line) {
    require(implies_clause(formulas_, only_parent(line), clause_of(line.formula), meter_),
            "it is no clause of its parent");
  }

  // A split name s with the clause C that it stands for gives C | ~s, and ~C | s if C is ground.
  void split_component(const Line& line) {
    only_parent(line);
    const auto [name, meaning] = cited_split(line.parents[0]);
    const Literals claimed = clause_of(line.formula);
    Literals forward = meaning;
    forward.push_back(~name);
    require(subsumes(terms_, forward, claimed, meter_) ||
                (is_ground_unit(meaning) &&
                 subsumes(terms_, Literals{~meaning[0], name}, claimed, meter_)),
            "it does not follow from the definition");
  }

  // If each name were false, some instance of its clause would be, and together these instances
  // would make the parent false.
  void split_clause(const Line& line) {
    require(!line.parents.empty(), "it has no parent");
    const Literals claimed = clause_of(line.formula);
    Literals unfolded = claimed;
    std::uint32_t offset = variable_limit(terms_, claimed);
    const std::set<Literal> names(claimed.begin(), claimed.end());
    for (const LineId id : std::span(line.parents).subspan(1)) {
      const auto [name, meaning] = cited_split(id);
      if (names.contains(name)) unfolded.append_range(shift(terms_, meaning, offset, meter_));
      if (names.contains(~name) && is_ground_unit(meaning)) unfolded.push_back(~meaning[0]);
      offset += variable_limit(terms_, meaning);
    }
    require(
        subsumes(terms_, clause_of(proof_[line.parents[0]].formula), unfolded, meter_).has_value(),
        "it does not name the components of its first parent");
  }

  std::pair<Literal, Literals> cited_split(LineId id) const {
    const Equivalence sides = cited_definition(id);
    const Term name = formulas_.term(sides.left);
    require(terms_[name].arity == 0, "the name of a component must be a proposition");
    return {Literal(name, true), clause_of(sides.right)};
  }

  bool is_ground_unit(const Literals& clause) const {
    return clause.size() == 1 && terms_.is_ground(clause[0].atom());
  }

  void sat_refutation(const Line& line) {
    require(is_unsatisfiable(parent_clauses(line), meter_),
            "its parents are propositionally satisfiable");
  }

  // Without a parent it is a != b, which is what the rule makes of the tautology a = b | a != b.
  void distinct_objects(const Line& line) {
    if (!line.parents.empty()) return clause_inference(line);
    const Literals claimed = clause_of(line.formula);
    require(claimed.size() == 1 &&
                replay(theory_, line.rule, std::array{Literals{~claimed[0], claimed[0]}}, claimed,
                       meter_),
            "it does not say that two distinct objects differ");
  }

  void clause_inference(const Line& line) {
    const std::optional<std::size_t> parents = parent_count(line.rule);
    require(parents.has_value(), "its rule is unknown");
    require(parents == line.parents.size(),
            parents == 1 ? "its rule takes one parent" : "its rule takes two parents");
    require(replay(theory_, line.rule, parent_clauses(line), clause_of(line.formula), meter_)
                .has_value(),
            "it does not follow from its parents by this rule");
  }

  Theory& theory_;
  FormulaStore& formulas_;
  TermStore& terms_;
  const Proof& proof_;
  Meter& meter_;
  std::set<Formula> premises_;
  std::set<Formula> goals_;
  bool premises_widened_ = false;
  bool goals_widened_ = false;
  std::vector<bool> used_;  // by symbol
  std::vector<bool> in_theory_;
  std::uint32_t position_ = 0;
  std::uint32_t first_line_ = 0;
  std::set<LineId> only_goals_;  // input lines that are to be proved, and no premises
  std::vector<bool> rests_on_goal_;
  std::optional<std::set<Formula>> negated_;
};

}  // namespace

CheckResult check_proof(Theory& theory, const Proof& proof, Meter& meter) {
  return Checker(theory, proof, meter).run();
}

}  // namespace entail::prover
