// Informed backtracking over variables, domains and constraints: conflict-directed backjumping and
// forward checking (Prosser 1993), with the variable that has the fewest values left chosen first.
//
// Each choice has a conflict set: the earlier choices that ruled out one of its values, directly or
// further down. When its values run out, only changing one of those can help, so the search jumps
// back to the latest of them.
#pragma once

#include <boost/container/flat_set.hpp>
#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/proof/diagram.hpp"
#include "engine/search/search.hpp"

namespace entail::search {

// Variables, constraints and the values of a domain are known by their positions, from 0.
struct ConstraintProblem {
  struct Variable {
    std::uint32_t domain_size = 0;
    std::string name;                      // for a journal only
    std::vector<std::string> value_names;  // likewise
  };

  std::vector<Variable> variables;
  std::vector<std::vector<std::uint32_t>> scopes;  // the distinct variables of each constraint
};

struct ConstraintSettings : Settings {
  bool backjumps = true;
  bool orders_choices = true;  // looks ahead, and takes the variable with the fewest values left
};

class ConstraintSearch final : public Search {
 public:
  ConstraintSearch(ConstraintProblem problem, const ConstraintSettings& settings);

  // Task::check is about this constraint, with its variables at value_of().
  [[nodiscard]] std::uint32_t constraint() const { return checks_[next_check_ - 1].constraint; }
  void report_violation() { violated_ = true; }

  // Also after Task::solved, from which next() goes on to further solutions.
  [[nodiscard]] std::uint32_t value_of(std::uint32_t variable) const {
    return variables_[variable].value;
  }
  [[nodiscard]] const ConstraintProblem& problem() const { return problem_; }
  [[nodiscard]] std::uint64_t jumps() const { return jumps_; }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  using Levels = boost::container::flat_set<std::uint32_t>;

  struct Variable {
    std::vector<std::uint32_t> constraints;
    std::vector<std::uint32_t> struck_by;  // by value: the constraint that rules it out, or none
    std::uint32_t values_left = 0;
    std::uint32_t value = 0;
    std::uint32_t level = none;  // of its choice
  };

  struct Choice {
    std::uint32_t variable;
    std::uint32_t next_value = 0;
    std::size_t first_strike = 0;
    Levels conflicts;
    bool led_to_solution = false;  // then no earlier choice may be jumped over
    VertexId vertex = VertexId::none;
  };

  struct Strike {
    std::uint32_t variable;
    std::uint32_t value;
  };

  // A constraint to test as it stands, or for each value of its one open variable.
  struct Check {
    std::uint32_t constraint;
    std::uint32_t open_variable;
  };

  Request advance() override;
  [[nodiscard]] std::size_t bytes() const override;

  void plan_check(std::uint32_t constraint);
  bool take_verdict();
  bool select_value();
  void choose_variable();
  bool try_next_value();
  void back_up();
  void retract_choice();
  void set_values_left(std::uint32_t variable, std::uint32_t count);
  void undo_strikes(std::size_t count);
  void blame_constraint(std::uint32_t constraint, Levels& levels) const;
  void blame_strikes(std::uint32_t variable, Levels& levels) const;
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> rank_of(std::uint32_t variable) const;

  void record(const std::string& event, Tone tone);
  [[nodiscard]] std::string text_of(const Choice& choice) const;

  ConstraintProblem problem_;
  bool backjumps_;
  bool looks_ahead_;
  std::vector<Variable> variables_;
  std::vector<std::uint32_t> open_counts_;  // by constraint: its variables without a choice
  std::set<std::pair<std::uint32_t, std::uint32_t>> open_variables_;  // by rank_of()
  std::vector<Choice> choices_;
  std::vector<Strike> strikes_;
  std::vector<Check> checks_;  // of the value that is being tried
  std::size_t next_check_ = 0;
  bool awaits_verdict_ = false;
  bool violated_ = false;
  bool at_solution_ = false;
  std::uint64_t jumps_ = 0;
  VertexId root_ = VertexId::none;
};

}  // namespace entail::search
