#include "engine/prover/core/deep_stack.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <bit>
#include <cstdint>
#include <exception>
#include <new>

#include "engine/term/region.hpp"

// Null unless the program runs under AddressSanitizer, which must be told when the stack changes.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** saved, const void* to, std::size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* saved, const void** from,
                                                   std::size_t* bytes);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace entail::prover {
namespace {

// Rewriting, matching and comparing can nest, each to the full depth. Only touched pages count.
constexpr std::size_t stack_bytes = 32uz << 20;
constexpr std::size_t guard_bytes = 64uz << 10;

bool is_sanitized() { return __sanitizer_start_switch_fiber != nullptr; }

struct Job {
  const std::function<void()>& work;
  std::exception_ptr failure;
};

// A context can be given only arguments of the size of an int, so the address comes in halves.
void run_job(std::uint32_t high, std::uint32_t low) noexcept {
  Job& job = *std::bit_cast<Job*>(std::uint64_t{high} << 32 | low);
  const void* caller_stack = nullptr;
  std::size_t caller_bytes = 0;
  if (is_sanitized()) __sanitizer_finish_switch_fiber(nullptr, &caller_stack, &caller_bytes);
  try {
    job.work();
  } catch (...) {
    job.failure = std::current_exception();
  }
  if (is_sanitized()) __sanitizer_start_switch_fiber(nullptr, caller_stack, caller_bytes);
}

// As swapcontext, which AddressSanitizer would warn of on the host's standard error.
void run_until_return(ucontext_t& caller, const ucontext_t& callee) {
  volatile bool has_left = false;
  getcontext(&caller);
  if (has_left) return;
  has_left = true;
  setcontext(&callee);
}

}  // namespace

void on_deep_stack(const std::function<void()>& work) {
  const Region region(guard_bytes + stack_bytes);
  std::byte* const stack = region.begin<std::byte>() + guard_bytes;
  if (mprotect(region.begin<std::byte>(), guard_bytes, PROT_NONE) != 0) throw std::bad_alloc();
  madvise(stack, stack_bytes, MADV_NOHUGEPAGE);  // clearing one takes longer than an easy proof

  Job job{work};
  const auto address = std::bit_cast<std::uint64_t>(&job);
  ucontext_t caller{};
  ucontext_t deep{};
  getcontext(&deep);
  deep.uc_stack = {.ss_sp = stack, .ss_size = stack_bytes};
  deep.uc_link = &caller;
  makecontext(&deep, reinterpret_cast<void (*)()>(run_job), 2,
              static_cast<std::uint32_t>(address >> 32), static_cast<std::uint32_t>(address));

  void* saved = nullptr;
  if (is_sanitized()) __sanitizer_start_switch_fiber(&saved, stack, stack_bytes);
  run_until_return(caller, deep);
  if (is_sanitized()) __sanitizer_finish_switch_fiber(saved, nullptr, nullptr);
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace entail::prover
