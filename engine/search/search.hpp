// What every search method has in common: it never calls the problem's code. It returns a request,
// such as "give me the successors of this state", is handed the answers, and is then resumed. So
// the problem may be written in Prolog, throw, or be interrupted, and dropping the object is all
// the cleaning up there is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "engine/search/interner.hpp"
#include "engine/term/budget.hpp"

namespace entail::search {

class Journal;

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr std::uint32_t any_depth = UINT32_MAX;

enum class StateId : std::uint32_t {};

// What the caller wants to be told about a move that ends up in the solution.
enum class LabelId : std::uint32_t {};

constexpr std::size_t index_of(StateId id) { return static_cast<std::size_t>(id); }

enum class Task : std::uint8_t {
  visit,        // report if the state is a goal, and otherwise offer its successors
  test,         // report if the state is a goal
  expand,       // offer the successors of a state, or the reductions of a problem
  expand_back,  // offer the predecessors
  evaluate,     // give the worth of a game position, or the estimate for a problem
  check,        // report if a constraint is violated
  solved,
  failed,   // there is no further solution within the bounds
  gave_up,  // see exhaustion()
};

struct Request {
  Task task;
  Bytes state;  // valid until the search is next called
};

struct Statistics {
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  std::uint64_t reopened = 0;
  std::uint64_t max_open = 0;
};

// A bound narrows the question: what lies beyond it is no solution. A limit only ends the effort.
struct Settings {
  std::uint32_t max_depth = any_depth;
  double max_cost = infinity;
  Limits limits;               // a tick is one generated node
  Journal* journal = nullptr;  // records the trace and the picture
};

class Search {
 public:
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  // Takes the last request as fully answered, and makes the next.
  Request next() {
    if (settings_.limits.deadline != infinity && wall_seconds() >= settings_.limits.deadline) {
      return out_of_time();
    }
    return exhaustion_ ? Request{Task::gave_up} : advance();
  }

  // May be set in the middle of an answer, which the caller should then break off.
  [[nodiscard]] std::optional<Exhaustion> exhaustion() const { return exhaustion_; }
  [[nodiscard]] const Statistics& statistics() const { return statistics_; }

 protected:
  explicit Search(const Settings& settings) : settings_(settings), journal_(settings.journal) {}

  virtual Request advance() = 0;
  virtual Request out_of_time();
  [[nodiscard]] virtual std::size_t bytes() const = 0;

  // Counts a node of `size` bytes against the limits.
  void count_generated(std::size_t size) {
    if (++statistics_.generated > settings_.limits.ticks) exhaustion_ = Exhaustion::ticks;
    unmeasured_ += size + bytes_per_node;
    if (unmeasured_ > bytes_between_measurements) measure();
  }

  void count_open(std::size_t size) {
    if (size > statistics_.max_open) statistics_.max_open = size;
  }

  const Settings settings_;
  Journal* const journal_;
  Statistics statistics_;

 private:
  static constexpr std::size_t bytes_per_node = 64;
  static constexpr std::size_t bytes_between_measurements = 1 << 18;

  void measure();

  std::size_t unmeasured_ = 0;
  std::optional<Exhaustion> exhaustion_;
};

}  // namespace entail::search
