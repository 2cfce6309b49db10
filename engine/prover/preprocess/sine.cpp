#include "engine/prover/preprocess/sine.hpp"

#include <algorithm>

#include "engine/prover/unify/traversal.hpp"

namespace entail::prover {

Relevance::Relevance(const Problem& problem) : users_(problem.signature.size()) {
  std::vector<bool> counts(problem.signature.size());
  for (std::uint32_t symbol = 1; symbol < counts.size(); ++symbol) {
    counts[symbol] = !is_invented(problem.signature[SymbolId{symbol}].origin);
  }
  const InputClause* previous = nullptr;
  for (const InputClause& clause : problem.clauses) {
    if (previous == nullptr || previous->statement != clause.statement) statements_.emplace_back();
    previous = &clause;
    const auto number = static_cast<std::uint32_t>(statements_.size() - 1);
    statement_of_.push_back(number);
    statements_.back().is_seed |= clause.role != ClauseRole::axiom;
    for (const Literal literal : clause.literals) {
      if (problem.terms.size(literal.atom()) > max_atom_size) continue;
      for_each_application(problem.terms, literal.atom(), [&](Term term) {
        const SymbolId symbol = problem.terms.symbol(term);
        std::vector<std::uint32_t>& users = users_[index_of(symbol)];
        if (counts[index_of(symbol)] && (users.empty() || users.back() != number)) {
          users.push_back(number);
          statements_.back().symbols.push_back(symbol);
        }
        return true;
      });
    }
  }
  for (StatementSymbols& statement : statements_) {
    statement.fewest_users = statements_.size();
    for (const SymbolId symbol : statement.symbols) {
      statement.fewest_users = std::min(statement.fewest_users, users_[index_of(symbol)].size());
    }
  }
}

std::vector<std::uint32_t> Relevance::distances(std::uint32_t tolerance, Budget& budget) const {
  const bool has_seed = std::ranges::any_of(statements_, &StatementSymbols::is_seed);
  std::vector<std::uint32_t> distance(statements_.size(), unreached);
  std::vector<std::uint32_t> queue;
  for (std::uint32_t number = 0; number < statements_.size(); ++number) {
    if (has_seed && !statements_[number].is_seed && !statements_[number].symbols.empty()) continue;
    distance[number] = 0;
    queue.push_back(number);
  }
  std::vector<bool> followed(users_.size());
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const SymbolId symbol : statements_[queue[next]].symbols) {
      if (followed[index_of(symbol)]) continue;
      followed[index_of(symbol)] = true;
      const std::vector<std::uint32_t>& users = users_[index_of(symbol)];
      budget.spend(users.size());
      for (const std::uint32_t user : users) {
        if (distance[user] != unreached ||
            users.size() * 100 > statements_[user].fewest_users * tolerance) {
          continue;
        }
        distance[user] = distance[queue[next]] + 1;
        queue.push_back(user);
      }
    }
  }
  std::vector<std::uint32_t> by_clause;
  by_clause.reserve(statement_of_.size());
  for (const std::uint32_t number : statement_of_) by_clause.push_back(distance[number]);
  budget.spend(by_clause.size());
  return by_clause;
}

}  // namespace entail::prover
