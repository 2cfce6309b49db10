#include "stdlib/builtins/choices.hpp"

namespace entail {
namespace {

Cell skip_mismatches(Machine& m, Cell pattern, Cell answers) {
  while (answers.is_cons() && !m.can_unify(pattern, answers.head())) answers = answers.tail();
  return answers;
}

Outcome next_answer(Machine& m, Args state) { return unify_with_each(m, state[0], state[1]); }

}  // namespace

Outcome unify_with_each(Machine& m, Cell pattern, Cell answers) {
  answers = skip_mismatches(m, pattern, deref(answers));
  if (!answers.is_cons()) return false;
  const Cell rest = skip_mismatches(m, pattern, answers.tail());
  if (rest.is_cons()) m.retry_with(next_answer, {pattern, rest});
  return m.unify(pattern, answers.head());
}

}  // namespace entail
