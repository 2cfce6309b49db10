// Operator tables. A module's table holds its own declarations and falls back on its parent's.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/term/atom_table.hpp"

namespace entail::prolog {

inline constexpr int max_priority = 1200;
inline constexpr int argument_priority = 999;

enum class Fixity : std::uint8_t { prefix, infix, postfix };
enum class OperatorType : std::uint8_t { fx, fy, xfx, xfy, yfx, xf, yf };

std::string_view name_of(OperatorType type);
std::optional<OperatorType> operator_type_named(std::string_view name);

constexpr Fixity fixity_of(OperatorType type) {
  if (type <= OperatorType::fy) return Fixity::prefix;
  return type <= OperatorType::yfx ? Fixity::infix : Fixity::postfix;
}

// Priority 0 means "not an operator".
struct Operator {
  std::uint16_t priority = 0;
  OperatorType type = OperatorType::xfx;
  // For the prefix operators that SWI-Prolog lacks, so that its programs read and print as they
  // did: it is never written, and `forward-1` stays a pair.
  bool shy = false;

  explicit operator bool() const { return priority != 0; }
  // The highest priority that each operand may have.
  [[nodiscard]] int left_limit() const {
    return priority - (type == OperatorType::yfx || type == OperatorType::yf ? 0 : 1);
  }
  [[nodiscard]] int right_limit() const {
    return priority - (type == OperatorType::xfy || type == OperatorType::fy ? 0 : 1);
  }
};

// All that one name means as an operator.
struct OperatorRoles {
  Operator prefix;
  Operator infix;
  Operator postfix;

  [[nodiscard]] bool any() const { return prefix || infix || postfix; }
};

class OperatorTable {
 public:
  // `parent` must outlive the table.
  explicit OperatorTable(const OperatorTable* parent = nullptr) : parent_(parent) {}

  // Adds the operators of the standard and, unless `iso`, those of SWI-Prolog and entail.
  void define_standard(AtomTable& atoms, bool iso);
  // Priority 0 removes the operator, and hides the parent's. The name becomes permanent.
  void define(AtomTable& atoms, Atom name, Operator definition);

  [[nodiscard]] OperatorRoles find(Atom name) const {
    for (const OperatorTable* table = this; table != nullptr; table = table->parent_) {
      if (table->entry(name) != nullptr) return table->merge_with_parents(name);
    }
    return {};
  }

  // Each name that this table or a parent has a declaration for, once.
  [[nodiscard]] std::vector<Atom> names() const;

 private:
  static constexpr std::size_t bucket_count = 512;

  struct Entry {
    Atom name;
    std::uint32_t next;  // in the same bucket, counting from 1
    std::array<std::optional<Operator>, 3> by_fixity;
  };

  [[nodiscard]] const Entry* entry(Atom name) const {
    for (std::uint32_t at = buckets_[name.index % bucket_count]; at != 0;) {
      const Entry& candidate = entries_[at - 1];
      if (candidate.name == name) return &candidate;
      at = candidate.next;
    }
    return nullptr;
  }
  [[nodiscard]] OperatorRoles merge_with_parents(Atom name) const;

  const OperatorTable* parent_;
  std::array<std::uint32_t, bucket_count> buckets_{};
  std::vector<Entry> entries_;
};

}  // namespace entail::prolog
