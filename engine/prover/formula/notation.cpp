#include "engine/prover/formula/notation.hpp"

namespace entail::prover {
namespace {

// What remains to be written: punctuation if there is any, otherwise the item.
template <class Item>
struct Piece {
  std::string_view punctuation;
  Item item{};
};

}  // namespace

void Notation::write(std::string& out, Term root) const {
  for (std::vector<Piece<Term>> pending{{{}, root}}; !pending.empty();) {
    const auto [punctuation, term] = pending.back();
    pending.pop_back();
    if (!punctuation.empty()) {
      out += punctuation;
    } else if (term.is_variable()) {
      write_variable(out, term);
    } else {
      write_symbol(out, theory_.terms.symbol(term));
      const std::span<const Term> arguments = theory_.terms.arguments(term);
      if (!arguments.empty()) pending.push_back({")"});
      for (std::size_t i = arguments.size(); i-- > 0;) {
        pending.push_back({{}, arguments[i]});
        pending.push_back({i == 0 ? "(" : spellings_.comma});
      }
    }
  }
}

void Notation::write_literal(std::string& out, Literal literal) const {
  if (prover::is_equation(theory_.terms, literal)) {
    write(out, theory_.terms[literal.atom()][0]);
    out += literal.positive() ? spellings_.equal : spellings_.unequal;
    write(out, theory_.terms[literal.atom()][1]);
  } else {
    if (literal.negative()) out += spellings_.negation;
    write(out, literal.atom());
  }
}

void Notation::write(std::string& out, std::span<const Literal> clause) const {
  if (clause.empty()) out += spellings_.falsity;
  for (const Literal& literal : clause) {
    if (&literal != clause.data()) out += spellings_.disjunction;
    write_literal(out, literal);
  }
}

void Notation::write(std::string& out, Formula root) const {
  const FormulaStore& formulas = theory_.formulas;
  std::vector<Piece<Formula>> pending{{{}, root}};
  const auto push = [&](Formula formula, bool bracketed) {
    if (bracketed) pending.push_back({")"});
    pending.push_back({{}, formula});
    if (bracketed) pending.push_back({"("});
  };
  while (!pending.empty()) {
    const auto [punctuation, formula] = pending.back();
    pending.pop_back();
    const Connective connective = formulas.connective(formula);
    if (!punctuation.empty()) {
      out += punctuation;
    } else if (connective == Connective::constant) {
      out += formula == truth ? spellings_.truth : spellings_.falsity;
    } else if (formulas.is_literal(formula)) {
      write_literal(out, formulas.as_literal(formula));
    } else if (is_infix(formula)) {
      const std::span<const Formula> operands = formulas.operands(formula);
      for (std::size_t i = operands.size(); i-- > 0;) {
        // Books differ on how far a quantifier reaches, so none is left open to the right.
        const bool last = i + 1 == operands.size();
        push(operands[i], is_infix(operands[i]) || (!last && is_quantified(operands[i])));
        if (i > 0) pending.push_back({infix(connective)});
      }
    } else {
      Formula body = formulas.operand(formula);
      if (connective == Connective::negation) {
        out += spellings_.negation;
      } else {
        std::vector<Term> variables;
        body = formulas.strip(connective, formula, variables);
        write_quantifier(out, connective, variables);
      }
      push(body, is_infix(body) || is_equation(body));
    }
  }
}

std::string_view Notation::infix(Connective connective) const {
  switch (connective) {
    case Connective::conjunction: return spellings_.conjunction;
    case Connective::disjunction: return spellings_.disjunction;
    case Connective::implication: return spellings_.implication;
    default: return spellings_.equivalence;
  }
}

bool Notation::is_infix(Formula formula) const {
  return theory_.formulas.operands(formula).size() > 1;
}

bool Notation::is_equation(Formula formula) const {
  return theory_.formulas.is_literal(formula) &&
         prover::is_equation(theory_.terms, theory_.formulas.as_literal(formula));
}

bool Notation::is_quantified(Formula formula) const {
  const FormulaStore& formulas = theory_.formulas;
  while (formulas.connective(formula) == Connective::negation) formula = formulas.operand(formula);
  return is_quantifier(formulas.connective(formula));
}

}  // namespace entail::prover
