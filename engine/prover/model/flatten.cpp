#include "engine/prover/model/flatten.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>

namespace entail::prover::model {
namespace {

// Past these, no domain of two elements could be grounded in reasonable time.
constexpr std::size_t max_problem_size = 1'000'000;
constexpr std::size_t max_clause_size = 10'000;
constexpr std::size_t max_distinct_constants = 300;

class Partition {
 public:
  std::uint32_t add() { return parents_.emplace_back(size()); }

  std::uint32_t find(std::uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  void join(std::uint32_t left, std::uint32_t right) { parents_[find(left)] = find(right); }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(parents_.size()); }

 private:
  std::vector<std::uint32_t> parents_;
};

// Every column and variable starts in a sort of its own, and sorts merge wherever they meet.
class Flattener {
 public:
  Flattener(const Problem& problem, Budget& budget)
      : problem_(problem), terms_(problem.terms), budget_(budget) {}

  std::optional<FlatProblem> run() {
    if (too_large()) return std::nullopt;
    std::vector<RelationNumber> distinct;
    for (std::uint32_t i = 0; i < problem_.signature.size(); ++i) {
      const Symbol& symbol = problem_.signature[SymbolId{i}];
      Relation& relation = flat_.relations.emplace_back();
      relation.is_function = !symbol.is_predicate();
      relation.columns.resize(symbol.arity + (relation.is_function ? 1 : 0));
      for (SortNumber& column : relation.columns) column = sorts_.add();
      if (symbol.origin == SymbolOrigin::distinct) distinct.push_back(i);
    }
    if (distinct.size() > max_distinct_constants) return std::nullopt;
    keep_apart(distinct);
    for (const InputClause& clause : problem_.clauses) add_clause(clause.literals);
    number_sorts();
    flat_.unsplit.assign(std::make_move_iterator(clauses_.rbegin()),
                         std::make_move_iterator(clauses_.rend()));
    return std::move(flat_);
  }

 private:
  [[nodiscard]] bool too_large() const {
    std::size_t total = 0;
    for (const InputClause& clause : problem_.clauses) {
      std::size_t size = 0;
      for (const Literal literal : clause.literals) size += terms_.size(literal.atom());
      if (size > max_clause_size) return true;
      total += size;
    }
    budget_.spend(problem_.clauses.size());
    return total > max_problem_size;
  }

  [[nodiscard]] SortNumber value_sort(RelationNumber function) const {
    return flat_.relations[function].columns.back();
  }

  void keep_apart(const std::vector<RelationNumber>& constants) {
    for (std::size_t i = 0; i < constants.size(); ++i) {
      sorts_.join(value_sort(constants[i]), value_sort(constants[0]));
      for (std::size_t j = 0; j < i; ++j) {
        clauses_.push_back(
            {{value_sort(constants[0])}, {{constants[i], false, {0}}, {constants[j], false, {0}}}});
      }
    }
  }

  void add_clause(const Literals& literals) {
    clause_ = {};
    variables_ = {};
    same_ = {};
    for (const Literal literal : literals) {
      const TermNode& atom = terms_[literal.atom()];
      if (problem_.signature[atom.symbol].origin == SymbolOrigin::answer) continue;
      if (atom.symbol != equality_symbol) {
        add_literal(index_of(atom.symbol), literal.positive(), variables_for(literal.atom()));
      } else if (literal.negative()) {
        const VariableNumber left = variable_for(atom[0]);
        const VariableNumber right = variable_for(atom[1]);
        same_.join(left, right);
        sorts_.join(clause_.sorts[left], clause_.sorts[right]);
      } else {
        add_equation(atom[0], atom[1]);
      }
    }
    for (FlatLiteral& literal : clause_.literals) {
      for (VariableNumber& argument : literal.arguments) argument = same_.find(argument);
    }
    for (auto& [left, right] : clause_.equations) {
      left = same_.find(left);
      right = same_.find(right);
      if (left == right) return;
    }
    clauses_.push_back(std::move(clause_));
  }

  // f(s) = t needs no variable for the value of f(s).
  void add_equation(Term left, Term right) {
    if (terms_.size(left) < terms_.size(right) || left.is_variable()) std::swap(left, right);
    const VariableNumber value = variable_for(right);
    if (left.is_variable() || right.is_variable()) fixed_size_.push_back(clause_.sorts[value]);
    if (left.is_variable()) {
      const VariableNumber other = variable_for(left);
      sorts_.join(clause_.sorts[other], clause_.sorts[value]);
      clause_.equations.emplace_back(other, value);
    } else {
      std::vector<VariableNumber> arguments = variables_for(left);
      arguments.push_back(value);
      add_literal(index_of(terms_.symbol(left)), true, std::move(arguments));
    }
  }

  void add_literal(RelationNumber relation, bool positive, std::vector<VariableNumber> arguments) {
    budget_.spend(20);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      sorts_.join(clause_.sorts[arguments[i]], flat_.relations[relation].columns[i]);
    }
    clause_.literals.push_back({relation, positive, std::move(arguments)});
  }

  std::vector<VariableNumber> variables_for(Term application) {
    std::vector<VariableNumber> variables;
    for (const Term argument : terms_[application]) variables.push_back(variable_for(argument));
    return variables;
  }

  // The variable that stands for a term in the clause. C[t] becomes t != x | C[x].
  VariableNumber variable_for(Term root) {
    const auto is_leaf = [&](Term term) { return term.is_variable() || terms_.is_ground(term); };
    for (const Term term : subterms_first(root, variables_, is_leaf)) {
      const VariableNumber variable = same_.add();
      clause_.sorts.push_back(sorts_.add());
      variables_.emplace(term, variable);
      if (term.is_variable()) continue;
      std::vector<VariableNumber> arguments;
      if (!is_leaf(term)) {
        for (const Term argument : terms_[term]) arguments.push_back(variables_.at(argument));
      }
      arguments.push_back(variable);
      add_literal(is_leaf(term) ? constant_for(term) : index_of(terms_.symbol(term)), false,
                  std::move(arguments));
    }
    return variables_.at(root);
  }

  // A ground term gets a constant of its own, so that it costs a clause only one variable.
  RelationNumber constant_for(Term root) {
    for (const Term term : subterms_first(root, constants_, [](Term) { return false; })) {
      const RelationNumber function = index_of(terms_.symbol(term));
      if (terms_[term].arity == 0) {
        constants_.emplace(term, function);
        continue;
      }
      const auto name = static_cast<RelationNumber>(flat_.relations.size());
      flat_.relations.push_back({{value_sort(function)}, true});
      constants_.emplace(term, name);
      FlatClause definition{flat_.relations[function].columns, {{function, false, {}}}};
      for (VariableNumber i = 0; i < definition.sorts.size(); ++i) {
        const bool is_value = i == terms_[term].arity;
        const RelationNumber constant = is_value ? name : constants_.at(terms_[term][i]);
        sorts_.join(definition.sorts[i], value_sort(constant));
        definition.literals[0].arguments.push_back(i);
        definition.literals.push_back({constant, is_value, {i}});
      }
      clauses_.push_back(std::move(definition));
    }
    return constants_.at(root);
  }

  // The subterms that are not yet `known`, each once and after its arguments.
  template <class IsLeaf>
  std::vector<Term> subterms_first(Term root, const std::unordered_map<Term, std::uint32_t>& known,
                                   IsLeaf is_leaf) const {
    std::vector<Term> found;
    for (std::vector<Term> pending{root}; !pending.empty();) {
      const Term term = pending.back();
      pending.pop_back();
      if (known.contains(term)) continue;
      found.push_back(term);
      if (!is_leaf(term)) pending.append_range(terms_[term]);
    }
    std::ranges::sort(found, {}, [&](Term term) { return std::pair(terms_.size(term), term); });
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
  }

  void number_sorts() {
    std::unordered_map<std::uint32_t, SortNumber> numbers;
    const auto renumber = [&](std::vector<SortNumber>& sorts) {
      for (SortNumber& sort : sorts) {
        sort = numbers.try_emplace(sorts_.find(sort), numbers.size()).first->second;
      }
    };
    for (Relation& relation : flat_.relations) renumber(relation.columns);
    for (FlatClause& clause : clauses_) renumber(clause.sorts);
    renumber(fixed_size_);
    flat_.sorts.resize(numbers.size());
    for (const SortNumber sort : fixed_size_) flat_.sorts[sort].can_grow = false;
  }

  const Problem& problem_;
  const TermStore& terms_;
  Budget& budget_;
  FlatProblem flat_;
  Partition sorts_;
  std::vector<SortNumber> fixed_size_;
  std::vector<FlatClause> clauses_;
  std::unordered_map<Term, RelationNumber> constants_;

  // Of the clause in hand.
  FlatClause clause_;
  std::unordered_map<Term, VariableNumber> variables_;
  Partition same_;  // the variables that a literal s != t identifies
};

}  // namespace

std::optional<FlatProblem> flatten(const Problem& problem, Budget& budget) {
  return Flattener(problem, budget).run();
}

}  // namespace entail::prover::model
