// Forward chaining: what library(forward) is built on.

#include <array>

#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/choices.hpp"
#include "stdlib/forward/chaining.hpp"
#include "stdlib/forward/datalog_clauses.hpp"
#include "stdlib/forward/questions.hpp"
#include "stdlib/loader/consult.hpp"
#include "stdlib/loader/modules.hpp"

namespace entail {
namespace {

using forward::Chaining;

// '$declare_forward'(+Module:Indicator)
Outcome declare_forward(Machine& m, Args args) {
  Cell indicator = args[0];
  Module* module = m.strip_module(indicator);
  const std::optional<Functor> functor = module ? need_indicator(m, indicator) : std::nullopt;
  Predicate* predicate = functor ? m.service<Loader>().declare(*module, *functor) : nullptr;
  if (predicate == nullptr) return raised;
  if (predicate->tabled) return permission_error(m, "forward", "tabled_procedure", indicator);
  m.service<Chaining>().declare(*predicate);
  return true;
}

// '$forward_answers'(+Module:Goal, -Pattern, -Answers)
Outcome forward_answers(Machine& m, Args args) {
  Cell goal = args[0];
  Module* module = m.strip_module(goal);
  if (module == nullptr) return raised;
  if (!goal.is_callable()) return expected(m, "callable", goal);
  return forward::find_answers(m, *module, goal, args[1], args[2]);
}

// '$forward_derivation'(+Module:Goal, -Steps)
Outcome forward_derivation(Machine& m, Args args) {
  Cell goal = args[0];
  Module* module = m.strip_module(goal);
  return module ? forward::find_derivation(m, *module, goal, args[1]) : raised;
}

// '$forward_holder'(+Module:Head, -Module:HeadWithTheClauses)
Outcome forward_holder(Machine& m, Args args) {
  Cell head = args[0];
  Module* module = m.strip_module(head);
  if (module == nullptr) return raised;
  if (!head.is_callable()) return expected(m, "callable", head);
  Predicate* predicate = m.database().visible(*module, head.functor());
  if (predicate == nullptr || !predicate->announces_reads) return m.unify(args[1], args[0]);
  return m.service<Chaining>().attempt([&](forward::Knowledge&) -> Outcome {
    const Predicate& holder = m.service<Chaining>().holder_of(*predicate);
    return m.unify(args[1], m.make_compound(atom::colon, {holder.module.name,
                                                          forward::renamed(m, head, holder)}));
  });
}

Outcome load_datalog(Machine& m, Args args) {
  const std::optional<Atom> path = need_atom(m, args[0]);
  return path ? forward::consult_datalog(m, m.context(), std::string(m.text(*path))) : raised;
}

// Runs `work` with a calculator and the values of a list of ground terms.
template <class Work>
Outcome calculate(Machine& m, Cell operands, const Work& work) {
  if (!need_list(m, operands)) return raised;
  if (!is_ground(operands)) return instantiation_error(m);
  if (!is_acyclic(operands)) return type_error(m, "acyclic_term", operands);
  return m.service<Chaining>().attempt([&](forward::Knowledge& knowledge) -> Outcome {
    std::vector<forward::Value> values;
    for (const Cell operand : ListItems(operands))
      values.push_back(knowledge.codec().encode(operand));
    try {
      return work(knowledge.calculator(), knowledge.codec(), values);
    } catch (const forward::Fault& fault) {
      return throw_error(m, m.make_compound("evaluation_error", {m.make_atom("undefined")}),
                         fault.message);
    }
  });
}

//! datalog_functor(+Name, +Operands, ?Result) is semidet.
// Applies a functor of Soufflé's, such as `cat` or `unsigned(+)`, to a list of ground terms. The
// clauses of a consulted Datalog program use it where Prolog's arithmetic would not do.
Outcome datalog_functor(Machine& m, Args args) {
  return calculate(m, args[1], [&](auto& calculator, auto& codec, auto& values) -> Outcome {
    std::optional<forward::Expression> applied = forward::functor_named(m, args[0], values.size());
    if (!applied) return domain_error(m, "datalog_functor", args[0]);
    for (const forward::Value value : values)
      applied->operands.push_back(forward::Expression::of(value));
    forward::Datum result{};
    calculator.evaluate(*applied, nullptr, 1, &result);
    return m.unify(args[2], codec.decode(calculator.encode(result)));
  });
}

//! datalog_range(+Limits, ?Number) is nondet.
// Number is in Soufflé's `range`, for Limits of the form `[From, To]` or `[From, To, Step]`.
Outcome datalog_range(Machine& m, Args args) {
  ListBuilder numbers(m);
  const Outcome listed =
      calculate(m, args[0], [&](auto& calculator, auto& codec, auto& limits) -> Outcome {
        if (limits.size() != 2 && limits.size() != 3) return domain_error(m, "range", args[0]);
        calculator.for_each_in_range(
            limits, [&](forward::Value value) { numbers.add(codec.decode(value)); });
        return true;
      });
  return listed.succeeded() ? unify_with_each(m, args[1], numbers.finish()) : listed;
}

constexpr auto rows = std::to_array<BuiltinRow>({
    {"$declare_forward", 1, declare_forward},
    {"$forward_answers", 3, forward_answers},
    {"$forward_derivation", 2, forward_derivation},
    {"$forward_holder", 2, forward_holder},
    {"$load_datalog", 2, load_datalog},
    {"datalog_functor", 3, datalog_functor},
    {"datalog_range", 2, datalog_range},
});

}  // namespace

void install_forward(Machine& m) { m.database().define(rows); }

}  // namespace entail
