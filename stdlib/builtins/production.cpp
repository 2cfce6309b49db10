// What library(production) is built on.
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/production/ball.hpp"
#include "stdlib/production/session.hpp"

namespace entail {
namespace {

using production::Session;

template <Builtin Function>
Outcome raising_balls(Machine& m, Args args) {
  try {
    return Function(m, args);
  } catch (const production::Ball& ball) {
    return throw_ball(m, ball.term->load(m));
  }
}

// '$run_rules'(+Strategy, +Limit, +Trace, -Fired): a Limit that is no small integer is none.
Outcome run_rules(Machine& m, Args args) {
  if (!need_atom(m, args[0])) return raised;
  const auto strategy = production::strategy_named(m.text(args[0].atom()));
  if (!strategy) {
    return throw_error(m, m.make_compound("domain_error", {m.make_atom("rule_strategy"), args[0]}),
                       "the strategies are recency, specificity, order and breadth");
  }
  production::RunOptions options{.strategy = *strategy, .traces = args[2] == atom::true_};
  if (args[1].is_small()) options.limit = static_cast<std::uint64_t>(args[1].small_value());
  const Cell result = args[3];
  const std::uint64_t fired = m.service<Session>().run(options);
  return m.unify(result, m.make_integer(static_cast<std::int64_t>(fired)));
}

// '$check_rule'(+Rule)
Outcome check_rule(Machine& m, Args args) {
  const production::RuleTerm well_formed(m, args[0]);
  return true;
}

Outcome halt_rules(Machine& m, Args /*args*/) {
  m.service<Session>().halt();
  return true;
}

Outcome reset_rules(Machine& m, Args /*args*/) {
  m.service<Session>().reset();
  return true;
}

// '$added_by'(:Fact, -Origin): Origin is added(rule(Rule), Source, Premises), with a fresh copy of
// the rule that added the ground Fact, its File:Line or none, and the facts that its patterns had.
Outcome added_by(Machine& m, Args args) {
  Cell fact = args[0];
  Module* const module = m.strip_module(fact);
  if (module == nullptr) return raised;
  if (!fact.is_callable()) return expected(m, "callable", fact);
  const Predicate* const predicate = m.database().visible(*module, fact.functor());
  if (predicate == nullptr) return false;
  const std::optional<Cell> origin = m.service<Session>().origin_of(*predicate, fact);
  return origin && m.unify(args[1], *origin);
}

constexpr BuiltinRow rows[] = {
    {"$run_rules", 4, raising_balls<run_rules>},
    {"$check_rule", 1, raising_balls<check_rule>},
    {"$halt_rules", 0, halt_rules},
    {"$reset_rules", 0, raising_balls<reset_rules>},
    {"$added_by", 2, added_by},
};

}  // namespace

void install_production(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
