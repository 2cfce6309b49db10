// A query of the host's, from its goal to its last answer.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "stdlib/facade/engine_core.hpp"
#include "stdlib/facade/term_bridge.hpp"

namespace entail {

class Answers::State final : public OpenQuery {
 public:
  // `make_goal` builds the goal on the heap, and names its variables on the bridge. It is called
  // again if another query comes between this one's making and its beginning.
  State(std::shared_ptr<EngineCore> core, QueryOptions options,
        std::function<Cell(TermBridge&)> make_goal);
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State();

  [[nodiscard]] std::vector<std::string> variables() const;
  bool next();
  Answer answer();
  std::string text();
  std::string explanation(ProofFormat format);
  Term proof();

  void close() override;
  [[nodiscard]] bool has_begun() const override { return stage_ != Stage::fresh; }

 private:
  enum class Stage : std::uint8_t { fresh, running, solved, exhausted, closed };

  void open();
  void come_to_top();
  Machine& at_solution();
  Term ask_about_solution(const std::function<Cell(Machine&, Cell result)>& make_goal);

  std::shared_ptr<EngineCore> core_;
  Remaining options_;
  std::function<Cell(TermBridge&)> make_goal_;
  std::size_t depth_ = 0;
  Stage stage_ = Stage::fresh;
  std::optional<Scope> scope_;
  // These are older than the query, so they never move.
  Cell goal_;
  std::vector<NamedCell> variables_;
  std::optional<Query> query_;
};

}  // namespace entail
