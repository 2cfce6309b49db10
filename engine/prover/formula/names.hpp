// How the names and numbers of every notation become symbols, so that files of different kinds
// can speak of the same things.
#pragma once

#include <string_view>

#include "engine/prover/core/signature.hpp"

namespace entail::prover {

// An ordinary symbol. If its name could pass for equality, a number, a distinct object or a
// $$system word, the signature holds it after a single quote.
SymbolId named_symbol(Signature& signature, std::string_view name, std::uint32_t arity,
                      SymbolKind kind);

// The name that named_symbol() was given.
std::string_view given_name(const Symbol& symbol);

// A distinct constant for an integer, a fraction or a decimal. 007, +7 and 7 are the same one.
SymbolId number_symbol(Signature& signature, std::string_view numeral);

// A distinct constant, which the signature holds after a double quote.
SymbolId string_symbol(Signature& signature, std::string_view text);

inline bool is_string(const Symbol& symbol) { return symbol.name.starts_with('"'); }

}  // namespace entail::prover
