// The symbols of one problem. A name with two arities, or used both as a predicate and as a
// function, makes two symbols.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace entail::prover {

enum class SymbolId : std::uint32_t {};

constexpr std::uint32_t index_of(SymbolId symbol) { return static_cast<std::uint32_t>(symbol); }

// Every signature starts with the binary predicate `=`.
inline constexpr SymbolId equality_symbol{0};

enum class SymbolKind : std::uint8_t { function, predicate };

enum class SymbolOrigin : std::uint8_t {
  input,
  distinct,    // a constant of the input that differs from all such, in a clause or not
  skolem,      // made by Skolemization
  definition,  // names a subformula or a term
  split,       // a proposition that names a component of a split clause
  answer,      // collects the witnesses of a question
};

constexpr bool is_invented(SymbolOrigin origin) { return origin > SymbolOrigin::distinct; }

struct Symbol {
  std::string name;
  std::uint32_t arity = 0;
  SymbolKind kind = SymbolKind::function;
  SymbolOrigin origin = SymbolOrigin::input;

  [[nodiscard]] bool is_predicate() const { return kind == SymbolKind::predicate; }
};

class Signature {
 public:
  Signature();

  // The symbol with this name, arity and kind. `origin` applies only if it is new. Input never
  // means an invented symbol: one that has the name is given another.
  SymbolId intern(std::string_view name, std::uint32_t arity, SymbolKind kind,
                  SymbolOrigin origin = SymbolOrigin::input);

  // A new symbol, named by `prefix` and a number such that no other symbol has that name.
  SymbolId fresh(std::string_view prefix, std::uint32_t arity, SymbolKind kind,
                 SymbolOrigin origin);

  [[nodiscard]] std::optional<SymbolId> find(std::string_view name, std::uint32_t arity,
                                             SymbolKind kind) const;

  // For a distinct constant that is no longer part of the problem.
  void make_ordinary(SymbolId symbol) { symbols_[index_of(symbol)].origin = SymbolOrigin::input; }

  const Symbol& operator[](SymbolId symbol) const { return symbols_[index_of(symbol)]; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(symbols_.size()); }

 private:
  struct NameHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const {
      return std::hash<std::string_view>{}(name);
    }
  };

  std::string unused_name(std::string_view prefix);
  void rename_invented(std::string_view name);

  std::vector<Symbol> symbols_;
  std::unordered_multimap<std::string, SymbolId, NameHash, std::equal_to<>> by_name_;
  std::unordered_map<std::string, std::uint32_t> last_number_;  // by prefix
};

}  // namespace entail::prover
