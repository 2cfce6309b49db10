// Recursion over terms and formulas, on a stack of its own.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "engine/prover/formula/theory.hpp"

namespace entail::prover {

// Solves `root` depth first, from left to right. `enter(task, subtasks)` appends what the task
// depends on, and may change the task; `leave(task, results)` gets their results and gives its own.
template <class Result, class Task, class Enter, class Leave>
Result recurse(Task root, Meter& meter, Enter enter, Leave leave) {
  struct Frame {
    Task task;
    std::size_t unopened;  // the size of `waiting` without the subtasks
    std::size_t solved;    // the size of `results` without theirs
  };
  constexpr std::size_t usual_depth = 16;
  std::vector<Frame> open;
  std::vector<Task> waiting;
  std::vector<Result> results;
  open.reserve(usual_depth);
  waiting.reserve(usual_depth);
  results.reserve(usual_depth);
  waiting.push_back(root);
  do {
    meter.tick();
    Task task = waiting.back();
    waiting.pop_back();
    const std::size_t unopened = waiting.size();
    enter(task, waiting);
    std::reverse(waiting.begin() + static_cast<std::ptrdiff_t>(unopened), waiting.end());
    open.push_back({task, unopened, results.size()});
    while (!open.empty() && open.back().unopened == waiting.size()) {
      const Frame& frame = open.back();
      Result result = leave(frame.task, std::span(results).subspan(frame.solved));
      results.resize(frame.solved);
      results.push_back(std::move(result));
      open.pop_back();
    }
  } while (!open.empty());
  return std::move(results.back());
}

template <class Item>
void append_reversed(std::vector<Item>& items, std::span<const Item> more) {
  items.insert(items.end(), more.rbegin(), more.rend());
}

// Rebuilds a formula from its leaves up: `rebuild(formula, new_operands)` gives the new formula.
// Formulas for which `affected` is false are kept as they are.
template <class Affected, class Rebuild>
Formula transform(const FormulaStore& formulas, Formula root, Meter& meter, Affected affected,
                  Rebuild rebuild) {
  if (!affected(root)) return root;
  return recurse<Formula>(
      root, meter,
      [&](Formula formula, std::vector<Formula>& operands) {
        if (affected(formula)) operands.append_range(formulas.operands(formula));
      },
      [&](Formula formula, std::span<const Formula> operands) {
        return affected(formula) ? rebuild(formula, operands) : formula;
      });
}

// Calls `visit` on each occurrence of a subformula, outermost first and from left to right.
template <class Visit>
void for_each_subformula(const FormulaStore& formulas, Formula root, Visit visit) {
  for (std::vector<Formula> pending{root}; !pending.empty();) {
    const Formula formula = pending.back();
    pending.pop_back();
    append_reversed(pending, formulas.operands(formula));
    visit(formula);
  }
}

// Likewise for subterms. The arguments of a term are skipped if `visit` returns false for it.
template <class Visit>
void for_each_subterm(const TermStore& terms, Term root, Visit visit) {
  if (!visit(root) || root.is_variable()) return;
  std::vector<Term> pending;
  append_reversed(pending, terms.arguments(root));
  while (!pending.empty()) {
    const Term term = pending.back();
    pending.pop_back();
    if (visit(term) && !term.is_variable()) append_reversed(pending, terms.arguments(term));
  }
}

}  // namespace entail::prover
