// Hash indexes over a ClauseTable, built when a call first needs them, on the arguments that it
// has bound. Where those tell the clauses apart poorly, their own arguments are used as well.

#include <algorithm>
#include <bit>

#include "engine/backward/clause_table.hpp"

namespace entail {
namespace {

using Column = ClauseIndex::Column;

constexpr std::size_t max_indexes = 12;
constexpr std::size_t max_columns = 4;
constexpr std::size_t inner_span = 8;  // the first 8 arguments of each of the first 8

std::uint64_t inner_bit(Column column) {
  return std::uint64_t{1} << (column.argument * inner_span + column.inner - 1);
}

std::uint64_t bound_inner_arguments(std::span<const Cell> arguments) {
  std::uint64_t bound = 0;
  for (std::uint8_t i = 0; i < std::min(arguments.size(), inner_span); ++i) {
    const std::span<const Cell> inner = deref(arguments[i]).arguments();
    for (std::uint8_t j = 1; j <= std::min(inner.size(), inner_span); ++j) {
      if (!deref(inner[j - 1]).is_variable()) bound |= inner_bit({i, j});
    }
  }
  return bound;
}

bool is_bound(Column column, std::uint64_t bound, std::uint64_t inner_bound) {
  return column.inner == 0 ? (bound >> column.argument & 1) != 0
                           : (inner_bound & inner_bit(column)) != 0;
}

bool chains_exceed(const ClauseIndex& index, std::size_t length) {
  return index.next.size() > length * index.used_buckets;
}

}  // namespace

Cell ClauseTable::column_key(Position at, Column column) const {
  const Cell key = keys(at)[column.argument];
  if (column.inner == 0 || key.tag() != Tag::header ||
      Functor::from_bits(key.bits()).arity() < column.inner) {
    return key;
  }
  const FlatTerm term = details_[at].term.view();
  const Cell outer = term.cells[column.argument];
  const Cell inner = term.target(outer)[column.inner - (outer.is_cons() ? 1 : 0)];
  return key_of(inner, inner.is_pointer() ? term.target(inner) : nullptr);
}

void ClauseTable::add_to_index(ClauseIndex& index, Position at) {
  std::uint64_t hash = 0;
  bool keyed = true;
  for (const Column column : index.columns) {
    const Cell key = column_key(at, column);
    keyed = keyed && !key.is_none();
    hash = mix_hash(hash, key.bits());
  }
  Chain& chain = keyed ? index.buckets[hash & (index.buckets.size() - 1)] : index.unkeyed;
  if (keyed && chain.tail == no_position) ++index.used_buckets;
  link(chain, at, [&](Position p) -> Position& { return index.next[p]; });
}

void ClauseTable::grow(ClauseIndex& index) {
  index.buckets = std::vector<Chain>(std::bit_ceil(rows_ + min_tolerated_dead));
  rebuild(index);
}

// Searches under way are not disturbed: the rows that they can match stay together and in order.
void ClauseTable::rebuild(ClauseIndex& index) {
  const std::size_t wanted = std::bit_ceil(rows_ + min_tolerated_dead);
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
  if (indexes_.size() == max_indexes || (best != nullptr && !chains_exceed(*best, 2))) return best;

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
  for (std::uint8_t i = 0; i < std::min<std::size_t>(arity_, 64); ++i) consider({i, 0});
  const auto with_inner = static_cast<std::uint8_t>(std::min(arity_, inner_span));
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
  ClauseIndex* index = plan_for(probe.bound, 0);
  if (index == nullptr) return;
  index->used = true;
  if (!details_.empty() && chains_exceed(*index, 8)) {
    if (const std::uint64_t inner_bound = bound_inner_arguments(arguments); inner_bound != 0) {
      index = plan_for(probe.bound, inner_bound);
      if (index == nullptr) return;
      index->used = true;
    }
  }
  std::uint64_t hash = 0;
  for (const Column column : index->columns) {
    const Cell argument = deref(arguments[column.argument]);
    hash = mix_hash(
        hash, key_of(column.inner == 0 ? argument : argument.argument(column.inner - 1)).bits());
  }
  cursor.index = index;
  cursor.keyed = drop_dead_head(index->buckets[hash & (index->buckets.size() - 1)], index);
  cursor.unkeyed = drop_dead_head(index->unkeyed, index);
}

}  // namespace entail
