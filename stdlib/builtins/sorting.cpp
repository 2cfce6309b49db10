// Comparing and sorting by the standard order of terms.

#include "stdlib/builtins/sorting.hpp"

#include <algorithm>

#include "engine/backward/instruction.hpp"
#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"

namespace entail {
namespace {

// Least significant digit first, over only the digits in which the keys differ.
void radix_sort(std::vector<Keyed>& entries, Direction direction) {
  constexpr int digit_bits = 8;
  const auto [low, high] =
      std::ranges::minmax(entries, {}, [](const Keyed& e) { return e.key.small_value(); });
  const auto range = static_cast<std::uint64_t>(high.key.small_value() - low.key.small_value());
  const std::int64_t origin = (direction == Direction::ascending ? low : high).key.small_value();
  std::vector<Keyed> spare(entries.size());
  for (int shift = 0; shift < 64 && range >> shift != 0; shift += digit_bits) {
    const auto digit = [&](const Keyed& entry) {
      return static_cast<std::uint8_t>(std::abs(entry.key.small_value() - origin) >> shift);
    };
    std::array<std::size_t, 1U << digit_bits> starts{};
    for (const Keyed& entry : entries) ++starts[digit(entry)];
    std::size_t total = 0;
    for (std::size_t& start : starts) total += std::exchange(start, total);
    for (const Keyed& entry : entries) spare[starts[digit(entry)]++] = entry;
    entries.swap(spare);
  }
}

template <Orderings Wanted>
Outcome order_test(Machine& m, Args args) {
  return accepts(Wanted, compare_terms(m, args[0], args[1]));
}

//! compare(?Order, @Left, @Right) is semidet.
// Order is <, = or >, by the standard order: variables, numbers, strings, atoms, compound terms.
Outcome compare(Machine& m, Args args) {
  const Cell order = args[0];
  if (!order.is_variable() && !order.is_atom()) return type_error(m, "atom", order);
  if (order.is_atom() && order != atom::less && order != atom::equals && order != atom::greater) {
    return domain_error(m, "order", order);
  }
  return m.unify(order, order_atom(compare_terms(m, args[1], args[2])));
}

// `key_of` gives none() after raising an error.
Outcome sort_list(Machine& m, Cell list, Cell sorted, Direction direction, Duplicates duplicates,
                  auto key_of) {
  const auto length = need_list(m, list);
  if (!length || (m.iso && !need_list_or_partial(m, sorted))) return raised;
  std::vector<Keyed> entries;
  entries.reserve(*length);
  for (const Cell item : ListItems(list)) {
    entries.push_back({key_of(item), item});
    if (entries.back().key.is_none()) return raised;
  }
  sort_by_key(m, entries, direction, duplicates);
  return m.unify(sorted, list_of_items(m, entries));
}

//! sort(+List, -Sorted) is det.
//! msort(+List, -Sorted) is det.
// Sorts by the standard order. sort/2 removes duplicates, and msort/2 keeps them.
template <Duplicates Policy>
Outcome sort(Machine& m, Args args) {
  return sort_list(m, args[0], args[1], Direction::ascending, Policy,
                   [](Cell item) { return item; });
}

//! keysort(+Pairs, -Sorted) is det.
// Sorts Key-Value pairs by key. Those with equal keys keep their order.
Outcome keysort(Machine& m, Args args) {
  if (m.iso && shape_of(args[0]).is_proper() && !shape_of(args[1]).tail.is_cons()) {
    for (const Cell item : ListItems(args[1])) {
      if (!item.is_variable() && !item.is(atom::minus, 2)) return type_error(m, "pair", item);
    }
  }
  return sort_list(m, args[0], args[1], Direction::ascending, Duplicates::keep, [&](Cell item) {
    if (item.is(atom::minus, 2)) return item.argument(0);
    expected(m, "pair", item);
    return Cell::none();
  });
}

//! sort(+Key, +Order, +List, -Sorted) is det.
// Sorts on argument Key of each item, or on the whole item for 0. Order is @< or @> to remove
// duplicates, and @=< or @>= to keep them.
Outcome sort_on(Machine& m, Args args) {
  const auto key = need_count(m, args[0]);
  if (!key || !need_atom(m, args[1])) return raised;
  const std::string_view order =
      m.text(args[1].atom()).substr(m.text(args[1].atom()).starts_with('@') ? 1 : 0);
  if (order != "<" && order != ">" && order != "=<" && order != ">=")
    return domain_error(m, "order", args[1]);
  const Direction direction = order.front() == '>' ? Direction::descending : Direction::ascending;
  return sort_list(m, args[2], args[3], direction,
                   order.size() == 1 ? Duplicates::remove : Duplicates::keep, [&](Cell item) {
                     if (*key == 0) return item;
                     if (*key <= item.arguments().size()) return item.argument(*key - 1);
                     if (item.is_compound()) {
                       throw_error(m, m.make_compound("existence_error",
                                                      {m.make_atom("argument"), args[0], item}));
                     } else {
                       expected(m, "compound", item);
                     }
                     return Cell::none();
                   });
}

//! ==(@Left, @Right) is semidet.
//! \==(@Left, @Right) is semidet.
//! @<(@Left, @Right) is semidet.
//! @=<(@Left, @Right) is semidet.
//! @>(@Left, @Right) is semidet.
//! @>=(@Left, @Right) is semidet.
// Compares two terms by the standard order.
constexpr BuiltinRow rows[] = {
    {"==", 2, order_test<Orderings::equal>, Trait::iso},
    {"\\==", 2, order_test<Orderings::different>, Trait::iso},
    {"@<", 2, order_test<Orderings::less>, Trait::iso},
    {"@=<", 2, order_test<Orderings::at_most>, Trait::iso},
    {"@>", 2, order_test<Orderings::greater>, Trait::iso},
    {"@>=", 2, order_test<Orderings::at_least>, Trait::iso},
    {"compare", 3, compare, Trait::iso},
    {"sort", 2, sort<Duplicates::remove>, Trait::iso},
    {"msort", 2, sort<Duplicates::keep>},
    {"keysort", 2, keysort, Trait::iso},
    {"sort", 4, sort_on},
};

}  // namespace

void sort_by_key(const Heap& heap, std::vector<Keyed>& entries, Direction direction,
                 Duplicates duplicates) {
  constexpr std::size_t min_for_radix = 256;
  const int sign = direction == Direction::ascending ? 1 : -1;
  if (entries.size() >= min_for_radix &&
      std::ranges::all_of(entries, &Cell::is_small, &Keyed::key)) {
    radix_sort(entries, direction);
  } else {
    std::ranges::stable_sort(entries, [&](const Keyed& a, const Keyed& b) {
      return sign * compare_terms(heap, a.key, b.key) < 0;
    });
  }
  if (duplicates == Duplicates::keep) return;
  const auto same = [&](const Keyed& a, const Keyed& b) { return identical(heap, a.key, b.key); };
  entries.erase(std::unique(entries.begin(), entries.end(), same), entries.end());
}

Cell list_of_items(Heap& heap, std::span<const Keyed> entries) {
  ListBuilder list(heap);
  for (const Keyed& entry : entries) list.add(entry.item);
  return list.finish();
}

void install_sorting(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
