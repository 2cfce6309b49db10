// Effects, guards and liveness.

#include <algorithm>
#include <ranges>

#include "engine/backward/compiler/clause.hpp"

namespace entail::compiler {
namespace {

bool is_new(Cell term, const Variables& seen) {
  return is_numbered(term) && !seen[number_of(term)];
}

// Whether the goal's argument at `index` is a new variable that its other arguments lack.
bool is_output(const Goal& goal, std::size_t index, const Variables& seen) {
  if (!is_new(goal.arguments[index], seen)) return false;
  for (std::size_t other = 0; other < goal.arguments.size(); ++other) {
    if (other != index &&
        facts_of(goal.arguments[other]).variables[number_of(goal.arguments[index])]) {
      return false;
    }
  }
  return true;
}

// Also sends a goal without new variables for its outputs to the general built-in.
Effect classify(Goal& goal, const Variables& seen) {
  switch (goal.kind) {
    case GoalKind::unify:
      if (is_output(goal, 1, seen) || !is_numbered(goal.arguments[0])) {
        std::swap(goal.arguments[0], goal.arguments[1]);
      }
      return is_output(goal, 0, seen) ? Effect::assigns : Effect::binds;
    case GoalKind::type_test:
    case GoalKind::order_test:
    case GoalKind::number_test: return Effect::reads;
    case GoalKind::is: return is_output(goal, 0, seen) ? Effect::reads : Effect::anything;
    case GoalKind::compare:
      if (is_output(goal, 0, seen)) return Effect::reads;
      goal.kind = GoalKind::inline_builtin;
      return Effect::anything;
    case GoalKind::functor:
      if (is_new(goal.arguments[0], seen) || !is_output(goal, 1, seen) ||
          !is_output(goal, 2, seen)) {
        goal.kind = GoalKind::inline_builtin;
      }
      return Effect::anything;
    default: return Effect::anything;
  }
}

// A guard has at most one run of bindings, so that there is one place to look for wake-ups.
std::size_t guard_length(const Body& body) {
  bool bound = false;
  bool read_since = false;
  std::size_t length = 0;
  for (const Goal& goal : body) {
    if (goal.effect == Effect::anything || (goal.effect == Effect::binds && read_since)) break;
    bound |= goal.effect == Effect::binds;
    read_since |= bound && goal.effect == Effect::reads;
    ++length;
  }
  return length;
}

// A branch of tests alone, with at most one solution, is a test itself.
bool is_test(const Goal& branch, const Variables& seen) {
  const auto only_reads = [](const Body& body) {
    return std::ranges::all_of(body, [](const Goal& goal) {
      return goal.effect == Effect::reads || goal.kind == GoalKind::fail;
    });
  };
  return !branch.needs_frame && (branch.uses & ~seen).none() &&
         std::ranges::all_of(branch.alternatives, [&](const Alternative& alternative) {
           return only_reads(alternative.condition) && only_reads(alternative.then);
         });
}

// In a condition only the first solution counts, so a disjunction of tests may commit.
void commit_disjunctions_of_tests(Body& condition, const Variables& seen) {
  const auto tests_only = [&](const Goal& goal) {
    return goal.kind >= GoalKind::type_test && goal.kind <= GoalKind::number_test &&
           (goal.uses & ~seen).none();
  };
  const auto plain_tests = [&](const Alternative& alternative) {
    return alternative.commit == Commit::none && std::ranges::all_of(alternative.then, tests_only);
  };
  for (Goal& goal : condition) {
    if (tests_only(goal)) continue;
    if (goal.kind != GoalKind::branch || !std::ranges::all_of(goal.alternatives, plain_tests))
      return;
  }
  for (Goal& goal : condition) {
    for (Alternative& alternative : goal.alternatives) {
      alternative.commit = Commit::hard;
      std::swap(alternative.condition, alternative.then);
    }
  }
}

struct Summary {
  Variables uses;
  bool needs_frame = false;
};

Summary forward(Body& body, Variables seen);

void forward_branch(Goal& branch, const Variables& seen) {
  for (Alternative& alternative : branch.alternatives) {
    if (alternative.commit == Commit::hard)
      commit_disjunctions_of_tests(alternative.condition, seen);
    const Summary condition = forward(alternative.condition, seen);
    const Summary then = forward(alternative.then, seen | condition.uses);
    alternative.shallow = alternative.commit != Commit::none &&
                          guard_length(alternative.condition) == alternative.condition.size();
    const bool makes_choice = !alternative.shallow && &alternative != &branch.alternatives.back();
    branch.uses |= condition.uses | then.uses;
    branch.needs_frame |= makes_choice || condition.needs_frame || then.needs_frame;
  }
  branch.effect = is_test(branch, seen) ? Effect::reads : Effect::anything;
}

Summary forward(Body& body, Variables seen) {
  Summary summary;
  for (Goal& goal : body) {
    if (goal.kind == GoalKind::branch) {
      forward_branch(goal, seen);
    } else {
      goal.effect = classify(goal, seen);
      goal.needs_frame = goal.kind == GoalKind::call;
    }
    seen |= goal.uses;
    summary.uses |= goal.uses;
    summary.needs_frame |= goal.needs_frame;
  }
  return summary;
}

// Returns what is live before the body.
Variables backward(Body& body, Variables live) {
  for (Goal& goal : std::views::reverse(body)) {
    goal.live_after = live;
    for (Alternative& part : std::views::reverse(goal.alternatives)) {
      part.needed_later = live;
      part.needed_by_then = backward(part.then, goal.live_after);
      Variables after_condition = part.needed_by_then;
      if (part.commit != Commit::none && !part.shallow) after_condition.set(part.level);
      live |= backward(part.condition, after_condition);
    }
    live |= goal.uses;
  }
  return live;
}

void survey(const Body& body, Clause& clause, Variables& occurring) {
  for (const Goal& goal : body) {
    for (std::size_t position = 0; position < goal.arguments.size(); ++position) {
      const Cell argument = goal.arguments[position];
      if (goal.kind == GoalKind::call && is_numbered(argument) &&
          clause.preferred[number_of(argument)] < 0) {
        clause.preferred[number_of(argument)] = static_cast<Slot>(position);
      }
      boost::container::small_vector<Cell, 32> pending{argument};
      while (!pending.empty()) {
        const Cell term = deref(pending.back());
        pending.pop_back();
        if (is_numbered(term)) {
          clause.voids[number_of(term)] = !occurring[number_of(term)];
          occurring.set(number_of(term));
        }
        for (const Cell inner : term.arguments()) pending.push_back(inner);
      }
    }
    for (const Alternative& alternative : goal.alternatives) {
      survey(alternative.condition, clause, occurring);
      survey(alternative.then, clause, occurring);
    }
  }
}

}  // namespace

void analyse(Clause& clause, Selection selection) {
  Variables seen;
  for (std::size_t argument = 0; argument < clause.arity; ++argument) seen.set(argument);
  if (clause.cut_level) seen.set(*clause.cut_level);
  forward(clause.body, seen);

  if (selection == Selection::compiled) {
    clause.guard_goals = guard_length(clause.body);
    const auto after_guard = clause.body.begin() + static_cast<std::ptrdiff_t>(clause.guard_goals);
    clause.guard_commits = after_guard != clause.body.end() && after_guard->kind == GoalKind::cut;
    if (clause.guard_commits) clause.body.erase(after_guard);
  }

  const Variables live = backward(clause.body, {});
  if (clause.cut_level && !live[*clause.cut_level]) clause.cut_level.reset();
  clause.preferred.assign(clause.variable_count, -1);
  survey(clause.body, clause, seen);
  clause.voids &= ~clause.levels;
}

}  // namespace entail::compiler
