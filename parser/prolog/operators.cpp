#include "parser/prolog/operators.hpp"

#include <algorithm>

#include "parser/prolog/names.hpp"

namespace entail::prolog {
namespace {

using enum OperatorType;

constexpr Names<OperatorType, 7> type_names{"fx", "fy", "xfx", "xfy", "yfx", "xf", "yf"};

struct Declaration {
  Operator definition;
  std::string_view names;  // separated by spaces
};

constexpr Declaration iso_operators[] = {
    {{1200, xfx}, ":- -->"},
    {{1200, fx}, ":- ?-"},
    {{1105, xfy}, "|"},
    {{1100, xfy}, ";"},
    {{1050, xfy}, "-> *->"},
    {{1000, xfy}, ","},
    {{900, fy}, "\\+"},
    {{700, xfx}, R"(= \= == \== @< @> @=< @>= =.. is =:= =\= < > =< >=)"},
    {{600, xfy}, ":"},
    {{500, yfx}, R"(+ - /\ \/)"},
    {{400, yfx}, "* / // rem mod div << >>"},
    {{200, xfx}, "**"},
    {{200, xfy}, "^"},
    {{200, fy}, "- + \\"},
};

constexpr Declaration extra_operators[] = {
    {{1200, xfx}, "=>"},
    {{1150, fx},
     "dynamic discontiguous initialization meta_predicate module_transparent multifile public "
     "table thread_initialization thread_local volatile"},
    {{1150, fx, true}, "forward"},
    {{900, fy, true}, "not"},
    {{800, xfx}, ":="},
    {{700, xfx}, "=@= \\=@= as >:< :<"},
    {{400, yfx}, "xor rdiv"},
    {{1, fx}, "$"},
};

void declare(OperatorTable& table, AtomTable& atoms, std::span<const Declaration> declarations) {
  for (auto [definition, names] : declarations) {
    while (!names.empty()) {
      const std::string_view name = names.substr(0, names.find(' '));
      table.define(atoms, atoms.intern(name), definition);
      names.remove_prefix(std::min(name.size() + 1, names.size()));
    }
  }
}

}  // namespace

std::string_view name_of(OperatorType type) { return type_names[type]; }

std::optional<OperatorType> operator_type_named(std::string_view name) {
  return type_names.find(name);
}

void OperatorTable::define_standard(AtomTable& atoms, bool iso) {
  declare(*this, atoms, iso_operators);
  if (!iso) declare(*this, atoms, extra_operators);
}

void OperatorTable::define(AtomTable& atoms, Atom name, Operator definition) {
  if (entry(name) == nullptr) {
    std::uint32_t& bucket = buckets_[name.index % bucket_count];
    entries_.push_back({atoms.keep(name), bucket, {}});
    bucket = static_cast<std::uint32_t>(entries_.size());
  }
  Entry& found = entries_[static_cast<std::size_t>(entry(name) - entries_.data())];
  found.by_fixity[static_cast<std::size_t>(fixity_of(definition.type))] = definition;
}

OperatorRoles OperatorTable::merge_with_parents(Atom name) const {
  const auto& [prefix, infix, postfix] = entry(name)->by_fixity;
  const OperatorRoles inherited = parent_ != nullptr ? parent_->find(name) : OperatorRoles{};
  return {prefix.value_or(inherited.prefix), infix.value_or(inherited.infix),
          postfix.value_or(inherited.postfix)};
}

std::vector<Atom> OperatorTable::names() const {
  std::vector<Atom> names;
  for (const OperatorTable* table = this; table != nullptr; table = table->parent_) {
    for (const Entry& entry : table->entries_) names.push_back(entry.name);
  }
  std::ranges::sort(names, {}, &Atom::index);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace entail::prolog
