// How AO* shows its working.

#include "engine/search/and_or_search.hpp"
#include "engine/search/journal.hpp"
#include "engine/term/formatted.hpp"

namespace entail::search {

VertexId AndOrSearch::vertex_of(ProblemId id) const {
  return problem_vertices_[static_cast<std::size_t>(id)];
}

std::string AndOrSearch::name_of(ProblemId id) const { return journal_->name_state(text_of(id)); }

std::string AndOrSearch::standing_of(ProblemId id) const {
  if (at(id).value == infinity) return "UNSOLVABLE";
  return number_text(at(id).value) + (at(id).solved ? " SOLVED" : "");
}

void AndOrSearch::draw_problem(ProblemId id) {
  problem_vertices_.push_back(journal_->add_occurrence(text_of(id), Shape::box));
}

void AndOrSearch::draw_reduction(ReductionId id) {
  const VertexId junction = journal_->add_vertex("", Shape::junction);
  junctions_.push_back(junction);
  journal_->link_named(vertex_of(at(id).owner), junction, number_text(at(id).cost));
  for (const Use& use : parts_of(id)) journal_->link(junction, vertex_of(use.part), {});
}

void AndOrSearch::record_revision(std::span<const double> old_values) {
  const auto show = [this](ProblemId id) {
    const Problem& problem = at(id);
    const Tone waiting = problem.expanded ? Tone::visited : Tone::plain;
    const Tone unsolved = problem.value == infinity ? Tone::dead : waiting;
    journal_->paint(vertex_of(id), problem.solved ? Tone::given : unsolved);
    journal_->annotate(vertex_of(id), standing_of(id));
  };
  show(ProblemId{0});
  for (std::size_t index = 0; index < zone_.size(); ++index) {
    const Problem& problem = at(zone_[index]);
    show(zone_[index]);
    if (index >= tips_) continue;
    for (std::uint32_t next = problem.first_reduction; next < problem.end_reduction; ++next) {
      for (const Use& use : parts_of(ReductionId{next})) show(use.part);
    }
  }
  if (zone_.empty() || !journal_->wants_rows()) return;

  const auto revision = [&](std::size_t index) {
    const ProblemId id = zone_[index];
    std::string text =
        formatted("{}: {} -> {}", name_of(id), number_text(old_values[index]), standing_of(id));
    if (at(id).marked == ReductionId::none || parts_of(at(id).marked).empty()) return text;
    for (const char* separator = " by "; const Use& use : parts_of(at(id).marked)) {
      text += std::exchange(separator, " & ") + name_of(use.part);
    }
    return text;
  };
  std::string expanded = name_of(zone_[tips_ - 1]);
  if (tips_ > 1) expanded += formatted(" and {} more", tips_ - 1);
  journal_->add_row(vertex_of(zone_[tips_ - 1]),
                    {text_cell(expanded), list_cell(zone_.size(), revision)});
}

void AndOrSearch::draw_solution() {
  for (const ProblemId id : solution_order()) {
    const Problem& problem = at(id);
    journal_->paint(vertex_of(id), Tone::solution);
    for (std::uint32_t index = problem.first_reduction; index < problem.end_reduction; ++index) {
      const Tone tone = ReductionId{index} == problem.marked ? Tone::solution : Tone::pruned;
      journal_->paint(junctions_[index], tone);
      journal_->paint_arrival(junctions_[index], tone);
    }
    if (problem.marked == ReductionId::none) continue;
    const VertexId junction = junctions_[static_cast<std::size_t>(problem.marked)];
    for (const Use& use : parts_of(problem.marked)) {
      journal_->link(junction, vertex_of(use.part), {}, Tone::solution);
    }
  }
}

}  // namespace entail::search
