#include "engine/prover/saturation/workspace.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>
#include <tuple>

#include "engine/prover/unify/traversal.hpp"

namespace entail::prover {
namespace {

// Keeps the weight of the largest atom within 32 bits.
constexpr std::uint32_t max_symbol_weight = 1000;

using PrecedenceKey = std::pair<std::int64_t, std::int64_t>;

PrecedenceKey precedence_key(const LocalSymbol& symbol, std::uint32_t number,
                             const Strategy& strategy) {
  const std::int64_t count = symbol.occurrences;
  const std::int64_t arity = symbol.arity;
  switch (strategy.precedence) {
    case Precedence::rare:
      return {arity > 0 ? 1 : 0, -count * 64 + std::min<std::int64_t>(arity, 63)};
    case Precedence::arity: return {arity, -count};
    case Precedence::frequent: return {count, arity};
    case Precedence::low_arity: return {-arity, -count};
    case Precedence::unary: return {arity == 1 ? 2 : arity > 1 ? 1 : 0, -count};
    case Precedence::late: return {number, 0};
    case Precedence::random: return {scramble(number, strategy.seed) >> 1, 0};
  }
  return {};
}

std::vector<std::uint32_t> rank_symbols(std::span<const LocalSymbol> symbols,
                                        const Strategy& strategy, bool objects_are_least) {
  std::vector<std::tuple<int, PrecedenceKey, std::uint64_t, std::uint32_t>> keys;
  for (std::uint32_t number = 0; number < symbols.size(); ++number) {
    const LocalSymbol& symbol = symbols[number];
    int tier = symbol.is_predicate ? 4 : 0;
    if (symbol.in_goal && strategy.goal_symbols != GoalSymbols::anywhere) {
      tier += strategy.goal_symbols == GoalSymbols::high ? 1 : -1;
    }
    // The name of a goal term must be smaller than the term.
    if (!symbol.original) tier = -2;
    if (objects_are_least && symbol.origin == SymbolOrigin::distinct) tier = -3;
    keys.emplace_back(tier, precedence_key(symbol, number, strategy),
                      strategy.seed != 0 ? scramble(number, strategy.seed) : 0, number);
  }
  std::ranges::sort(keys);
  std::vector<std::uint32_t> precedence(symbols.size());
  for (std::uint32_t rank = 0; rank < keys.size(); ++rank)
    precedence[std::get<3>(keys[rank])] = rank;
  return precedence;
}

std::vector<std::uint32_t> weigh_symbols(std::span<const LocalSymbol> symbols, SymbolWeights scheme,
                                         std::span<const std::uint32_t> precedence) {
  std::vector<std::uint32_t> counts;
  for (const LocalSymbol& symbol : symbols) counts.push_back(symbol.occurrences);
  std::ranges::sort(counts);
  counts.erase(std::unique(counts.begin(), counts.end()), counts.end());

  const auto weight = [&](std::uint32_t number) -> std::uint32_t {
    if (!symbols[number].original) return 1;
    switch (scheme) {
      case SymbolWeights::uniform: return 1;
      case SymbolWeights::arity: return symbols[number].arity + 1;
      case SymbolWeights::precedence: return precedence[number] + 1;
      case SymbolWeights::rarity:
        return static_cast<std::uint32_t>(
            counts.end() - std::ranges::lower_bound(counts, symbols[number].occurrences));
    }
    return 1;
  };
  std::vector<std::uint32_t> weights;
  for (std::uint32_t number = 0; number < symbols.size(); ++number) {
    weights.push_back(std::min(weight(number), max_symbol_weight));
  }
  return weights;
}

}  // namespace

SymbolId Workspace::add_symbol(const LocalSymbol& symbol) {
  has_answers |= symbol.origin == SymbolOrigin::answer;
  has_distinct_objects |= symbol.origin == SymbolOrigin::distinct;
  symbols.push_back(symbol);
  return static_cast<SymbolId>(symbols.size() - 1);
}

std::vector<Clause*> Workspace::import(const Problem& problem,
                                       std::span<const std::uint32_t> positions) {
  std::vector<SymbolId> local(problem.signature.size(), equality_symbol);
  const auto symbol_image = [&](SymbolId original) {
    SymbolId& image = local[index_of(original)];
    if (image == equality_symbol && original != equality_symbol) {
      const Symbol& symbol = problem.signature[original];
      image = add_symbol({original, symbol.arity, symbol.is_predicate(), symbol.origin});
    }
    return image;
  };
  boost::unordered_flat_map<Term, Term> variables;
  const auto variable_image = [&](Term variable) {
    const Term next = Term::variable(static_cast<std::uint32_t>(variables.size()));
    return variables.try_emplace(variable, next).first->second;
  };

  std::vector<Clause*> imported;
  Draft draft;
  for (const std::uint32_t position : positions) {
    if (budget.exhausted()) break;
    const InputClause& input = problem.clauses[position];
    draft.start({.source = position, .from_goal = input.role == ClauseRole::goal});
    variables.clear();
    for (const Literal literal : input.literals) {
      if (problem.terms.size(literal.atom()) > max_atom_size) break;
      budget.spend(4 + 3 * problem.terms.size(literal.atom()));
      draft.literals.emplace_back(
          translate(problem.terms, terms, literal.atom(), symbol_image, variable_image),
          literal.positive());
    }
    if (draft.literals.size() < input.literals.size() ||
        variables.size() >= first_ranked_variable) {
      complete = false;
      continue;
    }
    draft.variable_count = static_cast<std::uint32_t>(variables.size());
    if (!tidy(terms, draft.literals)) continue;
    for (const Literal literal : draft.literals) {
      if (literal.negative() || !is_equation(terms, literal)) continue;
      has_equations = true;
      may_bound_domain |= std::ranges::any_of(terms[literal.atom()], &Term::is_variable);
    }
    imported.push_back(&clauses.commit(draft));
  }
  // A distinct object needs an element even if it stood only in a tautology. Without a literal
  // X = t, any model can be given more elements.
  if (may_bound_domain && complete) {
    for (std::uint32_t i = 0; i < problem.signature.size(); ++i) {
      if (problem.signature[SymbolId{i}].origin == SymbolOrigin::distinct)
        symbol_image(SymbolId{i});
    }
  }
  return imported;
}

void Workspace::settle_ordering(std::span<Clause* const> initial) {
  for (const Clause* clause : initial) {
    for (const Literal literal : clause->literals()) {
      budget.spend(terms.size(literal.atom()));
      for_each_application(terms, literal.atom(), [&](Term term) {
        LocalSymbol& symbol = symbols[index_of(terms.symbol(term))];
        ++symbol.occurrences;
        symbol.in_goal |= clause->from_goal;
        return true;
      });
    }
  }
  budget.spend(20 * symbols.size());
  std::vector<std::uint32_t> precedence = rank_symbols(symbols, strategy, objects_are_least);
  std::vector<std::uint32_t> weights = weigh_symbols(symbols, strategy.weights, precedence);
  for (std::size_t i = 0; objects_are_least && i < symbols.size(); ++i) {
    if (symbols[i].origin == SymbolOrigin::distinct) weights[i] = 1;
  }
  ordering.configure(
      {strategy.order, std::move(precedence), std::move(weights), strategy.predicates_first});
}

}  // namespace entail::prover
