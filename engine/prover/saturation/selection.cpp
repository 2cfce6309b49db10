#include "engine/prover/saturation/selection.hpp"

#include <algorithm>
#include <bit>

namespace entail::prover {
namespace {

// Compared lexicographically; the greatest is selected.
using Merit = std::array<std::int64_t, 4>;

// Longer clauses are not searched for literals that share a predicate.
constexpr std::size_t max_compared_literals = 64;

class Selector {
 public:
  Selector(Workspace& workspace, ActiveSet& active, std::span<Literal> literals)
      : workspace_(workspace), active_(active), literals_(literals) {}

  // Moves the best of the first `count` literals that pass `admits` to the front, if there is one.
  template <class Admits>
  bool select_best(std::size_t count, Admits admits) {
    const std::span<Literal> range = literals_.first(count);
    const auto admitted = std::ranges::count_if(range, admits);
    Literal* best = nullptr;
    Merit best_merit{};
    for (Literal& literal : range) {
      if (!admits(literal)) continue;
      const Merit candidate = admitted > 1 ? merit(literal) : Merit{};
      if (best != nullptr && candidate <= best_merit) continue;
      best = &literal;
      best_merit = candidate;
    }
    if (best != nullptr) std::swap(*best, literals_[0]);
    return best != nullptr;
  }

  // Moves the maximal literals to the front and returns their number.
  std::size_t select_maximal() {
    Ordering& ordering = workspace_.ordering;
    std::size_t maximal = 0;
    for (Literal& next : literals_) {
      const Literal literal = next;
      const auto beats = [&](Literal other) { return ordering.greater(other, literal); };
      if (workspace_.budget.exhausted()) break;
      if (std::ranges::any_of(literals_.first(maximal), beats)) continue;
      for (std::size_t i = maximal; i-- > 0;) {
        if (ordering.greater(literal, literals_[i])) std::swap(literals_[i], literals_[--maximal]);
      }
      std::swap(next, literals_[maximal++]);
    }
    return maximal;
  }

 private:
  // Resolving on such a literal tends to reproduce the clause with larger terms.
  [[nodiscard]] bool is_recursive(Literal literal) const {
    const TermStore& terms = workspace_.terms;
    if (literals_.size() > max_compared_literals || is_equation(terms, literal)) return false;
    return std::ranges::any_of(literals_, [&](Literal other) {
      return other.positive() != literal.positive() &&
             terms.symbol(other.atom()) == terms.symbol(literal.atom());
    });
  }

  Merit merit(Literal literal) {
    workspace_.budget.spend(3);
    const TermStore& terms = workspace_.terms;
    const TermNode& atom = terms[literal.atom()];
    const bool equation = atom.symbol == equality_symbol;
    const std::int64_t size = atom.size;
    const std::int64_t negative = literal.negative() ? 1 : 0;
    const std::int64_t tame = equation && literal.positive() ? 0 : 1;
    const std::int64_t ground = atom.variables == 0 ? 1 : 0;
    switch (workspace_.strategy.preference) {
      case Preference::large: return {equation ? negative : 0, size, negative};
      case Preference::ground: {
        const std::int64_t imbalance =
            equation ? std::abs(std::int64_t{terms.size(atom[0])} - terms.size(atom[1])) : size;
        return {tame, ground, is_recursive(literal) ? 0 : 1, ground != 0 ? -size : imbalance};
      }
      case Preference::specific:
        return {tame, -std::count_if(atom.begin(), atom.end(), std::mem_fn(&Term::is_variable)),
                size, negative};
      case Preference::few_variables: return {tame, -std::popcount(atom.variables), size, negative};
      case Preference::lookahead:
        return {tame, -static_cast<std::int64_t>(active_.estimate_inferences(literal)),
                size - std::popcount(atom.variables), negative};
      case Preference::rare:
        return {tame, size - std::popcount(atom.variables) > 1 ? 1 : 0,
                -std::int64_t{workspace_.top_symbol(literal.atom()).occurrences}, size};
    }
    return {};
  }

  Workspace& workspace_;
  ActiveSet& active_;
  std::span<Literal> literals_;
};

}  // namespace

void select_all_literals(const Workspace& workspace, Clause& clause) {
  const auto answers = std::ranges::partition(
      clause.literals(), [&](Literal literal) { return !workspace.is_answer(literal); });
  clause.eligible = clause.size - static_cast<std::uint32_t>(answers.size());
}

void select_literals(Workspace& workspace, ActiveSet& active, Clause& clause) {
  select_all_literals(workspace, clause);
  const std::size_t count = clause.eligible;
  if (count <= 1) return;
  clause.eligible = 1;

  Selector selector(workspace, active, clause.literals().first(count));
  const auto any = [](Literal /*literal*/) { return true; };
  const auto negative = [](Literal literal) { return literal.negative(); };
  const auto positive = [](Literal literal) { return literal.positive(); };
  const Selection selection = workspace.strategy.selection;
  if (selection == Selection::positive && selector.select_best(count, positive)) return;
  if ((selection == Selection::negative || selection == Selection::guarded) &&
      selector.select_best(count, negative)) {
    return;
  }
  if (!is_complete(selection) || selection == Selection::mixed) {
    selector.select_best(count, any);
    if (!is_complete(selection) || clause[0].negative()) return;
  }
  const std::size_t maximal = selector.select_maximal();
  if (selection == Selection::mixed && selector.select_best(maximal, negative)) return;
  clause.eligible = static_cast<std::uint32_t>(maximal);
  clause.eligible_by_order = true;
}

}  // namespace entail::prover
