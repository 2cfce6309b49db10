#include "engine/prover/formula/theory.hpp"

#include <algorithm>

#include "engine/prover/formula/traversal.hpp"

namespace entail::prover {

Term VariableNames::intern(std::string_view name) {
  if (const auto known = by_name_.find(name); known != by_name_.end()) return known->second;
  const Term variable = Term::variable(size());
  by_name_.emplace(names_.emplace_back(name), variable);
  return variable;
}

Term VariableNames::numbered(Term variable, std::uint32_t number) {
  const std::string& name = (*this)[variable];
  return intern(name.substr(0, name.find_last_not_of("0123456789") + 1) + std::to_string(number));
}

StatementId Theory::add(Statement statement) {
  statements.push_back(std::move(statement));
  return StatementId{static_cast<std::uint32_t>(statements.size() - 1)};
}

std::size_t Theory::bytes() const {
  return terms.bytes() + formulas.bytes() + statements.capacity() * sizeof(Statement);
}

std::uint32_t Theory::file_number(std::string_view path) {
  const auto number = static_cast<std::uint32_t>(std::ranges::find(files, path) - files.begin());
  if (number == files.size()) files.emplace_back(path);
  return number;
}

std::vector<bool> Theory::symbols_in_use() const {
  std::vector<bool> in_use(signature.size());
  const auto note = [&](Term term) {
    if (!term.is_variable()) in_use[index_of(terms.symbol(term))] = true;
    return true;
  };
  for (const Statement& statement : statements) {
    for_each_subformula(formulas, statement.formula, [&](Formula formula) {
      if (formulas.term(formula)) for_each_subterm(terms, formulas.term(formula), note);
    });
  }
  return in_use;
}

std::string Theory::place_of(const Statement& statement) const {
  const std::string& file = files[statement.file];
  return file.empty() || statement.line == 0 ? file : file + ":" + std::to_string(statement.line);
}

void Meter::poll() {
  constexpr std::uint64_t steps_between_polls = 1024;
  constexpr std::uint64_t ticks_per_step = 4;
  budget_.spend(ticks_per_step * (steps_ - charged_));
  charged_ = steps_;
  next_poll_ = steps_ + steps_between_polls;
  budget_.hold_bytes(held_ + theory_.bytes());
  if (budget_.exhausted()) throw OutOfBudget{*budget_.reason()};
}

}  // namespace entail::prover
