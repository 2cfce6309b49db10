#include "engine/term/visit_guard.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <utility>

namespace entail {

struct VisitGuard::Visits {
  boost::unordered_flat_set<std::pair<std::uint64_t, std::uint64_t>> seen;
  std::uint32_t misses = 1U << 20;  // since the last repeat
};

void VisitGuard::Delete::operator()(Visits* visits) const { delete visits; }

// Each sample either grows a finite set or skips a term and makes the next visit a sample too, so
// the traversal ends.
bool VisitGuard::sample(Cell first, Cell second) {
  constexpr std::uint32_t longest_gap = 251;
  if (!visits_) visits_.reset(new Visits);
  const bool repeated = !visits_->seen.emplace(first.bits(), second.bits()).second;
  visits_->misses = repeated ? 0 : visits_->misses + 1;
  countdown_ = std::min(1 + visits_->misses / 1024, longest_gap);
  return repeated;
}

}  // namespace entail
