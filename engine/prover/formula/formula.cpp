#include "engine/prover/formula/formula.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace entail::prover {
namespace {

constexpr std::uint16_t bit_of(Connective connective) {
  return static_cast<std::uint16_t>(1U << static_cast<unsigned>(connective));
}

std::uint32_t hash_of(Connective connective, Term term, std::span<const Formula> operands) {
  constexpr std::uint64_t golden = 0x9E37'79B9'7F4A'7C15;
  std::uint64_t hash = (std::uint64_t{term.bits()} << 16 | bit_of(connective)) * golden;
  for (const Formula operand : operands) hash = ((hash >> 29) + hash + index_of(operand)) * golden;
  return static_cast<std::uint32_t>(hash >> 32);
}

}  // namespace

FormulaStore::FormulaStore()
    : nodes_(2, Node{.parts = bit_of(Connective::constant)}), table_(256, truth) {}

Formula FormulaStore::make(Connective connective, Term term, std::span<const Formula> operands) {
  const std::uint32_t hash = hash_of(connective, term, operands);
  const std::size_t mask = table_.size() - 1;
  std::size_t slot = hash & mask;
  for (; table_[slot] != truth; slot = (slot + 1) & mask) {
    const Node& known = node(table_[slot]);
    if (known.hash == hash && known.connective == connective && known.term == term &&
        std::ranges::equal(this->operands(table_[slot]), operands)) {
      return table_[slot];
    }
  }
  std::uint16_t parts = bit_of(connective);
  for (const Formula operand : operands) parts |= node(operand).parts;
  const Formula formula{static_cast<std::uint32_t>(nodes_.size())};
  nodes_.push_back({connective, parts, term, static_cast<std::uint32_t>(operands_.size()),
                    static_cast<std::uint32_t>(operands.size()), hash});
  operands_.append_range(operands);
  table_[slot] = formula;
  if (2 * nodes_.size() > table_.size()) grow_table();
  return formula;
}

void FormulaStore::grow_table() {
  table_.assign(4 * table_.size(), truth);
  const std::size_t mask = table_.size() - 1;
  for (std::uint32_t index = index_of(falsity) + 1; index < nodes_.size(); ++index) {
    std::size_t slot = nodes_[index].hash & mask;
    while (table_[slot] != truth) slot = (slot + 1) & mask;
    table_[slot] = Formula{index};
  }
}

Formula FormulaStore::literal(Literal literal) {
  const Formula positive = atom(literal.atom());
  return literal.positive() ? positive : negation(positive);
}

Formula FormulaStore::clause(std::span<const Literal> literals) {
  std::vector<Formula> operands;
  operands.reserve(literals.size());
  for (const Literal each : literals) operands.push_back(literal(each));
  return junction(Connective::disjunction, operands);
}

Formula FormulaStore::binary(Connective connective, Formula left, Formula right) {
  return make(connective, {}, std::array{left, right});
}

Formula FormulaStore::quantify(Connective quantifier, Term variable, Formula body) {
  return make(quantifier, variable, {&body, 1});
}

Formula FormulaStore::quantify(Connective quantifier, std::span<const Term> variables,
                               Formula body) {
  for (const Term variable : variables | std::views::reverse) {
    body = quantify(quantifier, variable, body);
  }
  return body;
}

Formula FormulaStore::junction(Connective connective, std::span<const Formula> operands) {
  if (operands.empty()) return connective == Connective::conjunction ? truth : falsity;
  return operands.size() == 1 ? operands[0] : make(connective, {}, operands);
}

Formula FormulaStore::flat_junction(Connective connective, std::span<const Formula> operands) {
  std::vector<Formula> flat;
  flat.reserve(operands.size());
  for (const Formula operand : operands) {
    if (this->connective(operand) == connective) {
      const std::span<const Formula> inner = this->operands(operand);
      flat.append_range(inner);
    } else {
      flat.push_back(operand);
    }
  }
  return junction(connective, flat);
}

Formula FormulaStore::with_operands(Formula formula, std::span<const Formula> operands) {
  if (std::ranges::equal(this->operands(formula), operands)) return formula;
  return make(connective(formula), term(formula), operands);
}

bool FormulaStore::is_literal(Formula formula) const {
  if (connective(formula) == Connective::negation) formula = operand(formula);
  return connective(formula) == Connective::atom;
}

Literal FormulaStore::as_literal(Formula formula) const {
  assert(is_literal(formula));
  const bool positive = connective(formula) == Connective::atom;
  return {term(positive ? formula : operand(formula)), positive};
}

Formula FormulaStore::strip(Connective quantifier, Formula formula,
                            std::vector<Term>& variables) const {
  for (; connective(formula) == quantifier; formula = operand(formula)) {
    variables.push_back(term(formula));
  }
  return formula;
}

std::size_t FormulaStore::bytes() const {
  return nodes_.capacity() * sizeof(Node) +
         (operands_.capacity() + table_.capacity()) * sizeof(Formula);
}

}  // namespace entail::prover
