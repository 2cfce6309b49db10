#include "engine/prover/model/display.hpp"

#include <set>

#include "engine/prover/formula/names.hpp"
#include "engine/prover/formula/traversal.hpp"

namespace entail::prover {

std::vector<std::string> element_names(const Theory& theory, const Model& model,
                                       const Notation& notation, std::string_view quotes) {
  std::vector<std::string> names(model.size);
  std::set<std::string_view> stems;
  for (std::uint32_t i = 0; i < model.tables.size(); ++i) {
    const Symbol& symbol = theory.signature[SymbolId{i}];
    const std::string_view name = given_name(symbol);
    const std::size_t letters = name.find_last_not_of("0123456789") + 1;
    if (letters < name.size()) stems.insert(name.substr(0, letters));
    if (symbol.origin == SymbolOrigin::distinct) {
      notation.write_symbol(names[model.tables[i].values[0]], SymbolId{i});
    }
  }
  std::string stem = "e";
  while (stems.contains(stem)) stem += 'l';
  for (Element element = 0; element < model.size; ++element) {
    if (!names[element].empty()) continue;
    names[element].append(quotes).append(stem).append(std::to_string(element + 1)).append(quotes);
  }
  return names;
}

std::vector<SymbolId> symbols_to_show(const Theory& theory) {
  std::set<SymbolId> symbols;
  for (const Statement& statement : theory.statements) {
    for_each_subformula(theory.formulas, statement.formula, [&](Formula formula) {
      if (theory.formulas.connective(formula) != Connective::atom) return;
      for_each_subterm(theory.terms, theory.formulas.term(formula), [&](Term term) {
        if (!term.is_variable()) symbols.insert(theory.terms.symbol(term));
        return true;
      });
    });
  }
  std::erase_if(symbols, [&](SymbolId symbol) {
    return symbol == equality_symbol || theory.signature[symbol].origin == SymbolOrigin::distinct;
  });
  return {symbols.begin(), symbols.end()};
}

}  // namespace entail::prover
