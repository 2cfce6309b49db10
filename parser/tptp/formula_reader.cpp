#include "parser/tptp/formula_reader.hpp"

#include <optional>
#include <utility>

#include "engine/prover/formula/names.hpp"
#include "parser/tptp/reader.hpp"

namespace entail::tptp {

using namespace prover;

namespace {

std::optional<Infix> infix_of(const Token& token) {
  static constexpr std::pair<std::string_view, Infix> connectives[] = {
      {"&", Infix::conjunction},          {"|", Infix::disjunction},
      {"=>", Infix::implication},         {"<=>", Infix::equivalence},
      {"<=", Infix::reverse_implication}, {"<~>", Infix::exclusive_or},
      {"~|", Infix::negated_disjunction}, {"~&", Infix::negated_conjunction}};
  for (const auto& [sign, connective] : connectives) {
    if (token.text == sign) return connective;
  }
  return std::nullopt;
}

}  // namespace

Formula FormulaReader::read(Language language) {
  language_ = language;
  std::size_t brackets = 0;
  for (; lexer_.accept("("); ++brackets) meter_.tick();
  if (language == Language::fof && lexer_.at("[")) {
    const Formula sequent = read_sequent();
    for (; brackets > 0; --brackets) lexer_.expect(")");
    return sequent;
  }
  for (; brackets > 0; --brackets) builder_.open_bracket();
  return read_logic_formula();
}

// [a, b] --> [c, d] is (a & b) => (c | d).
Formula FormulaReader::read_sequent() {
  const Formula premise = read_tuple(Connective::conjunction);
  lexer_.expect("-->");
  const Formula conclusion = read_tuple(Connective::disjunction);
  return theory_.formulas.binary(Connective::implication, premise, conclusion);
}

Formula FormulaReader::read_tuple(Connective junction) {
  std::vector<Formula> members;
  for (lexer_.expect("["); !lexer_.accept("]"); members.push_back(read_logic_formula())) {
    if (!members.empty()) lexer_.expect(",");
  }
  return theory_.formulas.junction(junction, members);
}

Formula FormulaReader::read_logic_formula() {
  for (;;) {
    read_prefixes();
    builder_.operand(read_atomic());
    while (builder_.open_brackets() > 0 && lexer_.accept(")")) builder_.close_bracket();
    const std::optional<Infix> connective = infix_of(lexer_.peek());
    if (!connective) break;
    const Token sign = lexer_.take();
    if (language_ == Language::cnf && connective != Infix::disjunction) {
      lexer_.fail(sign, "a cnf clause has only '|' and '~'; use fof for other formulas");
    }
    const bool chains = connective == Infix::conjunction || connective == Infix::disjunction;
    if (builder_.waiting_infix() && !(chains && builder_.waiting_infix() == connective)) {
      lexer_.fail(sign, "TPTP gives connectives no precedence; add brackets to group these");
    }
    builder_.infix(*connective);
  }
  if (builder_.open_brackets() > 0) lexer_.fail_expecting("a connective or ')'");
  return builder_.finish();
}

void FormulaReader::read_prefixes() {
  while (lexer_.peek().kind == TokenKind::sign) {
    meter_.tick();
    if (lexer_.accept("(")) {
      builder_.open_bracket();
    } else if (lexer_.accept("~")) {
      builder_.negate();
    } else if (lexer_.at("!") || lexer_.at("?")) {
      read_quantifier(lexer_.at("!") ? Connective::forall : Connective::exists);
    } else {
      lexer_.fail_expecting("a formula");
    }
  }
}

void FormulaReader::read_quantifier(Connective quantifier) {
  const Token sign = lexer_.take();
  if (language_ == Language::cnf) {
    lexer_.fail(sign, "a cnf clause has no quantifiers; use fof for other formulas");
  }
  lexer_.expect("[");
  do {
    if (lexer_.peek().kind != TokenKind::variable) {
      lexer_.fail_expecting("a variable, which starts with a capital");
    }
    builder_.quantify(quantifier, theory_.variables.intern(lexer_.take().text));
    if (lexer_.at(":"))
      refuse(lexer_.source(), lexer_.offset_of(lexer_.peek()), "a typed variable");
  } while (lexer_.accept(","));
  lexer_.expect("]");
  lexer_.expect(":");
}

Formula FormulaReader::read_atomic() {
  if (lexer_.accept("$true")) return truth;
  if (lexer_.accept("$false")) return falsity;
  const Application left = read_application();
  if (lexer_.at("=") || lexer_.at("!=")) {
    const bool positive = lexer_.take().text == "=";
    const Term lhs = make(left, SymbolKind::function);
    const Term rhs = make(read_application(), SymbolKind::function);
    return theory_.formulas.literal({theory_.terms.make(equality_symbol, {lhs, rhs}), positive});
  }
  if (left.name.text == "$distinct") {
    if (language_ == Language::cnf) lexer_.fail(left.name, "$distinct is no literal; use fof");
    if (arguments_.empty()) lexer_.fail(left.name, "$distinct needs arguments");
    return all_distinct();
  }
  if (left.name.kind == TokenKind::variable) {
    lexer_.fail(left.name, "a variable is no formula; a predicate starts with a small letter");
  }
  if (left.name.kind == TokenKind::number || left.name.kind == TokenKind::distinct) {
    lexer_.fail(left.name, "a number or a distinct object is no formula");
  }
  return theory_.formulas.atom(make(left, SymbolKind::predicate));
}

Formula FormulaReader::all_distinct() {
  std::vector<Formula> pairs;
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    for (std::size_t j = i + 1; j < arguments_.size(); ++j) {
      meter_.tick();
      const Term equation = theory_.terms.make(equality_symbol, {arguments_[i], arguments_[j]});
      pairs.push_back(theory_.formulas.literal({equation, false}));
    }
  }
  arguments_.clear();
  return theory_.formulas.junction(Connective::conjunction, pairs);
}

// Leaves the outermost symbol to the caller: what follows tells whether it is a predicate.
FormulaReader::Application FormulaReader::read_application() {
  for (;;) {
    meter_.tick();
    const TokenKind kind = lexer_.peek().kind;
    if (kind == TokenKind::sign || kind == TokenKind::end) lexer_.fail_expecting("a term");
    Application done{lexer_.take(), arguments_.size()};
    if (lexer_.accept("(")) {
      if (kind != TokenKind::word && kind != TokenKind::quoted && kind != TokenKind::dollar) {
        lexer_.fail(done.name,
                    "a name with arguments starts with a small letter, or is in 'quotes'");
      }
      open_.push_back(done);
      continue;
    }
    for (;;) {
      if (open_.empty()) return done;
      const Term argument = make(done, SymbolKind::function);
      arguments_.push_back(argument);
      if (lexer_.accept(",")) break;
      if (!lexer_.accept(")")) lexer_.fail_expecting("',' or ')'");
      done = open_.back();
      open_.pop_back();
    }
  }
}

Term FormulaReader::make(const Application& application, SymbolKind kind) {
  const Token& name = application.name;
  if (name.kind == TokenKind::variable) {
    const Term variable = theory_.variables.intern(name.text);
    if (language_ == Language::fof && !builder_.binds(variable)) {
      lexer_.fail(name, "no quantifier binds " + std::string(name.text) +
                            "; a quantifier covers only the formula or bracket that follows it");
    }
    return variable;
  }
  const auto arguments = std::span(arguments_).subspan(application.first_argument);
  const auto arity = static_cast<std::uint32_t>(arguments.size());
  const Term term = theory_.terms.make(symbol(name, arity, kind), arguments);
  arguments_.resize(application.first_argument);
  return term;
}

SymbolId FormulaReader::symbol(const Token& name, std::uint32_t arity, SymbolKind kind) {
  Signature& signature = theory_.signature;
  switch (name.kind) {
    case TokenKind::number: return number_symbol(signature, name.text);
    case TokenKind::distinct: return string_symbol(signature, unquote(name.text));
    case TokenKind::quoted: return named_symbol(signature, unquote(name.text), arity, kind);
    case TokenKind::dollar:
      if (!name.text.starts_with("$$")) {
        refuse(lexer_.source(), lexer_.offset_of(name),
               "the interpreted symbol " + std::string(name.text));
      }
      [[fallthrough]];
    default: return signature.intern(name.text, arity, kind);
  }
}

}  // namespace entail::tptp
