#include "tests/engine/prover/saturation/lab.hpp"

#include <algorithm>
#include <numeric>

#include "engine/prover/check/checker.hpp"
#include "parser/tptp/reader.hpp"
#include "parser/tptp/writer.hpp"

namespace entail::prover::testing {
namespace {

struct Writer {
  const Lab& lab;
  std::vector<Term> variables;

  std::string term(Term item) {
    if (item.is_variable()) {
      if (!std::ranges::contains(variables, item)) variables.push_back(item);
      return "X" + std::to_string(std::ranges::find(variables, item) - variables.begin());
    }
    const std::optional<SymbolId> symbol = lab.workspace.top_symbol(item).original;
    std::string text = symbol ? lab.parsed.theory.signature[*symbol].name : "new";
    const std::span<const Term> arguments = lab.workspace.terms.arguments(item);
    for (std::size_t i = 0; i < arguments.size(); ++i)
      text += (i == 0 ? "(" : ",") + term(arguments[i]);
    return arguments.empty() ? text : text + ")";
  }

  std::string literal(Literal item, std::uint32_t first_side) {
    if (!is_equation(lab.workspace.terms, item))
      return (item.positive() ? "" : "~") + term(item.atom());
    const TermNode& sides = lab.workspace.terms[item.atom()];
    const std::string left = term(sides[first_side]);
    return left + (item.positive() ? " = " : " != ") + term(sides[1 - first_side]);
  }
};

}  // namespace

Parsed::Parsed(const Texts& clauses) {
  std::string text;
  for (const std::string& clause : clauses) {
    const bool goal = clause.starts_with('?');
    text += "cnf(c" + std::to_string(text.size()) +
            (goal ? ", negated_conjecture, " : ", axiom, ") + clause.substr(goal ? 1 : 0) + ").\n";
  }
  Budget budget;
  Meter meter(theory, budget);
  tptp::read_problem(Source("test.p", text), theory, meter);
  clausifier = clausify(theory, meter);
}

std::string Parsed::fault_in(const Refutation& refutation) {
  Budget budget;
  Meter meter(theory, budget);
  const Proof proof = clausifier.complete(theory, refutation, meter);
  const std::optional<Fault> fault = check_proof(theory, proof, meter).fault;
  if (!fault) return "";
  return "line " + std::to_string(index_of(fault->line.value_or(LineId{})) + 1) + ": " +
         fault->reason + "\n" + tptp::write_proof(theory, proof);
}

Lab::Lab(const Texts& texts, const std::string& strategy)
    : parsed(texts), workspace(parse_strategy("precedence=late " + strategy).value(), {}) {
  std::vector<std::uint32_t> positions(parsed.theory.clauses.size());
  std::ranges::iota(positions, 0);
  clauses = workspace.import(parsed.theory, positions);
}

std::string Lab::text(std::span<const Literal> literals) const {
  Literals order(literals.begin(), literals.end());
  std::ranges::sort(order);
  Texts spellings;
  do {
    for (std::uint32_t flips = 0; flips < 1U << order.size(); ++flips) {
      Writer writer{*this, {}};
      std::string& spelling = spellings.emplace_back();
      for (std::size_t i = 0; i < order.size(); ++i) {
        spelling += (i == 0 ? "" : " | ") + writer.literal(order[i], flips >> i & 1);
      }
    }
  } while (std::ranges::next_permutation(order).found);
  return literals.empty() ? "$false" : std::ranges::min(spellings);
}

Texts Lab::texts(std::span<Clause* const> some) const {
  Texts result;
  for (const Clause* clause : some) result.push_back(text(clause->literals()));
  return as_set(result);
}

Texts variants(const Texts& clauses) {
  const Lab lab(clauses);
  return lab.texts(lab.clauses);
}

Texts as_set(Texts texts) {
  std::ranges::sort(texts);
  texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
  return texts;
}

std::string Dice::term(int depth) {
  const std::uint32_t kind = below(depth > 0 ? 9 : 6);
  if (kind < 6) return std::string(1, "XYZabc"[kind]);
  const std::string first = term(depth - 1);
  return kind == 6 ? "g(" + first + "," + term(depth - 1) + ")"
                   : (kind == 7 ? "f(" : "h(") + first + ")";
}

std::string Dice::literal(int depth, bool equations) {
  const bool positive = below(2) == 0;
  const std::uint32_t kind = below(equations ? 6 : 3);
  const std::string first = term(depth);
  if (kind >= 3) return first + (positive ? " = " : " != ") + term(depth);
  const std::string sign = positive ? "" : "~";
  return sign + (kind == 0 ? "r(" + first + "," + term(depth) : (kind == 1 ? "p(" : "q(") + first) +
         ")";
}

std::string Dice::clause(std::uint32_t max_length, int depth, bool equations) {
  std::string text = literal(depth, equations);
  for (std::uint32_t more = below(max_length); more > 0; --more)
    text += " | " + literal(depth, equations);
  return text;
}

std::string Dice::strategy() {
  std::string text;
  for (const StrategyOption& option : strategy_options()) {
    if (below(option.name == "sine" || option.name == "support" ? 8 : 1) != 0) continue;
    std::string_view values = option.values;
    for (std::uint32_t skip = below(std::ranges::count(values, ' ') + 1); skip > 0; --skip) {
      values.remove_prefix(values.find(' ') + 1);
    }
    text += std::string(option.name) + "=" + std::string(values.substr(0, values.find(' '))) + " ";
  }
  return text;
}

}  // namespace entail::prover::testing
