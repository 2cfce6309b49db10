#include "engine/backward/answer_set.hpp"

#include <utility>

namespace entail {
namespace {

constexpr std::size_t max_scanned_words = 24;
constexpr std::size_t max_words = 1uz << 31;

}  // namespace

AnswerSet::Offset AnswerSet::find(FlatTerm key, std::uint64_t hash) const {
  if (slots_.empty()) {
    Offset at = current_from(0);
    while (at != end() && term(at) != key) at = current_from(after(at));
    return at;
  }
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t i = hash & mask; slots_[i].at_plus_one != 0; i = (i + 1) & mask) {
    const Offset at = slots_[i].at_plus_one - 1;
    if (slots_[i].hash == static_cast<std::uint32_t>(hash) && term(at) == key) return at;
  }
  return end();
}

AnswerSet::Offset AnswerSet::append(FlatTerm term, bool is_key) {
  if (words_.size() + term.cells.size() + term.boxes.size() >= max_words) throw std::bad_alloc();
  const Offset at = end();
  words_.push_back(
      std::bit_cast<Cell>(Header{term.cells.size(), term.boxes.size(), is_key, false}));
  for (const Cell cell : term.cells) words_.push_back(cell);
  for (const Cell word : term.boxes) words_.push_back(word);
  return at;
}

void AnswerSet::place(Slot slot) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t i = slot.hash & mask;
  while (slots_[i].at_plus_one != 0) i = (i + 1) & mask;
  slots_[i] = slot;
}

void AnswerSet::index(Offset at, std::uint64_t hash) {
  ++count_;
  if (slots_.empty()) {
    if (words_.size() <= max_scanned_words) return;
    slots_.resize(64);
    for (Offset old = current_from(0); old != at; old = current_from(after(old))) {
      place({static_cast<std::uint32_t>(term(old).hash()), old + 1});
    }
  } else if (2 * std::size_t{count_} > slots_.size()) {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.at_plus_one != 0) place(slot);
    }
  }
  place({static_cast<std::uint32_t>(hash), at + 1});
}

void AnswerSet::add(FlatTerm answer, std::uint64_t hash) { index(append(answer, false), hash); }

void AnswerSet::replace(Offset old, FlatTerm key, std::uint64_t hash, FlatTerm answer) {
  const Offset at = append(key, true);
  append(answer, false);
  if (old == at) {
    index(at, hash);
    return;
  }
  Header superseded = header(old);
  superseded.superseded = true;
  words_[old] = std::bit_cast<Cell>(superseded);
  if (slots_.empty()) {
    --count_;
    index(at, hash);
    return;
  }
  std::size_t i = hash & (slots_.size() - 1);
  while (slots_[i].at_plus_one != old + 1) i = (i + 1) & (slots_.size() - 1);
  slots_[i].at_plus_one = at + 1;
}

void AnswerSet::close() { slots_ = std::vector<Slot>(); }

}  // namespace entail
