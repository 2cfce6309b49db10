#include "engine/prover/core/signature.hpp"

namespace entail::prover {

Signature::Signature() { intern("=", 2, SymbolKind::predicate); }

SymbolId Signature::intern(std::string_view name, std::uint32_t arity, SymbolKind kind,
                           SymbolOrigin origin) {
  if (const std::optional<SymbolId> known = find(name, arity, kind)) return *known;
  const SymbolId symbol{size()};
  symbols_.push_back({std::string(name), arity, kind, origin});
  by_name_.emplace(symbols_.back().name, symbol);
  return symbol;
}

SymbolId Signature::fresh(std::string_view prefix, std::uint32_t arity, SymbolKind kind,
                          SymbolOrigin origin) {
  std::uint32_t& number = last_number_[std::string(prefix)];
  std::string name;
  do {
    name = std::string(prefix) + std::to_string(++number);
  } while (by_name_.contains(name));
  return intern(name, arity, kind, origin);
}

std::optional<SymbolId> Signature::find(std::string_view name, std::uint32_t arity,
                                        SymbolKind kind) const {
  for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry) {
    const Symbol& symbol = (*this)[entry->second];
    if (symbol.arity == arity && symbol.kind == kind) return entry->second;
  }
  return std::nullopt;
}

}  // namespace entail::prover
