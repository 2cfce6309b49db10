// Grammar rules.

#include <array>

#include "stdlib/builtins/builtins.hpp"
#include "stdlib/loader/grammar.hpp"

namespace entail {
namespace {

Outcome call_body(Machine& m, Cell body, Cell before, Cell after) {
  Module* module = m.strip_module(body);
  if (module == nullptr) return raised;
  if (body.is_variable()) return instantiation_error(m);
  if (is_nonterminal(body)) return m.call(*module, body, std::array{before, after});
  const std::optional<Cell> goal = translate_grammar_body(m, body, before, after);
  return goal ? m.call(*module, *goal) : raised;
}

//! phrase(:Body, ?List) is nondet.
//! phrase(:Body, ?List, ?Rest) is nondet.
// The grammar body describes List, up to Rest or else to its end.
Outcome phrase(Machine& m, Args args) {
  for (const Cell list : args.subspan(1)) {
    if (!list.is_variable() && !list.is_cons() && list != atom::nil) {
      return type_error(m, "list", list);
    }
  }
  return call_body(m, args[0], args[1], args.size() == 3 ? args[2] : atom::nil);
}

//! call_dcg(:Body, ?Before, ?After) is nondet.
// As phrase/3, for states that need not be lists.
Outcome call_dcg(Machine& m, Args args) { return call_body(m, args[0], args[1], args[2]); }

//! dcg_translate_rule(+Rule, -Clause) is semidet.
// The clause that a grammar rule stands for.
Outcome dcg_translate_rule(Machine& m, Args args) {
  if (!args[0].is(atom::grammar_arrow, 2)) return false;
  const std::optional<Cell> clause = translate_grammar_rule(m, args[0]);
  return clause ? Outcome(m.unify(args[1], *clause)) : raised;
}

// '$grammar_goal'(+Body, ?Before, ?After, -Goal)
Outcome grammar_goal(Machine& m, Args args) {
  const std::optional<Cell> goal = translate_grammar_body(m, args[0], args[1], args[2]);
  return goal ? Outcome(m.unify(args[3], *goal)) : raised;
}

// The last clause of a predicate made of => rules calls it.
Outcome no_matching_rule(Machine& m, Args args) {
  return existence_error(m, "matching_rule", args[0]);
}

constexpr auto rows = std::to_array<BuiltinRow>({
    {"phrase", 2, phrase},
    {"phrase", 3, phrase},
    {"call_dcg", 3, call_dcg},
    {"dcg_translate_rule", 2, dcg_translate_rule},
    {"$grammar_goal", 4, grammar_goal},
    {"$no_matching_rule", 1, no_matching_rule},
});

}  // namespace

void install_grammars(Machine& m) { m.database().define(rows); }

}  // namespace entail
