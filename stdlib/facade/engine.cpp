#include "entail/engine.hpp"

#include <algorithm>

#include "engine/term/formatted.hpp"
#include "entail/spelling.hpp"
#include "stdlib/facade/host_predicates.hpp"
#include "stdlib/facade/host_streams.hpp"
#include "stdlib/facade/query_state.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/loader/loader.hpp"
#include "stdlib/loader/messages.hpp"

namespace entail {
namespace {

// A variable that is given a value is no longer one of the query's.
Cell read_goal(Machine& m, TermBridge& bridge, std::string_view text,
               const std::vector<NamedTerm>& parameters) {
  const std::optional<Cell> goal = io::parse_term(m, text);
  if (!goal) throw PrologError(describe_standard_ball(m, m.ball), bridge.to_term(m.ball));
  if (*goal == atom::end_of_file) throw Error("the goal is empty");
  const std::span<const prolog::NamedVariable> variables = io::term_io(m).reader.variables();
  std::vector<std::string_view> names;
  for (const prolog::NamedVariable& variable : variables) {
    names.push_back(variable.name);
    if (!std::ranges::contains(parameters, variable.name, &NamedTerm::name)) {
      bridge.name({std::string(variable.name), variable.variable});
    }
  }
  for (const auto& [name, value] : parameters) {
    const auto found = std::ranges::find(variables, name, &prolog::NamedVariable::name);
    if (found == variables.end()) {
      throw Error(formatted("the goal has no variable {}{}", name, did_you_mean(name, names)));
    }
    if (!m.unify(found->variable, bridge.to_cell(value))) {
      throw Error(formatted("{} is given two values", name));
    }
  }
  return *goal;
}

std::size_t count_load_errors(EngineCore& core, const QueryOptions& options,
                              const std::function<Outcome(Loader&)>& load) {
  Machine& m = core.machine();
  const Scope scope(m);
  const std::size_t before = m.service<Messages>().error_count();
  Remaining limits(options);
  core.run(limits, [&] { return load(m.service<Loader>()); });
  return m.service<Messages>().error_count() - before;
}

}  // namespace

Engine::Engine(EngineOptions options) : core_(std::make_shared<EngineCore>(std::move(options))) {}

std::size_t Engine::load_file(const std::string& path, const QueryOptions& options) {
  std::optional<InputLoan> loan;
  if (path == "-") loan.emplace(core_->machine(), core_->terminal());
  return count_load_errors(*core_, options, [&](Loader& loader) { return loader.load_file(path); });
}

std::size_t Engine::load_text(std::string text, std::string_view name,
                              const QueryOptions& options) {
  return count_load_errors(*core_, options,
                           [&](Loader& loader) { return loader.load_text(name, std::move(text)); });
}

void Engine::add(const Term& clause) { solve(Term::compound("assertz", {clause})).next(); }

Answers Engine::query(std::string_view goal, const std::vector<NamedTerm>& parameters,
                      const QueryOptions& options) {
  const auto make_goal = [&m = core_->machine(), text = std::string(goal), parameters](
                             TermBridge& bridge) { return read_goal(m, bridge, text, parameters); };
  return Answers(std::make_unique<Answers::State>(core_, options, make_goal));
}

Answers Engine::solve(const Term& goal, const QueryOptions& options) {
  return Answers(std::make_unique<Answers::State>(
      core_, options, [goal](TermBridge& bridge) { return bridge.to_cell(goal); }));
}

std::optional<Answer> Engine::first(std::string_view goal, const std::vector<NamedTerm>& parameters,
                                    const QueryOptions& options) {
  Answers answers = query(goal, parameters, options);
  if (!answers.next()) return std::nullopt;
  return answers.answer();
}

bool Engine::holds(std::string_view goal, const std::vector<NamedTerm>& parameters,
                   const QueryOptions& options) {
  return query(goal, parameters, options).next();
}

void Engine::define(std::string_view name, std::size_t arity, HostPredicate function) {
  define_host_predicate(*core_, name, arity, std::move(function));
}

void Engine::define_relation(std::string_view name, std::size_t arity, HostRelation function) {
  define_host_predicate(*core_, name, arity, std::move(function));
}

void Engine::run_prompt(const QueryOptions& options) {
  const InputLoan loan(core_->machine(), core_->terminal());
  holds("system:prolog", {}, options);
}

std::optional<Term> Engine::main_goal() {
  Machine& m = core_->machine();
  const StoredTerm& goal = m.service<Loader>().main_goal;
  if (!goal) return std::nullopt;
  const Scope scope(m);
  return TermBridge(m).to_term(goal.load(m));
}

std::size_t Engine::error_count() const {
  return core_->machine().service<Messages>().error_count();
}

void Engine::flush() {
  io::Stream* failed = io::streams(core_->machine()).flush_all();
  if (!failed) return;
  const std::string& name = failed->file_name;
  throw FileError("write", name.empty() ? "standard output" : name,
                  std::exchange(failed->error, 0));
}

}  // namespace entail
