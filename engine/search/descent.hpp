// What backtracking and IDA* share: the current path, and the successors that wait beside it.
// In Luger's terms (Artificial Intelligence, 3.2.2) these are SL and NSL, and NSL includes SL.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/search/path_search.hpp"

namespace entail::search {

class Descent : public PathSearch {
 public:
  void report_goal() override;
  [[nodiscard]] Path solution() const override;

 protected:
  struct Entry {
    double g = 0;
    double h = 0;
    std::uint32_t depth = 0;
    StateId state{};
    LabelId label{};
  };

  using PathSearch::PathSearch;

  [[nodiscard]] const Entry& current() const { return waiting_[path_.back()]; }

  // The entry for a successor of the current state, without its label.
  Entry entry_for(const Successor& successor);

  // Turns over the entries that were added since the last request, so that the first is on top;
  // with `by_estimate`, the lowest.
  void settle(bool by_estimate);

  // Whether the top entry is the current state, with nothing left to try below it.
  [[nodiscard]] bool is_finished() const {
    return !path_.empty() && path_.back() == waiting_.size() - 1;
  }

  // Makes the top entry the current state, and asks about it.
  Request enter();
  void leave();

  [[nodiscard]] std::size_t bytes() const override;
  [[nodiscard]] TableCell list_path() const;

  std::vector<Entry> waiting_;
  std::vector<std::size_t> path_;  // positions in waiting_
  bool at_goal_ = false;

 private:
  std::size_t settled_ = 0;
};

}  // namespace entail::search
