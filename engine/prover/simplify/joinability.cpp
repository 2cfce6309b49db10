#include "engine/prover/simplify/joinability.hpp"

#include <algorithm>

namespace entail::prover {
namespace {

constexpr std::uint32_t size_of_ac_law = 11;  // (X * Y) * Z = X * (Y * Z)
constexpr std::size_t max_joinability_variables = 5;

std::vector<std::uint32_t> variables_of(const TermStore& terms, Term term) {
  std::vector<std::uint32_t> variables;
  for_each_variable(terms, term, [&](std::uint32_t variable) {
    if (!std::ranges::contains(variables, variable)) variables.push_back(variable);
  });
  return variables;
}

}  // namespace

void AcTheory::learn(Term equation) {
  TermStore& terms = workspace_.terms;
  const Term side = terms[equation][0];
  if (terms.size(equation) > size_of_ac_law || side.is_variable() || terms[side].arity != 2) return;
  const std::vector<std::uint32_t> variables = variables_of(terms, side);
  if (variables.size() < 2) return;
  const SymbolId symbol = terms.symbol(side);
  const auto product = [&](Term left, Term right) { return terms.make(symbol, {left, right}); };
  const Term x = Term::variable(variables[0]);
  const Term y = Term::variable(variables[1]);
  const Term z = Term::variable(variables.back());

  laws_.resize(workspace_.symbols.size());
  Laws& laws = laws_[index_of(symbol)];
  laws.commutative |= equation == make_equation(terms, product(x, y), product(y, x));
  laws.associative |= y != z && equation == make_equation(terms, product(product(x, y), z),
                                                          product(x, product(y, z)));
  if (is_ac(symbol)) ac_symbols_ |= symbol_bit(symbol);
}

bool AcTheory::is_ac(SymbolId symbol) const {
  return laws_[index_of(symbol)].associative && laws_[index_of(symbol)].commutative;
}

bool AcTheory::makes_trivial(Term equation) {
  const TermStore& terms = workspace_.terms;
  const TermNode& node = terms[equation];
  if ((node.symbols & ac_symbols_) == 0 || node.size <= size_of_ac_law ||
      terms.size(node[0]) != terms.size(node[1])) {
    return false;
  }
  workspace_.budget.spend(node.size / 2);
  return hash(node[0]) == hash(node[1]);
}

std::uint64_t AcTheory::hash(Term term) const {
  if (term.is_variable()) return scramble(term.bits());
  const TermNode& node = workspace_.terms[term];
  std::uint64_t result = scramble(index_of(node.symbol), 1);
  if (is_ac(node.symbol)) return scramble(sum_operands(term, node.symbol), result);
  for (const Term argument : node) result = scramble(hash(argument), result);
  return result;
}

std::uint64_t AcTheory::sum_operands(Term term, SymbolId symbol) const {
  if (term.is_variable() || workspace_.terms.symbol(term) != symbol) return hash(term);
  const TermNode& node = workspace_.terms[term];
  return sum_operands(node[0], symbol) + sum_operands(node[1], symbol);
}

bool is_ground_joinable(Workspace& workspace, Rewriter& rewriter, Term equation) {
  TermStore& terms = workspace.terms;
  if (terms.variables(equation) >= variable_bit(31)) return false;
  std::vector<std::uint32_t> variables = variables_of(terms, equation);
  if (variables.size() < 2 || variables.size() > max_joinability_variables) return false;

  std::array<Term, 31> bindings;
  // Bit i of `ties` makes the variables at positions i and i + 1 equal.
  const auto joins = [&](std::uint32_t ties) {
    std::uint32_t rank = first_ranked_variable;
    for (std::size_t i = 0; i < variables.size(); ++i) {
      const bool tied = (ties >> i & 1) != 0;
      if (tied && variables[i] > variables[i + 1]) return true;  // another permutation covers it
      bindings[variables[i]] = Term::variable(rank);
      rank += tied ? 0 : 1;
    }
    workspace.budget.spend(3 * terms.size(equation));
    const Term left = rewriter.normal_form(instantiate(terms, terms[equation][0], bindings.data()));
    return left == rewriter.normal_form(instantiate(terms, terms[equation][1], bindings.data()));
  };
  std::ranges::sort(variables);
  for (std::uint32_t ties = 0; ties < 1U << (variables.size() - 1); ++ties) {
    do {
      if (!joins(ties)) return false;
    } while (std::ranges::next_permutation(variables).found);
  }
  return true;
}

}  // namespace entail::prover
