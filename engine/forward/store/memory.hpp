// Where relations and indexes live. Hash tables are probed at random, so most of their cost on
// ordinary pages is address translation; these blocks are cut from huge pages, and reused.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "engine/term/budget.hpp"
#include "engine/term/gaps.hpp"

namespace entail::forward {

// Thrown to abandon an evaluation.
struct Exhausted {
  Exhaustion reason;
};

// May be shared by threads.
class Memory {
 public:
  static constexpr std::size_t alignment = 64;

  explicit Memory(std::size_t limit) : limit_(limit) {}
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory();

  // Throws Exhausted at the limit, or if the system refuses.
  void* allocate(std::size_t bytes);
  void release(void* block, std::size_t bytes);

  [[nodiscard]] std::size_t held() const { return held_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::size_t limit() const { return limit_; }

 private:
  struct Region {
    std::byte* start;
    std::size_t bytes;
    Gaps gaps;
  };

  std::byte* cut(std::size_t bytes);
  void mend(std::span<std::byte> block);

  std::size_t limit_;
  std::atomic<std::size_t> held_ = 0;
  std::mutex mutex_;
  std::vector<Region> regions_;
};

// An array of trivial elements, which start uninitialised.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Memory& memory, std::size_t size)
      : data_(static_cast<T*>(memory.allocate(size * sizeof(T)))), size_(size), memory_(&memory) {}
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(memory_, other.memory_);
    return *this;
  }
  ~Buffer() {
    if (data_) memory_->release(data_, size_ * sizeof(T));
  }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t at) const { return data_[at]; }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
  Memory* memory_ = nullptr;
};

// Up to 2^32 items of `width` elements each, in segments that grow by about a fifth. Items never
// move, so some threads may read while others append.
template <class T>
class Segments {
 public:
  Segments(Memory& memory, std::size_t width) : memory_(memory), width_(width) {}

  [[nodiscard]] T* at(std::size_t item) const {
    const std::size_t segment = segment_of(item);
    return segments_[segment].data() + (item - start_of(segment)) * width_;
  }

  // The end of the items that lie in one piece with `item`.
  static std::size_t contiguous_end(std::size_t item) { return start_of(segment_of(item) + 1); }

  void reserve(std::size_t items) {
    if (items <= capacity_.load(std::memory_order_acquire)) return;
    if (items >= 0xFFFF'FFFF) throw Exhausted{Exhaustion::memory};
    const std::scoped_lock lock(mutex_);
    for (std::size_t next = segment_of(capacity_); capacity_ < items; ++next) {
      segments_[next] = Buffer<T>(memory_, (start_of(next + 1) - start_of(next)) * width_);
      capacity_ = start_of(next + 1);
    }
  }

  void clear() {
    for (std::size_t segment = 0; segment < segment_of(capacity_); ++segment) {
      segments_[segment] = {};
    }
    capacity_ = 0;
  }

 private:
  // Four segments have each size, and then the size doubles.
  static constexpr std::size_t first_size = 32;

  static std::size_t segment_of(std::size_t item) {
    const std::size_t units = item / first_size + 4;
    const std::size_t doublings = std::bit_width(units) - 3;
    return doublings * 4 + (units >> doublings) - 4;
  }
  static std::size_t start_of(std::size_t segment) {
    return (((segment % 4 + 4) << (segment / 4)) - 4) * first_size;
  }

  Memory& memory_;
  std::size_t width_;
  std::array<Buffer<T>, 101> segments_;
  std::atomic<std::size_t> capacity_ = 0;
  std::mutex mutex_;
};

}  // namespace entail::forward
