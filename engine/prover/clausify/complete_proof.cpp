// Joins the record of clausification and a refutation into one proof.
#include "engine/prover/clausify/clausifier.hpp"
#include "engine/prover/formula/variables.hpp"

namespace entail::prover {
namespace {

Literals shown(const Theory& theory, Literals literals, AnswerLiterals answers) {
  if (answers == AnswerLiterals::keep) return literals;
  std::erase_if(literals, [&](Literal literal) {
    return theory.signature[theory.terms.symbol(literal.atom())].origin == SymbolOrigin::answer;
  });
  return literals;
}

// The prover's variables are bare numbers. Here they get the names X1, X2 and so on.
Formula named_clause(Theory& theory, Literals literals, Meter& meter) {
  Scopes names;
  for (const Term variable : variables_of(theory.terms, literals)) {
    names.bind(variable, theory.variables.intern("X" + std::to_string(names.size() + 1)));
  }
  return theory.formulas.clause(names.apply(theory.terms, std::move(literals), meter));
}

Line line_of(Theory& theory, const Step& step, AnswerLiterals answers, Meter& meter) {
  Line line{.rule = std::string(rule_name(step.rule)),
            .formula = named_clause(theory, shown(theory, step.literals, answers), meter),
            .is_clause = step.rule != Rule::split_definition};
  if (step.rule == Rule::split_definition || step.rule == Rule::term_definition) {
    line.new_symbols = {step.symbol};
  }
  if (step.rule == Rule::split_definition) {
    const Formula name = theory.formulas.atom(theory.terms.make(step.symbol));
    line.formula =
        theory.formulas.binary(Connective::equivalence, name, closure(theory, line.formula, meter));
  }
  return line;
}

// The prover drops literals t != t as it reads a clause. Here that is a step of its own.
LineId add_clause(Theory& theory, Proof& proof, Literals literals, LineId origin) {
  const Formula clause = theory.formulas.clause(literals);
  if (!proof[origin].is_clause || proof[origin].formula != clause) {
    origin = proof.add({std::string(rules::distribute), clause, {origin}, true});
  }
  const auto is_trivial = [&](Literal literal) {
    const TermNode& atom = theory.terms[literal.atom()];
    return literal.negative() && atom.symbol == equality_symbol && atom[0] == atom[1];
  };
  if (std::erase_if(literals, is_trivial) == 0) return origin;
  return proof.add({std::string(rule_name(Rule::simplification)),
                    theory.formulas.clause(literals),
                    {origin},
                    true});
}

}  // namespace

Proof Clausifier::complete(Theory& theory, const Refutation& refutation, Meter& meter,
                           AnswerLiterals answers) const {
  std::vector<bool> needed(record_.lines.size());
  for (const Step& step : refutation.steps) {
    if (step.rule == Rule::input) needed[index_of(origins_[step.source])] = true;
  }
  for (std::size_t i = needed.size(); i-- > 0;) {
    if (!needed[i]) continue;
    for (const LineId parent : record_.lines[i].parents) needed[index_of(parent)] = true;
  }

  Proof proof;
  std::vector<LineId> moved(needed.size());
  for (std::size_t i = 0; i < needed.size(); ++i) {
    if (!needed[i]) continue;
    Line line = record_.lines[i];
    for (LineId& parent : line.parents) parent = moved[index_of(parent)];
    moved[i] = proof.add(std::move(line));
  }

  std::vector<LineId> lines;  // by step
  for (const Step& step : refutation.steps) {
    if (step.rule != Rule::input) {
      Line line = line_of(theory, step, answers, meter);
      for (const StepId parent : step.parents) line.parents.push_back(lines[index_of(parent)]);
      lines.push_back(proof.add(std::move(line)));
      continue;
    }
    const LineId origin = moved[index_of(origins_[step.source])];
    lines.push_back(add_clause(
        theory, proof, shown(theory, theory.clauses[step.source].literals, answers), origin));
  }
  return proof;
}

}  // namespace entail::prover
