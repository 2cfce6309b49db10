// The passes that add or remove unit equations and disequations.
#include <algorithm>

#include "engine/prover/preprocess/passes.hpp"
#include "engine/prover/unify/traversal.hpp"

namespace entail::prover {
namespace {

constexpr std::uint32_t max_definition_growth = 20;
constexpr std::uint32_t max_unfolded_size = 1000;
constexpr std::size_t max_goal_terms = 100;
constexpr std::size_t max_distinct_objects = 100;

class Unfolder {
 public:
  Unfolder(Workspace& workspace, std::vector<Clause*>& clauses)
      : workspace_(workspace), terms_(workspace.terms), clauses_(clauses) {}

  void run() {
    for (std::size_t position = 0; position < clauses_.size(); ++position) {
      if (workspace_.budget.exhausted()) break;
      const Clause* clause = clauses_[position];
      if (clause == nullptr || !workspace_.is_unit_equation(clause->literals())) continue;
      const TermNode& equation = terms_[(*clause)[0].atom()];
      const std::uint32_t side = defines(equation[1], equation[0]) ? 1 : 0;
      if (!defines(equation[side], equation[1 - side])) continue;
      definition_ = clause;
      head_ = equation[side];
      body_ = equation[1 - side];
      if (unfold_everywhere()) clauses_[position] = nullptr;
    }
    std::erase(clauses_, nullptr);
  }

 private:
  [[nodiscard]] bool defines(Term head, Term body) const {
    if (head.is_variable() || workspace_.is_distinct_object(head)) return false;
    const TermNode& node = terms_[head];
    if (node.size != node.arity + 1 || node.variables >= variable_bit(31) ||
        std::cmp_not_equal(std::popcount(node.variables), node.arity) ||
        (terms_.variables(body) & ~node.variables) != 0 ||
        terms_.size(body) > node.size + max_definition_growth) {
      return false;
    }
    bool recursive = false;
    for_each_application(terms_, body, [&](Term term) {
      recursive |= terms_.symbol(term) == node.symbol;
      return true;
    });
    return !recursive;
  }

  void note_symbols(Term term, std::size_t position) {
    workspace_.budget.spend(terms_.size(term));
    for_each_application(terms_, term, [&](Term part) {
      std::vector<std::size_t>& users = users_[index_of(terms_.symbol(part))];
      if (users.empty() || users.back() != position) users.push_back(position);
      return true;
    });
  }

  void index_clauses() {
    users_.resize(workspace_.symbols.size());
    for (std::size_t position = 0; position < clauses_.size(); ++position) {
      for (const Literal literal : clauses_[position]->literals())
        note_symbols(literal.atom(), position);
    }
  }

  // False if the symbol had to stay somewhere.
  bool unfold_everywhere() {
    if (users_.empty()) index_clauses();
    bool gone = true;
    for (const std::size_t position : users_[index_of(terms_.symbol(head_))]) {
      Clause*& clause = clauses_[position];
      if (clause == nullptr || clause == definition_) continue;
      draft_.copy(*clause);
      draft_.unedited = draft_.literals;
      too_large_ = false;
      for (Literal& literal : draft_.literals)
        literal = {unfold(literal.atom()), literal.positive()};
      gone &= !too_large_;
      if (too_large_ || draft_.edits.empty()) continue;
      clause = tidy(terms_, draft_.literals) ? &workspace_.clauses.commit(draft_) : nullptr;
      note_symbols(body_, position);
    }
    return gone;
  }

  Term unfold(Term term) {
    const SymbolId symbol = terms_.symbol(head_);
    if (too_large_ || (terms_.symbols(term) & symbol_bit(symbol)) == 0) return term;
    workspace_.budget.spend(3);
    term = map_arguments(terms_, term, [&](Term argument) { return unfold(argument); });
    if (terms_.symbol(term) == symbol) {
      std::array<Term, 31> bindings;
      for (std::uint32_t i = 0; i < terms_[head_].arity; ++i) {
        bindings[terms_[head_][i].variable_number()] = terms_[term][i];
      }
      draft_.edits.push_back({term, instantiate(terms_, body_, bindings.data()), definition_->id});
      term = draft_.edits.back().to;
    }
    too_large_ |= terms_.size(term) > max_unfolded_size;
    return term;
  }

  Workspace& workspace_;
  TermStore& terms_;
  std::vector<Clause*>& clauses_;
  std::vector<std::vector<std::size_t>> users_;  // by symbol: the clauses that may have it
  const Clause* definition_ = nullptr;
  Term head_, body_;
  Draft draft_;
  bool too_large_ = false;
};

}  // namespace

void unfold_definitions(Workspace& workspace, std::vector<Clause*>& clauses) {
  Unfolder(workspace, clauses).run();
}

void flatten_goal(Workspace& workspace, std::vector<Clause*>& clauses) {
  TermStore& terms = workspace.terms;
  std::vector<Term> named;
  const auto name = [&](Term term) {
    if (named.size() == max_goal_terms || terms[term].arity == 0) return false;
    const bool fits = terms.is_ground(term) && terms.size(term) + 2 <= max_atom_size;
    if (fits && !std::ranges::contains(named, term)) named.push_back(term);
    return true;
  };
  for (const Clause* clause : clauses) {
    if (!clause->from_goal) continue;
    for (const Literal literal : clause->literals()) {
      for (const Term argument : terms[literal.atom()]) for_each_application(terms, argument, name);
    }
  }
  for (const Term term : named) {
    const SymbolId constant = workspace.add_symbol({.origin = SymbolOrigin::definition});
    const Literal definition(make_equation(terms, term, terms.make(constant)), true);
    clauses.push_back(&workspace.clauses.commit(
        {.source = index_of(constant), .rule = Rule::term_definition, .from_goal = true},
        std::span(&definition, 1)));
  }
}

void separate_distinct_objects(Workspace& workspace, std::vector<Clause*>& clauses) {
  std::vector<Term> objects;
  for (std::uint32_t symbol = 0; symbol < workspace.symbols.size(); ++symbol) {
    if (workspace.symbols[symbol].origin != SymbolOrigin::distinct) continue;
    objects.push_back(workspace.terms.make(SymbolId{symbol}));
  }
  if (objects.size() > max_distinct_objects) {
    // Two least terms can become equal only by a literal that has both as its sides, which
    // simplification removes, or by a literal X = t.
    workspace.objects_are_least = !workspace.may_bound_domain;
    if (workspace.objects_are_least) return;
    workspace.complete = false;
    objects.resize(2);
  }
  for (std::size_t i = 0; i < objects.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Literal differ(make_equation(workspace.terms, objects[i], objects[j]), false);
      clauses.push_back(
          &workspace.clauses.commit({.rule = Rule::distinct_objects}, std::span(&differ, 1)));
    }
  }
}

}  // namespace entail::prover
