#include "engine/forward/production/working_memory.hpp"

#include <algorithm>

#include "engine/forward/production/bindings.hpp"

namespace entail::production {
namespace {

bool passes(const Filter& filter, Value value) {
  if (filter.kind == Test::Kind::unify) return value == filter.value;
  if (filter.kind == Test::Kind::differ) return value != filter.value;
  return !value.is_integer() || compare(filter.kind, value.number(), filter.value.number());
}

}  // namespace

bool WorkingMemory::ByValues::operator()(const Key& key, const Fact* fact) const {
  return std::ranges::equal(key.values, fact->values());
}

RelationId WorkingMemory::declare() {
  relations_.emplace_back();
  return static_cast<RelationId>(relations_.size() - 1);
}

Selection& WorkingMemory::selection(RelationId relation, std::vector<Filter> filters) {
  std::ranges::sort(filters);
  std::vector<std::uint32_t> positions;
  std::uint64_t hash = 0;
  for (const Filter& filter : filters) {
    if (filter.kind != Test::Kind::unify) continue;
    positions.push_back(filter.position);
    hash = hash_with(hash, filter.value);
  }
  std::vector<Dispatch>& dispatches = at(relation).dispatches;
  auto dispatch = std::ranges::find(dispatches, positions, &Dispatch::positions);
  if (dispatch == dispatches.end()) dispatch = dispatches.insert(dispatch, {positions});

  std::vector<Selection*>& alike = dispatch->selections[hash];
  const auto known = std::ranges::find(alike, filters, &Selection::filters);
  if (known != alike.end()) return **known;
  Selection& selection = selections_.emplace_back(Selection{std::move(filters)});
  alike.push_back(&selection);
  for (Fact* const fact : at(relation).facts) offer(selection, *fact);
  return selection;
}

const Index& WorkingMemory::index(RelationId relation, Selection& selection,
                                  std::vector<std::uint32_t> positions) {
  for (const std::unique_ptr<Index>& index : selection.indexes) {
    if (index->positions() == positions) return *index;
  }
  Index& index = *selection.indexes.emplace_back(std::make_unique<Index>(std::move(positions)));
  for (const Stamped entry : facts_of(relation)) {
    if (std::ranges::contains(entry.fact->selections, &selection)) index.insert(entry);
  }
  return index;
}

Fact* WorkingMemory::find(RelationId relation, std::span<const Value> values) const {
  const auto found = at(relation).facts.find(Key{hash_of(values), values});
  return found == at(relation).facts.end() ? nullptr : *found;
}

Fact* WorkingMemory::add(RelationId id, std::span<const Value> values, Time now) {
  Relation& relation = at(id);
  const Key key{hash_of(values), values};
  if (relation.facts.contains(key)) return nullptr;
  if (unused_.empty()) unused_.push_back(&facts_.emplace_back());
  Fact& fact = *unused_.back();
  unused_.pop_back();
  fact.added = now;
  fact.hash = key.hash;
  fact.arguments.assign(values.begin(), values.end());
  fact.relation = id;
  fact.selections.clear();
  fact.author = RuleId::none;
  fact.copies = 0;
  relation.facts.insert(&fact);

  for (const Dispatch& dispatch : relation.dispatches) {
    const auto found = dispatch.selections.find(key_at(dispatch.positions, fact));
    if (found == dispatch.selections.end()) continue;
    for (Selection* const selection : found->second) offer(*selection, fact);
  }
  return &fact;
}

void WorkingMemory::offer(Selection& selection, Fact& fact) {
  for (const Filter& filter : selection.filters) {
    if (!passes(filter, fact.arguments[filter.position])) return;
  }
  fact.selections.push_back(&selection);
  ++selection.size;
  for (const std::unique_ptr<Index>& index : selection.indexes) index->insert({fact.added, &fact});
}

void WorkingMemory::remove(Fact& fact) {
  at(fact.relation).facts.erase(&fact);
  for (Selection* const selection : fact.selections) {
    --selection->size;
    for (const std::unique_ptr<Index>& index : selection->indexes)
      index->erase({fact.added, &fact});
  }
  fact.added = 0;
  // Only a present fact keeps its premises, or a counter would keep its whole history.
  for (Fact* const premise : fact.premises) release(*premise);
  fact.premises.clear();
}

std::vector<Stamped> WorkingMemory::facts_of(RelationId relation) const {
  std::vector<Stamped> facts;
  for (Fact* const fact : at(relation).facts) facts.push_back({fact->added, fact});
  std::ranges::sort(facts, {}, &Stamped::time);
  return facts;
}

// The tables and indexes take about as much again as the facts.
std::size_t WorkingMemory::bytes() const { return 2 * facts_.size() * sizeof(Fact); }

}  // namespace entail::production
