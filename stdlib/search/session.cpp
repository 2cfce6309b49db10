#include "stdlib/search/session.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/term/formatted.hpp"
#include "engine/term/list.hpp"
#include "engine/term/named.hpp"
#include "engine/term/number.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/render/table.hpp"

namespace entail::search {
namespace {

constexpr std::size_t default_most_drawn = 500;
constexpr std::size_t deepest_written = 200;

enum ScoreTag : std::uint32_t { exact_integer, floating, first_large };

class Options {
 public:
  Options(Machine& m, Cell list) : m_(m), list_(list) {}

  // None if it is not given.
  [[nodiscard]] Cell operator[](std::string_view name) const {
    for (const Cell option : ListItems(list_)) {
      if (is_named(m_, option, name, 1)) return option.argument(0);
    }
    return Cell::none();
  }

  [[nodiscard]] bool has(std::string_view name) const { return !(*this)[name].is_none(); }

  [[nodiscard]] std::string_view word(std::string_view name) const {
    const Cell value = (*this)[name];
    return value.is_callable() ? m_.text(value.functor().name()) : "";
  }

  // The first argument of the strategy, or [].
  [[nodiscard]] Cell strategy_argument() const {
    const Cell strategy = (*this)["strategy"];
    return strategy.arguments().empty() ? Cell(atom::nil) : strategy.argument(0);
  }

  // Anything too large is no bound.
  template <class Count>
  [[nodiscard]] Count count(std::string_view name, Count otherwise) const {
    const Cell value = (*this)[name];
    if (value.is_none()) return otherwise;
    return bounded<Count>(value);
  }

  [[nodiscard]] double number(std::string_view name) const {
    const Cell value = (*this)[name];
    return value.is_number() ? to_double(value) : infinity;
  }

  template <class Count>
  static Count bounded(Cell value) {
    const bool fits = value.is_small() && std::in_range<Count>(value.small_value());
    return fits ? static_cast<Count>(value.small_value()) : std::numeric_limits<Count>::max();
  }

 private:
  Machine& m_;
  Cell list_;
};

std::string text_of(Machine& m, Cell term) {
  return io::term_to_text(m, term,
                          {.quoted = true, .number_vars = true, .max_depth = deepest_written});
}

Settings common_settings(Machine& m, Session& session, const Options& options) {
  const bool traces = options.word("trace") == "true";
  if (traces || options.has("draw")) {
    const auto name = [&m, &session](Bytes bytes) {
      const Scope scope(m);
      return text_of(m, session.codec.decode(bytes));
    };
    session.journal.emplace(Journal::Settings{
        name, name, traces,
        options.has("draw") ? options.count("max_drawn", default_most_drawn) : 0});
  }
  return {.max_depth =
              std::min(options.count("max_depth", any_depth), options.count("depth", any_depth)),
          .max_cost = std::min(options.number("max_cost"), options.number("futility")),
          .limits = {.ticks = options.count("max_nodes", Limits().ticks),
                     .deadline = wall_seconds() + options.number("time_limit"),
                     .bytes = m.stack_limit()},
          .journal = session.journal ? &*session.journal : nullptr};
}

PathSettings path_settings(const Settings& common, const Options& options) {
  PathSettings settings{common,
                        strategy_named(options.word("strategy")).value_or(Strategy::a_star)};
  settings.informed = options.has(settings.strategy == Strategy::backtrack ? "order" : "heuristic");
  if (settings.strategy == Strategy::beam) {
    settings.beam_width =
        std::max(Options::bounded<std::uint32_t>(options.strategy_argument()), 1U);
  }
  return settings;
}

Preference preference_named(std::string_view strategy) {
  if (strategy == "breadth_first") return Preference::height;
  return strategy == "depth_first" ? Preference::order : Preference::cost;
}

template <class Test>
bool is_list_of(Cell list, Test test) {
  if (!shape_of(list).is_proper()) return false;
  for (const Cell item : ListItems(list)) {
    if (!test(item)) return false;
  }
  return true;
}

// Each variable is Name-Values, and each scope lists variables by their positions, from 1.
bool is_constraint_problem(Machine& m, Cell problem) {
  if (!is_named(m, problem, "constraints", 2)) return false;
  const auto count = static_cast<std::int64_t>(shape_of(problem.argument(0)).length);
  const auto is_variable = [](Cell entry) {
    return entry.is(atom::minus, 2) && shape_of(entry.argument(1)).is_proper();
  };
  const auto is_position = [count](Cell position) {
    return position.is_small() && position.small_value() >= 1 && position.small_value() <= count;
  };
  return is_list_of(problem.argument(0), is_variable) &&
         is_list_of(problem.argument(1),
                    [&](Cell scope) { return is_list_of(scope, is_position); });
}

ConstraintProblem constraint_problem(Machine& m, Cell problem, bool named) {
  ConstraintProblem result;
  for (const Cell entry : ListItems(problem.argument(0))) {
    ConstraintProblem::Variable& variable = result.variables.emplace_back();
    if (named) variable.name = io::term_to_text(m, entry.argument(0), {});
    for (const Cell value : ListItems(entry.argument(1))) {
      ++variable.domain_size;
      if (named) variable.value_names.push_back(text_of(m, value));
    }
  }
  for (const Cell scope : ListItems(problem.argument(1))) {
    result.scopes.emplace_back();
    for (const Cell position : ListItems(scope)) {
      result.scopes.back().push_back(static_cast<std::uint32_t>(position.small_value() - 1));
    }
  }
  return result;
}

template <class Algorithm, class... Arguments>
Algorithm* install(Session& session, Arguments&&... arguments) {
  auto method = std::make_unique<Algorithm>(std::forward<Arguments>(arguments)...);
  Algorithm* const installed = method.get();
  session.search = std::move(method);
  return installed;
}

}  // namespace

Session::Session(Machine& m) : codec(m), m_(m) {
  constexpr std::array names = {"visit", "test",   "expand", "expand_back", "evaluate",
                                "check", "solved", "failed", "gave_up"};
  static_assert(names.size() == std::tuple_size_v<decltype(tasks_)>);
  std::ranges::transform(names, tasks_.begin(), [&](auto name) { return m.atoms().keep(name); });
}

std::unique_ptr<Session> Session::open(Machine& m, Cell problem, Cell option_list) {
  if (!need_list(m, option_list)) return nullptr;
  auto session = std::make_unique<Session>(m);
  const Options options(m, option_list);
  const Settings common = common_settings(m, *session, options);
  const std::string_view strategy = options.word("strategy");
  if (is_named(m, problem, "path", 0)) {
    std::unique_ptr<PathSearch> path = make_path_search(path_settings(common, options));
    session->path = path.get();
    session->search = std::move(path);
    session->orders_by_score = strategy == "backtrack";
    session->protocol = Protocol(strategy == "backtrack" ? Method::all_paths : Method::one_path);
    if (strategy != "bidirectional") return session;
    if (!session->append_state(options.strategy_argument())) return nullptr;
    session->path->offer_goal(session->codec.bytes());
  } else if (is_constraint_problem(m, problem)) {
    session->protocol = Protocol(Method::constraints);
    session->constraints = install<ConstraintSearch>(
        *session, constraint_problem(m, problem, common.journal != nullptr),
        ConstraintSettings{common, strategy != "backtrack", options.word("choice") != "given"});
  } else if (!is_named(m, problem, "game", 1) && !is_named(m, problem, "and_or", 1)) {
    domain_error(m, "search_problem", problem);
    return nullptr;
  } else if (!session->append_state(problem.argument(0))) {
    return nullptr;
  } else if (is_named(m, problem, "game", 1)) {
    session->protocol = Protocol(Method::game);
    session->game = install<GameSearch>(
        *session, session->codec.bytes(),
        GameSettings{common, strategy != "minimax", options.word("player") != "min",
                     options.word("transpositions") == "true"});
  } else {
    session->protocol = Protocol(Method::and_or);
    session->and_or = install<AndOrSearch>(*session, session->codec.bytes(),
                                           AndOrSettings{common, preference_named(strategy)});
  }
  return session;
}

bool Session::append_state(Cell state) {
  const TermCodec::Result result = codec.append(state);
  if (result == TermCodec::Result::ground) return true;
  if (result == TermCodec::Result::cyclic) {
    type_error(m_, "acyclic_term", state);
  } else {
    throw_error(m_, m_.make_atom("instantiation_error"),
                formatted("the state {} is not ground", text_of(m_, state)));
  }
  return false;
}

bool Session::append_label(Cell term) {
  if (codec.append(term) != TermCodec::Result::cyclic) return true;
  type_error(m_, "acyclic_term", term);
  return false;
}

std::optional<double> need_other_measure(Machine& m, Cell term, std::string_view what,
                                         bool may_be_infinite) {
  if (may_be_infinite && (term == atom::inf || term == atom::infinite)) return infinity;
  const auto fault = [&](Cell formal) {
    return throw_error(m, formal, formatted("{} must be a number that is not negative", what));
  };
  if (term.is_variable()) return fault(m.make_atom("instantiation_error"));
  if (!term.is_number()) return fault(m.make_compound("type_error", {m.make_atom("number"), term}));
  const double value = to_double(term);
  if (value >= 0 && (may_be_infinite || value != infinity)) return value;
  return fault(m.make_compound(
      "domain_error", {m.make_atom(value < 0 ? "not_less_than_zero" : "finite_number"), term}));
}

std::optional<Score> Session::score_of(Cell value) {
  constexpr std::int64_t exact_limit = std::int64_t{1} << std::numeric_limits<double>::digits;
  if (value.is_small() && std::abs(value.small_value()) <= exact_limit) {
    return Score{static_cast<double>(value.small_value()), exact_integer};
  }
  if (!value.is_number()) return expected(m_, "number", value);
  if (is_nan(value)) return domain_error(m_, "comparable_number", value);
  if (value.is_float()) return Score{value.float_value(), floating};
  codec.clear();
  codec.append(value);
  return Score{to_double(value),
               first_large + static_cast<std::uint32_t>(large_values_.intern(codec.bytes()))};
}

Cell Session::value_of(Score score) {
  if (score.tag == exact_integer) return Cell::small(static_cast<std::int64_t>(score.value));
  if (score.tag == floating) return m_.make_float(score.value);
  return codec.decode(large_values_[NumberId{score.tag - first_large}]);
}

// check: Constraint-Positions, with the position of each of its variables' values. gave_up: why.
Cell Session::subject_without_state(Task task) {
  if (task == Task::gave_up) {
    const Exhaustion why = *search->exhaustion();
    if (why == Exhaustion::time) return m_.make_atom("time");
    return m_.make_atom(why == Exhaustion::ticks ? "nodes" : "memory");
  }
  if (task != Task::check) return atom::nil;
  ListBuilder positions(m_);
  for (const std::uint32_t variable : constraints->problem().scopes[constraints->constraint()]) {
    positions.add(Cell::small(constraints->value_of(variable) + 1));
  }
  return m_.make_compound(atom::minus,
                          {Cell::small(constraints->constraint() + 1), positions.finish()});
}

// The search compares doubles, but the cost that it reports is the exact sum.
std::optional<Cell> Session::add(Cell a, Cell b) {
  if (a.is_small() && b.is_small()) return m_.make_integer(a.small_value() + b.small_value());
  return m_.evaluate(m_.make_compound(atom::plus, {a, b}));
}

std::optional<Cell> Session::path_solution() {
  const Path found = path->solution();
  ListBuilder states(m_);
  for (const Bytes state : found.states) states.add(codec.decode(state));
  ListBuilder actions(m_);
  std::optional<Cell> cost = Cell::small(0);
  for (Bytes label : found.labels) {
    actions.add(codec.take(label));
    if (cost = add(*cost, codec.take(label)); !cost) return raised;
  }
  return m_.make_compound("path", {states.finish(), actions.finish(), *cost});
}

// A subsolution that is used twice is one term, so the solution is no larger than its graph.
std::optional<Cell> Session::and_or_solution() {
  std::vector<Cell> terms;
  std::vector<Cell> costs;
  const Atom solved = m_.intern("solved");
  for (const SolvedProblem& step : and_or->solution()) {
    std::optional<Cell> cost = step.label.empty() ? Cell::small(0) : codec.decode(step.label);
    ListBuilder parts(m_);
    for (const std::size_t part : step.parts) {
      parts.add(terms[part]);
      if (cost = add(*cost, costs[part]); !cost) return raised;
    }
    terms.push_back(m_.make_compound(solved, {codec.decode(step.problem), parts.finish()}));
    costs.push_back(*cost);
  }
  return m_.make_compound("and_or", {terms.back(), costs.back()});
}

std::optional<Cell> Session::solution() {
  if (path != nullptr) return path_solution();
  if (and_or != nullptr) return and_or_solution();
  if (game != nullptr) {
    return m_.make_compound("game",
                            {codec.decode(game->result().label), value_of(game->result().score)});
  }
  ListBuilder positions(m_);
  for (std::uint32_t variable = 0; variable < constraints->problem().variables.size(); ++variable) {
    positions.add(Cell::small(constraints->value_of(variable) + 1));
  }
  return m_.make_compound("values", {positions.finish()});
}

Cell Session::statistics() {
  ListBuilder list(m_);
  const auto count = [&](std::string_view name, std::uint64_t value) {
    list.add(m_.make_compound(name, {m_.make_integer(static_cast<std::int64_t>(value))}));
  };
  const Statistics& common = search->statistics();
  count("expanded", common.expanded);
  count("generated", common.generated);
  count("reopened", common.reopened);
  count("max_open", common.max_open);
  if (game != nullptr) {
    count("evaluated", game->evaluations());
    count("cuts", game->cuts());
    count("depth", game->depth());
  }
  if (constraints != nullptr) count("jumps", constraints->jumps());
  return list.finish();
}

Outcome Session::write_trace() {
  if (!journal || journal->untaken_rows() == 0) return true;
  io::Stream* const out = io::need_output(m_, Cell::none());
  if (out == nullptr) return raised;
  out->buffer() += render::table_text(journal->take_rows());
  return io::finish(m_, *out);
}

}  // namespace entail::search
