#include "parser/textbook/slips.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "engine/term/formatted.hpp"
#include "parser/textbook/lexer.hpp"

namespace entail::textbook {

using namespace prover;

namespace {

// U to Z, and any digits.
bool is_prolog_variable(std::string_view name) {
  return name[0] >= 'U' && name[0] <= 'Z' && name.find_first_not_of("0123456789", 1) == name.npos;
}

// The Fx and Rxy of some books.
bool has_glued_variables(const Theory& theory, std::string_view name) {
  const auto is_variable = [&](const char& letter) {
    return theory.variables.contains({&letter, 1});
  };
  return name.size() > 1 && name[0] >= 'A' && name[0] <= 'Z' &&
         std::ranges::all_of(name.substr(1), is_variable);
}

std::optional<std::string> slip_in_name(const Theory& theory, const Symbol& symbol) {
  const std::string& name = symbol.name;
  if (symbol.arity != 0) return std::nullopt;
  if (symbol.is_predicate()) {
    if (!has_glued_variables(theory, name)) return std::nullopt;
    return formatted("{} is read as one name; arguments need brackets, as in {}({})", name, name[0],
                     name[1]);
  }
  if (!is_prolog_variable(name) && !theory.variables.contains(name)) return std::nullopt;
  return formatted("{0} is a constant where no quantifier binds it; write ∀{0} for a variable",
                   name);
}

std::string role_of(const Symbol& symbol) {
  if (symbol.arity == 0) return symbol.is_predicate() ? "a proposition" : "a constant";
  return formatted("a {} of {} argument{}", symbol.is_predicate() ? "predicate" : "function",
                   symbol.arity, symbol.arity == 1 ? "" : "s");
}

}  // namespace

std::optional<std::string> likely_slip(const Theory& theory) {
  std::map<std::string_view, const Symbol*> by_name;
  std::map<std::tuple<std::string, SymbolKind, std::uint32_t>, const Symbol*> by_letters;
  for (std::uint32_t id = 0; id < theory.signature.size(); ++id) {
    const Symbol& symbol = theory.signature[SymbolId(id)];
    if (symbol.origin != SymbolOrigin::input || symbol.name.empty()) continue;
    if (auto slip = slip_in_name(theory, symbol)) return slip;
    if (const auto [other, is_new] = by_name.emplace(symbol.name, &symbol); !is_new) {
      return formatted("{} is both {} and {}, and the two are unrelated", symbol.name,
                       role_of(*other->second), role_of(symbol));
    }
    const std::tuple letters{in_small_letters(symbol.name), symbol.kind, symbol.arity};
    if (const auto [other, is_new] = by_letters.emplace(letters, &symbol); !is_new) {
      return formatted("{} and {} are different names", other->second->name, symbol.name);
    }
  }
  return std::nullopt;
}

}  // namespace entail::textbook
