// The types of a program, and how their values are held: a record as the term record(Fields...),
// nil as that symbol, and a branch of an algebraic type as a term named after it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/forward/store/constants.hpp"

namespace entail::datalog {

enum class Primitive : std::uint8_t { number, natural, real, symbol, record, algebraic };

// The first four are the primitive types, in the order above.
enum class TypeId : std::uint32_t {};

constexpr TypeId type_of(Primitive primitive) { return static_cast<TypeId>(primitive); }

// "number", "unsigned" and so on.
std::string_view name_of(Primitive primitive);

struct Constructor {
  std::string name;
  forward::Value symbol;
  std::vector<TypeId> fields;
};

struct Type {
  std::string name;
  Primitive primitive = Primitive::number;
  TypeId root{};                          // the primitive, record or algebraic type above it
  std::optional<TypeId> parent;           // of a subtype
  std::vector<TypeId> members;            // the types, none of them unions, that it unites
  std::vector<Constructor> constructors;  // of a root; a record has one
};

struct Types {
  std::vector<Type> all;

  const Type& operator[](TypeId id) const { return all[static_cast<std::size_t>(id)]; }
  Type& operator[](TypeId id) { return all[static_cast<std::size_t>(id)]; }

  // Whether a value can belong to both.
  [[nodiscard]] bool overlap(TypeId one, TypeId other) const;
};

inline constexpr std::string_view nil_name = "nil";
inline constexpr std::string_view record_name = "record";

// The number that all of `text` spells, in decimal or after 0x or 0b; otherwise Value::none.
forward::Value read_number(std::string_view text, Primitive primitive,
                           forward::Constants& constants);

}  // namespace entail::datalog
