#include "engine/prover/core/signature.hpp"

namespace entail::prover {

Signature::Signature() { intern("=", 2, SymbolKind::predicate); }

SymbolId Signature::intern(std::string_view name, std::uint32_t arity, SymbolKind kind,
                           SymbolOrigin origin) {
  const std::optional<SymbolId> known = find(name, arity, kind);
  if (known && !is_invented((*this)[*known].origin)) return *known;
  rename_invented(name);
  const SymbolId symbol{size()};
  symbols_.push_back({std::string(name), arity, kind, origin});
  by_name_.emplace(symbols_.back().name, symbol);
  return symbol;
}

SymbolId Signature::fresh(std::string_view prefix, std::uint32_t arity, SymbolKind kind,
                          SymbolOrigin origin) {
  return intern(unused_name(prefix), arity, kind, origin);
}

std::string Signature::unused_name(std::string_view prefix) {
  std::uint32_t& number = last_number_[std::string(prefix)];
  std::string name;
  do {
    name = std::string(prefix) + std::to_string(++number);
  } while (by_name_.contains(name));
  return name;
}

// An invented symbol shares its name with no other.
void Signature::rename_invented(std::string_view name) {
  const auto entry = by_name_.find(name);
  if (entry == by_name_.end() || !is_invented((*this)[entry->second].origin)) return;
  const SymbolId symbol = entry->second;
  std::string& own = symbols_[index_of(symbol)].name;
  own = unused_name(name.substr(0, name.find_last_not_of("0123456789") + 1));
  by_name_.erase(entry);
  by_name_.emplace(own, symbol);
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
