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
  // `make_goal` builds the goal on the heap, and names its variables on the bridge.
  State(std::shared_ptr<EngineCore> core, QueryOptions options,
        const std::function<Cell(TermBridge&)>& make_goal);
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

 private:
  enum class Stage : std::uint8_t { fresh, running, solved, exhausted, closed };

  void come_to_top();
  Machine& at_solution();
  Term ask_about_solution(const std::function<Cell(Machine&, Cell result)>& make_goal);

  std::shared_ptr<EngineCore> core_;
  QueryOptions options_;
  std::size_t depth_;
  Stage stage_ = Stage::fresh;
  std::optional<Scope> scope_;
  // These are older than the query, so they never move.
  Cell goal_;
  std::vector<NamedCell> variables_;
  std::optional<Query> query_;
};

}  // namespace entail
