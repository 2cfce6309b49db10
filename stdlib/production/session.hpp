// An engine's production system. It outlives a run, so that the next goes on where that stopped.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "stdlib/production/translate.hpp"

namespace entail::production {

struct RunOptions {
  Strategy strategy = Strategy::recency;
  std::uint64_t limit = UINT64_MAX;
  bool traces = false;
};

// Its functions throw Ball.
class Session final : public Service, private Host, private AtomHolder {
 public:
  explicit Session(Machine& machine);

  // Returns how many rules fired.
  std::uint64_t run(const RunOptions& options);

  // Ends the run after this firing.
  void halt() { halted_ = true; }

  // Lets every match fire again.
  void reset();

  // added(Rule, Source, Premises), if a rule added this fact.
  std::optional<Cell> origin_of(const Predicate& predicate, Cell fact);

 private:
  struct RuleRecord {
    std::string name;
    StoredTerm term;
    Origin origin;
    std::vector<std::pair<const Predicate*, std::uint64_t>> relies_on;  // with their versions
  };

  std::size_t solve(const Call& call, std::span<const Value> slots,
                    std::vector<Value>& answers) override;
  void perform(const Call& call, std::span<Value> slots) override;
  void poll(std::size_t bytes) override;
  void mark_atoms(AtomTable& table) const override;

  void refuse_if_running();
  std::uint64_t cycle(const RunOptions& options);
  void update_rules();
  void add_rules(const std::vector<ClauseTerm>& clauses);
  [[nodiscard]] std::uint64_t version_of(const Predicate& predicate) const;
  const Cell* load(const Call& call, std::span<const Value> slots);
  Value output_of(const Goal& goal, const Cell* roots, std::size_t root);
  void trace(std::uint64_t cycle);

  Machine& m_;
  ProductionSystem system_;
  Mirror mirror_;
  Predicate& rule_clauses_;
  std::optional<std::uint64_t> rules_generation_;
  std::map<ClauseId, RuleId> active_;
  std::vector<RuleRecord> records_;  // by RuleId
  std::deque<Goal> goals_;
  bool running_ = false;
  bool halted_ = false;
  bool has_called_prolog_ = false;
};

}  // namespace entail::production
