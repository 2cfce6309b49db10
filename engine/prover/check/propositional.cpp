#include "engine/prover/check/propositional.hpp"

#include <algorithm>
#include <cadical.hpp>
#include <cstdlib>
#include <unordered_map>

namespace entail::prover::check {
namespace {

using Clause = std::vector<int>;  // as in DIMACS

// Two watched literals for each clause, which are its first two.
class Propagator {
 public:
  Propagator(std::size_t variables, Meter& meter)
      : meter_(meter), is_true_(2 * variables + 2), watches_(2 * variables + 2) {}

  [[nodiscard]] bool refuted() const { return refuted_; }

  void add(Clause clause) {
    std::ranges::sort(clause);
    clause.erase(std::ranges::unique(clause).begin(), clause.end());
    std::erase_if(clause, [&](int literal) { return is_true(-literal); });
    if (clause.size() < 2) {
      refuted_ = refuted_ || clause.empty() || !assume(clause[0]);
      return;
    }
    watches_[slot(clause[0])].push_back(clauses_.size());
    watches_[slot(clause[1])].push_back(clauses_.size());
    clauses_.push_back(std::move(clause));
  }

  bool implies(const Clause& clause) {
    const std::size_t mark = trail_.size();
    const bool conflict =
        std::ranges::any_of(clause, [&](int literal) { return !assume(-literal); });
    for (; trail_.size() > mark; trail_.pop_back()) is_true_[slot(trail_.back())] = false;
    return conflict;
  }

 private:
  static std::size_t slot(int literal) {
    return 2 * static_cast<std::size_t>(std::abs(literal)) + (literal < 0 ? 1 : 0);
  }

  [[nodiscard]] bool is_true(int literal) const { return is_true_[slot(literal)]; }

  bool assign(int literal) {
    if (is_true(-literal)) return false;
    if (!is_true(literal)) trail_.push_back(literal);
    is_true_[slot(literal)] = true;
    return true;
  }

  // False on a conflict.
  bool assume(int literal) {
    std::size_t next = trail_.size();
    if (!assign(literal)) return false;
    for (; next < trail_.size(); ++next) {
      if (!visit_watches(-trail_[next])) return false;
    }
    return true;
  }

  bool visit_watches(int falsified) {
    std::vector<std::size_t>& watching = watches_[slot(falsified)];
    meter_.tick(watching.size());
    for (std::size_t i = watching.size(); i-- > 0;) {
      Clause& clause = clauses_[watching[i]];
      if (clause[0] == falsified) std::swap(clause[0], clause[1]);
      if (is_true(clause[0])) continue;
      const auto other = std::find_if(clause.begin() + 2, clause.end(),
                                      [&](int literal) { return !is_true(-literal); });
      if (other == clause.end()) {
        if (!assign(clause[0])) return false;
        continue;
      }
      std::swap(clause[1], *other);
      watches_[slot(clause[1])].push_back(watching[i]);
      watching[i] = watching.back();
      watching.pop_back();
    }
    return true;
  }

  Meter& meter_;
  std::vector<bool> is_true_;
  std::vector<std::vector<std::size_t>> watches_;
  std::vector<Clause> clauses_;
  std::vector<int> trail_;
  bool refuted_ = false;
};

class Suggestions final : public CaDiCaL::Learner, public CaDiCaL::Terminator {
 public:
  explicit Suggestions(Budget& budget) : budget_(budget) {}

  std::vector<Clause> lemmas{{}};

  bool learning(int) override { return true; }

  void learn(int literal) override {
    if (literal == 0) {
      lemmas.emplace_back();
    } else {
      lemmas.back().push_back(literal);
    }
  }

  bool terminate() override {
    budget_.spend(1000);
    return budget_.exhausted();
  }

 private:
  Budget& budget_;
};

std::vector<Clause> suggest_lemmas(const std::vector<Clause>& clauses, Budget& budget) {
  Suggestions suggestions(budget);
  CaDiCaL::Solver solver;
  // The solver reports only what it learns from conflicts, so it may do nothing else.
  solver.configure("plain");
  solver.set("quiet", 1);
  solver.set("lucky", 0);
  solver.connect_learner(&suggestions);
  solver.connect_terminator(&suggestions);
  for (const Clause& clause : clauses) {
    for (const int literal : clause) solver.add(literal);
    solver.add(0);
  }
  solver.solve();
  if (budget.exhausted()) throw OutOfBudget{*budget.reason()};
  return std::move(suggestions.lemmas);
}

}  // namespace

bool is_unsatisfiable(std::span<const Literals> clauses, Meter& meter) {
  std::unordered_map<Term, int> numbers;
  std::vector<Clause> numbered;
  for (const Literals& clause : clauses) {
    numbered.emplace_back();
    for (const Literal literal : clause) {
      const int number = numbers.try_emplace(literal.atom(), numbers.size() + 1).first->second;
      numbered.back().push_back(literal.positive() ? number : -number);
    }
  }
  Propagator propagator(numbers.size(), meter);
  for (const Clause& clause : numbered) propagator.add(clause);
  if (propagator.refuted()) return true;
  for (Clause& lemma : suggest_lemmas(numbered, meter.budget())) {
    if (propagator.implies(lemma)) propagator.add(std::move(lemma));
    if (propagator.refuted()) return true;
  }
  return false;
}

}  // namespace entail::prover::check
