// For calling libraries that crash when an allocation fails, as GMP and asmjit do. Neither can be
// given an allocator that throws, and GMP's belongs to the whole process, host included.
#pragma once

#include <cstddef>
#include <new>

namespace entail {

// Throws std::bad_alloc unless this much memory is to be had now.
inline void require_spare_memory(std::size_t bytes) {
  void* volatile block = ::operator new(bytes);  // volatile, or the pair could be optimised away
  ::operator delete(block);
}

}  // namespace entail
