#include "engine/search/path_search.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "engine/search/journal.hpp"
#include "engine/search/open_list.hpp"
#include "tests/engine/search/numbers.hpp"
#include "tests/support/dice.hpp"

namespace entail::search::testing {
namespace {

using Route = std::vector<int>;  // the numbers of its arcs

struct Graph {
  struct Arc {
    int from;
    int to;
    int cost;
  };

  std::vector<Arc> arcs;
  std::vector<int> starts = {0};
  int goal = 0;
  std::vector<double> estimates;

  [[nodiscard]] int cost_of(const Route& route) const {
    int cost = 0;
    for (const int arc : route) cost += arcs[arc].cost;
    return cost;
  }
};

// The slow twin: every route to the goal that repeats no state, in depth-first order.
void extend(const Graph& graph, std::vector<int> states, const Route& route,
            std::vector<Route>& routes) {
  if (states.back() == graph.goal) return routes.push_back(route);
  for (int arc = 0; arc < std::ssize(graph.arcs); ++arc) {
    const auto [from, to, cost] = graph.arcs[arc];
    if (from != states.back() || std::ranges::contains(states, to)) continue;
    Route longer = route;
    longer.push_back(arc);
    states.push_back(to);
    extend(graph, states, longer, routes);
    states.pop_back();
  }
}

std::vector<Route> all_routes(const Graph& graph, const std::vector<int>& starts,
                              const Settings& bounds = {}) {
  std::vector<Route> routes;
  for (const int start : starts) extend(graph, {start}, {}, routes);
  std::erase_if(routes, [&](const Route& route) {
    return route.size() > bounds.max_depth || graph.cost_of(route) > bounds.max_cost;
  });
  return routes;
}

// With estimates that are admissible and seldom consistent.
Graph random_graph(Dice& dice) {
  const int size = 2 + dice.below(8);
  Graph graph{.goal = size - 1};
  for (int count = dice.below(3 * size + 2); count > 0; --count) {
    graph.arcs.push_back({dice.below(size), dice.below(size), dice.below(dice.one_in(3) ? 20 : 4)});
  }
  if (dice.one_in(5)) graph.starts.push_back(1);
  for (int state = 0; state < size; ++state) {
    double cheapest = dice.one_in(2) ? infinity : 1000;
    for (const Route& route : all_routes(graph, {state})) {
      cheapest = std::min<double>(cheapest, graph.cost_of(route));
    }
    graph.estimates.push_back(dice.one_in(2) ? cheapest : 0);
  }
  return graph;
}

class Driver {
 public:
  Driver(const Graph& graph, const PathSettings& settings)
      : graph_(graph), search_(make_path_search(settings)) {
    for (const int start : graph.starts) {
      if (search_->offer_start(std::to_string(start))) search_->estimate(graph.estimates[start]);
    }
    search_->offer_goal(std::to_string(graph.goal));
  }

  std::optional<Route> next_route() {
    for (;;) {
      const auto [task, bytes] = search_->next();
      if (task == Task::solved) return checked_route();
      if (task == Task::failed || task == Task::gave_up) return std::nullopt;
      const int state = number_in(bytes);
      if ((task == Task::visit || task == Task::test) && state == graph_.goal) {
        search_->report_goal();
      } else if (task != Task::test) {
        expand(state, task == Task::expand_back);
      }
    }
  }

  [[nodiscard]] const PathSearch& search() const { return *search_; }

 private:
  void expand(int state, bool back) {
    for (std::size_t arc = 0; arc < graph_.arcs.size(); ++arc) {
      auto [from, to, cost] = graph_.arcs[arc];
      if (back) std::swap(from, to);
      if (from == state && search_->offer({std::to_string(to), std::to_string(arc), 1.0 * cost})) {
        search_->estimate(graph_.estimates[to]);
      }
    }
  }

  [[nodiscard]] Route checked_route() const {
    const Path path = search_->solution();
    REQUIRE(path.states.size() == path.labels.size() + 1);
    CHECK(std::ranges::count(graph_.starts, number_in(path.states.front())) == 1);
    CHECK(number_in(path.states.back()) == graph_.goal);
    Route route;
    for (std::size_t at = 0; at < path.labels.size(); ++at) {
      route.push_back(number_in(path.labels[at]));
      CHECK(graph_.arcs[route.back()].from == number_in(path.states[at]));
      CHECK(graph_.arcs[route.back()].to == number_in(path.states[at + 1]));
    }
    return route;
  }

  const Graph& graph_;
  std::unique_ptr<PathSearch> search_;
};

PathSettings settings_for(Strategy strategy) {
  PathSettings settings;
  settings.strategy = strategy;
  settings.informed = strategy != Strategy::backtrack;
  return settings;
}

void compare_with_all_routes(const Graph& graph, const PathSettings& settings) {
  using enum Strategy;
  const auto is_among = [&](std::initializer_list<Strategy> strategies) {
    return std::ranges::contains(strategies, settings.strategy);
  };
  const std::vector<Route> routes = all_routes(graph, graph.starts, settings);
  Driver driver(graph, settings);
  const std::optional<Route> found = driver.next_route();
  if (!is_among({hill_climbing, beam})) REQUIRE(found.has_value() == !routes.empty());
  if (!found) return;
  CHECK(found->size() <= settings.max_depth);
  CHECK(graph.cost_of(*found) <= settings.max_cost);
  for (const Route& route : routes) {
    if (is_among({uniform_cost, a_star, ida_star, bidirectional})) {
      CHECK(graph.cost_of(*found) <= graph.cost_of(route));
    }
    if (is_among({breadth_first, iterative_deepening})) CHECK(found->size() <= route.size());
  }
  if (settings.strategy != backtrack) return;
  std::vector<Route> listed = {*found};
  while (const std::optional<Route> route = driver.next_route()) listed.push_back(*route);
  CHECK(listed == routes);
}

}  // namespace

TEST_CASE("every strategy agrees with a list of all routes") {
  for (int seed = 0; seed < 1000; ++seed) {
    Dice dice(seed);
    const Graph graph = random_graph(dice);
    for (int strategy = 0; strategy <= static_cast<int>(Strategy::bidirectional); ++strategy) {
      CAPTURE(seed);
      CAPTURE(strategy);
      PathSettings settings = settings_for(static_cast<Strategy>(strategy));
      if (dice.one_in(2)) settings.max_depth = dice.below(5);
      if (dice.one_in(2)) settings.max_cost = dice.below(16);
      if (dice.one_in(2)) settings.most_remembered = dice.below(4);
      settings.beam_width = 1 + dice.below(3);
      Journal journal(plain_names(dice.below(8)));
      if (dice.one_in(8)) settings.journal = &journal;
      compare_with_all_routes(graph, settings);
    }
  }
}

TEST_CASE("A* reopens a state that an inconsistent estimate closed too early") {
  const Graph graph{{{0, 1, 1}, {0, 2, 3}, {1, 2, 1}, {2, 3, 5}}, {0}, 3, {0, 6, 0, 0}};
  Driver driver(graph, settings_for(Strategy::a_star));
  CHECK(driver.next_route() == Route{0, 2, 3});
  CHECK(driver.search().statistics().reopened == 1);
  CHECK(driver.search().statistics().expanded == 4);
  CHECK(driver.search().statistics().generated == 5);
  CHECK(driver.search().statistics().max_open == 2);
}

TEST_CASE("hill climbing never returns, and a wider beam need not") {
  const Graph graph{{{0, 1, 1}, {0, 2, 1}, {2, 3, 1}}, {0}, 3, {2, 1, 2, 0}};
  PathSettings wide = settings_for(Strategy::beam);
  wide.beam_width = 2;
  CHECK(!Driver(graph, settings_for(Strategy::hill_climbing)).next_route());
  CHECK(Driver(graph, wide).next_route() == Route{1, 2});
  CHECK(Driver(graph, settings_for(Strategy::local_best_first)).next_route() == Route{1, 2});
}

TEST_CASE("running out of nodes is not failure") {
  const Graph graph{{{0, 1, 1}, {1, 2, 1}, {2, 3, 1}}, {0}, 3, {0, 0, 0, 0}};
  PathSettings settings = settings_for(Strategy::breadth_first);
  settings.limits.ticks = 2;
  Driver driver(graph, settings);
  CHECK(!driver.next_route());
  CHECK(driver.search().exhaustion() == Exhaustion::ticks);
}

TEST_CASE("an interner forgets its latest strings and still finds the others") {
  Dice dice(1);
  Interner<StateId> interner;
  std::vector<std::string> twin;
  for (int round = 0; round < 20'000; ++round) {
    const std::string text = std::to_string(dice.below(300));
    const auto position = static_cast<std::size_t>(std::ranges::find(twin, text) - twin.begin());
    if (position == twin.size()) twin.push_back(text);
    REQUIRE(index_of(interner.intern(text)) == position);
    if (!dice.one_in(100)) continue;
    twin.resize(dice.below(static_cast<int>(twin.size())));
    interner.truncate(twin.size());
  }
}

TEST_CASE("a priority queue yields its entries in order") {
  Dice dice(2);
  OpenList open(OpenList::Discipline::priority);
  std::set<std::tuple<double, float, NodeId>> twin;
  for (std::uint32_t node = 0; node < 20'000; ++node) {
    const OpenList::Entry entry{dice.below(50) / 4.0, 1.0F * dice.below(3), NodeId{node}};
    open.push(entry);
    twin.emplace(entry.key, entry.tie_break, entry.node);
    while (!twin.empty() && dice.one_in(2)) {
      REQUIRE(open.pop() == std::get<NodeId>(twin.extract(twin.begin()).value()));
    }
  }
}

}  // namespace entail::search::testing
