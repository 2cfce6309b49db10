#include "stdlib/facade/host_predicates.hpp"

#include <map>

#include "engine/term/formatted.hpp"
#include "engine/term/list.hpp"
#include "stdlib/builtins/choices.hpp"
#include "stdlib/facade/term_bridge.hpp"

namespace entail {
namespace {

struct HostFunctions : Service {
  explicit HostFunctions(Machine&) {}

  EngineCore* core = nullptr;
  // Shared, so that a function may be redefined while it runs.
  std::map<std::uint64_t, std::shared_ptr<const HostFunction>> by_functor;
};

Outcome run_host_function(EngineCore& core, const HostFunction& function, Args args) {
  Machine& m = core.machine();
  const Cell wanted = m.make_list(args);  // `args` are registers, which a nested query overwrites
  TermBridge bridge(m);
  std::vector<Term> arguments;
  for (const Cell argument : args) arguments.push_back(bridge.to_term(argument));

  if (const auto* predicate = std::get_if<HostPredicate>(&function)) {
    const std::vector<Term> given = arguments;
    const bool succeeded = (*predicate)(arguments);
    core.close_queries_from(core.busy_depth());
    if (!succeeded) return false;
    std::size_t i = 0;
    for (const Cell cell : ListItems(wanted)) {
      if (arguments[i] != given[i] && !m.unify(cell, bridge.to_cell(arguments[i]))) return false;
      ++i;
    }
    return true;
  }

  std::vector<std::vector<Term>> rows = std::get<HostRelation>(function)(arguments);
  core.close_queries_from(core.busy_depth());
  ListBuilder cells(m);
  for (std::vector<Term>& row : rows) {
    if (row.size() != arguments.size()) {
      throw Error(formatted("a row has {} terms, not {}", row.size(), arguments.size()));
    }
    cells.add(bridge.to_cell(Term::list(std::move(row))));
  }
  return unify_with_each(m, wanted, cells.finish());
}

Outcome call_host_function(Machine& m, Args args) {
  const HostFunctions& functions = m.service<HostFunctions>();
  const std::shared_ptr function = functions.by_functor.at(m.running().functor.bits());
  EngineCore& core = *functions.core;
  return core.call_host([&] { return run_host_function(core, *function, args); });
}

}  // namespace

void define_host_predicate(EngineCore& core, std::string_view name, std::size_t arity,
                           HostFunction function) {
  const auto refuse = [&](std::string_view reason) {
    throw Error(formatted("cannot define {}/{}: {}", name, arity, reason));
  };
  if (arity > max_predicate_arity) refuse("too many arguments");
  Machine& m = core.machine();
  const Functor functor(m.atoms().keep(name), arity);
  const Predicate* built_in = m.database().find(m.database().system(), functor);
  if (built_in && built_in->locked) refuse("it is built in");
  Predicate& predicate = m.database().predicate(core.user(), functor);
  if (predicate.defined && !predicate.builtin) refuse("the program defines it");

  HostFunctions& functions = m.service<HostFunctions>();
  functions.core = &core;
  functions.by_functor[functor.bits()] = std::make_shared<HostFunction>(std::move(function));
  predicate.builtin = call_host_function;
  predicate.imported = nullptr;
  predicate.defined = true;
  m.database().changed(predicate);
}

}  // namespace entail
