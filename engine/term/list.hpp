// Measuring, walking and building Prolog lists.
#pragma once

#include <cstddef>

#include "engine/term/heap.hpp"

namespace entail {

struct ListShape {
  std::size_t length;
  Cell tail;  // [] for a list, a variable for a partial list, a list cell for a cyclic one

  [[nodiscard]] bool is_proper() const { return tail == atom::nil; }
  [[nodiscard]] bool is_partial() const { return tail.is_variable(); }
};

// Finds cycles by Brent's method.
inline ListShape shape_of(Cell list) {
  list = deref(list);
  Cell anchor = list;
  std::size_t length = 0;
  while (list.is_cons()) {
    list = list.tail();
    if (list == anchor) break;
    if ((length & (length + 1)) == 0) anchor = list;
    ++length;
  }
  return {length, list};
}

// for (Cell item : ListItems(list)) gives the dereferenced items of a list that is not cyclic.
class ListItems {
 public:
  explicit ListItems(Cell list) : rest_(deref(list)) {}

  [[nodiscard]] ListItems begin() const { return *this; }
  [[nodiscard]] static std::nullptr_t end() { return nullptr; }
  bool operator!=(std::nullptr_t) const { return rest_.is_cons(); }
  Cell operator*() const { return rest_.head(); }
  void operator++() { rest_ = rest_.tail(); }

 private:
  Cell rest_;
};

// Builds a list front to back.
class ListBuilder {
 public:
  explicit ListBuilder(Heap& heap) : heap_(heap) {}
  ListBuilder(const ListBuilder&) = delete;
  ListBuilder& operator=(const ListBuilder&) = delete;

  void add(Cell item) {
    *hole_ = heap_.make_cons(item, atom::nil);
    hole_ = hole_->address() + 1;
  }
  Cell finish(Cell tail = atom::nil) {
    *hole_ = tail;
    return list_;
  }

 private:
  Heap& heap_;
  Cell list_ = atom::nil;
  Cell* hole_ = &list_;
};

}  // namespace entail
