#include "engine/backward/table_store.hpp"

#include <algorithm>

#include "engine/backward/runtime.hpp"

namespace entail {
namespace {

std::size_t bytes_of(const Table& table) {
  return sizeof(Table) + table.call.view().cells.size_bytes() + table.answers.bytes();
}

}  // namespace

TableStore::TableStore(Machine& machine) : AtomHolder(machine.atoms()), m(machine) {}

Table* TableStore::find(const Predicate& predicate, FlatTerm call, std::uint64_t hash) {
  const auto found = by_call_.find(Call{&predicate, call, hash});
  return found == by_call_.end() ? nullptr : *found;
}

Table& TableStore::create(Predicate& predicate, FlatTerm call, std::uint64_t hash,
                          const std::vector<TableMode>* modes) {
  // Dropping tables must need no memory, since running out of it is one reason to.
  free_slots_.reserve(std::bit_ceil(tables_.size() + 1));
  dropped_.reserve(std::bit_ceil(dropped_.size() + by_call_.size() + 1));
  if (free_slots_.empty()) {
    tables_.emplace_back();
    free_slots_.push_back(static_cast<std::uint32_t>(tables_.size() - 1));
  }
  const TableRef self{free_slots_.back(), ++serial_};
  tables_[self.slot].reset(new Table{self, &predicate, StoredTerm(call), hash, modes});
  free_slots_.pop_back();
  Table& table = *tables_[self.slot];
  by_call_.insert(&table);
  bytes += bytes_of(table);
  return table;
}

void TableStore::add_reader(std::vector<TableRef>& readers, TableRef reader) {
  if (!readers.empty() && readers.back() == reader) return;
  if (readers.size() == readers.capacity() && readers.size() >= 16) {
    std::ranges::sort(readers, {}, &TableRef::serial);
    readers.erase(std::unique(readers.begin(), readers.end()), readers.end());
    std::erase_if(readers, [this](TableRef old) { return get(old) == nullptr; });
    readers.reserve(2 * readers.size());
  }
  readers.push_back(reader);
}

void TableStore::note_read(Table& reader, Predicate& predicate) {
  if (std::ranges::contains(reader.reads, &predicate)) return;
  reader.reads.push_back(&predicate);
  reader.rests_on_dynamic = record_of(predicate).read_by_tables = true;
  add_reader(readers_[&predicate], reader.self);
}

void TableStore::note_read(Table& reader, Table& table) {
  if (&reader == &table || (table.complete && !table.rests_on_dynamic)) return;
  reader.rests_on_dynamic |= table.rests_on_dynamic;
  add_reader(table.readers, reader.self);
}

void TableStore::drop(Table& table) {
  by_call_.erase(&table);
  bytes -= std::min(bytes, bytes_of(table));
  dropped_bytes_ += bytes_of(table);
  free_slots_.push_back(table.self.slot);
  dropped_.push_back(std::move(tables_[table.self.slot]));
}

void TableStore::drop_all(std::vector<TableRef> pending) {
  while (!pending.empty()) {
    Table* table = get(pending.back());
    pending.pop_back();
    if (table == nullptr) continue;
    pending.append_range(table->readers);
    drop(*table);
  }
}

void TableStore::drop_readers_of(Predicate& predicate) {
  record_of(predicate).read_by_tables = false;
  drop_all(std::exchange(readers_[&predicate], {}));
}

void TableStore::drop_tables_of(const Predicate* predicate) {
  std::vector<TableRef> doomed;
  for (const Table* table : by_call_) {
    if (predicate == nullptr || table->predicate == predicate) doomed.push_back(table->self);
  }
  drop_all(std::move(doomed));
}

void TableStore::free_dropped(const Instruction* alternative) {
  if (dropped_bytes_ < (1U << 16) + stack_words(m)) return;
  dropped_bytes_ = 0;
  boost::unordered_flat_set<const Table*> in_use;
  for (ChoicePoint* choice = m.control.choice; choice != nullptr; choice = choice->previous) {
    if (choice->alternative == alternative) in_use.insert(&table_in(choice->saved()[0]));
  }
  std::erase_if(dropped_, [&](const auto& table) { return !in_use.contains(table.get()); });
}

void TableStore::mark_atoms(AtomTable& atoms) const {
  for (const auto* group : {&tables_, &dropped_}) {
    for (const std::unique_ptr<Table>& table : *group) {
      if (!table) continue;
      atoms.mark(table->call.view().cells);
      table->answers.mark_atoms(atoms);
      for (const Consumer& consumer : table->consumers) atoms.mark(consumer.state.view().cells);
    }
  }
}

}  // namespace entail
