// Hash indexes over a ClauseTable, built when a call first needs them, on the arguments that it
// has bound. Where those tell the clauses apart poorly, their own arguments are used as well,
// and where those do too, as with the states of a puzzle, their subterms at any depth.

#include <algorithm>
#include <bit>
#include <boost/container/small_vector.hpp>
#include <functional>

#include "engine/backward/clause_index.hpp"

namespace entail {
namespace {

using Column = ClauseIndex::Column;

constexpr std::size_t max_indexes = 12;
constexpr std::size_t max_columns = 4;
constexpr std::size_t outer_span = 6;   // arguments that are looked into
constexpr std::uint8_t inner_span = 8;  // their own arguments
constexpr std::size_t long_chain = 8;

// Beyond `inner_span`, a column is deep: it stands for the first subterms of its argument, in
// preorder. Those are `most_hashed` for `whole`, and n for `whole + n`.
constexpr std::uint8_t whole = inner_span + 1;
constexpr std::size_t most_hashed = 1024;
constexpr std::size_t shortest_prefix = 3;  // a shorter one is an argument of the argument
constexpr std::size_t longest_prefix = 32;

// A set of inner columns has a bit for each up to `whole`, and above those room for one prefix.
constexpr std::size_t prefix_shift = outer_span * whole;

std::uint64_t inner_bits(Column column) {
  if (column.inner <= whole)
    return std::uint64_t{1} << (column.argument * whole + column.inner - 1);
  return (column.inner * outer_span + column.argument) << prefix_shift;
}

// `inner` is 0 if the set has none.
Column prefix_in(std::uint64_t inner_bound) {
  const std::uint64_t number = inner_bound >> prefix_shift;
  return {static_cast<std::uint8_t>(number % outer_span),
          static_cast<std::uint8_t>(number / outer_span)};
}

bool is_bound(Column column, std::uint64_t bound, std::uint64_t inner_bound) {
  if (column.inner == 0) return (bound >> column.argument & 1) != 0;
  if (column.inner > whole) return column == prefix_in(inner_bound);
  return (inner_bound & inner_bits(column)) != 0;
}

struct Prefix {
  Cell key;  // none() if a variable ended it
  std::size_t length;
};

// `settle` says what a cell stands for, and `target` where a pointer cell leads.
Prefix hash_prefix(Cell term, std::size_t most, auto settle, auto target) {
  boost::container::small_vector<std::span<const Cell>, 16> pending{std::span(&term, 1)};
  std::uint64_t hash = 0;
  std::size_t length = 0;
  for (; length < most && !pending.empty(); ++length) {
    const Cell next = settle(pending.back().front());
    pending.back() = pending.back().subspan(1);
    if (pending.back().empty()) pending.pop_back();
    if (next.is_variable()) return {Cell::none(), length};
    const Cell* const cells = next.is_pointer() ? target(next) : nullptr;
    const Cell key = key_of(next, cells);
    hash = mix_hash(hash, key.bits());
    if (!next.is_compound()) continue;
    const std::size_t arity = Functor::from_bits(key.bits()).arity();
    if (arity != 0) pending.emplace_back(cells + (next.is_cons() ? 0 : 1), arity);
  }
  return {Cell::from_bits(hash << tag_bits | static_cast<std::uint8_t>(Tag::box)), length};
}

Prefix hash_prefix(Cell term, std::size_t most) {
  return hash_prefix(
      term, most, [](Cell cell) { return deref(cell); }, [](Cell cell) { return cell.address(); });
}

std::size_t subterms_in(Column deep) {
  return deep.inner == whole ? most_hashed : deep.inner - whole;
}

Cell call_key(std::span<const Cell> arguments, Column column) {
  const Cell argument = deref(arguments[column.argument]);
  if (column.inner == 0) return key_of(argument);
  if (column.inner < whole) return key_of(argument.argument(column.inner - 1));
  return hash_prefix(argument, subterms_in(column)).key;
}

std::uint64_t bound_inner_arguments(std::span<const Cell> arguments) {
  std::uint64_t bound = 0;
  for (std::uint8_t i = 0; i < std::min(arguments.size(), outer_span); ++i) {
    const std::span<const Cell> inner = deref(arguments[i]).arguments();
    for (std::uint8_t j = 1; j <= std::min<std::size_t>(inner.size(), inner_span); ++j) {
      if (!deref(inner[j - 1]).is_variable()) bound |= inner_bits({i, j});
    }
  }
  return bound;
}

// A long argument counts as whole although a variable may come later.
std::uint64_t bound_deep_columns(std::span<const Cell> arguments) {
  std::uint64_t bound = 0;
  for (std::uint8_t i = 0; i < std::min(arguments.size(), outer_span); ++i) {
    const Prefix prefix = hash_prefix(arguments[i], longest_prefix);
    if (prefix.length < shortest_prefix) continue;
    if (!prefix.key.is_none()) {
      bound |= inner_bits({i, whole});
    } else if (prefix_in(bound).inner == 0) {
      bound |= inner_bits({i, static_cast<std::uint8_t>(whole + prefix.length)});
    }
  }
  return bound;
}

bool is_long(const ClauseIndex& index, Position chain) {
  for (std::size_t i = 0; i < long_chain && chain != no_position; ++i) chain = index.next[chain];
  return chain != no_position;
}

// A finer index lacks the keys of more rows, and every search has to try those.
bool has_more_to_try(const Cursor& finer, const Cursor& coarser) {
  Position unkeyed = finer.unkeyed;
  Position keyed = coarser.keyed;
  for (std::size_t looked = 0; looked < 256 && unkeyed != no_position; ++looked) {
    if (keyed == no_position) return true;
    unkeyed = finer.index->next[unkeyed];
    keyed = coarser.index->next[keyed];
  }
  return false;
}

// Empty if one of the keys is none().
std::optional<std::uint64_t> hash_of(const ClauseIndex& index, auto key_in) {
  std::uint64_t hash = 0;
  for (const Column column : index.columns) {
    const Cell key = key_in(column);
    if (key.is_none()) return std::nullopt;
    hash = mix_hash(hash, key.bits());
  }
  return hash;
}

Chain& home_bucket(ClauseIndex& index, std::uint64_t hash) {
  return index.buckets[hash & (index.buckets.size() - 1)];
}

// `key_at` gives the key of a row in a column.
[[gnu::noinline]] Chain& own_bucket(ClauseIndex& index, std::uint64_t hash, auto key_at) {
  for (std::uint64_t slot = hash;; ++slot) {
    Chain& chain = home_bucket(index, slot);
    if (chain.tail == no_position ||
        hash_of(index, [&](Column column) { return key_at(chain.tail, column); }) == hash) {
      return chain;
    }
  }
}

Chain& bucket_for(ClauseIndex& index, std::uint64_t hash, auto key_at) {
  return looks_inside(index) ? own_bucket(index, hash, key_at) : home_bucket(index, hash);
}

bool chains_exceed(const ClauseIndex& index, std::size_t length) {
  return index.next.size() > length * index.used_buckets;
}

}  // namespace

Cell ClauseTable::column_key(Position at, Column column) const {
  const Cell key = keys(at)[column.argument];
  if (column.inner == 0 || key.tag() != Tag::header) return key;
  const FlatTerm term = details_[at].term.view();
  const Cell outer = term.cells[column.argument];
  if (column.inner >= whole) {
    const auto target = [&](Cell cell) { return term.target(cell); };
    return hash_prefix(outer, subterms_in(column), std::identity(), target).key;
  }
  if (Functor::from_bits(key.bits()).arity() < column.inner) return key;
  const Cell inner = term.target(outer)[column.inner - (outer.is_cons() ? 1 : 0)];
  return key_of(inner, inner.is_pointer() ? term.target(inner) : nullptr);
}

void ClauseTable::add_to_index(ClauseIndex& index, Position at) {
  const std::optional hash = hash_of(index, [&](Column column) {
    return column.inner == 0 ? keys(at)[column.argument] : column_key(at, column);
  });
  Chain& chain = hash ? bucket_for(index, *hash, std::bind_front(&ClauseTable::column_key, this))
                      : index.unkeyed;
  if (hash && chain.tail == no_position) ++index.used_buckets;
  link(chain, at, [&](Position p) -> Position& { return index.next[p]; });
}

void ClauseTable::grow(ClauseIndex& index) {
  index.buckets = std::vector<Chain>(std::bit_ceil(buckets_for(index, rows_ + min_tolerated_dead)));
  rebuild(index);
}

// Searches under way are not disturbed: the rows that they can match stay together and in order.
void ClauseTable::rebuild(ClauseIndex& index) {
  const std::size_t wanted = std::bit_ceil(buckets_for(index, rows_ + min_tolerated_dead));
  if (index.buckets.size() > 4 * wanted) {
    index.buckets.resize(wanted);
    index.buckets.shrink_to_fit();
    index.next.shrink_to_fit();
  }
  std::ranges::fill(index.buckets, Chain{});
  index.next.resize(rows_);
  index.unkeyed = {};
  index.used_buckets = 0;
  for (Position at = 0; at < rows_; ++at) add_to_index(index, at);
}

ClauseIndex* ClauseTable::choose_index(std::uint64_t bound, std::uint64_t inner_bound) {
  ClauseIndex* best = nullptr;
  for (const auto& index : indexes_) {
    const bool applies = std::ranges::all_of(
        index->columns, [&](Column c) { return is_bound(c, bound, inner_bound); });
    if (applies && (best == nullptr || index->used_buckets > best->used_buckets))
      best = index.get();
  }
  // Only a call that has met a long chain asks for inner columns, however short the others are.
  const bool suffices = best != nullptr && inner_bound == 0 && !chains_exceed(*best, 2);
  if (indexes_.size() == max_indexes || suffices) return best;

  // A sample says how many rows lack a key in each column, and whether the keys differ at all.
  std::vector<Column> columns;
  std::optional<Column> least_lacking;
  const Position step = rows_ / 256 + 1;
  const std::size_t sampled = (rows_ + step - 1) / step;
  std::size_t fewest = sampled;
  const auto consider = [&](Column column) {
    if (!is_bound(column, bound, inner_bound)) return;
    std::size_t lacking = 0;
    bool varies = false;
    for (Position at = 0; at < rows_; at += step) {
      lacking += column_key(at, column).is_none() ? 1 : 0;
      varies = varies || column_key(at, column) != column_key(0, column);
    }
    if (varies && 8 * lacking <= sampled && columns.size() < max_columns) columns.push_back(column);
    if (lacking < fewest) least_lacking = column;
    fewest = std::min(fewest, lacking);
  };
  // A deep column is slow to hash, so it must tell apart rows that the best index cannot.
  const auto splits_chains = [&](Column deep) {
    std::size_t split = 0;
    for (Position at = 0; at < rows_; at += step) {
      const Position next = best->next[at];
      const auto agree = [&](Column c) { return column_key(at, c) == column_key(next, c); };
      if (next != no_position && std::ranges::all_of(best->columns, agree) && !agree(deep)) ++split;
    }
    return 64 * split > sampled;
  };
  const auto with_inner = static_cast<std::uint8_t>(std::min(arity_, outer_span));
  std::vector<Column> deep_columns;
  for (std::uint8_t i = 0; i < with_inner; ++i) {
    if (is_bound({i, whole}, bound, inner_bound)) deep_columns.push_back({i, whole});
  }
  if (prefix_in(inner_bound).inner != 0) deep_columns.push_back(prefix_in(inner_bound));
  for (const Column deep : deep_columns) {
    if (best != nullptr && indexes_.size() < max_indexes / 2 && splits_chains(deep)) consider(deep);
  }
  if (!deep_columns.empty() && columns.empty()) return best;
  for (std::uint8_t i = 0; i < std::min<std::size_t>(arity_, 64); ++i) consider({i, 0});
  for (std::uint8_t i = 0; i < with_inner; ++i) {
    for (std::uint8_t j = 1; j <= inner_span; ++j) consider({i, j});
  }
  if (columns.empty() && least_lacking) columns.push_back(*least_lacking);
  if (columns.empty()) return best;

  for (const auto& index : indexes_) {
    if (index->columns == columns) return index.get();
  }
  auto index = std::make_unique<ClauseIndex>(ClauseIndex{std::move(columns)});
  grow(*index);
  return indexes_.emplace_back(std::move(index)).get();
}

ClauseIndex* ClauseTable::plan_for(std::uint64_t bound, std::uint64_t inner_bound) {
  for (const Plan& plan : plans_) {
    if (plan.bound == bound && plan.inner_bound == inner_bound) return plan.index;
  }
  if (plans_.size() == 64) plans_.clear();
  ClauseIndex* index = choose_index(bound, inner_bound);
  plans_.push_back({bound, inner_bound, index});
  return index;
}

void ClauseTable::open_index(std::span<const Cell> arguments, const Probe& probe, Cursor& cursor) {
  const auto start = [&](ClauseIndex* index, Chain& keyed) -> Cursor {
    index->used = true;
    return {index, generation_, drop_dead_head(keyed, index),
            drop_dead_head(index->unkeyed, index)};
  };
  ClauseIndex* const plain = plan_for(probe.bound, 0);
  if (plain == nullptr) return;
  const auto plain_key = [&](Column column) { return key_of(deref(arguments[column.argument])); };
  cursor = start(plain, home_bucket(*plain, hash_of(*plain, plain_key).value_or(0)));
  if (details_.empty()) return;

  const auto refine = [&](std::uint64_t inner_bound) {
    ClauseIndex* const index = plan_for(probe.bound, inner_bound);
    if (index == nullptr) return;
    const auto hash = hash_of(*index, [&](Column column) { return call_key(arguments, column); });
    if (!hash) return;  // a long argument has a variable after all
    const Cursor finer =
        start(index, bucket_for(*index, *hash, std::bind_front(&ClauseTable::column_key, this)));
    if (!has_more_to_try(finer, cursor)) cursor = finer;
  };
  const std::uint64_t inner_bound = bound_inner_arguments(arguments);
  if (inner_bound == 0 || !is_long(*cursor.index, cursor.keyed)) return;
  refine(inner_bound);
  if (!is_long(*cursor.index, cursor.keyed)) return;
  if (const std::uint64_t deep = bound_deep_columns(arguments)) refine(inner_bound | deep);
}

}  // namespace entail
