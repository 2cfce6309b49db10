#include "engine/search/search.hpp"

#include <algorithm>

namespace entail::search {

Request Search::out_of_time() {
  exhaustion_ = Exhaustion::time;
  return {Task::gave_up};
}

void Search::measure() {
  // Nothing that is numbered takes under 32 bytes in all, so below this 30 bits cannot run out.
  constexpr std::size_t most_bytes = 30uz << 30;
  unmeasured_ = 0;
  if (bytes() > std::min(settings_.limits.bytes, most_bytes)) exhaustion_ = Exhaustion::memory;
  // One state may have successors without end.
  if (wall_seconds() >= settings_.limits.deadline) exhaustion_ = Exhaustion::time;
}

}  // namespace entail::search
