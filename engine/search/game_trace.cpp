// How minimax and alpha-beta show their working.

#include <algorithm>

#include "engine/search/game_search.hpp"
#include "engine/search/journal.hpp"
#include "engine/term/formatted.hpp"

namespace entail::search {

// A row for the position at `ply`. A leaf has no window of its own and shows its parent's.
void GameSearch::record(std::size_t ply, const std::string& event) {
  if (!journal_->wants_rows()) return;
  const Move& move = move_to(ply);
  TableRow row = {text_cell(std::to_string(ply)), text_cell(is_max(ply) ? "MAX" : "MIN"),
                  text_cell(journal_->name_state(position_of(move)))};
  if (prunes_) {
    const Ply& window = line_[std::min(ply, line_.size() - 1)];
    row.push_back(text_cell(number_text(window.alpha)));
    row.push_back(text_cell(number_text(window.beta)));
  }
  row.push_back(text_cell(event));
  journal_->add_row(move.vertex, std::move(row));
}

void GameSearch::record_entry() {
  const std::size_t ply = line_.size() - 1;
  journal_->paint(move_to(ply).vertex, Tone::visited);
  record(ply, ply == 0 && deepens_ ? formatted("enter, to depth {}", horizon_) : "enter");
}

void GameSearch::record_leaf(Score score, std::string_view how) {
  const VertexId vertex = move_to(line_.size()).vertex;
  journal_->paint(vertex, Tone::visited);
  journal_->annotate(vertex, "= " + number_text(score.value));
  record(line_.size(), formatted("{} {}", how, number_text(score.value)));
}

void GameSearch::record_cut() {
  const std::size_t next = line_.back().next_move;
  for (std::size_t index = next; index < moves_.size(); ++index) {
    journal_->paint(moves_[index].vertex, Tone::pruned);
    journal_->paint_arrival(moves_[index].vertex, Tone::pruned);
  }
  const std::size_t pruned = moves_.size() - next;
  record(line_.size() - 1,
         formatted("{} cut: {} {} pruned", is_max(line_.size() - 1) ? "beta" : "alpha", pruned,
                   pruned == 1 ? "move" : "moves"));
}

void GameSearch::record_exit() {
  const Ply& ply = line_.back();
  const VertexId vertex = move_to(line_.size() - 1).vertex;
  // Outside the window, the value is only a bound.
  const char* relation = "";
  if (ply.best.value <= ply.first_alpha && ply.first_alpha != -infinity) relation = "<= ";
  if (ply.best.value >= ply.first_beta && ply.first_beta != infinity) relation = ">= ";
  const std::string value = relation + number_text(ply.best.value);
  if (vertex != VertexId::none) {
    journal_->annotate(vertex, *relation == '\0' ? "= " + value : value);
    best_replies_.resize(std::max(best_replies_.size(), index_of(vertex) + 1), VertexId::none);
    for (std::size_t index = ply.first_move; index < moves_.size(); ++index) {
      if (moves_[index].ordinal != ply.best_ordinal) continue;
      best_replies_[index_of(vertex)] = moves_[index].vertex;
    }
  }
  record(line_.size() - 1, "back up " + value);
}

void GameSearch::draw_best_line() {
  for (VertexId vertex = moves_[0].vertex; vertex != VertexId::none;) {
    journal_->paint(vertex, Tone::solution);
    journal_->paint_arrival(vertex, Tone::solution);
    const std::size_t index = index_of(vertex);
    vertex = index < best_replies_.size() ? best_replies_[index] : VertexId::none;
  }
}

}  // namespace entail::search
