// A predicate's clauses, as compact rows.
//
// A row holds the generations in which its clause was born and died, for the logical update view,
// and one key for each argument. A fact of atoms and small integers needs nothing more; any other
// clause also has its stored term. Rows are appended, so they lie in order of birth; chains of
// positions give their logical order, in the table as a whole and within each hash index.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/backward/database.hpp"
#include "engine/backward/instruction.hpp"

namespace entail {

using Generation = std::uint64_t;
using Position = std::uint32_t;
inline constexpr Position no_position = std::numeric_limits<Position>::max();

// Terms with different keys cannot unify. A variable's is none().
inline Cell key_of(Cell term, const Cell* target) {
  if (term.is_variable()) return Cell::none();
  if (!term.is_pointer()) return term;
  if (term.is_structure()) return *target;
  if (term.is_cons()) return Cell::header(list_functor);
  std::uint64_t hash = 0;
  for (const Cell word : std::span(target, target->box_words() + 1))
    hash = mix_hash(hash, word.bits());
  return Cell::from_bits(hash << tag_bits | static_cast<std::uint8_t>(Tag::box));
}
inline Cell key_of(Cell term) { return key_of(term, term.address()); }

struct Chain {
  Position head = no_position;
  Position tail = no_position;
};

// Rows whose keys hash alike share a chain; so do all those that lack one of the keys.
struct ClauseIndex {
  // An argument, or with `inner` counting from 1, an argument of it.
  struct Column {
    std::uint8_t argument;
    std::uint8_t inner;
    bool operator==(const Column&) const = default;
  };

  std::vector<Column> columns;
  std::vector<Chain> buckets;
  Chain unkeyed;
  std::vector<Position> next;
  std::size_t used_buckets = 0;
  bool used = true;  // since the last compaction
};

// The bound arguments of a call.
struct Probe {
  static constexpr std::size_t max_keys = 8;

  explicit Probe(std::span<const Cell> arguments) {
    for (std::size_t i = 0; i < arguments.size() && i < 64 && count < max_keys; ++i) {
      const Cell key = key_of(deref(arguments[i]));
      if (key.is_none()) continue;
      bound |= std::uint64_t{1} << i;
      columns[count] = static_cast<std::uint8_t>(i);
      keys[count++] = key;
    }
  }

  std::uint64_t bound = 0;
  std::size_t count = 0;
  std::array<std::uint8_t, max_keys> columns;
  std::array<Cell, max_keys> keys;
};

// A search in progress. Its two positions are the next candidates in their chains.
struct Cursor {
  const ClauseIndex* index;  // null for the table's own order
  Generation generation;
  Position keyed;
  Position unkeyed;

  [[nodiscard]] bool at_end() const { return keyed == no_position && unkeyed == no_position; }
};

class ClauseTable {
 public:
  // What a clause has beside its row. The roots of `term` are the arguments and the body.
  struct Detail {
    StoredTerm term;
    std::unique_ptr<Code> code;
    bool is_rule = false;
    bool too_large = false;  // to compile
  };

  explicit ClauseTable(std::size_t arity) : arity_(arity), stride_(header_words + arity) {}

  [[nodiscard]] std::size_t size() const { return rows_ - dead_; }
  [[nodiscard]] bool has_rules() const { return rules_ != 0; }
  [[nodiscard]] Generation generation() const { return generation_; }

  // `term` is empty for a fact of atoms and small integers.
  Position add(std::span<const Cell> arguments, FlatTerm term, Origin origin, Where where,
               Generation now);
  void erase(Position at, Generation now);

  // The live clauses in order.
  [[nodiscard]] Position first() const { return live_from(order_.head); }
  [[nodiscard]] Position after(Position at) const { return live_from(row(at).next); }
  [[nodiscard]] Position find(ClauseId id) const;

  [[nodiscard]] bool is_live(Position at) const { return row(at).death == immortal; }
  [[nodiscard]] ClauseId id(Position at) const { return ClauseId{row(at).birth}; }
  [[nodiscard]] Origin origin(Position at) const {
    return {static_cast<std::uint16_t>(row(at).file), row(at).line};
  }
  [[nodiscard]] const Cell* keys(Position at) const {
    return words_.get() + at * stride_ + header_words;
  }
  // Null if the keys are the whole clause.
  [[nodiscard]] Detail* detail(Position at) { return row(at).has_term ? &details_[at] : nullptr; }
  std::span<Detail> details() { return details_; }
  // Roughly what a clause costs, with an index. A rule's code is taken to be 8 times its term.
  [[nodiscard]] std::ptrdiff_t bytes_of(Position at) const {
    std::size_t words = stride_ + 2;
    if (row(at).has_term) {
      const FlatTerm term = details_[at].term.view();
      words += 6 + term.cells.size() * (details_[at].is_rule ? 9 : 1) + term.boxes.size();
    }
    return static_cast<std::ptrdiff_t>(words * sizeof(Cell));
  }
  // The arguments and the body, on the heap.
  std::span<Cell> load(Heap& heap, Position at) const;

  Cursor open(std::span<const Cell> arguments, const Probe& probe) {
    Cursor cursor{nullptr, generation_, no_position, no_position};
    if (probe.count != 0 && size() >= min_indexed_rows) open_index(arguments, probe, cursor);
    if (cursor.index == nullptr) cursor.keyed = drop_dead_head(order_, nullptr);
    cursor.keyed = candidate_from(cursor.keyed, cursor, probe);
    cursor.unkeyed = candidate_from(cursor.unkeyed, cursor, probe);
    return cursor;
  }
  // The next candidate, which must exist.
  Position take(Cursor& cursor, const Probe& probe) {
    const bool unkeyed_first =
        cursor.unkeyed != no_position &&
        (cursor.keyed == no_position || precedes(cursor.unkeyed, cursor.keyed));
    Position& chain = unkeyed_first ? cursor.unkeyed : cursor.keyed;
    const Position taken = chain;
    chain = candidate_from(next_in(cursor.index, taken), cursor, probe);
    // The rows of an index's chain lie far apart, and the next call will look at this one.
    if (cursor.index != nullptr && chain != no_position &&
        cursor.index->next[chain] != no_position) {
      __builtin_prefetch(&row(cursor.index->next[chain]));
    }
    return taken;
  }

  [[nodiscard]] bool wants_compaction() const {
    return dead_ + passed_dead_ / 4 > tolerated_dead_ + size() / 2;
  }
  // Drops the dead rows that none of `cursors` can see, and moves those to the new positions.
  // `effort` is what finding them cost. Code of dropped clauses goes to `retired`.
  void compact(std::span<Cursor* const> cursors, std::size_t effort,
               std::vector<std::unique_ptr<Code>>& retired);

  // Returns how many words it looked at.
  std::size_t mark_atoms(AtomTable& atoms) const;

 private:
  static constexpr Generation immortal = (Generation{1} << 62) - 1;
  static constexpr std::size_t min_indexed_rows = 8;
  static constexpr std::size_t min_tolerated_dead = 32;

  struct Row {
    std::uint64_t birth : 48;
    std::uint64_t file : 16;
    std::uint64_t death : 62;
    std::uint64_t at_front : 1;
    std::uint64_t has_term : 1;
    Position next;
    std::uint32_t line;
  };
  static constexpr std::size_t header_words = sizeof(Row) / sizeof(Cell);

  // The index that serves calls with these arguments, and arguments of arguments, bound.
  struct Plan {
    std::uint64_t bound;
    std::uint64_t inner_bound;
    ClauseIndex* index;
  };

  struct Free {
    void operator()(Cell* words) const { std::free(words); }
  };

  [[nodiscard]] Row& row(Position at) const {
    return *reinterpret_cast<Row*>(words_.get() + at * stride_);
  }
  [[nodiscard]] Position next_in(const ClauseIndex* index, Position at) const {
    return index == nullptr ? row(at).next : index->next[at];
  }
  [[nodiscard]] bool precedes(Position a, Position b) const {
    return a < b ? !row(b).at_front : row(a).at_front;
  }
  [[nodiscard]] Position live_from(Position at) const {
    while (at != no_position && !is_live(at)) at = row(at).next;
    return at;
  }

  // No new search can see a dead row, and those under way are past the head.
  Position drop_dead_head(Chain& chain, const ClauseIndex* index) {
    while (chain.head != no_position && !is_live(chain.head))
      chain.head = next_in(index, chain.head);
    return chain.head;
  }

  Position candidate_from(Position at, const Cursor& cursor, const Probe& probe) {
    for (; at != no_position; at = next_in(cursor.index, at)) {
      const Row& candidate = row(at);
      if (candidate.death <= cursor.generation) {
        ++passed_dead_;
        continue;
      }
      // Rows added at the front since are behind the search, so this one is at the back, and
      // only newer ones follow it.
      if (candidate.birth > cursor.generation) return no_position;
      const Cell* const row_keys = keys(at);
      std::size_t i = 0;
      while (i < probe.count &&
             (row_keys[probe.columns[i]] == probe.keys[i] || row_keys[probe.columns[i]].is_none()))
        ++i;
      if (i == probe.count) break;
    }
    return at;
  }

  void reserve_rows(std::size_t count);
  void link(Chain& chain, Position at, auto next_of);
  void link_in_order(Position at);

  // clause_index.cpp
  void open_index(std::span<const Cell> arguments, const Probe& probe, Cursor& cursor);
  ClauseIndex* plan_for(std::uint64_t bound, std::uint64_t inner_bound);
  ClauseIndex* choose_index(std::uint64_t bound, std::uint64_t inner_bound);
  [[nodiscard]] Cell column_key(Position at, ClauseIndex::Column column) const;
  void add_to_index(ClauseIndex& index, Position at);
  void grow(ClauseIndex& index);
  void rebuild(ClauseIndex& index);

  std::size_t arity_;
  std::size_t stride_;
  std::unique_ptr<Cell, Free> words_;  // realloc grows a large block without copying it
  std::size_t capacity_ = 0;
  Position rows_ = 0;
  std::size_t dead_ = 0;
  std::size_t rules_ = 0;
  std::size_t passed_dead_ = 0;
  std::size_t tolerated_dead_ = min_tolerated_dead;
  Generation generation_ = 0;
  Chain order_;
  std::vector<Detail> details_;
  std::vector<std::unique_ptr<ClauseIndex>> indexes_;
  std::vector<Plan> plans_;
};

void ClauseTable::link(Chain& chain, Position at, auto next_of) {
  next_of(at) = no_position;
  if (chain.head == no_position) {
    chain = {at, at};
  } else if (row(at).at_front) {
    next_of(at) = std::exchange(chain.head, at);
  } else {
    next_of(std::exchange(chain.tail, at)) = at;
  }
}

}  // namespace entail
