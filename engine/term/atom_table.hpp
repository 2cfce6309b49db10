// The atoms of one engine. Text is UTF-8 and may hold NUL.
//
// Atoms are collected, at the machine's safe points only. C++ that keeps an atom beyond the
// current built-in either makes it permanent with keep(), or derives from AtomHolder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/term/cell.hpp"

namespace entail {

class AtomHolder;

class AtomTable {
 public:
  AtomTable();
  AtomTable(const AtomTable&) = delete;
  AtomTable& operator=(const AtomTable&) = delete;
  ~AtomTable();

  Atom intern(std::string_view text);
  Atom keep(Atom atom) {
    entries_[atom.index].permanent = true;
    return atom;
  }
  Atom keep(std::string_view text) { return keep(intern(text)); }

  // The view lasts as long as the atom, and a NUL follows it.
  [[nodiscard]] std::string_view text(Atom atom) const {
    return {entries_[atom.index].text.get(), entries_[atom.index].bytes};
  }
  // In characters. It equals text(atom).size() exactly when the text is ASCII.
  [[nodiscard]] std::size_t length(Atom atom) const { return entries_[atom.index].characters; }

  [[nodiscard]] std::size_t size() const { return entries_.size() - free_.size(); }
  // Every atom's index is below this; some of those indexes are unused.
  [[nodiscard]] std::size_t index_limit() const { return entries_.size(); }
  [[nodiscard]] bool exists(Atom atom) const { return entries_[atom.index].text != nullptr; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  void mark(Atom atom) {
    if (atom.index < entries_.size()) entries_[atom.index].marked = true;
  }
  // Marks each atom and functor name among `words`, without following pointers. Any word will do.
  void mark(std::span<const Cell> words);
  // Asks the holders for their atoms, then frees all that are neither marked nor permanent.
  void sweep();

 private:
  friend class AtomHolder;

  struct Entry {
    std::unique_ptr<char[]> text;
    std::uint32_t bytes = 0;
    std::uint32_t characters = 0;
    std::uint32_t hash = 0;
    bool permanent = false;
    bool marked = false;
  };
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t index_plus_one = 0;
  };

  Atom add(std::string_view text, std::uint32_t hash);
  void rehash();

  std::vector<Entry> entries_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
  std::vector<AtomHolder*> holders_;
  std::size_t bytes_ = 0;
};

// Something outside the heap and the database that refers to atoms. It must not outlive the table.
class AtomHolder {
 public:
  explicit AtomHolder(AtomTable& table);
  AtomHolder(const AtomHolder&) = delete;
  AtomHolder& operator=(const AtomHolder&) = delete;
  virtual ~AtomHolder();

  virtual void mark_atoms(AtomTable& table) const = 0;

 private:
  AtomTable& table_;
  std::size_t position_;
};

// The number of characters in UTF-8 text.
std::size_t count_characters(std::string_view text);

}  // namespace entail
