// Predicate elimination, after Khasidashvili and Korovin.
#include <algorithm>
#include <deque>

#include "engine/prover/inference/conclusion.hpp"
#include "engine/prover/preprocess/passes.hpp"

namespace entail::prover {
namespace {

constexpr std::size_t max_pairs = 64;
constexpr std::size_t max_resolvent_length = 24;

bool is_retired(const Clause* clause) { return clause->state == ClauseState::retired; }

class PredicateEliminator {
 public:
  PredicateEliminator(Workspace& workspace, std::vector<Clause*>& clauses)
      : workspace_(workspace),
        terms_(workspace.terms),
        clauses_(clauses),
        conclusion_(workspace),
        uses_(workspace.symbols.size()) {}

  void run() {
    for (Clause* clause : clauses_) enter(*clause);
    while (!queue_.empty() && !workspace_.budget.exhausted()) {
      const SymbolId predicate = queue_.front();
      queue_.pop_front();
      Uses& uses = uses_[index_of(predicate)];
      uses.queued = false;
      const std::size_t pairs = uses.counts[0] * uses.counts[1];
      if (pairs > (workspace_.strategy.eliminate_predicates ? max_pairs : 0)) continue;
      for (std::vector<Clause*>& side : uses.clauses) std::erase_if(side, is_retired);
      if (resolve_all(predicate, uses)) replace_by_resolvents(uses);
    }
    std::erase_if(clauses_, is_retired);
  }

 private:
  struct Uses {
    std::array<std::vector<Clause*>, 2> clauses;  // negative and positive; some may be retired
    std::array<std::size_t, 2> counts{};
    bool queued = false;
  };

  Uses& touch(Literal literal) {
    workspace_.budget.spend(3);
    const SymbolId predicate = terms_.symbol(literal.atom());
    Uses& uses = uses_[index_of(predicate)];
    if (!uses.queued && predicate != equality_symbol && !workspace_.is_answer(literal)) {
      uses.queued = true;
      queue_.push_back(predicate);
    }
    return uses;
  }

  void enter(Clause& clause) {
    conclusion_.unifier.reserve(clause.variable_count);
    for (const Literal literal : clause.literals()) {
      Uses& uses = touch(literal);
      uses.clauses[literal.positive() ? 1 : 0].push_back(&clause);
      ++uses.counts[literal.positive() ? 1 : 0];
    }
  }

  void retire(Clause& clause) {
    if (std::exchange(clause.state, ClauseState::retired) == ClauseState::retired) return;
    for (const Literal literal : clause.literals())
      --touch(literal).counts[literal.positive() ? 1 : 0];
  }

  [[nodiscard]] std::optional<std::uint32_t> only_position(const Clause& clause,
                                                           SymbolId predicate) const {
    const auto has_predicate = [&](Literal literal) {
      return terms_.symbol(literal.atom()) == predicate;
    };
    if (std::ranges::count_if(clause.literals(), has_predicate) != 1) return std::nullopt;
    return std::ranges::find_if(clause.literals(), has_predicate) - clause.literals().begin();
  }

  [[nodiscard]] bool is_most_general(Literal literal) const {
    const TermNode& atom = terms_[literal.atom()];
    return atom.size == atom.arity + 1 && std::cmp_equal(std::popcount(atom.variables), atom.arity);
  }

  // Fills `resolvents_`. False if they cannot stand for the clauses, or would be more.
  bool resolve_all(SymbolId predicate, const Uses& uses) {
    resolvents_.clear();
    std::size_t room = 0;
    for (const std::vector<Clause*>& side : uses.clauses) {
      for (const Clause* clause : side)
        room += 2 * std::size_t{size_of(terms_, clause->literals())};
    }
    for (const Clause* negative : uses.clauses[0]) {
      for (const Clause* positive : uses.clauses[1]) {
        if (negative->size + positive->size > max_resolvent_length + 2) return false;
        const std::optional<std::uint32_t> i = only_position(*negative, predicate);
        const std::optional<std::uint32_t> j = only_position(*positive, predicate);
        if (!i || !j) return false;
        const Premise first{*negative, *i, Bank::first};
        const Premise second{*positive, *j, Bank::second};
        // Under equality, atoms can be equal in ways that their unifier does not cover.
        if (workspace_.has_equations && !is_most_general(first.literal()) &&
            !is_most_general(second.literal())) {
          return false;
        }
        if (!conclusion_.unifier.unify(first.literal().atom(), first.bank, second.literal().atom(),
                                       second.bank) ||
            !conclusion_.resolvent(first, second)) {
          continue;
        }
        const std::size_t needed = size_of(terms_, conclusion_.draft.literals);
        if (needed > room || resolvents_.size() == uses.counts[0] + uses.counts[1]) return false;
        room -= needed;
        --conclusion_.draft.age;
        resolvents_.push_back(conclusion_.draft);
      }
    }
    return !conclusion_.unifier.ever_gave_up();
  }

  void replace_by_resolvents(const Uses& uses) {
    for (const std::vector<Clause*>& side : uses.clauses) {
      for (Clause* clause : side) retire(*clause);
    }
    for (const Draft& resolvent : resolvents_) {
      enter(*clauses_.emplace_back(&workspace_.clauses.commit(resolvent)));
    }
  }

  Workspace& workspace_;
  const TermStore& terms_;
  std::vector<Clause*>& clauses_;
  Conclusion conclusion_;
  std::vector<Uses> uses_;
  std::deque<SymbolId> queue_;
  std::vector<Draft> resolvents_;
};

}  // namespace

void eliminate_predicates(Workspace& workspace, std::vector<Clause*>& clauses) {
  PredicateEliminator(workspace, clauses).run();
}

}  // namespace entail::prover
