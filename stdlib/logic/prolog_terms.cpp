#include "stdlib/logic/prolog_terms.hpp"

#include <charconv>
#include <cmath>
#include <optional>

#include "engine/prover/formula/names.hpp"
#include "engine/prover/formula/traversal.hpp"
#include "engine/term/list.hpp"
#include "engine/term/number.hpp"

namespace entail::logic {

using namespace prover;

namespace {

struct Spelling {
  std::string_view name;
  std::uint32_t arity;
  Connective connective;
};

// The first of each connective is the one that is written.
constexpr Spelling spellings[] = {
    {"~", 1, Connective::negation},      {"not", 1, Connective::negation},
    {",", 2, Connective::conjunction},   {";", 2, Connective::disjunction},
    {"->", 2, Connective::implication},  {"=>", 2, Connective::implication},
    {"<->", 2, Connective::equivalence}, {"all", 2, Connective::forall},
    {"exists", 2, Connective::exists},
};

Connective connective_of(const Heap& heap, Cell cell) {
  if (!cell.is_structure()) return Connective::atom;
  for (const auto& [name, arity, connective] : spellings) {
    if (cell.functor().arity() == arity && heap.text(cell.functor().name()) == name)
      return connective;
  }
  return Connective::atom;
}

}  // namespace

Term TermReader::leaf(Cell cell) {
  Signature& signature = theory_.signature;
  if (cell.is_variable()) {
    const auto [entry, is_new] = variables_.try_emplace(cell.bits());
    if (is_new) {
      entry->second = theory_.variables.intern("X" + std::to_string(variables_.size()));
      cells_.emplace(entry->second, cell);
    }
    return entry->second;
  }
  if (cell.is_string()) return theory_.terms.make(string_symbol(signature, cell.string_text()));
  std::string numeral;
  if (cell.is_integer()) {
    append_integer(numeral, cell);
  } else {
    if (!std::isfinite(cell.float_value())) throw domain_error(heap_, "finite_number", cell);
    char digits[32];
    numeral.assign(digits, std::to_chars(digits, std::end(digits), cell.float_value(),
                                         std::chars_format::scientific)
                               .ptr);
  }
  return theory_.terms.make(number_symbol(signature, numeral));
}

Term TermReader::term(Cell root) {
  return recurse<Term>(
      root, meter_,
      [](Cell& cell, std::vector<Cell>& arguments) {
        cell = deref(cell);
        arguments.append_range(cell.arguments());
      },
      [&](Cell cell, std::span<const Term> arguments) {
        if (!cell.is_callable()) return leaf(cell);
        const Functor functor = cell.functor();
        return theory_.terms.make(named_symbol(theory_.signature, heap_.text(functor.name()),
                                               functor.arity(), SymbolKind::function),
                                  arguments);
      });
}

Formula TermReader::atom(Cell cell, std::string_view name) {
  std::vector<Term> arguments;
  for (const Cell argument : cell.arguments()) arguments.push_back(term(argument));
  if (arguments.empty() && name == "true") return truth;
  if (arguments.empty() && (name == "false" || name == "fail")) return falsity;
  const SymbolId symbol =
      arguments.size() == 2 && name == "="
          ? equality_symbol
          : named_symbol(theory_.signature, name, cell.functor().arity(), SymbolKind::predicate);
  return theory_.formulas.atom(theory_.terms.make(symbol, arguments));
}

Formula TermReader::formula(Cell root) {
  FormulaStore& formulas = theory_.formulas;
  const auto enter = [&](Cell& cell, std::vector<Cell>& parts) {
    cell = deref(cell);
    const Connective connective = connective_of(heap_, cell);
    if (connective != Connective::atom)
      parts.append_range(cell.arguments().subspan(is_quantifier(connective) ? 1 : 0));
  };
  const auto leave = [&](Cell cell, std::span<const Formula> parts) {
    const Connective connective = connective_of(heap_, cell);
    if (connective == Connective::negation) return formulas.negation(parts[0]);
    if (is_quantifier(connective)) return quantified(connective, cell.argument(0), parts[0]);
    if (connective != Connective::atom) return formulas.binary(connective, parts[0], parts[1]);
    if (!cell.is_callable() || cell.is_cons()) throw expected(heap_, "formula", cell);
    const std::string_view name = heap_.text(cell.functor().name());
    if (name == "\\+" || name == ":-") {
      throw throw_error(heap_,
                        heap_.make_compound("type_error", {heap_.make_atom("formula"), cell}),
                        "a formula has ~ for negation and -> for implication");
    }
    if (name == "\\=" && cell.arguments().size() == 2) return formulas.negation(atom(cell, "="));
    return atom(cell, name);
  };
  return recurse<Formula>(root, meter_, enter, leave);
}

// Over one variable, or a list of them.
Formula TermReader::quantified(Connective quantifier, Cell variables, Formula body) {
  if (!variables.is_cons() || !shape_of(variables).is_proper())
    variables = heap_.make_list({variables});
  std::vector<Term> bound;
  for (const Cell variable : ListItems(variables)) {
    if (!variable.is_variable()) throw uninstantiation_error(heap_, variable);
    bound.push_back(leaf(variable));
  }
  return theory_.formulas.quantify(quantifier, bound, body);
}

Cell TermWriter::number(std::string_view numeral) {
  const auto integer = [&](std::string_view digits) {
    const bool negative = digits.starts_with('-');
    return parse_integer(heap_, digits.substr(negative ? 1 : 0), 10, negative);
  };
  if (const std::size_t bar = numeral.find('/'); bar != numeral.npos) {
    return heap_.make_compound("/",
                               {integer(numeral.substr(0, bar)), integer(numeral.substr(bar + 1))});
  }
  if (!numeral.contains('.')) return integer(numeral);
  double value = 0;
  const bool fits =
      std::from_chars(numeral.data(), numeral.data() + numeral.size(), value).ec == std::errc{};
  return fits ? heap_.make_float(value) : heap_.make_atom(numeral);
}

Cell TermWriter::constant(SymbolId id) {
  const Symbol& symbol = theory_.signature[id];
  if (is_string(symbol)) return heap_.make_string(given_name(symbol));
  if (symbol.origin == SymbolOrigin::distinct) return number(symbol.name);
  if (id == equality_symbol) return heap_.make_atom("=");
  return heap_.make_atom(renamed.contains(id) ? renamed.at(id) : given_name(symbol));
}

Cell TermWriter::term(Term root) {
  return recurse<Cell>(
      root, meter_,
      [&](Term term, std::vector<Term>& arguments) {
        if (!term.is_variable()) arguments.append_range(theory_.terms.arguments(term));
      },
      [&](Term term, std::span<const Cell> arguments) {
        if (term.is_variable()) {
          if (!variables_.contains(term)) variables_.emplace(term, heap_.new_variable());
          return variables_.at(term);
        }
        const Cell name = constant(theory_.terms.symbol(term));
        return arguments.empty() ? name : heap_.make_compound(name.atom(), arguments);
      });
}

Cell TermWriter::literal(Literal literal) {
  const Cell atom = term(literal.atom());
  return literal.positive() ? atom : heap_.make_compound("~", {atom});
}

Cell TermWriter::formula(Formula root) {
  const FormulaStore& formulas = theory_.formulas;
  return recurse<Cell>(
      root, meter_,
      [&](Formula formula, std::vector<Formula>& parts) {
        parts.append_range(formulas.operands(formula));
      },
      [&](Formula formula, std::span<const Cell> parts) {
        const Connective connective = formulas.connective(formula);
        if (connective == Connective::constant)
          return heap_.make_atom(formula == truth ? "true" : "false");
        if (connective == Connective::atom) return term(formulas.term(formula));
        const std::string_view name =
            std::ranges::find(spellings, connective, &Spelling::connective)->name;
        if (connective == Connective::negation) return heap_.make_compound(name, {parts[0]});
        if (is_quantifier(connective))
          return heap_.make_compound(name, {term(formulas.term(formula)), parts[0]});
        Cell result = parts.back();
        for (std::size_t i = parts.size() - 1; i-- > 0;)
          result = heap_.make_compound(name, {parts[i], result});
        return result;
      });
}

}  // namespace entail::logic
