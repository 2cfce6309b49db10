#include "engine/prover/saturation/passive.hpp"

#include <algorithm>
#include <functional>

#include "engine/prover/unify/traversal.hpp"

namespace entail::prover {
namespace {

constexpr std::uint32_t symbol_cost = 10;
constexpr std::uint32_t no_limit = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint64_t million = 1'000'000;
constexpr std::size_t shortest_cut_queue = 200;

// Orders by `major` and then by `minor`, both capped.
std::uint64_t combine(std::uint64_t major, std::uint64_t minor) {
  return std::min<std::uint64_t>(major, 0xFFFE) << 16 | std::min<std::uint64_t>(minor, 0xFFFF);
}

ClauseId clause_of(std::uint64_t key) { return static_cast<ClauseId>(key & no_limit); }

}  // namespace

Passive::Passive(Workspace& workspace) : workspace_(workspace), strategy_(workspace.strategy) {
  const auto open = [&](Criterion criterion, std::uint32_t picks) {
    if (picks > 0) queues_.push_back({criterion, picks});
    picks_per_round_ += picks;
  };
  open(Criterion::age, strategy_.age_picks);
  open(Criterion::size, strategy_.size_picks);
  open(Criterion::cost, strategy_.cost_picks);
  open(Criterion::goal, strategy_.goal_picks);
  open(Criterion::length, strategy_.short_picks);
  if (queues_.empty()) open(Criterion::age, 1);
}

void Passive::settle_costs(std::span<Clause* const> initial) {
  if (!strategy_.cheap_goal_terms) return;
  TermStore& terms = workspace_.terms;
  for (const Clause* clause : initial) {
    if (!clause->from_goal) continue;
    for (const Literal literal : clause->literals()) {
      for_each_application(terms, literal.atom(), [&](Term term) {
        if (terms.is_ground(term)) terms.caches(term).cost = strategy_.goal_symbol_cost;
        return true;
      });
    }
  }
}

std::uint32_t Passive::cost(Term term) {
  if (term.is_variable()) return strategy_.variable_cost;
  const TermNode& node = workspace_.terms[term];
  if (node.cost != 0) return node.cost;
  workspace_.budget.spend();
  const LocalSymbol& symbol = workspace_.top_symbol(term);
  std::uint32_t sum = symbol.in_goal ? strategy_.goal_symbol_cost
                                     : symbol_cost + symbol.distance * strategy_.distance_cost;
  if (node.symbol == equality_symbol) {
    const std::uint32_t left = cost(node[0]);
    const std::uint32_t right = cost(node[1]);
    sum += std::min(left, right) + std::max(left, right) * strategy_.large_side_percent / 100;
  } else {
    for (const Term argument : node) sum += cost(argument);
  }
  return workspace_.terms.caches(term).cost = sum;
}

Passive::Measures Passive::measure(const Lineage& lineage, std::span<const Literal> literals) {
  Measures total;
  for (const Literal literal : literals) {
    const std::uint64_t percent = literal.positive() ? strategy_.positive_percent : 100;
    total.size += workspace_.terms.size(literal.atom());
    total.cost += cost(literal.atom()) * percent / 100 + strategy_.literal_cost;
  }
  total.cost += strategy_.split_cost * workspace_.split_sets.size(lineage.splits);
  if (!lineage.from_goal) total.cost = total.cost * strategy_.non_goal_percent / 100;
  return total;
}

std::uint32_t Passive::priority(Criterion criterion, const Lineage& lineage, std::size_t length,
                                Measures measures) const {
  std::uint64_t value = 0;
  switch (criterion) {
    case Criterion::age:
      value = strategy_.first_in_first_out ? 0 : combine(lineage.age, measures.cost);
      break;
    case Criterion::size: value = measures.size; break;
    case Criterion::cost: value = measures.cost; break;
    case Criterion::goal: value = combine(lineage.from_goal ? 0 : 1, measures.cost); break;
    case Criterion::length: value = combine(length, measures.cost); break;
  }
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(value, no_limit - 1));
}

bool Passive::is_reachable(const Lineage& lineage, std::span<const Literal> literals) {
  if (!limited_) return true;
  const Measures measures = measure(lineage, literals);
  return std::ranges::any_of(queues_, [&](const Queue& queue) {
    return priority(queue.criterion, lineage, literals.size(), measures) < queue.limit;
  });
}

void Passive::push(const Clause& clause) {
  const Measures measures = measure(clause, clause.literals());
  for (Queue& queue : queues_) {
    const std::uint64_t value = priority(queue.criterion, clause, clause.size, measures);
    if (value >= queue.limit) continue;
    workspace_.budget.spend(2);
    queue.heap.push_back(value << 32 | index_of(clause.id));
    std::ranges::push_heap(queue.heap, std::greater{});
  }
}

Clause* Passive::if_waiting(ClauseId id) {
  Clause& clause = workspace_.clauses[id];
  if (clause.state != ClauseState::passive) return nullptr;
  if (workspace_.split_sets.hold(clause.splits)) return &clause;
  // It is derived again if its components come back.
  clause.state = ClauseState::retired;
  return nullptr;
}

// Spreads each queue's picks evenly over the round.
Passive::Queue* Passive::next_queue() {
  Queue* next = nullptr;
  for (Queue& queue : queues_) {
    if (queue.heap.empty()) continue;
    queue.credit += queue.picks;
    if (next == nullptr || queue.credit > next->credit) next = &queue;
  }
  if (next != nullptr) next->credit -= static_cast<std::int64_t>(picks_per_round_);
  return next;
}

Clause* Passive::pop() {
  while (!urgent_.empty()) {
    Clause* clause = if_waiting(urgent_.back());
    urgent_.pop_back();
    if (clause != nullptr) return clause;
  }
  if (strategy_.horizon > 0 && workspace_.budget.ticks() >= next_cut_) cut_to_horizon();
  ++picked_;
  while (Queue* queue = next_queue()) {
    while (!queue->heap.empty()) {
      workspace_.budget.spend(16);
      std::ranges::pop_heap(queue->heap, std::greater{});
      Clause* clause = if_waiting(clause_of(queue->heap.back()));
      queue->heap.pop_back();
      if (clause != nullptr) return clause;
    }
  }
  return nullptr;
}

void Passive::cut_to_horizon() {
  const std::uint64_t now = workspace_.budget.ticks() + 1;
  const std::uint64_t end = std::max(strategy_.horizon * million, now + now / 2);
  next_cut_ = now + end / 32;
  if (picked_ == 0) return;
  const double reachable =
      static_cast<double>(picked_) * static_cast<double>(end - now) / static_cast<double>(now);
  for (Queue& queue : queues_) {
    const std::size_t length =
        shortest_cut_queue + static_cast<std::size_t>(reachable * queue.picks / picks_per_round_);
    if (queue.heap.size() < length / 2) queue.limit = no_limit;
    if (queue.heap.size() < 2 * length) continue;
    workspace_.budget.spend(3 * queue.heap.size());
    std::erase_if(queue.heap,
                  [&](std::uint64_t key) { return if_waiting(clause_of(key)) == nullptr; });
    if (queue.heap.size() > length) {
      const auto last = queue.heap.begin() + static_cast<std::ptrdiff_t>(length);
      std::ranges::nth_element(queue.heap, last);
      queue.limit = static_cast<std::uint32_t>(*last >> 32);
      queue.heap.resize(length);
      limited_ = true;
      workspace_.complete = false;
    }
    std::ranges::make_heap(queue.heap, std::greater{});
  }
  if (strategy_.prejudge && limited_) workspace_.reach = estimate_reach();
}

// Takes the size from a sample of the clauses that made it into the queues.
std::optional<Reach> Passive::estimate_reach() const {
  constexpr std::size_t samples_per_queue = 32;
  Reach reach;
  for (const Queue& queue : queues_) {
    if (queue.criterion == Criterion::age) {
      reach.age = queue.limit >> 16;
      continue;
    }
    const std::size_t stride = queue.heap.size() / samples_per_queue + 1;
    for (std::size_t i = 0; i < queue.heap.size(); i += stride) {
      const Clause& clause = workspace_.clauses[clause_of(queue.heap[i])];
      reach.size = std::max(reach.size, size_of(workspace_.terms, clause.literals()));
    }
  }
  return reach.size > 0 ? std::optional(reach) : std::nullopt;
}

std::size_t Passive::bytes() const {
  std::size_t total = 0;
  for (const Queue& queue : queues_) total += queue.heap.capacity() * sizeof(std::uint64_t);
  return total;
}

}  // namespace entail::prover
