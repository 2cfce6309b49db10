// A growing array of plain data. Unlike std::vector it grows by realloc, which moves the pages of a
// large block instead of copying them, so a search never holds two copies of what fills its memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace entail::search {

template <class Element>
class Column {
  static_assert(std::is_trivially_copyable_v<Element>);

 public:
  Column() = default;
  Column(Column&& other) noexcept { *this = std::move(other); }
  Column& operator=(Column&& other) noexcept {
    std::swap(elements_, other.elements_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Column() { std::free(elements_); }

  Element& operator[](std::size_t index) { return elements_[index]; }
  const Element& operator[](std::size_t index) const { return elements_[index]; }
  [[nodiscard]] const Element* data() const { return elements_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(Element); }

  void push_back(const Element& element) { *extend(1) = element; }
  void append(std::span<const Element> more) { std::ranges::copy(more, extend(more.size())); }
  void truncate(std::size_t size) { size_ = size; }

  // Fills up to `size`, if it is shorter.
  void pad(std::size_t size, const Element& filler) {
    if (const std::size_t count = size - std::min(size, size_); count > 0) {
      std::fill_n(extend(count), count, filler);
    }
  }

 private:
  Element* extend(std::size_t count) {
    if (size_ + count > capacity_) [[unlikely]] {
      reserve(std::max(size_ + count, 2 * capacity_ + 16));
    }
    return elements_ + std::exchange(size_, size_ + count);
  }

  void reserve(std::size_t capacity) {
    void* const block = std::realloc(elements_, capacity * sizeof(Element));
    if (block == nullptr) throw std::bad_alloc();
    elements_ = static_cast<Element*>(block);
    capacity_ = capacity;
  }

  Element* elements_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace entail::search
