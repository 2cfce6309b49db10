// One running search of library(search): the algorithm, and what turns its bytes into terms.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/backward/machine.hpp"
#include "engine/search/and_or_search.hpp"
#include "engine/search/constraint_search.hpp"
#include "engine/search/game_search.hpp"
#include "engine/search/journal.hpp"
#include "engine/search/path_search.hpp"
#include "stdlib/search/protocol.hpp"
#include "stdlib/search/term_codec.hpp"

namespace entail::search {

class Session final : public Resource {
 public:
  // `problem` is path, and_or(Problem), game(Position) or constraints(Variables, Scopes). The
  // library has checked the values of `options`; a bad one is ignored here. Null if an error was
  // raised.
  static std::unique_ptr<Session> open(Machine& m, Cell problem, Cell options);

  explicit Session(Machine& m);

  // These append to the codec. False if an error was raised.
  bool append_state(Cell state);
  bool append_label(Cell term);

  // A game's value keeps its type, and every digit.
  std::optional<Score> score_of(Cell value);

  // After Task::solved: path(States, Actions, Cost), and_or(Solution, Cost),
  // game(Action, Value) or values(Positions). Empty if an error was raised.
  std::optional<Cell> solution();
  Cell statistics();

  [[nodiscard]] Atom name_of(Task task) const { return tasks_[static_cast<std::size_t>(task)]; }

  // What a request is about.
  Cell subject_of(const Request& request) {
    return request.state.empty() ? subject_without_state(request.task)
                                 : codec.decode(request.state);
  }

  // Writes the rows of the trace that have gathered.
  Outcome write_trace();

  Protocol protocol;
  TermCodec codec;
  std::optional<Journal> journal;
  std::unique_ptr<Search> search;
  bool orders_by_score = false;  // which unlike an estimate may be negative

  // One of these is `search`.
  PathSearch* path = nullptr;
  AndOrSearch* and_or = nullptr;
  GameSearch* game = nullptr;
  ConstraintSearch* constraints = nullptr;

 private:
  enum class NumberId : std::uint32_t {};

  Cell subject_without_state(Task task);
  Cell value_of(Score score);
  std::optional<Cell> add(Cell a, Cell b);
  std::optional<Cell> path_solution();
  std::optional<Cell> and_or_solution();

  Machine& m_;
  std::array<Atom, static_cast<std::size_t>(Task::gave_up) + 1> tasks_;
  Interner<NumberId> large_values_;
};

std::optional<double> need_other_measure(Machine& m, Cell term, std::string_view what,
                                         bool may_be_infinite);

// A cost or an estimate, which is called `what` in the error if it is no number from 0 up.
inline std::optional<double> need_measure(Machine& m, Cell term, std::string_view what,
                                          bool may_be_infinite) {
  if (term.is_small() && term.small_value() >= 0) return static_cast<double>(term.small_value());
  return need_other_measure(m, term, what, may_be_infinite);
}

}  // namespace entail::search
