#include "engine/search/game_search.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "engine/search/journal.hpp"

namespace entail::search {

GameSearch::GameSearch(Bytes position, const GameSettings& settings)
    : Search(settings),
      prunes_(settings.prunes),
      max_starts_(settings.max_starts),
      transpositions_(settings.transpositions),
      deepens_(settings.limits.deadline != infinity),
      most_remembered_(settings.most_remembered),
      horizon_(deepens_ ? 1 : settings.max_depth),
      moves_{{0, static_cast<std::uint32_t>(position.size()), 0, VertexId::none}} {
  positions_.append(position);
  if (journal_ == nullptr) return;
  if (prunes_) {
    journal_->set_columns({"ply", "player", "position", "alpha", "beta", "event"});
  } else {
    journal_->set_columns({"ply", "player", "position", "event"});
  }
}

Request GameSearch::advance() {
  if (phase_ == Phase::starting) return begin_round();
  if (phase_ == Phase::finished) return {Task::solved};
  if (phase_ == Phase::expanding) {
    phase_ = Phase::continuing;
    if (line_.back().first_move == moves_.size()) {
      line_.pop_back();
      --statistics_.expanded;
      if (line_.empty()) return {Task::failed};
      return {Task::evaluate, position_of(move_to(line_.size()))};
    }
    count_open(moves_.size() - line_.size());
    if (deepens_) try_best_first();
    if (journal_ != nullptr) record_entry();
  }
  for (;;) {
    const Ply& ply = line_.back();
    if (ply.next_move < moves_.size()) {
      if (ply.alpha < ply.beta || ply.next_move == ply.first_move) {
        if (const std::optional<Request> request = try_next_move()) return *request;
        continue;
      }
      ++cuts_;
      if (journal_ != nullptr) record_cut();
    }
    if (journal_ != nullptr) record_exit();
    if (deepens_ || transpositions_) remember();
    if (line_.size() == 1) return finish_round() ? Request{Task::solved} : begin_round();
    leave();
  }
}

Request GameSearch::begin_round() {
  line_.clear();
  root_labels_.clear();
  moves_.resize(1);
  positions_.truncate(moves_[0].size);
  if (journal_ != nullptr) {
    journal_->begin_round();
    best_replies_.clear();
    moves_[0].vertex =
        journal_->add_occurrence(position_of(moves_[0]), max_starts_ ? Shape::box : Shape::oval);
  }
  return enter(-infinity, infinity);
}

// True if there is no need for another.
bool GameSearch::finish_round() {
  const Ply& root = line_[0];
  result_ = {root_labels_[root.best_ordinal], root.best, deepest_};
  if (journal_ != nullptr) draw_best_line();
  if (root.saw_horizon && horizon_ < settings_.max_depth) {
    ++horizon_;
    return false;
  }
  phase_ = Phase::finished;
  return true;
}

Request GameSearch::out_of_time() {
  if (!result_) return Search::out_of_time();
  if (phase_ != Phase::finished && journal_ != nullptr) journal_->abandon_round();
  phase_ = Phase::finished;
  return {Task::solved};
}

Request GameSearch::enter(double alpha, double beta) {
  line_.push_back({alpha, beta, alpha, beta, moves_.size(), moves_.size(), positions_.size()});
  phase_ = Phase::expanding;
  ++statistics_.expanded;
  return {Task::expand, position_of(move_to(line_.size() - 1))};
}

void GameSearch::offer(Bytes position, Bytes label) {
  Move move{positions_.size(), static_cast<std::uint32_t>(position.size()),
            static_cast<std::uint32_t>(moves_.size() - line_.back().first_move), VertexId::none};
  if (line_.size() == 1) root_labels_.emplace_back(label);
  if (journal_ != nullptr) {
    move.vertex =
        journal_->add_occurrence(position, is_max(line_.size()) ? Shape::box : Shape::oval);
    journal_->link(move_to(line_.size() - 1).vertex, move.vertex, label);
  }
  moves_.push_back(move);
  positions_.append(position);
  count_generated(position.size());
}

// Asks about the next move's position, unless the table knows enough of it.
std::optional<Request> GameSearch::try_next_move() {
  Ply& ply = line_.back();
  const Move& move = moves_[ply.next_move++];
  deepest_ = std::max(deepest_, static_cast<std::uint32_t>(line_.size()));
  if (line_.size() == horizon_) {
    ply.saw_horizon = true;
    return Request{Task::evaluate, position_of(move)};
  }
  double alpha = ply.alpha;
  double beta = ply.beta;
  // An earlier move that is tried late wins a tie at the root, so a tie must not be cut off.
  if (line_.size() == 1 && move.ordinal < ply.best_ordinal) {
    alpha = std::nextafter(alpha, -infinity);
    beta = std::nextafter(beta, infinity);
  }
  if (transpositions_ && recall(alpha, beta)) return std::nullopt;
  return enter(alpha, beta);
}

void GameSearch::evaluate(Score score) {
  ++evaluations_;
  if (journal_ != nullptr) record_leaf(score, "value");
  back_up(score, false);
}

void GameSearch::leave() {
  const Ply ply = line_.back();
  line_.pop_back();
  moves_.resize(ply.first_move);
  positions_.truncate(ply.first_byte);
  back_up(ply.best, ply.saw_horizon);
}

// Gives the last position of the line the value of the move that it has just tried.
void GameSearch::back_up(Score score, bool saw_horizon) {
  Ply& ply = line_.back();
  const bool max = is_max(line_.size() - 1);
  const std::uint32_t ordinal = moves_[ply.next_move - 1].ordinal;
  ply.saw_horizon = ply.saw_horizon || saw_horizon;
  const bool better = max ? score.value > ply.best.value : score.value < ply.best.value;
  const bool wins_tie =
      line_.size() == 1 && score.value == ply.best.value && ordinal < ply.best_ordinal;
  if (!better && !wins_tie && ply.best_ordinal != UINT32_MAX) return;
  ply.best = score;
  ply.best_ordinal = ordinal;
  // A reordered root must still try its earlier moves after an infinite value, as they may tie.
  if (!prunes_ || (line_.size() == 1 && deepens_ && std::isinf(score.value))) return;
  if (max) {
    ply.alpha = std::max(ply.alpha, score.value);
  } else {
    ply.beta = std::min(ply.beta, score.value);
  }
}

GameSearch::Memo* GameSearch::memo_of(std::size_t ply, bool create) {
  const Bytes position = position_of(move_to(ply));
  std::optional<StateId> state;
  // A full table takes no more positions, and never more than half of the memory.
  if (create && remembered_.size() < most_remembered_ && bytes() < settings_.limits.bytes / 4) {
    state = remembered_.intern(position);
    memos_.resize(2 * remembered_.size());
  } else {
    state = remembered_.find(position);
  }
  return state ? &memos_[2 * index_of(*state) + ply % 2] : nullptr;
}

void GameSearch::remember() {
  const std::size_t depth = line_.size() - 1;
  Memo* const memo = memo_of(depth, true);
  if (memo == nullptr) return;
  const Ply& ply = line_.back();
  *memo = {
      .score = ply.best,
      .is_lowest = ply.best.value > ply.first_alpha,
      .is_highest = ply.best.value < ply.first_beta,
      .saw_horizon = ply.saw_horizon,
      .plies = horizon_ == any_depth ? any_depth : horizon_ - static_cast<std::uint32_t>(depth),
      .best_ordinal = ply.best_ordinal};
}

bool GameSearch::recall(double alpha, double beta) {
  const Memo* const memo = memo_of(line_.size(), false);
  if (memo == nullptr) return false;
  const std::size_t plies = horizon_ == any_depth ? any_depth : horizon_ - line_.size();
  if (memo->saw_horizon ? memo->plies != plies : memo->plies > plies) return false;
  const bool is_enough = (memo->is_lowest && (memo->is_highest || memo->score.value >= beta)) ||
                         (memo->is_highest && memo->score.value <= alpha);
  if (!is_enough) return false;
  if (journal_ != nullptr) record_leaf(memo->score, "known");
  back_up(memo->score, memo->saw_horizon);
  return true;
}

void GameSearch::try_best_first() {
  const Memo* const memo = memo_of(line_.size() - 1, false);
  const std::span<Move> moves = std::span(moves_).subspan(line_.back().first_move);
  if (memo == nullptr || memo->best_ordinal >= moves.size()) return;
  const auto best = moves.begin() + memo->best_ordinal;
  std::rotate(moves.begin(), best, best + 1);
}

std::size_t GameSearch::bytes() const {
  return bytes_in(line_) + bytes_in(moves_) + positions_.bytes() + bytes_in(root_labels_) +
         remembered_.bytes() + bytes_in(memos_);
}

}  // namespace entail::search
