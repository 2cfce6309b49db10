// The tables of one engine: finding them by call, and dropping them when what they read changes.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <memory>
#include <vector>

#include "engine/backward/answer_set.hpp"
#include "engine/backward/tabling.hpp"

namespace entail {

// Stays safe to use after its table is dropped.
struct TableRef {
  std::uint32_t slot = 0;
  std::uint32_t serial = 0;

  bool operator==(const TableRef&) const = default;
};

// A suspended call: its variables and the frames that wait for them.
struct Consumer {
  StoredTerm state;
  TableRef owner;  // where those frames deliver their answers
  AnswerSet::Offset next = 0;
};

struct Table {
  TableRef self;
  Predicate* predicate;
  StoredTerm call;  // its arguments
  std::uint64_t hash;
  const std::vector<TableMode>* modes;  // of the answer's last values; null without modes
  AnswerSet answers;

  bool complete = false;
  bool rests_on_dynamic = false;
  bool queued = false;
  std::uint32_t position = 0;  // among those being filled
  std::vector<Consumer> consumers;
  std::vector<TableRef> readers;
  boost::container::small_vector<const Predicate*, 1> reads;
};

class TableStore : AtomHolder {
 public:
  explicit TableStore(Machine& machine);

  Table* find(const Predicate& predicate, FlatTerm call, std::uint64_t hash);
  Table& create(Predicate& predicate, FlatTerm call, std::uint64_t hash,
                const std::vector<TableMode>* modes);
  // Null if it was dropped.
  Table* get(TableRef reference) {
    Table* table = reference.slot < tables_.size() ? tables_[reference.slot].get() : nullptr;
    return table != nullptr && table->self == reference ? table : nullptr;
  }

  void note_read(Table& reader, Predicate& predicate);
  void note_read(Table& reader, Table& table);
  // Drops the tables that read it, and those that read them.
  void drop_readers_of(Predicate& predicate);
  void drop_tables_of(const Predicate* predicate);
  void drop(Table& table);
  // Frees dropped tables, once there are enough, unless a choice point with `alternative` has one
  // as its first saved cell.
  void free_dropped(const Instruction* alternative);

  std::size_t bytes = 0;  // roughly, of the tables that are not dropped

 private:
  struct Call {
    const Predicate* predicate;
    FlatTerm arguments;
    std::uint64_t hash;
  };
  struct ByCall {
    using is_transparent = void;
    static Call call_of(const Table* table) {
      return {table->predicate, table->call.view(), table->hash};
    }
    static const Call& call_of(const Call& call) { return call; }
    std::size_t operator()(const Table* table) const { return table->hash; }
    std::size_t operator()(const Call& call) const { return call.hash; }
    bool operator()(const auto& a, const auto& b) const {
      return call_of(a).predicate == call_of(b).predicate &&
             call_of(a).arguments == call_of(b).arguments;
    }
  };

  void mark_atoms(AtomTable& atoms) const override;
  void add_reader(std::vector<TableRef>& readers, TableRef reader);
  void drop_all(std::vector<TableRef> pending);

  Machine& m;
  std::vector<std::unique_ptr<Table>> tables_;
  std::vector<std::uint32_t> free_slots_;
  std::uint32_t serial_ = 0;
  boost::unordered_flat_set<Table*, ByCall, ByCall> by_call_;
  boost::unordered_flat_map<const Predicate*, std::vector<TableRef>> readers_;
  std::vector<std::unique_ptr<Table>> dropped_;
  std::size_t dropped_bytes_ = 0;
};

inline Cell cell_for(const Table& table) {
  return Cell::pointer(Tag::integer, reinterpret_cast<const Cell*>(&table));
}
inline Table& table_in(Cell cell) { return *reinterpret_cast<Table*>(cell.address()); }

}  // namespace entail
