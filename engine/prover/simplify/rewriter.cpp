#include "engine/prover/simplify/rewriter.hpp"

namespace entail::prover {
namespace {

constexpr std::size_t max_steps_per_clause = 20000;

// TermNode::rewriting holds twice a number of rules, or twice the position of a step plus one.
bool holds_step(std::uint32_t cache) { return (cache & 1) != 0; }

}  // namespace

Rewriter::Rewriter(Workspace& workspace)
    : workspace_(workspace),
      terms_(workspace.terms),
      renaming_(workspace.terms, workspace.budget),
      tree_(workspace.terms, workspace.budget),
      rules_(1) {}

Rewriter::Rules Rewriter::add(const Clause& unit_equation) {
  const Term equation = unit_equation[0].atom();
  const bool oriented = workspace_.ordering.orientation(equation) != Order::incomparable;
  renaming_.reserve(unit_equation.variable_count);
  Rules added{};
  for (std::uint32_t side = 0; side < 2; ++side) {
    if (!workspace_.ordering.may_be_greater_side(equation, side)) continue;
    renaming_.clear();
    const Term left = renaming_.apply(terms_[equation][side], Bank::first);
    const std::uint32_t left_variables = renaming_.variable_count();
    const Term right = renaming_.apply(terms_[equation][1 - side], Bank::first);
    if (left.is_variable() || renaming_.variable_count() > left_variables) continue;
    if (rule(added[0]).left == left && rule(added[0]).right == right) continue;
    const auto position = static_cast<std::uint32_t>(rules_.size());
    rules_.push_back(
        {left, right, unit_equation.id, tree_.insert(left, position, position), oriented});
    top_symbols_ |= symbol_bit(terms_.symbol(left));
    added[side] = RuleId{position};
  }
  return added;
}

void Rewriter::remove(Rules rules) {
  for (const RuleId id : rules) tree_.remove(std::exchange(rule(id).entry, CodeTree::Entry::none));
}

const Rewriter::RewriteStep* Rewriter::step_from(Term term) {
  std::uint32_t cache = terms_[term].rewriting;
  if (holds_step(cache)) {
    const RewriteStep& step = steps_[cache >> 1];
    if (rule(step.rule).entry != CodeTree::Entry::none) return &step;
    cache = 0;
  }
  if (cache == normal_now() || (symbol_bit(terms_.symbol(term)) & top_symbols_) == 0)
    return nullptr;
  const bool found =
      tree_.find(term, (cache >> 1) + 1, [&](std::uint32_t id, const Term* bindings) {
        const RewriteRule& candidate = rules_[id];
        if (!candidate.oriented &&
            !workspace_.ordering.greater_than_instance(term, candidate.right, bindings)) {
          return false;
        }
        workspace_.budget.spend(2 + 2 * terms_.size(candidate.right));
        steps_.push_back({instantiate(terms_, candidate.right, bindings), RuleId{id}});
        return true;
      });
  if (!found) return nullptr;
  terms_.caches(term).rewriting = static_cast<std::uint32_t>(steps_.size() - 1) << 1 | 1;
  return &steps_.back();
}

Term Rewriter::normalize_arguments(Term term, std::uint32_t depth) {
  workspace_.budget.spend(2);
  const Term result =
      map_arguments(terms_, term, [&](Term argument) { return normalize(argument, depth + 1); });
  abandoned_ |= terms_.size(result) > max_atom_size;
  return result;
}

Term Rewriter::normalize(Term term, std::uint32_t depth) {
  while (!term.is_variable()) {
    const TermNode& node = terms_[term];
    if (node.rewriting == normal_now() || (node.symbols & top_symbols_) == 0) break;
    abandoned_ |= depth > max_atom_size || log_.size() > max_steps_per_clause;
    if (!abandoned_) term = normalize_arguments(term, depth);
    if (abandoned_) break;
    const RewriteStep* step = step_from(term);
    if (step == nullptr) {
      terms_.caches(term).rewriting = normal_now();
      break;
    }
    log_.push_back({term, step->to, rule(step->rule).clause});
    term = step->to;
    abandoned_ |= terms_.size(term) > max_atom_size;
  }
  return term;
}

// A unit equation is made redundant by a step at the top of one side only if the rule is more
// general than that side, or leads below the other one (Duarte and Korovin's encompassment
// demodulation).
Term Rewriter::normalize_side(Term side, Term other) {
  if (side.is_variable() || terms_[side].rewriting == normal_now()) return side;
  const Term inner = normalize_arguments(side, 0);
  if (inner == side && !abandoned_) {
    if (const RewriteStep* step = step_from(side)) {
      const Term left = rule(step->rule).left;
      const bool may_be_variant =
          terms_.size(left) == terms_.size(side) && terms_.symbols(left) == terms_.symbols(side);
      if (may_be_variant && (terms_.size(step->to) > max_atom_size ||
                             !workspace_.ordering.greater(other, step->to))) {
        return side;
      }
    } else {
      terms_.caches(side).rewriting = normal_now();
    }
  }
  return normalize(inner, 0);
}

void Rewriter::rewrite(Literals& literals, std::vector<Edit>& log) {
  if (top_symbols_ == 0) return;
  log_.clear();
  abandoned_ = false;
  rewritten_.clear();
  if (workspace_.is_unit_equation(literals)) {
    const TermNode& equation = terms_[literals[0].atom()];
    const Term left = normalize_side(equation[0], equation[1]);
    const Term right = normalize_side(equation[1], equation[0]);
    if (log_.empty()) return;
    rewritten_.emplace_back(make_equation(terms_, left, right), true);
    abandoned_ |= terms_.size(rewritten_[0].atom()) > max_atom_size;
  } else {
    for (const Literal literal : literals) {
      rewritten_.emplace_back(normalize(literal.atom(), 0), literal.positive());
    }
  }
  if (abandoned_ || log_.empty()) return;
  literals.swap(rewritten_);
  log.append_range(log_);
}

Term Rewriter::normal_form(Term term) {
  log_.clear();
  abandoned_ = false;
  const Term result = normalize(term, 0);
  return abandoned_ ? term : result;
}

}  // namespace entail::prover
