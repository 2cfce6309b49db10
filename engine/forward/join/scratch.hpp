// Arrays of one batch each, lent in stack order so that the same few stay in cache.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "engine/forward/store/value.hpp"

namespace entail::forward {

class Scratch {
 public:
  // Returns what it took when it goes out of scope.
  class Frame {
   public:
    explicit Frame(Scratch& scratch) : scratch_(scratch), top_(scratch.top_) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() { scratch_.top_ = top_; }

    template <class T>
    T* take() {
      return new (scratch_.take(batch_size * sizeof(T))) T[batch_size];
    }

   private:
    Scratch& scratch_;
    std::size_t top_;
  };

 private:
  static constexpr std::size_t page_size = 64 * 1024;

  struct alignas(64) Page {
    std::byte bytes[page_size];
  };

  std::byte* take(std::size_t bytes) {
    if (top_ % page_size + bytes > page_size) top_ += page_size - top_ % page_size;
    if (top_ / page_size == pages_.size()) pages_.push_back(std::make_unique_for_overwrite<Page>());
    std::byte* taken = pages_[top_ / page_size]->bytes + top_ % page_size;
    top_ += bytes;
    return taken;
  }

  std::vector<std::unique_ptr<Page>> pages_;
  std::size_t top_ = 0;
};

}  // namespace entail::forward
