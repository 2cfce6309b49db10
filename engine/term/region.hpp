// Address space that is reserved at once, committed as it is touched, and never moves.
#pragma once

#include <cstddef>

namespace entail {

class Region {
 public:
  // Throws std::bad_alloc if the address space is not to be had.
  explicit Region(std::size_t bytes);
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
  ~Region();

  template <typename T>
  [[nodiscard]] T* begin() const {
    return reinterpret_cast<T*>(start_);
  }
  template <typename T>
  [[nodiscard]] T* end() const {
    return reinterpret_cast<T*>(start_ + bytes_);
  }

  // Gives the whole pages between two offsets back to the system.
  void release(std::size_t from, std::size_t to);

  // The most address space that the process may map, as `ulimit -v` sets it.
  static std::size_t address_space_limit();

 private:
  std::byte* start_;
  std::size_t bytes_;
};

}  // namespace entail
