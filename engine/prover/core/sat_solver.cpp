#include "engine/prover/core/sat_solver.hpp"

#include <cadical.hpp>

namespace entail::prover {
namespace {

constexpr int satisfiable = 10;
constexpr int unsatisfiable = 20;

class Charger final : public CaDiCaL::Terminator, public CaDiCaL::Learner {
 public:
  Charger(Budget& budget, SatPrices prices) : budget_(budget), prices_(prices) {}

  bool terminate() override {
    budget_.spend(prices_.poll);
    return budget_.exhausted();
  }
  bool learning(int size) override {
    budget_.spend(prices_.conflict + prices_.learned_literal * static_cast<std::uint64_t>(size));
    return false;
  }
  void learn(int /*literal*/) override {}

 private:
  Budget& budget_;
  SatPrices prices_;
};

}  // namespace

SatSolver::SatSolver() : solver_(std::make_unique<CaDiCaL::Solver>()) {
  solver_->configure("plain");  // simplifying between calls was measured to cost more than it saves
  solver_->set("quiet", 1);
  solver_->set("lucky", 0);  // a lucky model would ignore the preferences
  solver_->set("phase", 0);
  solver_->set("profile", 0);  // which reads the clock at every call
}

SatSolver::~SatSolver() = default;

void SatSolver::add(std::span<const int> clause) {
  for (const int literal : clause) solver_->add(literal);
  solver_->add(0);
}

void SatSolver::add(int literal) { solver_->add(literal); }

void SatSolver::prefer(int literal) { solver_->phase(literal); }

std::optional<bool> SatSolver::solve(Budget& budget, std::span<const int> assumptions,
                                     SatPrices prices) {
  Charger charger(budget, prices);
  solver_->connect_terminator(&charger);
  solver_->connect_learner(&charger);
  for (const int literal : assumptions) solver_->assume(literal);
  const int status = solver_->solve();
  solver_->disconnect_learner();
  solver_->disconnect_terminator();
  if (status != satisfiable && status != unsatisfiable) return std::nullopt;
  return status == satisfiable;
}

// Versions of CaDiCaL differ on the sign of the value of a negative literal.
bool SatSolver::is_true(int literal) {
  return (solver_->val(literal > 0 ? literal : -literal) > 0) == (literal > 0);
}

bool SatSolver::was_needed(int assumption) { return solver_->failed(assumption); }

}  // namespace entail::prover
