#include "engine/forward/rules/strata.hpp"

#include <algorithm>

namespace entail::forward {
namespace {

using Graph = std::vector<std::vector<std::size_t>>;

constexpr std::size_t unseen = SIZE_MAX;

// Tarjan's algorithm, which numbers a component after all those that it reaches.
std::vector<std::size_t> components(const Graph& graph) {
  std::vector<std::size_t> component(graph.size(), unseen);
  std::vector<std::size_t> order(graph.size(), unseen);
  std::vector<std::size_t> low(graph.size());
  std::vector<std::size_t> open;
  std::vector<std::pair<std::size_t, std::size_t>> path;  // a node, and its next edge
  std::size_t visited = 0;
  std::size_t completed = 0;
  const auto enter = [&](std::size_t node) {
    order[node] = low[node] = visited++;
    open.push_back(node);
    path.emplace_back(node, 0);
  };
  for (std::size_t root = 0; root < graph.size(); ++root) {
    if (order[root] == unseen) enter(root);
    while (!path.empty()) {
      const auto [node, edge] = path.back();
      if (edge < graph[node].size()) {
        const std::size_t next = graph[node][edge];
        if (order[next] == unseen) {
          enter(next);
          continue;
        }
        if (component[next] == unseen) low[node] = std::min(low[node], low[next]);
        ++path.back().second;
        continue;
      }
      path.pop_back();
      if (low[node] != order[node]) continue;
      for (; component[node] == unseen; open.pop_back()) component[open.back()] = completed;
      ++completed;
    }
  }
  return component;
}

// "b -> c -> a", for a shortest path.
std::string describe_path(const FlatProgram& program, const Graph& graph, std::size_t from,
                          std::size_t to) {
  std::vector<std::size_t> parent(graph.size(), unseen);
  std::vector<std::size_t> queue{from};
  parent[from] = from;
  for (std::size_t at = 0; parent[to] == unseen; ++at) {
    for (const std::size_t next : graph[queue[at]]) {
      if (parent[next] != unseen) continue;
      parent[next] = queue[at];
      queue.push_back(next);
    }
  }
  std::vector<std::size_t> rest;
  for (std::size_t node = to; node != from; node = parent[node]) rest.push_back(node);
  std::string text = program.relations[from].name;
  for (; !rest.empty(); rest.pop_back()) text += " -> " + program.relations[rest.back()].name;
  return text;
}

}  // namespace

Strata stratify(const FlatProgram& program) {
  Graph reads(program.relations.size());
  for (const FlatRule& rule : program.rules) {
    for_each_reader(rule.body, [&](const Goal& goal, bool) {
      reads[number_of(rule.relation)].push_back(number_of(goal.relation));
    });
  }

  Strata strata{.level = components(reads)};
  for (std::size_t relation = 0; relation < reads.size(); ++relation) {
    const std::size_t level = strata.level[relation];
    if (strata.in_order.size() <= level) strata.in_order.resize(level + 1);
    strata.in_order[level].relations.push_back(RelationId(relation));
  }
  for (const FlatRule& rule : program.rules) {
    const std::size_t head = number_of(rule.relation);
    strata.in_order[strata.level[head]].rules.push_back(&rule);
    for_each_reader(rule.body, [&](const Goal& goal, bool nested) {
      if (goal.kind == Goal::Kind::atom && !nested) return;
      if (!strata.together(goal.relation, rule.relation)) return;
      throw RuleError(RuleError::Cause::unstratified, rule.source->origin,
                      std::string(nested ? "aggregation or negation" : "negation") +
                          " through a cycle: " + program.relations[head].name + " -> not " +
                          describe_path(program, reads, number_of(goal.relation), head));
    });
  }
  return strata;
}

}  // namespace entail::forward
