#include "engine/prover/model/display.hpp"

#include <set>

#include "engine/prover/formula/names.hpp"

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
  const std::vector<bool> in_use = theory.symbols_in_use();
  std::vector<SymbolId> symbols;
  for (std::uint32_t i = index_of(equality_symbol) + 1; i < in_use.size(); ++i) {
    const SymbolId symbol{i};
    if (in_use[i] && theory.signature[symbol].origin != SymbolOrigin::distinct)
      symbols.push_back(symbol);
  }
  return symbols;
}

}  // namespace entail::prover
