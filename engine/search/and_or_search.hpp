// Problem reduction by AO* (Nilsson, Principles of Artificial Intelligence, 3.2): expand a tip of
// the best partial solution, then revise costs and marks upward.
//
// The book's revision assumes that there are no cycles. Here the ancestors along marked reductions
// are settled again, cheapest first, by Knuth's generalisation of Dijkstra's algorithm (1977). A
// problem is only ever marked with a reduction whose parts were settled before it, so marks never
// form a cycle, and a problem that can only be reduced to itself ends up unsolvable.
//
// With estimates that never exceed the true cost, every value is a lower bound, and that of a
// solved problem is also the cost of its marked solution, which is therefore a cheapest one.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "engine/proof/diagram.hpp"
#include "engine/search/search.hpp"

namespace entail::search {

// What makes one partial solution better than another. A bound on cost implies `cost`.
enum class Preference : std::uint8_t {
  cost,    // AO*
  height,  // breadth first: the fewest levels
  order,   // depth first: the first reduction that has not failed
};

struct AndOrSettings : Settings {
  Preference preference = Preference::cost;
};

// A solution lists each problem after its parts, and once however often it is used.
struct SolvedProblem {
  Bytes problem;
  Bytes label;  // of its reduction; empty if it is primitive
  std::vector<std::size_t> parts;
};

class AndOrSearch final : public Search {
 public:
  AndOrSearch(Bytes problem, const AndOrSettings& settings);

  // Answers Task::evaluate. Without an answer the problem is not primitive and its estimate is 0.
  void report_primitive();
  void estimate(double cost);

  // Answers Task::expand, once for each reduction.
  void offer(std::span<const Bytes> parts, Bytes label, double cost);

  // After Task::solved.
  [[nodiscard]] std::vector<SolvedProblem> solution() const;

 private:
  enum class ProblemId : std::uint32_t {};
  enum class ReductionId : std::uint32_t { none = UINT32_MAX };
  enum class UseId : std::uint32_t { none = UINT32_MAX };

  struct Problem {
    double value = 0;
    std::uint32_t depth = 0;
    std::uint32_t first_reduction = 0;  // its reductions are consecutive
    std::uint32_t end_reduction = 0;
    ReductionId marked = ReductionId::none;
    UseId last_use = UseId::none;
    std::uint32_t zone_rank = 0;  // from 1 while it waits to be settled in a revision
    std::uint32_t walk = 0;       // the last search for tips that passed it
    bool expanded = false;
    bool solved = false;
  };

  struct Reduction {
    double cost;
    ProblemId owner;
    LabelId label;
    std::uint32_t first_use;  // its parts are consecutive
    std::uint32_t end_use;
    std::uint32_t unsettled = 0;
  };

  // A problem as a part of a reduction.
  struct Use {
    ProblemId part;
    ReductionId reduction;
    UseId previous;  // of the same problem
  };

  struct Worth {
    double value;
    bool solved;
  };

  Request advance() override;
  [[nodiscard]] std::size_t bytes() const override;

  Problem& at(ProblemId id) { return problems_[static_cast<std::size_t>(id)]; }
  Reduction& at(ReductionId id) { return reductions_[static_cast<std::size_t>(id)]; }
  [[nodiscard]] const Problem& at(ProblemId id) const {
    return problems_[static_cast<std::size_t>(id)];
  }
  [[nodiscard]] const Reduction& at(ReductionId id) const {
    return reductions_[static_cast<std::size_t>(id)];
  }
  [[nodiscard]] std::span<const Use> parts_of(ReductionId id) const;
  [[nodiscard]] Bytes text_of(ProblemId id) const;
  template <class Visit>
  void for_each_user(ProblemId id, Visit visit);

  ProblemId intern(Bytes problem, std::uint32_t depth);
  std::optional<ProblemId> next_tip();
  void look_below(ProblemId tip);
  [[nodiscard]] Worth worth_of(ReductionId id) const;
  bool propose(ReductionId id);
  void revise();
  void gather_zone();
  [[nodiscard]] std::vector<ProblemId> solution_order() const;

  void draw_problem(ProblemId id);
  void draw_reduction(ReductionId id);
  void record_revision(std::span<const double> old_values);
  void draw_solution();
  [[nodiscard]] VertexId vertex_of(ProblemId id) const;
  [[nodiscard]] std::string name_of(ProblemId id) const;
  [[nodiscard]] std::string standing_of(ProblemId id) const;

  Preference preference_;
  Interner<ProblemId> keys_;  // a problem, and under a depth bound also its depth
  Interner<LabelId> labels_;
  std::vector<Problem> problems_;
  std::vector<Reduction> reductions_;
  std::vector<Use> uses_;
  std::size_t evaluated_ = 0;  // the problems before this have had their Task::evaluate

  std::vector<ProblemId> pending_;  // of the walk down the best partial solution
  std::uint32_t walk_ = 0;
  std::vector<ProblemId> zone_;  // the tips expanded since the last revision, then their ancestors
  std::size_t tips_ = 0;         // how many of those are tips
  std::size_t tips_allowed_ = 1;
  std::size_t effort_ = 0;  // of the last walk and revision
  std::string key_;

  std::vector<VertexId> problem_vertices_;
  std::vector<VertexId> junctions_;  // by reduction
};

}  // namespace entail::search
