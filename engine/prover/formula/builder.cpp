#include "engine/prover/formula/builder.hpp"

namespace entail::prover {

void FormulaBuilder::negate() { operators_.push_back({Kind::negation}); }

void FormulaBuilder::quantify(Connective quantifier, Term variable, Extent extent) {
  const Kind kind = extent == Extent::next_operand ? Kind::quantifier : Kind::wide_quantifier;
  operators_.push_back({.kind = kind, .quantifier = quantifier, .variable = variable});
  bound_.bind(variable, variable);
}

void FormulaBuilder::open_bracket() {
  operators_.push_back({Kind::bracket});
  ++open_brackets_;
}

void FormulaBuilder::operand(Formula formula) {
  operands_.push_back(formula);
  reduce_prefixes();
}

void FormulaBuilder::infix(Infix connective) {
  while (waiting_infix() && *waiting_infix() < connective) reduce();
  const bool associative = connective == Infix::conjunction || connective == Infix::disjunction;
  if (associative && waiting_infix() == connective) {
    ++operators_.back().operands;
  } else {
    operators_.push_back({.kind = Kind::infix, .infix = connective, .operands = 2});
  }
}

void FormulaBuilder::close_bracket() {
  assert(open_brackets_ > 0);
  reduce_group();
  operators_.pop_back();
  --open_brackets_;
  reduce_prefixes();
}

Formula FormulaBuilder::finish() {
  assert(open_brackets_ == 0);
  reduce_group();
  const Formula formula = operands_.back();
  operands_.clear();
  return formula;
}

std::optional<Infix> FormulaBuilder::waiting_infix() const {
  if (operators_.empty() || operators_.back().kind != Kind::infix) return std::nullopt;
  return operators_.back().infix;
}

void FormulaBuilder::reduce_prefixes() {
  while (!operators_.empty() && operators_.back().kind <= Kind::quantifier) reduce();
}

void FormulaBuilder::reduce_group() {
  while (!operators_.empty() && operators_.back().kind != Kind::bracket) reduce();
}

void FormulaBuilder::reduce() {
  const Operator top = operators_.back();
  operators_.pop_back();
  if (top.kind == Kind::negation) {
    operands_.back() = formulas_.negation(operands_.back());
  } else if (top.kind == Kind::infix) {
    const Formula formula = combine(top.infix, std::span(operands_).last(top.operands));
    operands_.resize(operands_.size() - top.operands + 1);
    operands_.back() = formula;
  } else {
    operands_.back() = formulas_.quantify(top.quantifier, top.variable, operands_.back());
    bound_.unbind();
  }
}

Formula FormulaBuilder::combine(Infix connective, std::span<const Formula> operands) {
  const auto plain = [&](Connective with) {
    return formulas_.binary(with, operands[0], operands[1]);
  };
  switch (connective) {
    case Infix::conjunction: return formulas_.junction(Connective::conjunction, operands);
    case Infix::disjunction: return formulas_.junction(Connective::disjunction, operands);
    case Infix::negated_conjunction: return formulas_.negation(plain(Connective::conjunction));
    case Infix::negated_disjunction: return formulas_.negation(plain(Connective::disjunction));
    case Infix::exclusive_or: return formulas_.negation(plain(Connective::equivalence));
    case Infix::implication: return plain(Connective::implication);
    case Infix::reverse_implication:
      return formulas_.binary(Connective::implication, operands[1], operands[0]);
    case Infix::equivalence: break;
  }
  return plain(Connective::equivalence);
}

}  // namespace entail::prover
