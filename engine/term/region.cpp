#include "engine/term/region.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <new>

namespace entail {
namespace {

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

std::size_t round_up_to_page(std::size_t bytes) {
  return (bytes + page_size() - 1) / page_size() * page_size();
}

}  // namespace

Region::Region(std::size_t bytes) : bytes_(round_up_to_page(bytes)) {
  void* start = mmap(nullptr, bytes_, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  start_ = static_cast<std::byte*>(start);
}

Region::~Region() { munmap(start_, bytes_); }

void Region::release(std::size_t from, std::size_t to) {
  from = round_up_to_page(from);
  to = std::min(to, bytes_) / page_size() * page_size();
  if (from < to) madvise(start_ + from, to - from, MADV_DONTNEED);
}

std::size_t Region::address_space_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  return limit.rlim_cur;
}

}  // namespace entail
