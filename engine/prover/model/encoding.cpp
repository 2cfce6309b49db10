#include "engine/prover/model/encoding.hpp"

#include <cmath>
#include <utility>

namespace entail::prover::model {
namespace {

// Symmetry breaking is quadratic in the cells of a sort, and the first few do most of the good.
constexpr std::size_t max_cells = 100;

// A conflict was measured to take about 60 ns times the square root of the size of the problem.
SatPrices prices_at(std::size_t literals) {
  const auto growth = static_cast<std::uint64_t>(9 * std::sqrt(static_cast<double>(literals)));
  return {.poll = 30, .conflict = 300 + growth, .learned_literal = 0};
}

}  // namespace

std::size_t Encoding::Atoms::position(std::span<const Element> row) const {
  std::size_t position = 0;
  for (std::size_t i = 0; i < row.size(); ++i) position = position * extents[i] + row[i];
  return position;
}

Encoding::Encoding(FlatProblem problem)
    : problem_(std::move(problem)),
      constants_(problem_.sorts.size()),
      functions_(problem_.sorts.size()),
      sizes_(problem_.sorts.size()),
      atoms_(problem_.relations.size()),
      assumptions_(problem_.sorts.size()),
      cells_(problem_.sorts.size()) {
  std::vector<std::pair<std::ptrdiff_t, RelationNumber>> by_use(problem_.relations.size());
  for (RelationNumber i = 0; i < by_use.size(); ++i) by_use[i].second = i;
  for (const FlatClause& clause : problem_.clauses) {
    for (const FlatLiteral& literal : clause.literals) --by_use[literal.relation].first;
  }
  std::ranges::sort(by_use);
  for (const auto& [uses, number] : by_use) {
    const Relation& relation = problem_.relations[number];
    if (!relation.is_function) continue;
    (relation.columns.size() == 1 ? constants_ : functions_)[relation.columns.back()].push_back(
        number);
  }
}

double Encoding::literals_at(const Sizes& sizes) const {
  const auto rows = [&](const std::vector<SortNumber>& sorts) {
    double product = 1;
    for (const SortNumber sort : sorts) product *= sizes[sort];
    return product;
  };
  double total = 0;
  for (const FlatClause& clause : problem_.clauses) {
    total += rows(clause.sorts) * static_cast<double>(clause.literals.size() + 1);
  }
  for (const Relation& relation : problem_.relations) {
    total +=
        rows(relation.columns) * (relation.is_function ? 2.0 * sizes[relation.columns.back()] : 1);
  }
  return total;
}

std::vector<Element> Encoding::extents_of(std::span<const SortNumber> sorts) const {
  std::vector<Element> extents;
  for (const SortNumber sort : sorts) extents.push_back(sizes_[sort]);
  return extents;
}

bool Encoding::is_new(std::span<const Element> row, std::span<const SortNumber> sorts) const {
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (row[i] >= old_sizes_[sorts[i]]) return true;
  }
  return old_sizes_[0] == 0;  // the first round; the sorts of equality are always there
}

int Encoding::has_value(RelationNumber function, std::span<const Element> arguments,
                        Element value) {
  Atoms& atoms = atoms_[function];
  return variable(atoms.variables[atoms.position(arguments) * atoms.extents.back() + value]);
}

void Encoding::add(int literal) {
  solver_.add(literal);
  ++literals_;
}

void Encoding::charge(Budget& budget) {
  constexpr std::uint64_t ticks_per_literal = 7;
  budget.spend(ticks_per_literal * (literals_ - std::exchange(charged_, literals_)));
}

void Encoding::grow(Sizes sizes, Budget& budget) {
  old_sizes_ = std::exchange(sizes_, std::move(sizes));
  for (SortNumber sort = 0; sort < sizes_.size(); ++sort) {
    if (sizes_[sort] == old_sizes_[sort]) continue;
    if (assumptions_[sort] != 0) {
      add(-assumptions_[sort]);
      add(0);
    }
    const bool has_values = !constants_[sort].empty() || !functions_[sort].empty();
    if (has_values) assumptions_[sort] = ++variables_;
  }
  for (RelationNumber number = 0; number < atoms_.size(); ++number) {
    const Relation& relation = problem_.relations[number];
    if (!atoms_[number].variables.empty() && atoms_[number].extents == extents_of(relation.columns))
      continue;
    widen(number);
    budget.spend(atoms_[number].variables.size());
    if (relation.is_function) add_function(number);
  }
  for (SortNumber sort = 0; sort < sizes_.size(); ++sort) {
    if (sizes_[sort] != old_sizes_[sort]) break_symmetry(sort);
  }
  next_clause_ = 0;
  budget.spend(5 * (atoms_.size() + sizes_.size()));
  charge(budget);
}

void Encoding::widen(RelationNumber relation) {
  Atoms wider{extents_of(problem_.relations[relation].columns)};
  std::size_t rows = 1;
  for (const Element extent : wider.extents) rows *= extent;
  wider.variables.resize(rows);
  std::vector<Element> row(wider.extents.size());
  for (const int known : atoms_[relation].variables) {
    wider.variables[wider.position(row)] = known;
    next_row(row, atoms_[relation].extents);
  }
  atoms_[relation] = std::move(wider);
}

// Exactly one value for each row of arguments.
void Encoding::add_function(RelationNumber function) {
  const std::span<const SortNumber> columns = problem_.relations[function].columns;
  const SortNumber sort = columns.back();
  std::vector<Element> arguments(columns.size() - 1);
  do {
    const Element known = is_new(arguments, columns) ? 0 : old_sizes_[sort];
    if (known == sizes_[sort]) continue;
    for (Element value = known; value < sizes_[sort]; ++value) {
      for (Element other = 0; other < value; ++other) {
        add(-has_value(function, arguments, value));
        add(-has_value(function, arguments, other));
        add(0);
      }
    }
    for (Element value = 0; value < sizes_[sort]; ++value)
      add(has_value(function, arguments, value));
    add(-assumptions_[sort]);
    add(0);
  } while (next_row(arguments, atoms_[function].extents));
}

// Elements that nothing has mentioned are alike, so a cell may as well take the first of them.
// The cells are the constants, then the functions at (0, ..., 0), at (1, ..., 1), and so on.
// Arguments of other sorts stay at 0, which no renaming moves.
void Encoding::break_symmetry(SortNumber sort) {
  std::vector<Cell>& cells = cells_[sort];
  const std::size_t old_cells = cells.size();
  const auto add_cell = [&](RelationNumber function, Element element) {
    if (cells.size() == max_cells) return;
    Cell cell{function};
    bool mentions = false;
    const std::vector<SortNumber>& columns = problem_.relations[function].columns;
    for (std::size_t i = 0; i + 1 < columns.size(); ++i) {
      cell.arguments.push_back(columns[i] == sort ? element : 0);
      mentions = mentions || columns[i] == sort;
    }
    if (element > 0 && !mentions) return;
    cell.highest_argument = element;
    if (!cells.empty() || !cell.arguments.empty()) {
      cell.highest_value = std::max(cells.empty() ? 0 : cells.back().highest_value, element) + 1;
    }
    cells.push_back(std::move(cell));
  };
  if (old_sizes_[sort] == 0) {
    for (const RelationNumber constant : constants_[sort]) add_cell(constant, 0);
  }
  for (Element element = old_sizes_[sort]; element < sizes_[sort]; ++element) {
    for (const RelationNumber function : functions_[sort]) add_cell(function, element);
  }

  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Cell& cell = cells[i];
    for (Element value = i < old_cells ? old_sizes_[sort] : 0; value < sizes_[sort]; ++value) {
      const bool possible = value <= cell.highest_value;
      if (possible && value <= cell.highest_argument + 1) continue;
      add(-has_value(cell.function, cell.arguments, value));
      for (std::size_t j = 0; possible && j < i; ++j) {
        add(has_value(cells[j].function, cells[j].arguments, value - 1));
      }
      add(0);
    }
  }
}

bool Encoding::ground(const FlatClause& clause, Budget& budget) {
  const auto has_grown = [&](SortNumber sort) { return sizes_[sort] != old_sizes_[sort]; };
  budget.spend();
  if (old_sizes_[0] != 0 && std::ranges::none_of(clause.sorts, has_grown)) return true;
  const std::vector<Element> extents = extents_of(clause.sorts);
  std::vector<Element>& values = next_instance_;
  values.resize(extents.size());
  const auto holds = [&](const auto& equation) {
    return values[equation.first] == values[equation.second];
  };
  do {
    charge(budget);
    budget.spend();
    if (budget.exhausted()) return false;
    if (!is_new(values, clause.sorts) || std::ranges::any_of(clause.equations, holds)) continue;
    for (const FlatLiteral& literal : clause.literals) {
      std::size_t position = 0;
      for (const VariableNumber x : literal.arguments) position = position * extents[x] + values[x];
      const int atom = variable(atoms_[literal.relation].variables[position]);
      add(literal.positive ? atom : -atom);
    }
    add(0);
  } while (next_row(values, extents));
  return true;
}

Encoding::Outcome Encoding::solve(Budget& budget) {
  for (; next_clause_ < problem_.clauses.size(); ++next_clause_) {
    if (!ground(problem_.clauses[next_clause_], budget)) return Outcome::interrupted;
  }
  std::vector<int> assumptions = assumptions_;
  std::erase(assumptions, 0);
  const std::optional<bool> satisfiable = solver_.solve(budget, assumptions, prices_at(literals_));
  budget.spend(literals_ / 16);
  if (!satisfiable) return Outcome::interrupted;
  return *satisfiable ? Outcome::model : Outcome::too_small;
}

std::vector<SortNumber> Encoding::sorts_to_blame() {
  std::vector<SortNumber> sorts;
  for (SortNumber sort = 0; sort < sizes_.size(); ++sort) {
    const bool large_enough = functions_[sort].empty() && sizes_[sort] >= constants_[sort].size();
    if (!large_enough && solver_.was_needed(assumptions_[sort])) sorts.push_back(sort);
  }
  return sorts;
}

Model Encoding::model(std::size_t symbols) {
  Model model{*std::ranges::max_element(sizes_)};
  const auto is_true = [&](int atom) { return atom != 0 && solver_.is_true(atom); };
  for (RelationNumber number = 0; number < symbols; ++number) {
    const Atoms& atoms = atoms_[number];
    Table& table = model.tables.emplace_back(Table{atoms.extents});
    if (!problem_.relations[number].is_function) {
      for (const int atom : atoms.variables) table.values.push_back(is_true(atom) ? 1 : 0);
      continue;
    }
    table.extents.pop_back();
    for (std::size_t i = 0; i < atoms.variables.size(); ++i) {
      if (is_true(atoms.variables[i]))
        table.values.push_back(static_cast<Element>(i % atoms.extents.back()));
    }
  }
  return model;
}

}  // namespace entail::prover::model
