#include "parser/prolog/cycles.hpp"

#include <unordered_map>

namespace entail::prolog {

// A depth-first search; the entries are the targets of its back edges.
std::vector<Cell> cycle_entries(Cell term) {
  enum class State : std::uint8_t { open, entry, closed };
  struct Visit {
    Cell term;
    std::size_t next_argument;
  };
  std::unordered_map<const Cell*, State> states;
  std::vector<Visit> path;
  std::vector<Cell> entries;

  const auto visit = [&](Cell next) {
    if (!next.is_compound()) return;
    const auto [found, is_new] = states.try_emplace(next.address(), State::open);
    if (is_new) {
      path.push_back({next, 0});
    } else if (found->second == State::open) {
      found->second = State::entry;
      entries.push_back(next);
    }
  };
  visit(deref(term));
  while (!path.empty()) {
    Visit& top = path.back();
    if (top.next_argument < top.term.arguments().size()) {
      visit(top.term.argument(top.next_argument++));
    } else {
      states[top.term.address()] = State::closed;
      path.pop_back();
    }
  }
  return entries;
}

}  // namespace entail::prolog
