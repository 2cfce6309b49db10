#include "stdlib/production/mirror.hpp"

#include <algorithm>

#include "stdlib/production/ball.hpp"

namespace entail::production {

Relation& Mirror::watch(Predicate& predicate) {
  Relation*& relation = by_predicate_[&predicate];
  if (relation == nullptr) {
    relation = &relations_.emplace_back(Relation{&predicate, system_.declare()});
    m_.database().observe(predicate, *this);
  }
  return *relation;
}

const Relation* Mirror::find(const Predicate& predicate) const {
  const auto found = by_predicate_.find(&predicate);
  return found == by_predicate_.end() ? nullptr : found->second;
}

Relation& Mirror::mirror(Predicate& predicate) {
  Relation& relation = watch(predicate);
  if (std::exchange(relation.is_mirrored, true)) return relation;
  const Scope scope(m_);
  m_.database().for_each_clause(predicate, [&](const ClauseTerm& clause) {
    waiting_.push_back(change_of(relation, Change::Kind::addition, clause.head, clause.body));
    waiting_.back().age = clause.id;
    return true;
  });
  return relation;
}

std::optional<std::vector<Value>> Mirror::values_of(Cell head) {
  std::vector<Value> values;
  values.reserve(deref(head).arguments().size());
  for (const Cell argument : deref(head).arguments()) {
    const std::optional<Value> value = codec.value_of(argument);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return values;
}

Cell Mirror::term_of(const Fact& fact) {
  const Relation& relation = relations_[static_cast<std::size_t>(fact.relation) - 1];
  return codec.term_of(relation.predicate->functor.name(), fact.values());
}

Mirror::Change Mirror::change_of(Relation& relation, Change::Kind kind, Cell head, Cell body) {
  if (deref(body) == atom::true_) {
    if (!relation.is_mirrored) return {Change::Kind::other, relation.id};
    if (auto values = values_of(head)) return {kind, relation.id, std::move(*values)};
  }
  if (relation.is_mirrored)
    kind == Change::Kind::addition ? ++relation.irregular : --relation.irregular;
  ++relation.revision;
  revised_ = true;
  return {Change::Kind::other, relation.id};
}

void Mirror::added(Predicate& predicate, Cell head, Cell body) {
  observe(predicate, Change::Kind::addition, head, body);
}

void Mirror::erased(Predicate& predicate, Cell head, Cell body) {
  observe(predicate, Change::Kind::removal, head, body);
}

void Mirror::observe(Predicate& predicate, Change::Kind kind, Cell head, Cell body) {
  if (is_saving_) return;
  waiting_.push_back(change_of(*by_predicate_.at(&predicate), kind, head, body));
  if (!holds_back_) apply_waiting();
}

void Mirror::apply(const Change& change) {
  switch (change.kind) {
    case Change::Kind::addition: return system_.add_saved(change.relation, change.values);
    case Change::Kind::removal: return system_.remove_saved(change.relation, change.values);
    case Change::Kind::other: return system_.touch(change.relation);
  }
}

void Mirror::apply_waiting() {
  if (waiting_.size() > 1) std::ranges::stable_sort(waiting_, {}, &Change::age);
  for (const Change& change : waiting_) apply(change);
  waiting_.clear();
  constexpr std::size_t most_kept = 1024;
  if (waiting_.capacity() > most_kept) waiting_.shrink_to_fit();
}

void Mirror::save() {
  struct Saving {
    bool& flag;
    ~Saving() { flag = false; }
  } const saving{is_saving_ = true};
  const auto predicate_of = [this](const Fact& fact) -> Predicate& {
    return *relations_[static_cast<std::size_t>(fact.relation) - 1].predicate;
  };
  system_.save_changes(
      [&](const Fact& fact) {
        const Scope scope(m_);
        const Cell head = term_of(fact);
        for (std::uint32_t copy = 0; copy < fact.copies; ++copy) {
          m_.database().erase_fact(predicate_of(fact), head);
        }
      },
      [&](const Fact& fact) {
        const Scope scope(m_);
        if (!m_.database().add(predicate_of(fact), term_of(fact), atom::true_))
          throw Ball(m_, raised);
      });
}

}  // namespace entail::production
