#include "engine/search/and_or_search.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <ranges>
#include <utility>

#include "engine/search/journal.hpp"

namespace entail::search {
namespace {

// A revision costs as much as the tip has ancestors, so one for each expansion would make a deep
// graph quadratic. Past the size of any worked example, several tips share a revision.
constexpr std::size_t effort_of_small_graph = 512;
constexpr std::size_t effort_per_extra_tip = 32;

}  // namespace

AndOrSearch::AndOrSearch(Bytes problem, const AndOrSettings& settings)
    : Search(settings),
      preference_(settings.max_cost == infinity ? settings.preference : Preference::cost) {
  if (journal_ != nullptr) journal_->set_columns({"expanded", "revised"});
  intern(problem, 0);
}

Request AndOrSearch::advance() {
  constexpr ProblemId root{0};
  if (evaluated_ < problems_.size()) {
    return {Task::evaluate, text_of(static_cast<ProblemId>(evaluated_++))};
  }
  std::optional<ProblemId> tip;
  if (!zone_.empty() && zone_.size() < tips_allowed_) {
    look_below(zone_.back());
    tip = next_tip();
  }
  if (!tip) {
    revise();
    const double value = at(root).value;
    if (value == infinity || value > settings_.max_cost) return {Task::failed};
    if (at(root).solved) {
      if (journal_ != nullptr) draw_solution();
      return {Task::solved};
    }
    ++walk_;
    pending_.assign(1, root);
    tip = next_tip();
  }
  Problem& problem = at(*tip);
  problem.expanded = true;
  problem.first_reduction = problem.end_reduction = static_cast<std::uint32_t>(reductions_.size());
  zone_.push_back(*tip);
  ++statistics_.expanded;
  return {Task::expand, text_of(*tip)};
}

AndOrSearch::ProblemId AndOrSearch::intern(Bytes problem, std::uint32_t depth) {
  // Under a depth bound, what can be solved near the root may be out of reach further down.
  key_ = problem;
  if (settings_.max_depth != any_depth) {
    key_.append(reinterpret_cast<const char*>(&depth), sizeof depth);
  }
  const ProblemId id = keys_.intern(key_);
  if (keys_.size() > problems_.size()) {
    problems_.push_back({.value = depth == settings_.max_depth ? infinity : 0, .depth = depth});
    count_open(problems_.size() - statistics_.expanded);
    if (journal_ != nullptr) draw_problem(id);
  }
  return id;
}

Bytes AndOrSearch::text_of(ProblemId id) const {
  Bytes key = keys_[id];
  if (settings_.max_depth != any_depth) key.remove_suffix(sizeof(Problem::depth));
  return key;
}

void AndOrSearch::report_primitive() {
  problems_[evaluated_ - 1].value = 0;
  problems_[evaluated_ - 1].solved = true;
}

void AndOrSearch::estimate(double cost) {
  double& value = problems_[evaluated_ - 1].value;
  if (preference_ == Preference::cost) value = std::max(value, cost);
}

void AndOrSearch::offer(std::span<const Bytes> parts, Bytes label, double cost) {
  const ProblemId owner = zone_.back();
  const auto id = static_cast<ReductionId>(reductions_.size());
  const auto first_use = static_cast<std::uint32_t>(uses_.size());
  if (parts.empty()) count_generated(0);
  for (const Bytes text : parts) {
    count_generated(text.size());
    const ProblemId part = intern(text, at(owner).depth + 1);
    uses_.push_back({part, id, std::exchange(at(part).last_use, static_cast<UseId>(uses_.size()))});
  }
  reductions_.push_back(
      {cost, owner, labels_.intern(label), first_use, static_cast<std::uint32_t>(uses_.size())});
  ++at(owner).end_reduction;
  if (journal_ != nullptr) draw_reduction(id);
}

std::span<const AndOrSearch::Use> AndOrSearch::parts_of(ReductionId id) const {
  return std::span(uses_).subspan(at(id).first_use, at(id).end_use - at(id).first_use);
}

// Calls `visit` with each reduction that has the problem as a part, once for each occurrence.
template <class Visit>
void AndOrSearch::for_each_user(ProblemId id, Visit visit) {
  for (UseId next = at(id).last_use; next != UseId::none; ++effort_) {
    const Use& use = uses_[static_cast<std::size_t>(next)];
    visit(use.reduction);
    next = use.previous;
  }
}

// Goes on walking down the marked reductions, leftmost first, to an unexpanded problem.
std::optional<AndOrSearch::ProblemId> AndOrSearch::next_tip() {
  while (!pending_.empty()) {
    const ProblemId id = pending_.back();
    pending_.pop_back();
    Problem& problem = at(id);
    if (problem.solved || problem.value == infinity) continue;
    if (std::exchange(problem.walk, walk_) == walk_) continue;
    if (!problem.expanded) return id;
    for (const Use& use : parts_of(problem.marked) | std::views::reverse) {
      pending_.push_back(use.part);
    }
  }
  return std::nullopt;
}

// Lets the walk continue into what looks like the best reduction of a tip that awaits revision.
void AndOrSearch::look_below(ProblemId tip) {
  ReductionId best = ReductionId::none;
  double lowest = infinity;
  for (std::uint32_t index = at(tip).first_reduction; index < at(tip).end_reduction; ++index) {
    const double value = worth_of(ReductionId{index}).value;
    if (value < lowest) std::tie(best, lowest) = std::pair(ReductionId{index}, value);
  }
  if (best == ReductionId::none) return;
  for (const Use& use : parts_of(best) | std::views::reverse) pending_.push_back(use.part);
}

AndOrSearch::Worth AndOrSearch::worth_of(ReductionId id) const {
  double sum = 0;
  double highest = 0;
  bool solved = true;
  for (const Use& use : parts_of(id)) {
    const Problem& part = at(use.part);
    sum += part.value;
    highest = std::max(highest, part.value);
    solved = solved && part.solved;
  }
  if (preference_ == Preference::height) return {highest + 1, solved};
  if (preference_ == Preference::order || highest == infinity) return {highest, solved};
  // Shared parts can double the cost at every level. Too large to hold is not unsolvable.
  return {std::min(at(id).cost + sum, std::numeric_limits<double>::max()), solved};
}

// Marks a reduction whose parts are settled, if it is its owner's best so far. Of equally good
// ones, a solved one is best and then the first.
bool AndOrSearch::propose(ReductionId id) {
  Problem& owner = at(at(id).owner);
  const Worth worth = worth_of(id);
  effort_ += parts_of(id).size();
  if (worth.value == infinity || std::tuple(worth.value, !worth.solved, id) >=
                                     std::tuple(owner.value, !owner.solved, owner.marked)) {
    return false;
  }
  owner.value = worth.value;
  owner.solved = worth.solved;
  owner.marked = id;
  return true;
}

void AndOrSearch::gather_zone() {
  tips_ = zone_.size();
  std::ranges::reverse(zone_);
  for (std::uint32_t rank = 0; const ProblemId tip : zone_) at(tip).zone_rank = ++rank;
  for (std::size_t next = 0; next < zone_.size(); ++next) {
    for_each_user(zone_[next], [this](ReductionId user) {
      Problem& owner = at(at(user).owner);
      if (owner.marked != user || owner.zone_rank != 0) return;
      zone_.push_back(at(user).owner);
      owner.zone_rank = static_cast<std::uint32_t>(zone_.size());
    });
  }
}

void AndOrSearch::revise() {
  effort_ = 0;
  gather_zone();
  std::vector<double> old_values;
  for (const ProblemId id : zone_) {
    if (journal_ != nullptr) old_values.push_back(at(id).value);
    at(id).value = infinity;
    at(id).marked = ReductionId::none;
  }

  // On equal values the problem nearer to the tip goes first, so that parts precede their wholes.
  using Candidate = std::pair<double, std::uint32_t>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
  const auto consider = [&](ReductionId id) {
    const Problem& owner = at(at(id).owner);
    if (propose(id)) candidates.emplace(owner.value, owner.zone_rank);
  };
  for (const ProblemId id : zone_) {
    for (std::uint32_t index = at(id).first_reduction; index < at(id).end_reduction; ++index) {
      const ReductionId reduction{index};
      at(reduction).unsettled = static_cast<std::uint32_t>(std::ranges::count_if(
          parts_of(reduction), [this](const Use& use) { return at(use.part).zone_rank != 0; }));
      if (at(reduction).unsettled == 0) consider(reduction);
    }
  }
  while (!candidates.empty()) {
    const ProblemId id = zone_[candidates.top().second - 1];
    candidates.pop();
    if (std::exchange(at(id).zone_rank, 0) == 0) continue;
    for_each_user(id, [&](ReductionId user) {
      if (at(at(user).owner).zone_rank != 0 && --at(user).unsettled == 0) consider(user);
    });
  }
  for (const ProblemId id : zone_) at(id).zone_rank = 0;

  if (journal_ != nullptr) record_revision(old_values);
  zone_.clear();
  tips_allowed_ = 1 + (effort_ - std::min(effort_, effort_of_small_graph)) / effort_per_extra_tip;
}

std::vector<AndOrSearch::ProblemId> AndOrSearch::solution_order() const {
  std::vector<ProblemId> order;
  std::vector<bool> entered(problems_.size());
  std::vector<std::pair<ProblemId, bool>> pending = {{ProblemId{0}, false}};
  while (!pending.empty()) {
    const auto [id, parts_done] = pending.back();
    pending.pop_back();
    if (parts_done) {
      order.push_back(id);
    } else if (!entered[static_cast<std::size_t>(id)]) {
      entered[static_cast<std::size_t>(id)] = true;
      pending.emplace_back(id, true);
      if (at(id).marked == ReductionId::none) continue;
      for (const Use& use : parts_of(at(id).marked) | std::views::reverse) {
        pending.emplace_back(use.part, false);
      }
    }
  }
  return order;
}

std::vector<SolvedProblem> AndOrSearch::solution() const {
  std::vector<SolvedProblem> solution;
  std::vector<std::size_t> positions(problems_.size());
  for (const ProblemId id : solution_order()) {
    positions[static_cast<std::size_t>(id)] = solution.size();
    SolvedProblem& solved = solution.emplace_back(SolvedProblem{text_of(id)});
    if (at(id).marked == ReductionId::none) continue;
    solved.label = labels_[at(at(id).marked).label];
    for (const Use& use : parts_of(at(id).marked)) {
      solved.parts.push_back(positions[static_cast<std::size_t>(use.part)]);
    }
  }
  return solution;
}

std::size_t AndOrSearch::bytes() const {
  return keys_.bytes() + labels_.bytes() + bytes_in(problems_) + bytes_in(reductions_) +
         bytes_in(uses_) + bytes_in(pending_) + bytes_in(zone_);
}

}  // namespace entail::search
