#include "engine/search/constraint_search.hpp"

#include <algorithm>

#include "engine/search/journal.hpp"
#include "engine/term/formatted.hpp"

namespace entail::search {

ConstraintSearch::ConstraintSearch(ConstraintProblem problem, const ConstraintSettings& settings)
    : Search(settings),
      problem_(std::move(problem)),
      backjumps_(settings.backjumps),
      looks_ahead_(settings.orders_choices) {
  for (const ConstraintProblem::Variable& variable : problem_.variables) {
    variables_.push_back({.struck_by = std::vector(variable.domain_size, none),
                          .values_left = variable.domain_size});
    open_variables_.insert(rank_of(static_cast<std::uint32_t>(variables_.size() - 1)));
  }
  for (std::uint32_t constraint = 0; constraint < problem_.scopes.size(); ++constraint) {
    const std::vector<std::uint32_t>& scope = problem_.scopes[constraint];
    for (const std::uint32_t variable : scope)
      variables_[variable].constraints.push_back(constraint);
    open_counts_.push_back(static_cast<std::uint32_t>(scope.size()));
    plan_check(constraint);
  }
  if (journal_ == nullptr) return;
  journal_->set_columns({"level", "choice", "event"});
  root_ = journal_->add_vertex("start", Shape::oval);
}

Request ConstraintSearch::advance() {
  bool consistent = !std::exchange(at_solution_, false) && take_verdict();
  for (;; consistent = true) {
    if (!consistent && !try_next_value()) return {Task::failed};
    if (exhaustion()) return {Task::gave_up};
    if (select_value()) return {Task::check};
    if (journal_ != nullptr && !choices_.empty()) record("consistent", Tone::visited);
    if (open_variables_.empty()) break;
    choose_variable();
    if (!try_next_value()) return {Task::failed};
  }
  at_solution_ = true;
  for (Choice& choice : choices_) {
    choice.led_to_solution = true;
    if (journal_ == nullptr) continue;
    journal_->paint(choice.vertex, Tone::solution);
    journal_->paint_arrival(choice.vertex, Tone::solution);
  }
  return {Task::solved};
}

void ConstraintSearch::plan_check(std::uint32_t constraint) {
  // With look-ahead, a constraint was tested for every value of the last variable to be chosen.
  if (open_counts_[constraint] == 0 && (!looks_ahead_ || choices_.empty())) {
    checks_.push_back({constraint, none});
  } else if (open_counts_[constraint] == 1 && looks_ahead_) {
    const auto is_open = [this](std::uint32_t index) { return variables_[index].level == none; };
    checks_.push_back({constraint, *std::ranges::find_if(problem_.scopes[constraint], is_open)});
  }
}

// Sets up the next test: the next value of the current check's open variable, or the next check.
bool ConstraintSearch::select_value() {
  for (bool resumes = awaits_verdict_;; resumes = false) {
    if (!resumes && next_check_++ == checks_.size()) return awaits_verdict_ = false;
    const std::uint32_t open = checks_[next_check_ - 1].open_variable;
    if (open == none) {
      if (resumes) continue;
      return awaits_verdict_ = true;
    }
    Variable& variable = variables_[open];
    const auto first = variable.struck_by.begin() + (resumes ? variable.value + 1 : 0);
    const auto found = std::find(first, variable.struck_by.end(), none);
    if (found == variable.struck_by.end()) continue;
    variable.value = static_cast<std::uint32_t>(found - variable.struck_by.begin());
    return awaits_verdict_ = true;
  }
}

// False if the answer to the last test refutes the value that is being tried.
bool ConstraintSearch::take_verdict() {
  if (!std::exchange(violated_, false)) return true;
  const auto [constraint, open] = checks_[next_check_ - 1];
  if (open != none) {
    Variable& variable = variables_[open];
    variable.struck_by[variable.value] = constraint;
    strikes_.push_back({open, variable.value});
    set_values_left(open, variable.values_left - 1);
    if (variable.values_left > 0) return true;
  }
  if (choices_.empty()) return false;
  if (backjumps_ && open == none) blame_constraint(constraint, choices_.back().conflicts);
  if (backjumps_ && open != none) blame_strikes(open, choices_.back().conflicts);
  if (journal_ != nullptr) {
    record(open == none ? formatted("violates constraint {}", constraint + 1)
                        : "leaves no value for " + problem_.variables[open].name,
           Tone::dead);
  }
  return false;
}

void ConstraintSearch::choose_variable() {
  count_open(open_variables_.size());
  const std::uint32_t index = open_variables_.begin()->second;
  open_variables_.erase(open_variables_.begin());
  variables_[index].level = static_cast<std::uint32_t>(choices_.size());
  for (const std::uint32_t constraint : variables_[index].constraints) --open_counts_[constraint];
  choices_.push_back({.variable = index, .first_strike = strikes_.size()});
  ++statistics_.expanded;
}

// Gives the last choice its next value, backing up as far as is needed. False if none is left.
bool ConstraintSearch::try_next_value() {
  while (!choices_.empty()) {
    Choice& choice = choices_.back();
    Variable& variable = variables_[choice.variable];
    undo_strikes(choice.first_strike);
    const auto found =
        std::find(variable.struck_by.begin() + choice.next_value, variable.struck_by.end(), none);
    if (found == variable.struck_by.end()) {
      back_up();
      continue;
    }
    variable.value = static_cast<std::uint32_t>(found - variable.struck_by.begin());
    choice.next_value = variable.value + 1;
    count_generated(0);
    checks_.clear();
    next_check_ = 0;
    awaits_verdict_ = false;
    for (const std::uint32_t constraint : variable.constraints) plan_check(constraint);
    if (journal_ != nullptr) {
      choice.vertex = journal_->add_vertex(text_of(choice), Shape::box);
      journal_->link(choices_.size() > 1 ? choices_.rbegin()[1].vertex : root_, choice.vertex, {});
    }
    return true;
  }
  return false;
}

// Leaves a choice that has no value left for the latest one that is to blame.
void ConstraintSearch::back_up() {
  Choice& failed = choices_.back();
  const std::size_t level = choices_.size() - 1;
  if (!backjumps_ || failed.led_to_solution) return retract_choice();

  Levels conflicts = std::move(failed.conflicts);
  blame_strikes(failed.variable, conflicts);
  conflicts.erase(static_cast<std::uint32_t>(level));
  const std::size_t kept = conflicts.empty() ? 0 : *conflicts.rbegin() + 1;
  const std::uint32_t variable = failed.variable;
  while (choices_.size() > kept) retract_choice();
  if (choices_.empty()) return;
  choices_.back().conflicts.merge(conflicts);
  if (kept == level) return;
  ++jumps_;
  if (journal_ != nullptr) {
    record("jumped back to from " + problem_.variables[variable].name, Tone::dead);
  }
}

void ConstraintSearch::retract_choice() {
  const std::uint32_t index = choices_.back().variable;
  undo_strikes(choices_.back().first_strike);
  choices_.pop_back();
  variables_[index].level = none;
  for (const std::uint32_t constraint : variables_[index].constraints) ++open_counts_[constraint];
  open_variables_.insert(rank_of(index));
}

void ConstraintSearch::undo_strikes(std::size_t count) {
  for (; strikes_.size() > count; strikes_.pop_back()) {
    const auto [index, value] = strikes_.back();
    variables_[index].struck_by[value] = none;
    set_values_left(index, variables_[index].values_left + 1);
  }
}

void ConstraintSearch::set_values_left(std::uint32_t variable, std::uint32_t count) {
  auto entry = open_variables_.extract(rank_of(variable));
  variables_[variable].values_left = count;
  entry.value() = rank_of(variable);
  open_variables_.insert(std::move(entry));
}

std::pair<std::uint32_t, std::uint32_t> ConstraintSearch::rank_of(std::uint32_t variable) const {
  return {looks_ahead_ ? variables_[variable].values_left : 0, variable};
}

void ConstraintSearch::blame_constraint(std::uint32_t constraint, Levels& levels) const {
  for (const std::uint32_t variable : problem_.scopes[constraint]) {
    if (variables_[variable].level != none) levels.insert(variables_[variable].level);
  }
}

void ConstraintSearch::blame_strikes(std::uint32_t variable, Levels& levels) const {
  for (const std::uint32_t constraint : variables_[variable].struck_by) {
    if (constraint != none) blame_constraint(constraint, levels);
  }
}

// All else is of the size of the problem, which the caller holds too.
std::size_t ConstraintSearch::bytes() const { return bytes_in(choices_) + bytes_in(strikes_); }

std::string ConstraintSearch::text_of(const Choice& choice) const {
  const ConstraintProblem::Variable& variable = problem_.variables[choice.variable];
  return variable.name + " = " + variable.value_names[value_of(choice.variable)];
}

void ConstraintSearch::record(const std::string& event, Tone tone) {
  const Choice& choice = choices_.back();
  if (!choice.led_to_solution || tone != Tone::dead) journal_->paint(choice.vertex, tone);
  if (!journal_->wants_rows()) return;
  journal_->add_row(choice.vertex, {text_cell(std::to_string(choices_.size())),
                                    text_cell(text_of(choice)), text_cell(event)});
}

}  // namespace entail::search
