// Minimax and alpha-beta (Knuth and Moore 1975) for two players who move in turn.
//
// Plain search visits positions in the textbook's order. Under a deadline it deepens one ply at a
// time and tries first the move that was best before. A transposition table reuses only what a
// search to the same depth would have found, so neither changes the value or the move.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/proof/diagram.hpp"
#include "engine/search/search.hpp"

namespace entail::search {

struct GameSettings : Settings {
  bool prunes = true;
  bool max_starts = true;
  bool transpositions = false;
  std::size_t most_remembered = 1 << 20;
};

// What a position is worth to MAX. The tag is the caller's, and is backed up with the value.
struct Score {
  double value = 0;
  std::uint32_t tag = 0;
};

struct GameResult {
  std::string label;  // of the best move
  Score score;
  std::uint32_t depth = 0;  // in plies, of the deepest position that was reached
};

class GameSearch final : public Search {
 public:
  // The depth bound is at least 1. Task::failed says that there is no move.
  GameSearch(Bytes position, const GameSettings& settings);

  // Answers Task::expand, once for each move. The label is ignored unless it is wanted.
  void offer(Bytes position, Bytes label);
  [[nodiscard]] bool wants_labels() const { return line_.size() == 1 || journal_ != nullptr; }

  // Answers Task::evaluate.
  void evaluate(Score score);

  // After Task::solved.
  [[nodiscard]] const GameResult& result() const { return *result_; }

  [[nodiscard]] std::uint32_t depth() const { return result_ ? result_->depth : 0; }
  [[nodiscard]] std::uint64_t evaluations() const { return evaluations_; }
  [[nodiscard]] std::uint64_t cuts() const { return cuts_; }

 private:
  struct Move {
    std::size_t start;  // of the position in positions_
    std::uint32_t size;
    std::uint32_t ordinal;  // among the moves as they were offered
    VertexId vertex;
  };

  // A position on the current line of play, with its window and its moves.
  struct Ply {
    double alpha;
    double beta;
    double first_alpha;  // the window on entry
    double first_beta;
    std::size_t first_move;
    std::size_t next_move;
    std::size_t first_byte;
    Score best;
    std::uint32_t best_ordinal = UINT32_MAX;
    bool saw_horizon = false;  // some position below was judged at the depth bound
  };

  // What is known of a position, for one player to move: lowest <= value <= highest.
  struct Memo {
    Score score;
    bool is_lowest = false;
    bool is_highest = false;
    bool saw_horizon = false;
    std::uint32_t plies = 0;  // that it was searched to
    std::uint32_t best_ordinal = 0;
  };

  enum class Phase : std::uint8_t { starting, expanding, continuing, finished };

  Request advance() override;
  Request out_of_time() override;
  [[nodiscard]] std::size_t bytes() const override;

  [[nodiscard]] bool is_max(std::size_t ply) const { return (ply % 2 == 0) == max_starts_; }
  [[nodiscard]] Bytes position_of(const Move& move) const {
    return {positions_.data() + move.start, move.size};
  }
  // The move that led to the position at `ply`, which is on the line or just below it.
  [[nodiscard]] const Move& move_to(std::size_t ply) const {
    return moves_[ply == 0 ? 0 : line_[ply - 1].next_move - 1];
  }

  Request begin_round();
  Request enter(double alpha, double beta);
  std::optional<Request> try_next_move();
  void leave();
  void back_up(Score score, bool saw_horizon);
  bool finish_round();

  Memo* memo_of(std::size_t ply, bool create);
  bool recall(double alpha, double beta);
  void remember();
  void try_best_first();

  void record(std::size_t ply, const std::string& event);
  void record_leaf(Score score, std::string_view how);
  void record_entry();
  void record_exit();
  void record_cut();
  void draw_best_line();

  bool prunes_;
  bool max_starts_;
  bool transpositions_;
  bool deepens_;
  std::size_t most_remembered_;
  std::uint32_t horizon_;
  std::uint32_t deepest_ = 0;
  Phase phase_ = Phase::starting;

  std::vector<Ply> line_;
  std::vector<Move> moves_;  // the root, then the moves of each ply of the line
  Column<char> positions_;
  std::vector<std::string> root_labels_;
  std::optional<GameResult> result_;

  Interner<StateId> remembered_;
  std::vector<Memo> memos_;  // two for each state

  std::uint64_t evaluations_ = 0;
  std::uint64_t cuts_ = 0;
  std::vector<VertexId> best_replies_;  // by vertex
};

}  // namespace entail::search
